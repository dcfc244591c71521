"""The line of least cost under each loss."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from mathcore.checks import Floats, as_points
from mathcore.line import Line
from mathcore.losses import Absolute, Huber, Loss, Pinball, Squared
from mathcore.roots import EPSILON
from mathcore.slopes import Search, huber_slopes, least_squares_slope, pinball_slopes

_SQUARED = Squared()


@dataclass(frozen=True)
class Fit:
    """A best line, its cost, and the range of slopes that cost the same."""

    line: Line
    cost: float
    slopes: tuple[float, float]
    unique: bool

    @property
    def slope(self) -> float:
        return self.line.slope

    @property
    def intercept(self) -> float:
        return self.line.intercept


def fit(x: ArrayLike, y: ArrayLike, loss: Loss = _SQUARED, *, near: float | None = None) -> Fit:
    """Fit a line exactly.

    Where lines tie, take the midpoint of the best slopes, then the midpoint of the best
    intercepts at that slope. The answer then ignores row order and moves continuously when a
    point is dragged vertically. `near` is a guess at the slope, which only shortens the search.
    """
    xs, ys = as_points(x, y)
    # Subtracting a median keeps whole numbers exact and is not thrown by a wild value.
    pivot, base = Absolute().best_constant(xs), Absolute().best_constant(ys)
    run, rise = xs - pivot, ys - base
    width = float(np.ptp(run))
    flat = min(8 * EPSILON * float(np.abs(xs).sum()), 1e-6 * width)
    lowest, highest = _best_slopes(run, rise, loss, flat, near)
    slope = (lowest + highest) / 2
    residuals = rise - slope * run
    low, high = loss.best_constants(residuals)
    height = (low + high) / 2
    # Decimal data that are collinear on paper are not quite so in binary; that is no tie.
    noise = 1e-10 * float(np.abs(rise).mean()) + 64 * EPSILON * (abs(base) + abs(slope * pivot))
    unique = (highest - lowest) * width <= noise and high - low <= noise
    line = Line(slope, base + height, pivot)
    return Fit(line, loss.cost(height - residuals), (lowest, highest), unique)


def _best_slopes(
    x: Floats, y: Floats, loss: Loss, flat: float, near: float | None
) -> tuple[float, float]:
    if isinstance(loss, Squared) or not y.any():
        slope = least_squares_slope(x, y)
        return slope, slope
    start = least_squares_slope(x, y) if near is None else near
    scatter = max(float((y - start * x).std()), 1e-3 * float(y.std()))
    search = Search(start, reach=2 * scatter / float(x.std()) / x.size**0.5, flat=flat)
    match loss:
        case Absolute():
            return pinball_slopes(x, y, Pinball(0.5), search)
        case Pinball():
            return pinball_slopes(x, y, loss, search._replace(flat=flat * _lesser_side(loss)))
        case Huber() if loss.delta < 1e-11 * np.abs(y).min(initial=np.inf, where=y != 0):
            # Rounding would hide which rows are inside so small a δ, and the fit is MAE's anyway.
            return pinball_slopes(x, y, Pinball(0.5), search)
        case Huber():
            return huber_slopes(x, y, loss, search)
    raise TypeError(f"no exact line fit is known for {type(loss).__name__}")


def _lesser_side(loss: Pinball) -> float:
    """An extreme quantile makes every derivative small, the ones that are not ties too."""
    return 2 * min(loss.quantile, 1 - loss.quantile)
