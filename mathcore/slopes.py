"""The exact range of best slopes for each loss, on centred data.

For a given slope the best intercept is the loss's best constant of the residuals. What is left is
a convex function of the slope alone, so the best slopes are where its derivative passes zero.
`flat` is the size below which a sum of x values counts as zero, which is what makes a tie.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from mathcore.checks import Floats
from mathcore.losses import Huber, Pinball
from mathcore.roots import crossing


class Search(NamedTuple):
    start: float
    reach: float
    flat: float


class _Tangent(NamedTuple):
    """One linear piece of the pinball cost, fixed by which rows lie below the line."""

    slope: float
    below: Floats
    derivative: float


def least_squares_slope(x: Floats, y: Floats) -> float:
    centred = x - x.mean()
    return float((centred * (y - y.mean())).sum() / (centred * centred).sum())


def pinball_slopes(x: Floats, y: Floats, loss: Pinball, search: Search) -> tuple[float, float]:
    """Intersect tangents of the piecewise-linear cost until they meet on its corner."""
    count = loss.rows_below(x.size)
    rank = int(count)
    balance = count * float(x.mean())

    def tangent(slope: float) -> _Tangent:
        order = np.argpartition(y - slope * x, rank)
        below = np.zeros(x.size)
        below[order[:rank]] = 1
        below[order[rank]] = count - rank
        return _Tangent(slope, below, float(np.einsum("i,i", below, x)) - balance)

    def outer(direction: int) -> _Tangent:
        reach = search.reach
        while direction * (found := tangent(search.start + direction * reach)).derivative <= (
            search.flat
        ):
            reach *= 4
        return found

    def corner(low: _Tangent, high: _Tangent, level: float) -> tuple[float, _Tangent]:
        while True:
            # Few rows change sides, so this is in the end the slope through two data points.
            change = high.below - low.below
            slope = float(np.einsum("i,i", change, y) / np.einsum("i,i", change, x))
            if not low.slope < slope < high.slope:
                return min(max(slope, low.slope), high.slope), high
            middle = tangent(slope)
            low, high = (middle, high) if middle.derivative < level else (low, middle)

    rising = outer(+1)
    lowest, beyond = corner(outer(-1), rising, -search.flat)
    if beyond.derivative >= search.flat:
        return lowest, lowest
    return lowest, corner(beyond, rising, search.flat)[0]


def huber_slopes(x: Floats, y: Floats, loss: Huber, search: Search) -> tuple[float, float]:
    """Newton's method on the derivative, which is linear while the same rows are inside δ."""
    height = loss.best_constant(y - search.start * x)

    def errors_at(slope: float) -> Floats:
        nonlocal height
        residuals = y - slope * x
        height = loss.balance(residuals, start=height)
        return height - residuals

    @cache
    def derivative_and_rate(slope: float) -> tuple[float, float]:
        errors = errors_at(slope)
        pulls = errors.clip(-loss.delta, loss.delta)
        inside = x.compress(pulls == errors)
        if inside.size == 0:
            return float(np.einsum("i,i", pulls, x)), 0.0
        # The pulls sum to zero, so x may be measured from anywhere. From here, rows inside δ
        # that share one x add exactly nothing, and a tie stays exactly flat.
        centre = inside[0] + (inside - inside[0]).mean()
        return float(np.einsum("i,i", pulls, x - centre)), float(np.square(inside - centre).sum())

    tolerance = 1e-13 * search.reach

    def passing(level: float, start: float) -> float:
        return crossing(
            derivative_and_rate, level, start=start, reach=search.reach, tolerance=tolerance
        )

    best = passing(0, search.start)
    # Rows well inside δ at two different x hold the line from both sides, so nothing ties.
    # A far outlier coarsens the search, which may then put a row on the edge just inside it.
    margin = 1e-9 * loss.delta + 10 * tolerance * float(np.ptp(x))
    holding = x.compress(np.abs(errors_at(best)) < loss.delta - margin)
    if holding.size and np.ptp(holding) > 0:
        return best, best
    level = search.flat * loss.delta
    return passing(-level, best), passing(level, best)
