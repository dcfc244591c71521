"""What one averaged number hides: who contributes to it, and how it depends on the slope."""

import numpy as np
from numpy.typing import ArrayLike

from mathcore.checks import DataError, Floats, Rows, as_points, as_vector
from mathcore.fits import fit
from mathcore.losses import Absolute, Loss, Squared


def worst_rows(errors: ArrayLike, count: int) -> Rows:
    """Where the `count` largest errors are, of either sign."""
    sizes = Absolute()(errors)
    if not 1 <= count <= sizes.size:
        raise DataError(f"cannot take the worst {count} of {sizes.size} errors")
    return sizes.argsort(kind="stable")[-count:]


def share_of_worst(errors: ArrayLike, count: int) -> float:
    """The share of the squared error that comes from the `count` largest errors."""
    squares, worst = Squared()(errors), worst_rows(errors, count)
    if not squares.any():
        raise DataError("every error is zero, so there is nothing to share")
    return float(squares[worst].sum() / squares.sum())


def slope_costs(x: ArrayLike, y: ArrayLike, loss: Loss, slopes: ArrayLike) -> Floats:
    """The cost of the best line that has each slope."""
    xs, ys = as_points(x, y)
    residuals = ys - as_vector(slopes, "slopes")[:, None] * (xs - xs.mean())
    return np.array([loss.cost(loss.best_constant(each) - each) for each in residuals])


def slope_guesses(
    x: ArrayLike, y: ArrayLike, loss: Loss, between: tuple[float, float], steps: int
) -> Floats:
    """The low end of `between`, then each slope tried by a search that halves that range."""
    best, (low, high) = fit(x, y, loss).slope, between
    if not low <= best <= high:
        raise DataError(f"the best slope, {best:g}, is not between {low:g} and {high:g}")
    guesses = [low]
    for _ in range(steps):
        guesses.append(middle := (low + high) / 2)
        # The cost is convex, so downhill is always toward the best slope.
        low, high = (middle, high) if middle < best else (low, middle)
    return np.array(guesses)
