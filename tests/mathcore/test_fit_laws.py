"""Laws that every loss and its fit obey, with SciPy and scikit-learn as oracles."""

import itertools
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import optimize, special, stats
from sklearn import metrics

import mathcore as mc

LOSSES = [
    mc.Squared(),
    mc.Absolute(),
    mc.Huber(1),
    mc.Huber(0.05),
    mc.Pinball(0.25),
    mc.Pinball(0.9),
]
every_loss = pytest.mark.parametrize("loss", LOSSES, ids=repr)

# Small whole numbers tie and line up all the time, which is where exact fits go wrong.
lattice_points = (
    st.lists(st.tuples(st.integers(-4, 4), st.integers(-6, 6)), min_size=2, max_size=10)
    .filter(lambda rows: len({x for x, _ in rows}) > 1)
    .map(lambda rows: tuple(np.array(rows, dtype=float).T))
)


@st.composite
def noisy_points(draw):
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    x = random.normal(0, 3, random.integers(3, 150))
    return x, random.normal() * x + random.standard_t(2, x.size)


points = lattice_points | noisy_points()


def least_pinball_cost(x, y, quantile):
    m = len(x)
    prices = np.r_[0, 0, np.full(m, quantile), np.full(m, 1 - quantile)] / m
    equations = np.c_[x, np.ones(m), np.eye(m), -np.eye(m)]
    bounds = [(None, None)] * 2 + [(0, None)] * (2 * m)
    return optimize.linprog(prices, A_eq=equations, b_eq=y, bounds=bounds).fun


@given(points)
def test_least_squares_matches_scipy(data):
    best, oracle = mc.fit(*data), stats.linregress(*data)
    assert (best.slope, best.intercept) == approx((oracle.slope, oracle.intercept), abs=1e-11)


@given(points, st.sampled_from([0.01, 0.1, 0.25, 0.5, 0.7, 0.95]))
def test_pinball_cost_matches_a_linear_program(data, quantile):
    best = mc.fit(*data, mc.Pinball(quantile))
    assert best.cost == approx(least_pinball_cost(*data, quantile), abs=1e-9)


@given(lattice_points)
def test_absolute_ties_match_exact_enumeration(data):
    rows = [(Fraction(x), Fraction(y)) for x, y in zip(*data, strict=True)]
    costs = {}
    for (x0, y0), (x1, y1) in itertools.combinations(rows, 2):
        if x0 != x1:
            slope = (y1 - y0) / (x1 - x0)
            costs[slope, y0 - slope * x0] = sum(abs(y0 + slope * (x - x0) - y) for x, y in rows)
    corners = sorted(line for line, cost in costs.items() if cost == min(costs.values()))
    best = mc.fit(*data, mc.Absolute())
    assert best.slopes == approx((corners[0][0], corners[-1][0]), abs=1e-12)
    assert best.unique == (len(corners) == 1)


@given(points, st.sampled_from([1e-3, 0.25, 0.5, 1, 3, 1e6]))
def test_huber_fit_is_stationary_and_no_optimiser_beats_it(data, delta):
    x, y = data
    best = mc.fit(x, y, mc.Huber(delta))
    pulls = np.clip(best.line.errors(x, y), -delta, delta)
    assert (pulls.mean(), (pulls * x).mean()) == approx((0, 0), abs=1e-10)
    oracle = optimize.minimize(lambda p: special.huber(delta, p[0] * x + p[1] - y).mean(), [0, 0])
    assert best.cost <= oracle.fun + 1e-12


@given(points, st.integers(-20, -7))
def test_huber_with_a_vanishing_delta_fits_like_mae(data, power):
    x, y = data
    line = mc.fit(x, y, mc.Huber(10.0**power)).line
    assert mc.mae(line.predict(x), y) == approx(mc.fit(x, y, mc.Absolute()).cost, abs=1e-6)


