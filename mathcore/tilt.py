"""MSE and RMSE as functions of the slope alone, and gradient descent on either."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from mathcore.checks import DataError, Floats, as_points, as_positive
from mathcore.line import Line
from mathcore.surface import CostSurface


@dataclass(frozen=True)
class Tilt:
    """The least-squares line, turned about the mean point: MSE = least + (x_spread·Δslope)².

    After `of`, no method's time depends on the rows.
    """

    best: Line
    least: float
    x_spread: float
    """The standard deviation of x, which also bounds the size of `rmse_gradient`."""

    @classmethod
    def of(cls, x: ArrayLike, y: ArrayLike) -> "Tilt":
        xs, ys = as_points(x, y)
        surface = CostSurface.centred(xs, ys)
        return cls(surface.line(surface.bottom), surface.least, float(xs.std()))

    def with_scatter(self, share: float) -> "Tilt":
        """The same for points that are only `share` as far from the best line."""
        return replace(self, least=self.least * share**2)

    def line(self, slope: float) -> Line:
        return replace(self.best, slope=slope)

    def _miss(self, slopes: ArrayLike) -> Floats:
        return (np.asarray(slopes, dtype=np.float64) - self.best.slope) * self.x_spread

    def mse(self, slopes: ArrayLike) -> Floats:
        return self.least + np.square(self._miss(slopes))

    def rmse(self, slopes: ArrayLike) -> Floats:
        return np.sqrt(self.mse(slopes))

    def mse_gradient(self, slopes: ArrayLike) -> Floats:
        return 2 * self.x_spread * self._miss(slopes)

    def rmse_gradient(self, slopes: ArrayLike) -> Floats:
        """MSE's over 2·RMSE; 0 at the corner that a perfect fit makes."""
        rmse = self.rmse(slopes)
        return self.mse_gradient(slopes) / np.where(rmse > 0, 2 * rmse, np.inf)


def descend_slope(
    gradient: Callable[[float], Floats], start: float, second: float, steps: int
) -> Floats:
    """The slopes that descent visits, at the fixed step size that takes `start` to `second`."""
    pull = float(gradient(start))
    if steps < 0 or not pull:
        raise DataError("descent needs a start that is not level and zero or more steps")
    step_size = as_positive((start - second) / pull, "the step size")
    slopes = [start]
    for _ in range(steps):
        slopes.append(slopes[-1] - step_size * float(gradient(slopes[-1])))
    return np.array(slopes)
