from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats
from sklearn.linear_model import LinearRegression

import mathcore as mc
from mathcore.conditioning import NARROW, Valley, closed_form, standardised
from tests.wild import wild_dataset

seeds = st.integers(0, 10_000)
FIVE = mc.built_in("five")


def test_the_figures_of_five():
    valley, surface = Valley.of(FIVE.x), mc.CostSurface.of(FIVE.x, FIVE.y)
    assert valley.elongation**2 == approx(70, abs=0.05)
    assert valley.largest_stable_step == approx(0.0845, abs=5e-5)
    assert surface.cost(surface.descend((0, 0), 0.084, 3000)[-1]) == approx(0.48)
    assert surface.cost(surface.descend((0, 0), 0.085, 3000)[-1]) > 1e9
    line = closed_form(FIVE.x, FIVE.y)
    assert (line.slope, line.intercept) == approx((0.6, 2.2))


def test_divergence_is_named_before_it_overflows():
    with pytest.raises(mc.DataError, match="diverges"):
        mc.CostSurface.of(FIVE.x, FIVE.y).descend((0, 0), 1, 1000)


@given(seeds, st.sampled_from([0.98, 1.02]))
def test_the_slope_alone_diverges_just_past_its_limit(seed, share):
    data = mc.synthetic(seed)
    step_size = share * mc.CostSurface.centred(data.x, data.y, aspect=3).largest_stable_slope_step
    x, slope, best = data.x - data.x.mean(), 9.0, mc.fit(data.x, data.y).slope
    after = slope - step_size * 2 * np.mean((slope * x + data.y.mean() - data.y) * x)
    assert (abs(after - best) > abs(slope - best)) == (share > 1)


@given(seeds, st.floats(-20, 20), st.sampled_from([0.01, 0.3, 1, 40]))
def test_a_valley_agrees_with_the_hessian_and_with_plain_descent(seed, shift, unit):
    data = mc.synthetic(seed)
    x = (data.x + shift) * unit
    valley, raw = Valley.of(x), mc.CostSurface.of(x, data.y)
    standard = mc.CostSurface.centred(x, data.y)
    curvatures = np.linalg.eigvalsh(raw.hessian)[::-1]
    assert valley.elongation**2 == approx(raw.condition_number)
    assert valley.largest_stable_step == approx(raw.largest_stable_step)
    assert [raw.curvature(v) for v in valley.directions] == approx(curvatures)
    step_size = 0.9 * raw.largest_stable_step
    path = raw.descend((1, -2), step_size, 12)
    offsets = np.array([standard.theta(raw.line(theta)) for theta in path]) - standard.bottom
    assert valley.descend(offsets[0], step_size, 12) == approx(offsets, abs=1e-6)


@pytest.mark.parametrize(("mean", "deviation"), [(1.7e9, 20), (-3e50, 1e50), (2e-50, 1e-50)])
def test_the_elongation_is_exact_where_the_hessian_is_singular_to_rounding(mean, deviation):
    elongation = Fraction(Valley(mean, deviation).elongation)
    trace, determinant = (
        Fraction(mean) ** 2 + Fraction(deviation) ** 2 + 1,
        Fraction(deviation) ** 2,
    )
    assert elongation**2 > 1e30
    assert float((elongation + 1 / elongation) ** 2 * determinant / trace**2) == approx(
        1, rel=1e-12
    )


@given(seeds)
def test_standardising_rounds_any_valley_and_never_narrows_it(seed):
    raw, shares = Valley.of(wild_dataset(seed).x), np.linspace(0, 1, 6)
    stages = [*map(raw.centred, shares), *map(raw.centred().scaled, shares)]
    elongations = np.array([valley.elongation for valley in stages])
    assert elongations[[0, -1]] == approx([raw.elongation, 1])
    assert np.all(elongations[1:] <= elongations[:-1] * (1 + 1e-9))


@given(st.floats(-4, 4), st.floats(0.1, 8))
def test_only_a_wide_valley_is_shifted_and_that_makes_it_narrow(mean, deviation):
    valley = Valley(mean, deviation)
    shift = valley.narrowing_shift()
    assert (shift > 0) == (valley.elongation < NARROW)
    assert valley.shifted(shift).elongation >= NARROW


@given(st.floats(-50, 50), st.floats(-6, 6))
def test_easing_changes_only_the_unit_and_no_more_than_it_must(ratio, power):
    valley = Valley(ratio * 10**power, 10**power)
    eased = valley.eased(9)
    assert eased.mean / eased.deviation == approx(ratio)
    least = min(Valley(ratio * d, d).elongation for d in np.geomspace(1e-3, 2, 500))
    assert eased.elongation == approx(min(valley.elongation, max(9, least)), rel=1e-3)


@given(seeds)
def test_standardised_x_is_its_z_score(seed):
    x = mc.synthetic(seed).x
    assert standardised(x) == approx(stats.zscore(x))
    assert standardised(x + 1.7e9).mean() == approx(0, abs=1e-14)


@given(seeds)
def test_the_closed_form_is_the_least_squares_line(seed):
    data = mc.synthetic(seed)
    line, model = closed_form(data.x, data.y), LinearRegression().fit(data.x[:, None], data.y)
    assert (line.slope, line.intercept) == approx((model.coef_[0], model.intercept_))
    wild = wild_dataset(seed)
    gap = wild.errors(closed_form(wild.x, wild.y)) - wild.errors(mc.fit(wild.x, wild.y).line)
    assert np.abs(gap).max() <= 1e-9 * np.ptp(wild.y) + mc.rounding_noise(wild.x, wild.y)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Valley.of([2, 2, 2]), "constant"),
        (lambda: closed_form([2, 2, 2], [1, 2, 3]), "constant"),
        (lambda: Valley(0, 0), "positive"),
        (lambda: Valley(3, 1).descend((1, 1), -0.1, 5), "positive"),
        (lambda: Valley(3, 1).descend((1, 1), 1, 1000), "diverges"),
    ],
)
def test_unusable_input_is_refused(call, message):
    with pytest.raises(mc.DataError, match=message):
        call()
