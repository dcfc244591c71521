"""The cost of predicting one constant for every row."""

import numpy as np
from numpy.typing import ArrayLike

from mathcore.checks import Floats, Rows, as_vector
from mathcore.losses import Pinball


class ConstantCosts:
    """Costs of many constants at once. After sorting, none of them takes a pass over the rows."""

    def __init__(self, y: ArrayLike) -> None:
        self.values = np.sort(as_vector(y, "y"))
        self.mean = float(self.values.mean())
        deviations = self.values - self.mean
        self._variance = float(np.square(deviations).mean())
        self._running = np.concatenate(([0.0], deviations.cumsum()))

    def squared(self, constants: ArrayLike) -> Floats:
        return self._variance + np.square(np.asarray(constants, dtype=np.float64) - self.mean)

    def absolute(self, constants: ArrayLike) -> Floats:
        return 2 * self.pinball(constants, Pinball(0.5))

    def pinball(self, constants: ArrayLike, loss: Pinball) -> Floats:
        rows, shift = self.values.size, np.asarray(constants, dtype=np.float64) - self.mean
        below = np.searchsorted(self.values, np.asarray(constants))
        too_high = below * shift - self._running[below]
        too_low = self._running[-1] - self._running[below] - (rows - below) * shift
        costs: Floats = ((1 - loss.quantile) * too_high + loss.quantile * too_low) / rows
        return costs.clip(min=0)

    def representative_ranks(self, count: int) -> Rows:
        """Places in `values`, one from each of `count` equal slices, or all if there are no more.

        A slice gives its middle value. But the two outer ones give the middle of their squared
        cost, so that a far value that holds the mean away from the median is not left out.
        """
        rows = self.values.size
        if rows <= count:
            return np.arange(rows)
        ranks = ((np.arange(count) + 0.5) * rows / count).astype(np.intp)
        lowest = np.arange(rows // count)
        for end, outer in ((0, lowest), (-1, rows - 1 - lowest)):
            running = np.square(self.values[outer] - self.mean).cumsum()
            ranks[end] = outer[np.searchsorted(running, running[-1] / 2)]
        return ranks
