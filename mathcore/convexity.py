"""What convexity means for a cost, and two ways in which one bottom can be lost."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from mathcore.checks import DataError, Floats, as_matched, as_vector
from mathcore.surface import CostSurface, Landscape

# In radii of the rim: where each pocket of the bumpy cost is, how wide it is, and how deep.
_CENTRES = np.array([(0.0, 0.0), (-0.58, -0.3), (0.58, 0.3)])
_WIDTHS = np.array([0.19, 0.16, 0.16])
_DEPTHS = np.array([0.99, 0.86, 0.66])
_BUMPS_SHARE = 0.75  # the rest is still the bowl, so that no start is on level ground


def design_matrix(x: ArrayLike) -> Floats:
    """X, with a row (x, 1) for each point, so that X·(slope, intercept) is the predictions."""
    xs = as_vector(x, "x")
    return np.column_stack((xs, np.ones(xs.size)))


class Chord(NamedTuple):
    """Evenly spaced θ on a straight move, with the chord's height and the cost at each."""

    thetas: Floats
    heights: Floats
    costs: Floats

    @classmethod
    def between(
        cls, landscape: Landscape, start: ArrayLike, end: ArrayLike, count: int = 81
    ) -> "Chord":
        if count < 2:
            raise DataError(f"a chord needs at least its two ends, not {count} points")
        thetas = np.linspace(*as_matched(start, end, ("start", "end")), count)
        costs = landscape.cost(thetas)
        return cls(thetas, np.linspace(costs[0], costs[-1], count), costs)

    @property
    def clearance(self) -> Floats:
        """How far the chord is above the cost. Convex means that this is never negative."""
        return self.heights - self.costs


@dataclass(frozen=True, eq=False)
class BumpyCost:
    """An invented cost with three bottoms: pockets pressed into the bowl below the cost `rim`.

    At `strength` 0 it is the bowl. The deepest pocket is at the bowl's own bottom.
    """

    bowl: CostSurface
    rim: float
    strength: float = 1.0

    def __post_init__(self) -> None:
        _check_share(self.strength, "strength")
        if not self.rim > self.bowl.least:
            raise DataError(f"the rim must be above the least cost, {self.bowl.least:g}")

    def cost(self, theta: ArrayLike) -> Floats:
        _, pockets = self._pockets(theta)
        bumps: Floats = self.rim - pockets.sum(axis=-1)
        return (1 - self._share) * self.bowl.cost(theta) + self._share * bumps

    def gradient(self, theta: ArrayLike) -> Floats:
        offsets, pockets = self._pockets(theta)
        bumps: Floats = (offsets * (pockets / _WIDTHS**2)[..., None]).sum(axis=-2) @ self._to_radii
        return (1 - self._share) * self.bowl.gradient(theta) + self._share * bumps

    @property
    def _share(self) -> float:
        return _BUMPS_SHARE * self.strength

    @cached_property
    def _to_radii(self) -> Floats:
        return np.linalg.inv(self.bowl.level_axes(self.rim)).astype(np.float64)

    def _pockets(self, theta: ArrayLike) -> tuple[Floats, Floats]:
        """The offset from each pocket's centre, and the cost that the pocket takes away there."""
        place = (np.asarray(theta, dtype=np.float64) - self.bowl.bottom) @ self._to_radii
        offsets = place[..., None, :] - _CENTRES
        bells = np.exp(-np.square(offsets).sum(axis=-1) / (2 * _WIDTHS**2))
        return offsets, (self.rim - self.bowl.least) * _DEPTHS * bells


@dataclass(frozen=True, eq=False)
class Squeeze:
    """Every point slides sideways, `share` of the way to the bowl's pivot. This is their MSE.

    At 1 the feature's column is zero, so the columns of X are dependent and the slope is idle.
    """

    bowl: CostSurface
    share: float

    def __post_init__(self) -> None:
        _check_share(self.share, "share")

    def feature(self, x: ArrayLike) -> Floats:
        """How far from the pivot each x has got to."""
        return (1 - self.share) * (as_vector(x, "x") - self.bowl.pivot)

    def cost(self, theta: ArrayLike) -> Floats:
        return self.bowl.cost(self._unsqueezed(theta))

    def gradient(self, theta: ArrayLike) -> Floats:
        return self._unsqueezed(self.bowl.gradient(self._unsqueezed(theta)))

    def curvature(self, direction: ArrayLike) -> float:
        return self.bowl.curvature(self._unsqueezed(direction))

    def _unsqueezed(self, theta: ArrayLike) -> Floats:
        """The parameters that make the same predictions from the points as they were."""
        return np.asarray(theta, dtype=np.float64) * (1 - self.share, 1)


def _check_share(value: float, name: str) -> None:
    if not 0 <= value <= 1:
        raise DataError(f"the {name} must be from 0 to 1, not {value:g}")
