"""The model: a straight line."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from mathcore.checks import Floats


@dataclass(frozen=True)
class Line:
    """ŷ = slope·(x − pivot) + height. With the default pivot, `height` is the intercept.

    A pivot among the data keeps predictions accurate when x is far from zero, as timestamps are.
    """

    slope: float
    height: float
    pivot: float = 0.0

    @property
    def intercept(self) -> float:
        return self.at(0.0)

    def at(self, x: float) -> float:
        return self.slope * (x - self.pivot) + self.height

    def predict(self, x: ArrayLike) -> Floats:
        return self.slope * (np.asarray(x, dtype=np.float64) - self.pivot) + self.height

    def errors(self, x: ArrayLike, y: ArrayLike) -> Floats:
        """e = ŷ − y for each point."""
        rise = self.slope * (np.asarray(x, dtype=np.float64) - self.pivot)
        return rise + (self.height - np.asarray(y, dtype=np.float64))

    def toward(self, other: "Line", share: float) -> "Line":
        """The line `share` of the way to `other`: every prediction moves by that share."""
        return Line(
            (1 - share) * self.slope + share * other.slope,
            (1 - share) * self.at(other.pivot) + share * other.height,
            other.pivot,
        )