@given(lattice_points, st.sampled_from([0.25, 0.5, 1]))
def test_huber_tie_range_is_the_whole_flat_stretch(data, delta):
    x, y = data
    loss = mc.Huber(delta)
    best = mc.fit(x, y, loss)

    def least_cost(slope):
        residuals = y - slope * x
        return loss.cost(loss.best_constant(residuals) - residuals)

    low, high = best.slopes
    assert (least_cost(low), least_cost(high)) == approx((best.cost, best.cost), abs=1e-12)
    assert min(least_cost(low - 1e-3), least_cost(high + 1e-3)) > best.cost + 1e-10


@every_loss
@given(data=points, seed=st.integers(0, 99))
def test_row_order_is_ignored(loss, data, seed):
    x, y = data
    order = np.random.default_rng(seed).permutation(len(x))
    one, other = mc.fit(x, y, loss), mc.fit(x[order], y[order], loss)
    assert (other.slope, other.intercept) == approx((one.slope, one.intercept), abs=1e-9)
    assert other.unique == one.unique


@every_loss
@given(
    data=lattice_points,
    x_change=st.sampled_from([(1, 1.7e9), (86400, 1.7e9), (0.1, 0), (-3, 2020), (1e-6, 0)]),
    y_change=st.sampled_from([(1, 0), (1e5, 3e5), (1e-6, 0), (0.1, -7)]),
)
def test_fits_follow_shift_and_scale(loss, data, x_change, y_change):
    (x, y), (x_scale, x_shift), (y_scale, y_shift) = data, x_change, y_change
    scaled_loss = mc.Huber(loss.delta * y_scale) if isinstance(loss, mc.Huber) else loss
    plain = mc.fit(x, y, loss)
    moved = mc.fit(x * x_scale + x_shift, y * y_scale + y_shift, scaled_loss)
    restored = (moved.line.predict(x * x_scale + x_shift) - y_shift) / y_scale
    # A Huber tie's ends are found to the rounding in a sum of the raw x values.
    assert restored == approx(plain.line.predict(x), abs=1e-5 if not plain.unique else 1e-8)
    assert moved.unique == plain.unique


@every_loss
@given(data=lattice_points, lift=st.integers(-24, 24))
def test_fits_move_continuously_under_a_vertical_drag(loss, data, lift):
    x, y = data
    last = np.arange(len(y)) == len(y) - 1
    before, at, after = (
        mc.fit(x, y + last * (lift / 2 + nudge), loss).line.predict(x) for nudge in (-1e-6, 0, 1e-6)
    )
    assert before == approx(at, abs=1e-4)
    assert after == approx(at, abs=1e-4)


@every_loss
@given(data=points)
def test_a_response_is_the_fit_at_every_lift(loss, data):
    x, y = np.tile(data, 2 if len(data[0]) < 3 else 1)
    drag = mc.Drag.visible(mc.Dataset.of(x, y), delta=1)
    response = mc.Response(drag, loss)
    for lift in np.linspace(0, drag.top, 6):
        expected = mc.fit(x, drag.y(lift), loss).line.predict(x)
        assert response.line(lift).predict(x) == approx(expected, abs=1e-6)
    if response.stop is not None:
        far = mc.fit(x, drag.y(100 * drag.top), loss).line.predict(x)
        assert response.last.line.predict(x) == approx(far, abs=1e-6)


@every_loss
@given(data=noisy_points())
def test_gradients_match_finite_differences(loss, data):
    errors, step = data[1], 1e-7
    slope = (loss(errors + step) - loss(errors - step)) / (2 * step)
    assert loss.gradient(errors) == approx(slope, rel=1e-5, abs=1e-5)


@every_loss
@given(data=points)
def test_no_constant_beats_the_best_constant(loss, data):
    y = data[1]
    least = loss.cost(loss.best_constant(y) - y)
    oracle = optimize.minimize_scalar(lambda c: loss.cost(c - y), bounds=(y.min(), y.max()))
    assert least <= oracle.fun + 1e-12
    assert [loss.cost(end - y) for end in loss.best_constants(y)] == approx([least, least])


