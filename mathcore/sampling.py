"""A few rows that look like all of them."""

import math

import numpy as np
from numpy.typing import NDArray

from mathcore.checks import Floats, Rows
from mathcore.datasets import Dataset
from mathcore.fits import fit
from mathcore.scales import rounding_noise

FAR_OUT = 3  # RMSEs
LARGE_SHARE, NOTABLE_SHARE = 0.25, 0.05  # of the cost
_GOLDEN = (5**0.5 - 1) / 2


def representative_rows(data: Dataset, count: int) -> Rows:
    """At most `count` row numbers, left to right, that show both the data and their cost.

    The two ends of x are always kept, and so are the rows that dominate the least-squares cost.
    The others are spread evenly over x and over the errors.
    """
    order = data.left_to_right
    if order.size <= count:
        return order
    x, y = data.x[order], data.y[order]
    errors = fit(x, y).line.errors(x, y)
    if np.abs(errors).max() <= rounding_noise(x, y):
        return order[_spread_around([], errors, count)]
    squares = (errors / np.abs(errors).max()) ** 2
    worst_first = 1 + np.argsort(-squares[1:-1], kind="stable")
    dominant = int(_dominant(squares)[1:-1].sum())
    room = min(count // 2, count - 2)
    is_crowd = dominant > room
    # A crowd of far-out rows gets only some of the room, or it would look like the rule.
    notable = int((squares[1:-1] >= NOTABLE_SHARE * squares.sum()).sum())
    fewest = min(room, max(notable, math.ceil(count / 20))) if is_crowd else dominant
    for kept in range(fewest, room + 1):
        # The worst of a crowd alone would look like a cluster of their own.
        ranks = _through_cost(squares[worst_first], kept) if is_crowd else np.arange(kept)
        rows = _spread_around(list(worst_first[ranks]), errors, count)
        if squares[rows].mean() >= squares.mean() / 2:
            break
    return order[rows]


def _dominant(squares: Floats) -> NDArray[np.bool_]:
    """Which rows make a large share of the cost, alone or with the others that are far out."""
    large = LARGE_SHARE * squares.sum()
    far_out = squares > FAR_OUT**2 * squares.mean()
    together = squares[far_out].sum() >= large
    return np.asarray((squares >= large) | (far_out & together))


def _through_cost(falling: Floats, count: int) -> Rows:
    """`count` positions among squares sorted downward: the first, then at equal steps of cost."""
    steps = np.arange(count)
    places = np.searchsorted(falling.cumsum(), falling.sum() * steps / count)
    return np.asarray(np.maximum.accumulate(places - steps) + steps)  # no position twice


def _spread_around(kept: list[int], errors: Floats, count: int) -> Rows:
    """`count` positions in order: both ends, `kept`, and one from each equal slice of the rest.

    Successive slices give different quantiles of their errors.
    """
    chosen = [0, errors.size - 1, *kept]
    if spare := count - len(chosen):
        rest = np.delete(np.arange(errors.size), chosen)
        slices = np.split(rest, np.arange(1, spare) * rest.size // spare)
        turns = (np.arange(spare) * _GOLDEN % 1).argsort().argsort()
        for rows, quantile in zip(slices, (turns + 0.5) / spare, strict=True):
            chosen.append(rows[np.argsort(errors[rows], kind="stable")[int(quantile * rows.size)]])
    return np.sort(chosen)
