"""MSE as a function of a line's two parameters, and gradient descent on it."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from mathcore.checks import LARGEST_VALUE, DataError, Floats, as_points, as_positive, as_vector
from mathcore.fits import fit
from mathcore.line import Line
from mathcore.roots import EPSILON
from mathcore.scales import rounding_noise


class Landscape(Protocol):
    """Any cost over two parameters. Both methods take one θ, or many along the last axis."""

    def cost(self, theta: ArrayLike) -> Floats: ...

    def gradient(self, theta: ArrayLike) -> Floats: ...


def divergence(step_size: float) -> DataError:
    """The error for a descent that is about to overflow."""
    return DataError(f"descent diverges with a step size of {step_size:g}; reduce it")


def descend(landscape: Landscape, start: ArrayLike, step_size: float, steps: int) -> Floats:
    """The θ before and after each step of gradient descent. `start` may be several rows of θ."""
    as_positive(step_size, "the step size")
    path = [as_vector(np.ravel(start), "start").reshape(np.shape(start))]
    if np.shape(start)[-1:] != (2,) or steps < 0:
        raise DataError("descent needs a start of two parameters and zero or more steps")
    for _ in range(steps):
        path.append(path[-1] - step_size * landscape.gradient(path[-1]))
        if np.abs(path[-1]).max() > LARGEST_VALUE**1.5:
            raise divergence(step_size)
    return np.array(path)


@dataclass(frozen=True, eq=False)
class CostSurface:
    """The bowl MSE(θ) = least + ½·(θ − bottom)ᵀ H (θ − bottom).

    θ = (rise, height) stands for the line ŷ = rise·(x − pivot)/unit + height. With the default
    pivot and unit that is (slope, intercept). After `of`, no method's time depends on the rows.
    """

    bottom: Floats
    least: float
    hessian: Floats
    pivot: float
    unit: float

    @classmethod
    def of(
        cls, x: ArrayLike, y: ArrayLike, *, pivot: float = 0.0, unit: float = 1.0
    ) -> "CostSurface":
        xs, ys = as_points(x, y)
        best = fit(xs, ys)
        feature = (xs - pivot) / as_positive(unit, "unit")
        mean, mean_square = feature.mean(), np.square(feature).mean()
        hessian = 2 * np.array([[mean_square, mean], [mean, 1.0]])
        noise, line = rounding_noise(xs, ys), best.line
        if abs(line.slope) * np.ptp(xs) <= noise:  # level on paper, so no slope of 10⁻¹⁷ is quoted
            line = Line(0.0, line.height)
        bottom = np.array([line.slope * unit, line.at(pivot)])
        least = best.cost if best.cost > noise**2 else 0.0
        return cls(bottom, least, hessian, pivot, unit)

    @classmethod
    def centred(cls, x: ArrayLike, y: ArrayLike, *, aspect: float = 1.0) -> "CostSurface":
        """The surface with height measured at the mean of x, which makes its ellipses upright.

        x is scaled so that they are `aspect` times as long in the first parameter as the second.
        """
        xs, ys = as_points(x, y)
        return cls.of(xs, ys, pivot=float(xs.mean()), unit=aspect * float(xs.std()))

    def line(self, theta: ArrayLike) -> Line:
        rise, height = np.asarray(theta, dtype=np.float64)
        return Line(float(rise) / self.unit, float(height), self.pivot)

    def theta(self, line: Line) -> Floats:
        return np.array([line.slope * self.unit, line.at(self.pivot)])

    def cost(self, theta: ArrayLike) -> Floats:
        """MSE at θ, or at each θ along the last axis."""
        offset = np.asarray(theta, dtype=np.float64) - self.bottom
        excess: Floats = ((offset @ self.hessian) * offset).sum(axis=-1) / 2
        return self.least + excess

    def mse(self, line: Line) -> float:
        return float(self.cost(self.theta(line)))

    def gradient(self, theta: ArrayLike) -> Floats:
        return (np.asarray(theta, dtype=np.float64) - self.bottom) @ self.hessian

    def curvature(self, direction: ArrayLike) -> float:
        """vᵀHv: the second derivative of MSE(θ + t·v) in t, which is the same at every θ."""
        v = np.asarray(direction, dtype=np.float64)
        return float(v @ self.hessian @ v)

    @property
    def condition_number(self) -> float:
        return float(np.linalg.cond(self.hessian))

    @property
    def largest_stable_step(self) -> float:
        """Descent converges for any smaller step size and diverges for any larger."""
        return 2 / float(np.linalg.eigvalsh(self.hessian)[-1])

    @property
    def largest_stable_slope_step(self) -> float:
        """The same limit for descent on the slope alone, per unit of x, with the height held."""
        return 2 / self.curvature((self.unit, 0))

    def level_axes(self, cost: float) -> Floats:
        """A matrix A such that MSE equals `cost` on the ellipse bottom + A·(cos t, sin t)."""
        if not cost >= self.least:
            raise DataError(f"no line has an MSE of {cost:g}; the least is {self.least:g}")
        curvatures, directions = np.linalg.eigh(self.hessian)
        if self.hessian[0, 1] ** 2 >= (1 - 4 * EPSILON) * self.hessian.diagonal().prod():
            raise DataError("the bottom is a flat valley to within rounding, so it has no ellipses")
        # The symmetric root does not depend on the order or sign of the eigenvectors.
        axes: Floats = directions * np.sqrt(2 * (cost - self.least) / curvatures) @ directions.T
        return axes

    def level_ellipse(self, cost: float, angles: ArrayLike) -> Floats:
        """The θ at each angle around the ellipse on which MSE equals `cost`."""
        circle = np.stack([np.cos(angles), np.sin(angles)], axis=-1)
        points: Floats = self.bottom + circle @ self.level_axes(cost)
        return points

    def descend(self, start: ArrayLike, step_size: float, steps: int) -> Floats:
        """The θ before and after each step of gradient descent: `steps` + 1 rows."""
        return descend(self, start, step_size, steps)