@given(noisy_points())
def test_metrics_match_scikit_learn(data):
    predicted, y = data
    errors = mc.errors(predicted, y)
    assert mc.mse(predicted, y) == approx(metrics.mean_squared_error(y, predicted))
    assert mc.rmse(predicted, y) == approx(metrics.root_mean_squared_error(y, predicted))
    assert mc.mae(predicted, y) == approx(metrics.mean_absolute_error(y, predicted))
    assert mc.r_squared(predicted, y) == approx(metrics.r2_score(y, predicted))
    assert mc.Pinball(0.3).cost(errors) == approx(
        metrics.mean_pinball_loss(y, predicted, alpha=0.3)
    )
    assert mc.Huber(0.7)(errors) == approx(special.huber(0.7, errors))
    assert mc.rmse(predicted, y) >= mc.mae(predicted, y)


@given(noisy_points())
def test_least_squares_matches_rational_arithmetic(data):
    x, y = data[0] * 300 + 400, data[1] + data[0] * 300 + 400
    xs, ys = [list(map(Fraction, column)) for column in (x, y)]
    x_mean, y_mean = sum(xs) / len(xs), sum(ys) / len(ys)
    slope = sum((a - x_mean) * b for a, b in zip(xs, ys, strict=True)) / sum(
        (a - x_mean) ** 2 for a in xs
    )
    best = mc.fit(x, y)
    assert best.slope == approx(float(slope), rel=1e-14)
    assert best.intercept == approx(float(y_mean - slope * x_mean), abs=5e-13)


@every_loss
@pytest.mark.parametrize(
    ("x", "y", "cause"),
    [
        ([], [], "x is empty"),
        ([1, 2, 3], [1, np.nan, 3], "y must be finite.*value 2 is nan"),
        ([1, np.inf, 3], [1, 2, 3], "x must be finite.*value 2 is inf"),
        ([1, 2, 3], [1, 2, 1e200], "within"),
        ([1, 2, 3], [1, 2], "x has 3 values but y has 2"),
        ([2, 2, 2], [1, 2, 3], "x is constant"),
        ([[1, 2], [3, 4]], [1, 2], "one-dimensional"),
        (["a", "b"], [1, 2], "numbers only"),
    ],
)
def test_bad_points_are_refused(loss, x, y, cause):
    with pytest.raises(mc.DataError, match=cause):
        mc.fit(x, y, loss)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: mc.Huber(0), "δ must be a positive"),
        (lambda: mc.Huber(np.nan), "δ must be a positive"),
        (lambda: mc.Pinball(1), "between 0 and 1"),
        (lambda: mc.mse([1], [1, 2]), "predictions has 1 values but targets has 2"),
        (lambda: mc.r_squared([1, 2], [3, 3]), "constant"),
        (lambda: mc.Squared().best_constant([]), "empty"),
        (lambda: mc.Dataset.of([1, 2], [1, 2]), "at least 3 rows"),
        (lambda: mc.Dataset.of([1e15, 1e15 + 1, 1e15 + 2], [1, 2, 4]), "twelfth digit"),
        (lambda: mc.Dataset.of([1, 2, 3], [1, 2, 1e61]), "y has values beyond"),
        (lambda: mc.built_in("six"), "five, five-broken"),
        (lambda: mc.synthetic(-1), "seed"),
    ],
)
def test_other_bad_input_is_refused(call, cause):
    with pytest.raises(mc.DataError, match=cause):
        call()


@pytest.mark.parametrize("lift", [*np.geomspace(20, 1e6, 30), 1939.07])
def test_a_far_outlier_hides_no_tie_from_hubers_fit(lift):
    best = mc.fit([0, 2, 2, 3, 3], [-3, 1, 0, 0, 3 + lift], mc.Huber(0.05))
    assert (best.slope, best.unique) == (approx(1.75), False)
