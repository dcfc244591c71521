"""Made-up data for the lessons that need examples of their own."""

from math import sqrt

import numpy as np

from mathcore.checks import DataError, Floats, as_positive
from mathcore.datasets import Dataset
from mathcore.line import Line

FEET_PER_METRE = 1 / 0.3048


def ten_trees() -> Dataset:
    """Heights in metres against ages in years. The young trees are the easy ones to predict."""
    heights = 1.8, 3.8, 4.6, 6.5, 8.9, 6.2, 10.9, 8.3, 13.0, 11.0
    return Dataset.of(np.arange(2, 21, 2), heights, name="ten trees")


def tree_models() -> tuple[Line, Line]:
    """Two lines to test on the ten trees, not fitted to them. The second suits the young ones."""
    return Line(0.5, 1.8), Line(0.75, 0.4)


def five_trees() -> Dataset:
    """Heights in metres against ages in years. Their mean is well above their median."""
    return Dataset.of(np.arange(4, 21, 4), (4, 6, 5, 12, 13), name="five trees")


def prices() -> Dataset:
    """Prices that grow, and vary, by factors. So they are skewed, and their logarithms are not."""
    random = np.random.default_rng(33)
    quality = np.sort(random.normal(5, 1.8, 60))
    logs = 1 + 0.2 * quality + random.normal(0, 0.2, quality.size)
    return Dataset.of(quality.round(1), (10**logs).round(), name="prices")


def one_huge_error() -> Floats:
    """Sizes of errors, of which the last has a larger square than all the others together."""
    return np.append(np.full(999, 15.0), 500.0)


def errors_with(mae: float, rmse: float, rows: int) -> Floats:
    """Sizes of errors that have this MAE and RMSE: all alike, except for a larger last one."""
    as_positive(mae, "the MAE")
    if rows < 2 or not mae <= rmse <= mae * sqrt(rows):
        raise DataError(
            f"no {rows} errors with one larger than the rest "
            f"have an MAE of {mae:g} and an RMSE of {rmse:g}"
        )
    given_up = min(mae, sqrt((rmse - mae) * (rmse + mae) / (rows - 1)))
    return np.append(np.full(rows - 1, mae - given_up), mae + (rows - 1) * given_up)


def fit_with(mae: float, rmse: float, pairs: int) -> Dataset:
    """Rows whose least-squares line has this MAE and RMSE, because one pair is far from it."""
    sizes = np.roll(errors_with(mae, rmse, pairs), -(pairs // 3))
    # A pair lies equally far above and below the line, so it neither lifts nor turns it.
    x = np.repeat(np.arange(1.0, pairs + 1), 2)
    y = sizes.max() * (1 + x / pairs) + np.outer(sizes, (1, -1)).ravel()
    return Dataset.of(x, y, name="one far pair")


def skewed_values() -> Floats:
    """Values whose median, Huber location and mean lie well apart."""
    return np.array([0.6, 4.4, 0, 12.0, 1.0, 0.3, 5.2])
