"""Every figure that the course quotes."""

import numpy as np
import pytest
from pytest import approx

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


def test_penalties():
    assert [loss([3])[0] for loss in (mc.Squared(), mc.Absolute(), mc.Huber(1))] == [9, 3, 2.5]
    assert (mc.Squared()([10]).sum(), mc.Squared()([1] * 10).sum()) == (100, 10)
    assert mc.Absolute()([10]).sum() == mc.Absolute()([1] * 10).sum()
    assert (mc.Squared()([500]).sum(), mc.Squared()([15] * 999).sum()) == (250_000, 224_775)
