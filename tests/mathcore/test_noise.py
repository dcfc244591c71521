"""Gaussian and Laplace likelihoods, against SciPy."""

from decimal import Decimal

import numpy as np
import pytest
from pytest import approx
from scipy import optimize, stats

import mathcore as mc
from mathcore.noise import Gaussian, Laplace, scientific

both_kinds = pytest.mark.parametrize(
    ("kind", "oracle"), [(Gaussian, stats.norm), (Laplace, stats.laplace)]
)


@both_kinds
@pytest.mark.parametrize("scale", [1e-55, 0.3, 1e55])
def test_densities_equal_scipys(kind, oracle, scale):
    errors = scale * np.random.default_rng(1).normal(0, 3, 50)
    noise, expected = kind(scale), oracle(scale=scale)
    assert noise.density(errors) == approx(expected.pdf(errors), rel=1e-11, abs=0)
    assert noise.log_density(errors) == approx(expected.logpdf(errors))
    assert noise.share_of_peak(errors) == approx(expected.pdf(errors) / expected.pdf(0))


@both_kinds
def test_many_rows_and_wild_errors_do_not_underflow(kind, oracle):
    errors = np.append(np.random.default_rng(2).normal(0, 2, 99_999), 1e3)
    noise, expected = kind(2), -oracle.nnlf((0, 2), errors)
    assert noise.density(errors).prod() == 0
    assert noise.log_likelihood(errors) == approx(expected, rel=1e-12)
    assert noise.log_likelihood_at(noise.loss.cost(errors), errors.size) == approx(expected, 1e-12)


@both_kinds
def test_the_fitted_scale_is_scipys(kind, oracle):
    errors = np.random.default_rng(3).standard_t(4, 200)
    assert kind.fitted(errors).scale == approx(oracle.fit(errors, floc=0)[1])
    assert kind.fitted(errors, at_least=40).scale == 40


@both_kinds
def test_a_perfect_fit_needs_a_floor(kind, oracle):
    with pytest.raises(mc.DataError, match="the fit is perfect"):
        kind.fitted(np.zeros(4))
    noise = kind.fitted(np.zeros(4), at_least=0.5)
    assert noise.log_likelihood(np.zeros(4)) == approx(4 * oracle.logpdf(0, scale=0.5))


@both_kinds
@pytest.mark.parametrize("seed", range(3))
def test_the_most_likely_line_has_the_least_cost_at_any_scale(kind, oracle, seed):
    data, scale = mc.synthetic(seed, rows=15), 10.0 ** (seed - 1)
    found = optimize.minimize(
        lambda theta: -oracle.logpdf(data.errors(mc.Line(*theta)), scale=scale).sum(),
        (0.5, 2),
        method="Nelder-Mead",
        options={"xatol": 1e-8, "fatol": 1e-10},
    )
    best = mc.fit(data.x, data.y, kind.loss)
    assert (best.slope, best.intercept) == approx(found.x, abs=1e-4)
    assert kind(scale).log_likelihood(data.errors(best.line)) == approx(-found.fun)


def test_a_laplace_as_wide_as_a_gaussian_has_the_heavier_tail():
    laplace = stats.laplace(scale=Laplace.as_wide_as(Gaussian(2)).scale)
    assert laplace.std() == approx(2)
    assert laplace.pdf(10) > 400 * stats.norm.pdf(10, scale=2)


@pytest.mark.parametrize("natural_log", [0.0, -5.26, 700.5, -1e5, -1_234_567.8, np.log(9.999)])
def test_a_log_gives_the_digits_of_its_number(natural_log):
    mantissa, _, power = f"{(Decimal(natural_log) / 2).exp() ** 2:.2e}".partition("e")
    assert scientific(natural_log) == (float(mantissa), int(power))


@pytest.mark.parametrize(
    "misuse",
    [
        lambda: Gaussian(0),
        lambda: Laplace(np.nan),
        lambda: Gaussian(1).log_likelihood([]),
        lambda: Laplace(1).log_likelihood([1, np.inf]),
        lambda: Gaussian(1).log_likelihood_at(-1, 5),
        lambda: Gaussian(1).log_likelihood_at(1, 0),
        lambda: scientific(-np.inf),
    ],
)
def test_meaningless_input_is_refused(misuse):
    with pytest.raises(mc.DataError):
        misuse()
