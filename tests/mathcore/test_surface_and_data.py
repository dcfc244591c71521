import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import optimize, stats

import mathcore as mc

seeds = st.integers(0, 10_000)


def surface_of(seed):
    data = mc.synthetic(seed)
    return data, mc.CostSurface.of(data.x, data.y, pivot=seed % 7, unit=1 + seed % 3)


@given(seeds, st.tuples(st.floats(-9, 9), st.floats(-9, 9)))
def test_the_surface_is_the_mse_of_each_line(seed, theta):
    data, surface = surface_of(seed)

    def direct(point):
        return mc.mse(surface.line(point).predict(data.x), data.y)

    assert surface.cost(theta) == approx(direct(theta))
    assert surface.theta(surface.line(theta)) == approx(theta)
    assert surface.gradient(theta) == approx(optimize.approx_fprime(theta, direct), abs=1e-3)
    assert surface.hessian == approx(optimize.approx_fprime(theta, surface.gradient), abs=1e-4)


@given(seeds, st.floats(0, 50))
def test_a_level_ellipse_has_one_cost(seed, excess):
    data, surface = surface_of(seed)
    ring = surface.level_ellipse(surface.least + excess, np.linspace(0, 6, 7))
    costs = [mc.mse(surface.line(theta).predict(data.x), data.y) for theta in ring]
    assert costs == approx([surface.least + excess] * 7)


@given(seeds)
def test_descent_falls_below_the_stable_step_and_climbs_above_it(seed):
    _, surface = surface_of(seed)
    limit, start = surface.largest_stable_step, surface.bottom + np.array([1, 2])
    assert np.all(np.diff(surface.cost(surface.descend(start, 0.99 * limit, 50))) < 0)
    assert surface.cost(surface.descend(start, 1.05 * limit, 400))[-1] > surface.cost(start)


def test_no_ellipse_lies_below_the_bottom():
    with pytest.raises(mc.DataError, match="the least is"):
        surface_of(1)[1].level_axes(0)


def test_a_seed_fixes_the_data():
    assert np.array_equal(mc.synthetic(4).y, mc.synthetic(4).y)
    assert not np.array_equal(mc.synthetic(4).y, mc.synthetic(5).y)


@given(seeds)
def test_default_delta_is_1345_robust_deviations(seed):
    data = mc.synthetic(seed, rows=40)
    errors = data.errors(mc.fit(data.x, data.y, mc.Absolute()).line)
    exact = 1.345 * stats.median_abs_deviation(errors, scale="normal")
    assert mc.default_delta(data.x, data.y) == approx(exact, rel=0.05)


@pytest.mark.parametrize(
    ("y", "delta"),
    [
        ([0.1, 0.2, 10.3, 0.4, 0.5], 3.4),  # MAD is 0: 1.345 × √(π/2) × 2
        ([0.1, 0.2, 0.3, 0.4, 0.5], 0.019),  # a perfect fit: 1.345 × 0.1414 / 10
        ([8, 8, 8, 8, 8], 0.27),
        ([0, 0, 0, 0, 0], 0.13),
    ],
)
def test_default_delta_without_a_mad(y, delta):
    assert mc.default_delta([1, 2, 3, 4, 5], y) == delta


