"""Every figure that the course quotes, and the corrections to common teaching notes."""

import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import HuberRegressor, QuantileRegressor

import mathcore as mc

FIVE, BROKEN, ELEVEN = (mc.built_in(name) for name in ("five", "five-broken", "eleven"))


def fitted(data, loss, last=None):
    y = data.y if last is None else np.append(data.y[:-1], last)
    return mc.fit(data.x, y, loss)


def parameters(fit):
    return fit.slope, fit.intercept


def test_five_least_squares_and_its_costs():
    best = fitted(FIVE, mc.Squared())
    predictions = best.line.predict(FIVE.x)
    errors = mc.errors(predictions, FIVE.y)
    assert parameters(best) == approx((0.6, 2.2))
    assert errors[0] == approx(+0.8)
    assert best.cost == approx(0.48) == mc.mse(predictions, FIVE.y)
    assert mc.half_mse(predictions, FIVE.y) == approx(0.24)
    assert mc.rmse(predictions, FIVE.y) == approx(0.693, abs=5e-4)
    assert mc.mae(predictions, FIVE.y) == approx(0.64)
    assert mc.r_squared(predictions, FIVE.y) == approx(0.6)
    sums = [loss(errors).sum() for loss in (mc.Squared(), mc.Absolute(), mc.Huber(1))]
    assert sums == approx([2.4, 3.2, 1.2])
    assert mc.Huber(1).cost(errors) == approx(0.24)


def test_five_broken_least_squares():
    best = fitted(BROKEN, mc.Squared())
    assert (*parameters(best), best.cost) == approx((4.6, -5.8, 30.88))
    assert mc.mae(best.line.predict(BROKEN.x), BROKEN.y) == approx(4.64)
    worse = np.abs(BROKEN.errors(best.line)) > 1.5
    assert worse.sum() == 4


@pytest.mark.parametrize(
    ("data", "line", "slopes", "cost"),
    [(FIVE, (13 / 24, 55 / 24), (1 / 3, 3 / 4), 0.6), (BROKEN, (1.75, 0.25), (1.5, 2), 4.0)],
)
def test_tied_absolute_fits_take_the_midpoint(data, line, slopes, cost):
    best = fitted(data, mc.Absolute())
    assert parameters(best) == approx(line, rel=1e-14)
    assert best.slopes == approx(slopes, rel=1e-14)
    assert best.cost == approx(cost)
    assert not best.unique


@pytest.mark.parametrize("slope", [1.5, 1.51, 1.8, 2])
def test_lines_through_the_first_point_tie_on_five_broken(slope):
    assert mc.Absolute().cost(BROKEN.errors(mc.Line(slope, 2, pivot=1))) == approx(4.0)


def test_huber_on_five_broken_is_not_scikit_learns():
    assert parameters(fitted(BROKEN, mc.Huber(1))) == approx((2, -1 / 3))
    assert fitted(FIVE, mc.Huber(1)).slope == approx(0.6)
    assert HuberRegressor().fit(BROKEN.x[:, None], BROKEN.y).coef_[0] == approx(1.91, abs=0.01)


def test_quantile_regressor_needs_alpha_zero():
    default, exact = QuantileRegressor(), QuantileRegressor(alpha=0)
    assert default.fit(BROKEN.x[:, None], BROKEN.y).coef_[0] == approx(0)
    low, high = fitted(BROKEN, mc.Absolute()).slopes
    assert low - 1e-9 <= exact.fit(BROKEN.x[:, None], BROKEN.y).coef_[0] <= high + 1e-9


@pytest.mark.parametrize(("loss", "stop"), [(mc.Absolute(), 10), (mc.Huber(1), 32 / 3)])
def test_where_the_fits_on_five_stop(loss, stop):
    response = mc.Response(mc.Drag(FIVE, np.array([4]), top=20), loss)
    assert 5 + response.stop == approx(stop, rel=1e-6)
    assert fitted(FIVE, loss, stop - 0.1).slope < fitted(FIVE, loss, stop).slope - 1e-3
    assert fitted(FIVE, loss, stop).slope == approx(fitted(FIVE, loss, 1000).slope)


@pytest.mark.parametrize("loss", [mc.Squared(), mc.Absolute(), mc.Huber(3)])
def test_all_fits_agree_on_eleven(loss):
    best = fitted(ELEVEN, loss)
    assert parameters(best) == approx((0.5, 2))
    assert best.unique


def test_the_drag_on_eleven():
    drag = mc.Drag.visible(ELEVEN, ELEVEN.delta)
    assert drag.rows.tolist() == [10]
    squared, absolute, huber = (
        mc.Response(drag, loss) for loss in (mc.Squared(), mc.Absolute(), mc.Huber(3))
    )
    assert (squared.stop, squared.slope_gain) == (None, approx(1 / 22))
    assert absolute.stop == 0
    assert drag.start_height + huber.stop == approx(11.81, abs=5e-3)
    assert huber.last.slope == approx(0.687, abs=5e-4)


@pytest.mark.parametrize("number", "1234")
def test_anscombes_four_share_a_line_and_a_cost(number):
    best = fitted(mc.built_in(f"anscombe-{number}"), mc.Squared())
    assert (*parameters(best), best.cost) == approx((0.5, 3, 1.25), abs=3e-3)


def test_huber_need_not_lie_between_the_others():
    data = mc.built_in("anscombe-1")
    slopes = [fitted(data, loss).slope for loss in (mc.Absolute(), mc.Squared(), mc.Huber(1))]
    assert slopes == approx([0.480, 0.500, 0.508], abs=5e-4)


def test_penalties():
    assert [loss([3])[0] for loss in (mc.Squared(), mc.Absolute(), mc.Huber(1))] == [9, 3, 2.5]
    assert mc.Huber(1)([0.1]) == approx(0.1**2 / 2)
    assert (mc.Squared()([10]).sum(), mc.Squared()([1] * 10).sum()) == (100, 10)
    assert mc.Absolute()([10]).sum() == mc.Absolute()([1] * 10).sum()
    assert (mc.Squared()([500]).sum(), mc.Squared()([15] * 999).sum()) == (250_000, 224_775)


def test_a_far_out_x_drags_the_absolute_fit():
    x, y = np.append(ELEVEN.x, 100), np.append(ELEVEN.y, 0)
    assert mc.fit(x, y, mc.Absolute()).slope < 0


def test_the_bowl_of_five():
    surface = mc.CostSurface.of(FIVE.x, FIVE.y)
    assert surface.hessian.tolist() == [[22, 6], [6, 2]]
    assert surface.condition_number == approx(70, abs=0.05)
    assert surface.largest_stable_step == approx(0.0845, abs=5e-5)
    assert surface.descend([0, 0], 0.084, 3000)[-1] == approx([0.6, 2.2])
    assert surface.cost(surface.descend([0, 0], 0.085, 3000)[-1]) > 1e6
