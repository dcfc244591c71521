"""One total of error shared among the rows in different ways: MAE stays, and RMSE moves."""

from math import ceil, hypot, sqrt

import numpy as np
from numpy.typing import ArrayLike

from mathcore.checks import DataError, Floats, Rows, as_vector
from mathcore.losses import Absolute

AS_GIVEN, EVEN, LOPSIDED = np.eye(3)
ROWS_PER_LARGE_ERROR = 5
LARGE_ERRORS_SHARE = 0.9


class Sharing:
    """The errors' sizes `AS_GIVEN`, made `EVEN`, made `LOPSIDED`, or a weighted mean of those.

    Lopsided, the largest fifth carry nine tenths of the total. No blend takes a pass over the rows.
    """

    def __init__(self, errors: ArrayLike) -> None:
        given = Absolute()(errors)
        rows, total = given.size, float(given.sum())
        if rows < 2:
            raise DataError("sharing needs at least two errors")
        self.mae = total / rows
        self.few = ceil(rows / ROWS_PER_LARGE_ERROR)
        lopsided = np.full(rows, (1 - LARGE_ERRORS_SHARE) * total / (rows - self.few))
        self._ranks = given.argsort(kind="stable").argsort()
        lopsided[self._ranks >= rows - self.few] = LARGE_ERRORS_SHARE * total / self.few
        self._sizes = np.array([given, np.full(rows, self.mae), lopsided])
        gaps = self._sizes - self.mae
        self._covariances = gaps @ gaps.T / rows

    def sizes(self, blend: ArrayLike, rows: Rows) -> Floats:
        sizes: Floats = _as_blend(blend) @ self._sizes[:, rows]
        return sizes

    def spans(self, rows: Rows) -> tuple[Floats, Floats]:
        """With all errors in order of size from 0 to 1, where each row's stretch starts and ends.

        A row stands for those that are nearest to it in that order.
        """
        middles = (self._ranks[rows] + 0.5) / self._ranks.size
        ordered = np.sort(middles)
        edges = np.concatenate(([0], (ordered[:-1] + ordered[1:]) / 2, [1]))
        places = ordered.searchsorted(middles)
        return edges[places], edges[places + 1]

    def most_are_under(self, size: float) -> bool:
        """Whether over half of the errors as given are smaller than that."""
        return bool(np.mean(self._sizes[0] < size) > 0.5)

    def spread(self, blend: ArrayLike) -> float:
        """The standard deviation of the sizes."""
        weights = _as_blend(blend)
        return sqrt(max(0.0, weights @ self._covariances @ weights))

    def rmse(self, blend: ArrayLike) -> float:
        return hypot(self.mae, self.spread(blend))


def _as_blend(blend: ArrayLike) -> Floats:
    weights = as_vector(blend, "the blend")
    if weights.size != 3 or weights.min() < 0 or abs(weights.sum() - 1) > 1e-9:
        raise DataError("a blend is three weights of 0 or more that add up to 1")
    return weights
