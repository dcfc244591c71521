"""RMSE's gradient, its bound, and RMSE against MAE."""

import numpy as np
import pytest
from pytest import approx
from scipy import linalg, optimize
from sklearn.metrics import mean_squared_error, root_mean_squared_error

import mathcore as mc
from mathcore.metrics import mse_gradient, rmse_gradient, steepest_rmse
from mathcore.sharing import AS_GIVEN, EVEN, LOPSIDED, Sharing
from mathcore.tilt import Tilt, descend_slope

FIVE = mc.built_in("five")


def design(x):
    return np.column_stack((x, np.ones(len(x))))


@pytest.mark.parametrize(
    ("gradient", "cost"),
    [(mse_gradient, mean_squared_error), (rmse_gradient, root_mean_squared_error)],
)
def test_gradients_equal_finite_differences(gradient, cost):
    predictions, targets = np.random.default_rng(0).normal(0, 2, (2, 9))
    expected = optimize.approx_fprime(predictions, lambda each: cost(targets, each))
    assert gradient(predictions, targets) == approx(expected, abs=1e-6)


@pytest.mark.parametrize("size", [1e-200, 1e-9, 1, 1e90])
def test_rmses_gradient_neither_shrinks_nor_grows_with_the_errors(size):
    assert rmse_gradient(size * np.array([3, 0, -4, 0]), np.zeros(4)) == approx([0.3, 0, -0.4, 0])


def test_rmses_gradient_is_zero_at_a_perfect_fit():
    assert rmse_gradient([1, 2], [1, 2]).tolist() == [0, 0]


def test_the_bound_on_five_is_the_root_of_half_the_hessians_largest_eigenvalue():
    assert round(steepest_rmse(FIVE.x), 2) == 3.44
    assert steepest_rmse(FIVE.x) == approx((linalg.eigvalsh([[22, 6], [6, 2]])[-1] / 2) ** 0.5)


@pytest.mark.parametrize("x", [FIVE.x, np.linspace(-0.1, 0.3, 40), 1.7e9 + np.arange(30.0)])
def test_the_bound_is_reached_and_never_passed(x):
    def steepness(errors):
        return linalg.norm(design(x).T @ rmse_gradient(errors, 0 * errors))

    anywhere = np.random.default_rng(1).normal(size=(200, len(x)))
    assert max(map(steepness, anywhere)) < steepest_rmse(x)
    assert steepness(1e-12 * linalg.svd(design(x))[0][:, 0]) == approx(steepest_rmse(x))


@pytest.mark.parametrize("scatter", [1, 0.3, 0])
@pytest.mark.parametrize("seed", range(3))
def test_a_tilt_equals_a_pass_over_the_rows(seed, scatter):
    data = mc.synthetic(seed, rows=20)
    tilt = Tilt.of(data.x, data.y).with_scatter(scatter)
    y, run = data.y + (1 - scatter) * data.errors(tilt.best), data.x - data.x.mean()
    for slope in (-2.0, 0.1, 3.0):
        predictions = tilt.line(slope).predict(data.x)
        assert tilt.mse(slope) == approx(mean_squared_error(y, predictions))
        assert tilt.rmse(slope) == approx(root_mean_squared_error(y, predictions))
        assert tilt.mse_gradient(slope) == approx(run @ mse_gradient(predictions, y))
        assert tilt.rmse_gradient(slope) == approx(run @ rmse_gradient(predictions, y))
    assert tilt.rmse_gradient(tilt.best.slope) == 0
    assert tilt.rmse_gradient(1e9) == approx(tilt.x_spread)


def test_at_a_perfect_fit_fixed_steps_settle_on_mse_and_bounce_on_rmse():
    tilt = Tilt.of([1, 2, 3], [2, 4, 6])
    assert descend_slope(tilt.mse_gradient, 0, 1.5, 3) == approx([0, 1.5, 1.875, 1.96875])
    assert descend_slope(tilt.rmse_gradient, 0, 1.5, 4) == approx([0, 1.5, 3, 1.5, 3])


@pytest.mark.parametrize("rows", [2, 3, 5, 11, 1000])
def test_sharing_keeps_mae_and_rmse_is_never_below_it(rows):
    random = np.random.default_rng(rows)
    errors = random.standard_t(3, rows)
    sharing, every = Sharing(errors), np.arange(rows)
    assert sharing.sizes(AS_GIVEN, every) == approx(np.abs(errors))
    for blend in (AS_GIVEN, LOPSIDED, *random.dirichlet(np.ones(3), 5)):
        sizes = sharing.sizes(blend, every)
        assert sizes.mean() == approx(sharing.mae)
        assert sharing.rmse(blend) == approx(root_mean_squared_error(sizes, 0 * sizes))
        assert sharing.spread(blend) == approx(sizes.std())
        assert sharing.rmse(blend) > sharing.mae
    assert sharing.rmse(EVEN) == approx(sharing.mae)


def test_each_drawn_error_spans_the_errors_nearest_to_it_in_size():
    sharing = Sharing([-3, 1, 50, 2, -4, 6, 5, 7, -9, 8])
    starts, ends = sharing.spans(np.arange(10))
    assert starts == approx(np.array([2, 0, 9, 1, 3, 5, 4, 6, 8, 7]) / 10)
    assert ends - starts == approx([0.1] * 10)
    # Of the sizes 50, 3 and 9, the outlier stands for itself alone.
    starts, ends = sharing.spans(np.array([2, 0, 8]))
    assert (starts, ends) == (approx([0.9, 0, 0.55]), approx([1, 0.55, 0.9]))


@pytest.mark.parametrize(
    "misuse",
    [
        lambda: rmse_gradient([1, 2], [1]),
        lambda: steepest_rmse([]),
        lambda: Tilt.of([1, 1, 1], [1, 2, 3]),
        lambda: descend_slope(lambda slope: 0 * slope, 1, 0, 3),
        lambda: descend_slope(lambda slope: slope, 1, 2, 3),
        lambda: Sharing([1]),
        lambda: Sharing([1, 2]).rmse([1, 1, 0]),
    ],
)
def test_meaningless_input_is_refused(misuse):
    with pytest.raises(mc.DataError):
        misuse()
