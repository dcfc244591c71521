import numpy as np
import pytest
from pytest import approx
from scipy import stats
from sklearn.metrics import mean_absolute_error, root_mean_squared_error

import mathcore as mc
from mathcore import examples


def test_a_foot_is_twelve_inches_of_254_tenths_of_a_millimetre():
    assert approx(1) == examples.FEET_PER_METRE * 12 * 0.0254


def test_one_error_of_500_outweighs_999_of_15():
    *many, huge = mc.Squared()(examples.one_huge_error())
    assert (len(many), sum(many), huge) == (999, 224_775, 250_000)


def test_neither_tree_model_is_the_best_line_for_the_trees_that_test_it():
    trees = examples.ten_trees()
    least = mc.fit(trees.x, trees.y).cost
    assert all(
        mc.mse(line.predict(trees.x), trees.y) > 1.01 * least for line in examples.tree_models()
    )


@pytest.mark.parametrize(("mae", "rmse", "pairs"), [(12, 40, 20), (3, 3, 2), (0.5, 0.9, 7)])
def test_the_least_squares_line_has_the_mae_and_rmse_asked_for(mae, rmse, pairs):
    data = examples.fit_with(mae, rmse, pairs)
    predicted = np.polyval(np.polyfit(data.x, data.y, 1), data.x)
    assert mean_absolute_error(data.y, predicted) == approx(mae)
    assert root_mean_squared_error(data.y, predicted) == approx(rmse)


def test_prices_are_skewed_and_their_logs_are_not():
    prices = examples.prices().y
    assert stats.skew(prices) > 2
    assert abs(stats.skew(np.log(prices))) < 0.3


def test_the_skewed_values_keep_three_centres_apart():
    values = examples.skewed_values()
    centres = np.median(values), mc.Huber(3).best_constant(values), values.mean()
    assert np.diff(centres).min() > 0.05 * np.ptp(values)


@pytest.mark.parametrize("seed", range(20))
def test_errors_have_the_mae_and_rmse_asked_for(seed):
    random = np.random.default_rng(seed)
    rows, mae = int(random.integers(2, 500)), 10 ** random.uniform(-20, 20)
    for rmse in mae * np.array([1, random.uniform(1, rows**0.5), rows**0.5]):
        sizes = examples.errors_with(mae, rmse, rows)
        assert mean_absolute_error(np.zeros(rows), sizes) / mae == approx(1)
        assert root_mean_squared_error(np.zeros(rows), sizes) / rmse == approx(1)
        assert 0 <= sizes[0] == sizes[-2] <= sizes[-1]


@pytest.mark.parametrize(
    ("mae", "rmse", "rows"), [(12, 11, 20), (12, 40, 11), (12, 12, 1), (0, 0, 5), (1, np.nan, 5)]
)
def test_impossible_costs_are_refused(mae, rmse, rows):
    with pytest.raises(mc.DataError, match="MAE"):
        examples.errors_with(mae, rmse, rows)
