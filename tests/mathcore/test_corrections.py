"""The corrections to common teaching notes, in the order of docs/mathematics.md."""

import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import HuberRegressor, QuantileRegressor

import mathcore as mc
from tests.mathcore.test_course_figures import BROKEN, ELEVEN, FIVE, fitted, parameters


@pytest.mark.parametrize("slope", [1.5, 1.51, 1.8, 2])
def test_lines_through_the_first_point_tie_on_five_broken(slope):
    assert mc.Absolute().cost(BROKEN.errors(mc.Line(slope, 2, pivot=1))) == approx(4.0)


@pytest.mark.parametrize(("loss", "stop"), [(mc.Absolute(), 10), (mc.Huber(1), 32 / 3)])
def test_where_the_fits_on_five_stop(loss, stop):
    response = mc.Response(mc.Drag(FIVE, np.array([4]), top=20), loss)
    assert 5 + response.stop == approx(stop, rel=1e-6)
    assert fitted(FIVE, loss, stop - 0.1).slope < fitted(FIVE, loss, stop).slope - 1e-3
    assert fitted(FIVE, loss, stop).slope == approx(fitted(FIVE, loss, 1000).slope)


def test_huber_on_five_broken_is_not_scikit_learns():
    assert parameters(fitted(BROKEN, mc.Huber(1))) == approx((2, -1 / 3))
    assert fitted(FIVE, mc.Huber(1)).slope == approx(0.6)
    assert HuberRegressor().fit(BROKEN.x[:, None], BROKEN.y).coef_[0] == approx(1.91, abs=0.01)


def test_huber_need_not_lie_between_the_others():
    data = mc.built_in("anscombe-1")
    slopes = [fitted(data, loss).slope for loss in (mc.Absolute(), mc.Squared(), mc.Huber(1))]
    assert slopes == approx([0.480, 0.500, 0.508], abs=5e-4)


def test_huber_is_half_the_square_near_zero():
    errors = np.linspace(-1, 1, 21)
    assert mc.Huber(1)(errors) == approx(errors**2 / 2)


@pytest.mark.parametrize("distance", [1, 1e-3, 1e-9])
def test_rmses_gradient_neither_blows_up_nor_shrinks_at_a_perfect_fit(distance):
    design, angles = mc.design_matrix(FIVE.x), np.linspace(0, np.pi, 721)
    perfect = design @ (0.6, 2.2)
    lengths = [
        np.linalg.norm(mc.rmse_gradient(perfect + distance * design @ way, perfect) @ design)
        for way in np.c_[np.cos(angles), np.sin(angles)]
    ]
    assert max(lengths) == approx(3.44, abs=5e-3) == mc.steepest_rmse(FIVE.x)
    assert min(lengths) > 0.4


def test_the_outlier_spoils_four_predictions_of_five():
    assert (np.abs(BROKEN.errors(fitted(BROKEN, mc.Squared()).line)) > 1.5).sum() == 4


def test_descent_needs_a_small_enough_step():
    surface = mc.CostSurface.of(FIVE.x, FIVE.y)
    assert surface.hessian.tolist() == [[22, 6], [6, 2]]
    assert surface.condition_number == approx(70, abs=0.05)
    assert surface.largest_stable_step == approx(0.0845, abs=5e-5)
    assert surface.descend([0, 0], 0.084, 3000)[-1] == approx([0.6, 2.2])
    assert surface.cost(surface.descend([0, 0], 0.085, 3000)[-1]) > 1e6


def test_the_absolute_fit_depends_on_signs_and_not_on_ranks():
    line = fitted(ELEVEN, mc.Absolute()).line
    errors = ELEVEN.errors(line)
    stretched = errors * np.random.default_rng(0).uniform(0.1, 30, len(errors))
    assert np.argsort(stretched).tolist() != np.argsort(errors).tolist()
    refitted = mc.fit(ELEVEN.x, line.predict(ELEVEN.x) - stretched, mc.Absolute())
    assert parameters(refitted) == approx((line.slope, line.intercept))


def test_a_far_out_x_drags_the_absolute_fit():
    x, y = np.append(ELEVEN.x, 100), np.append(ELEVEN.y, 0)
    assert mc.fit(x, y, mc.Absolute()).slope < 0


def test_the_first_error_is_positive_and_its_sign_changes_no_cost():
    errors = FIVE.errors(fitted(FIVE, mc.Squared()).line)
    assert errors[0] == approx(+0.8)
    for loss in (mc.Squared(), mc.Absolute(), mc.Huber(0.5)):
        assert loss.cost(errors) == loss.cost(-errors)


def test_the_cost_is_the_average_area_so_repeating_the_rows_changes_nothing():
    assert mc.fit(np.tile(FIVE.x, 3), np.tile(FIVE.y, 3)).cost == approx(2.4 / 5)


def test_quantile_regressor_needs_alpha_zero():
    default, exact = QuantileRegressor(), QuantileRegressor(alpha=0)
    assert default.fit(BROKEN.x[:, None], BROKEN.y).coef_[0] == approx(0)
    low, high = fitted(BROKEN, mc.Absolute()).slopes
    assert low - 1e-9 <= exact.fit(BROKEN.x[:, None], BROKEN.y).coef_[0] <= high + 1e-9