@pytest.mark.parametrize(("rows", "single"), [(3, True), (20, True), (200, False), (5000, False)])
def test_a_drag_moves_the_line_visibly(rows, single):
    data = mc.synthetic(1, rows)
    drag = mc.Drag.visible(data, delta=1)
    response = mc.Response(drag, mc.Squared())
    moved = response.last.line.at(data.x.max()) - response.first.line.at(data.x.max())
    assert (len(drag.rows) == 1) == single
    assert moved >= 0.12 * drag.top
    assert len(drag.rows) <= max(1, rows // 10)


@given(seeds, st.sampled_from([mc.Squared(), mc.Huber(0.7)]))
def test_the_pull_is_how_fast_the_least_cost_grows_with_the_lift(seed, loss):
    data = mc.synthetic(seed, rows=5 + seed % 90)
    drag = mc.Drag.visible(data, delta=0.7)
    lift, step = drag.top * (seed % 10) / 30, 1e-5
    low, high = (mc.fit(data.x, drag.y(lift + way), loss).cost for way in (-step, step))
    per_row = (high - low) / (2 * step) * len(data) / len(drag.rows)
    assert mc.Response(drag, loss).pull(lift) == approx(per_row, abs=1e-4)


@given(seeds)
def test_a_stop_is_the_first_lift_with_the_last_line_even_among_ties(seed):
    random = np.random.default_rng(seed)
    x = np.arange(60.0) % 6
    drag = mc.Drag.visible(mc.Dataset.of(x, x + random.integers(-2, 3, 60)), delta=1)
    response = mc.Response(drag, mc.Absolute())

    def way_to_go(lift):
        line = mc.fit(x, drag.y(lift), mc.Absolute()).line
        return np.abs(line.predict(x) - response.last.line.predict(x)).max()

    assert way_to_go(response.stop) < 1e-6
    assert response.stop == 0 or way_to_go(response.stop - 1e-3) > 1e-6


@pytest.mark.parametrize("last", [-300, 0, 300])
def test_a_drag_ends_well_above_the_line_and_fills_the_plot(last):
    x = np.append(np.arange(400.0), 3000)
    data = mc.Dataset.of(x, np.append(np.sin(x[:-1]) + 500 * (x[:-1] == 99), last))
    drag = mc.Drag.visible(data, delta=1)
    assert mc.Response(drag, mc.Squared()).pulls_up_from < drag.top / 2
    assert drag.top >= np.ptp(data.y)


def test_a_slope_that_is_only_rounding_is_zero():
    x = np.arange(9) / 10
    assert mc.fit(x, (x - 0.4) ** 2).slope != 0
    assert mc.CostSurface.centred(x, (x - 0.4) ** 2).bottom[0] == 0


@given(seeds, st.sampled_from([0, 1.7e9]), st.sampled_from([0.1, 0.5, 0.8]))
def test_constant_costs_are_the_mean_losses(seed, offset, quantile):
    y = mc.synthetic(seed, rows=30).y.round() + offset
    costs, constants = mc.ConstantCosts(y), np.append(y[:5], offset + np.linspace(-3, 15, 7))
    for loss, found in (
        (mc.Squared(), costs.squared(constants)),
        (mc.Absolute(), costs.absolute(constants)),
        (mc.Pinball(quantile), costs.pinball(constants, mc.Pinball(quantile))),
    ):
        assert found == approx([loss.cost(constant - y) for constant in constants])


@given(seeds, st.sampled_from([0.2, 0.5, 0.8]))
def test_a_quantile_line_has_its_share_of_points_on_or_below_it(seed, quantile):
    data = mc.synthetic(seed, rows=5 + seed % 30)
    errors = data.errors(mc.fit(data.x, data.y, mc.Pinball(quantile)).line)
    assert np.mean(errors > 1e-9) <= quantile <= np.mean(errors >= -1e-9)


def test_the_share_within_a_tolerance_counts_its_edge():
    assert mc.share_within([2.1, 105, 106, -19, 0], [2, 100, 100, -20, 0], 0.05) == 0.8


def test_the_gross_error_breaks_five_into_five_broken():
    five = mc.built_in("five")
    assert five.y[-1] + mc.gross_error(five.y) == mc.built_in("five-broken").y[-1]


@given(seeds)
def test_a_rough_line_is_plainly_worse_than_the_best(seed):
    data = mc.synthetic(seed)
    surface = mc.CostSurface.centred(data.x, data.y)
    assert surface.mse(mc.rough_line(data.x, data.y)) > 1.5 * surface.least
