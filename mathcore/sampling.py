"""A few rows that look like all of them."""

import numpy as np

from mathcore.checks import Rows
from mathcore.datasets import Dataset
from mathcore.fits import fit

_GOLDEN = (5**0.5 - 1) / 2


def representative_rows(data: Dataset, count: int) -> Rows:
    """At most `count` row numbers, left to right, spread evenly over x and over the errors.

    Each equal slice of x gives one row, and successive slices give different quantiles of the
    least-squares errors. The two ends of x are always kept.
    """
    order = data.left_to_right
    if order.size <= count:
        return order
    errors = data.errors(fit(data.x, data.y).line)
    slices = np.array_split(order[1:-1], count - 2)
    turns = (np.arange(len(slices)) * _GOLDEN % 1).argsort().argsort()
    quantiles = (turns + 0.5) / len(slices)
    chosen = [
        rows[np.argsort(errors[rows], kind="stable")[int(quantile * rows.size)]]
        for rows, quantile in zip(slices, quantiles, strict=True)
    ]
    return np.array([order[0], *chosen, order[-1]])
