"""How the origin and unit of x shape the bowl, and the solution that takes no steps."""

from dataclasses import dataclass
from functools import cached_property
from math import asinh, hypot, sinh, sqrt

import numpy as np
from numpy.typing import ArrayLike

from mathcore.checks import LARGEST_VALUE, DataError, Floats, as_points, as_positive, as_vector
from mathcore.convexity import design_matrix
from mathcore.line import Line
from mathcore.scales import round_like
from mathcore.surface import divergence

NARROW = 5.0  # the elongation from which descent plainly crawls


def standardised(x: ArrayLike) -> Floats:
    """x less its mean, over its standard deviation."""
    xs, _ = as_points(x, x)
    # The mean of values far from zero is rounded, and a second pass takes out what that leaves.
    centred = xs - xs.mean()
    centred -= centred.mean()
    scaled: Floats = centred / centred.std()
    return scaled


def closed_form(x: ArrayLike, y: ArrayLike) -> Line:
    """The θ for which XᵀXθ = Xᵀy. It is solved for standardised x, since XᵀX squares rounding."""
    xs, ys = as_points(x, y)
    matrix, base = design_matrix(standardised(xs)), float(ys[0])
    rise, height = np.linalg.solve(matrix.T @ matrix, matrix.T @ (ys - base))
    pivot = float(xs.mean())
    slope = float(rise / (xs - pivot).std())
    return Line(slope, base + float(height - slope * (xs - pivot).mean()), pivot)


@dataclass(frozen=True)
class Valley:
    """The shape of MSE over (slope, intercept), for a feature of that mean and deviation.

    Nothing here inverts or decomposes the Hessian, so it holds at condition numbers past 1e30.
    An `offset` is a line less the best one, as (slope × deviation, height at the mean). These are
    the parameters for standardised x, and the line's MSE is the least plus ‖offset‖².
    """

    mean: float
    deviation: float

    def __post_init__(self) -> None:
        as_vector([self.mean], "the mean")
        as_positive(self.deviation, "the deviation")

    @classmethod
    def of(cls, x: ArrayLike) -> "Valley":
        xs, _ = as_points(x, x)
        return cls(float(xs.mean()), float(xs.std()))

    def centred(self, share: float = 1.0) -> "Valley":
        """After subtracting the mean. Part of the way, the valley has widened at a steady pace."""
        reach = hypot(1, self.deviation)
        return Valley(reach * sinh((1 - share) * asinh(self.mean / reach)), self.deviation)

    def scaled(self, share: float = 1.0) -> "Valley":
        """After dividing by the deviation, or by that power of it."""
        return Valley(self.mean / self.deviation**share, self.deviation ** (1 - share))

    def narrowing_shift(self) -> float:
        """A round number to add to x that takes the valley past `NARROW`; 0 if it is so already."""
        if self.elongation >= NARROW:
            return 0.0
        # An elongation e has e + 1/e = (mean² + deviation² + 1) / deviation.
        mean = sqrt(1.6 * NARROW * self.deviation - self.deviation**2 - 1)
        return float(round_like(mean - self.mean, self.deviation, digits=2))

    def shifted(self, shift: float) -> "Valley":
        return Valley(self.mean + shift, self.deviation)

    def eased(self, elongation: float) -> "Valley":
        """With x in the nearest unit that brings it down to `elongation`, or as far as any does."""
        roundest = hypot(self.mean, self.deviation)
        # By the rule in `narrowing_shift`, such units lie between the roots of a quadratic.
        middle = max(roundest, (elongation + 1 / elongation) * self.deviation / 2)
        largest = middle + sqrt((middle - roundest) * (middle + roundest))
        unit = min(max(1.0, roundest**2 / largest), largest)
        return Valley(self.mean / unit, self.deviation / unit)

    def parameters(self, theta: ArrayLike) -> Floats:
        """The slope and intercept, for this feature, of the line that is θ for standardised x."""
        rise, height = np.asarray(theta, dtype=np.float64)
        return np.array([rise / self.deviation, height - rise / self.deviation * self.mean])

    @cached_property
    def _stretch(self) -> float:
        """The most that a unit move of the parameters can change the offset."""
        return (hypot(self.deviation + 1, self.mean) + hypot(self.deviation - 1, self.mean)) / 2

    @property
    def elongation(self) -> float:
        """How many times as long as it is wide each ring is: the root of the condition number."""
        return self._stretch**2 / self.deviation

    @property
    def largest_stable_step(self) -> float:
        return 1 / self._stretch**2

    @cached_property
    def directions(self) -> Floats:
        """Unit moves of (slope, intercept): one row across the valley, and one along it."""
        angle = np.arctan2(2 * self.mean, self.mean**2 + self.deviation**2 - 1) / 2
        return _quarter_turn(np.array([np.cos(angle), np.sin(angle)]))

    @cached_property
    def offsets(self) -> Floats:
        """The unit offsets that those two moves make."""
        slope, intercept = self.directions[0]
        across = np.array([self.deviation * slope, self.mean * slope + intercept])
        return _quarter_turn(across / np.hypot(*across))

    def descend(self, offset: ArrayLike, step_size: float, steps: int) -> Floats:
        """The offset before and after each step of gradient descent on slope and intercept."""
        start = as_vector(offset, "offset")
        if start.size != 2 or steps < 0:
            raise DataError("descent needs an offset of two parameters and zero or more steps")
        # Each step multiplies the part across the valley by one factor, and the rest by another.
        share = as_positive(step_size, "the step size") / self.largest_stable_step
        factors = 1 - 2 * share * np.array([1, self.elongation**-2])
        if steps * np.log10(max(1, -factors[0])) > np.log10(LARGEST_VALUE):
            raise divergence(step_size)
        parts = self.offsets @ start * factors ** np.arange(steps + 1)[:, None]
        path: Floats = parts @ self.offsets
        return path


def _quarter_turn(vector: Floats) -> Floats:
    return np.array([vector, (-vector[1], vector[0])])
