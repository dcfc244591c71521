"""Pixels, and rectangles of them."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]

MOST_REGIONS = 200  # past this, sorting them out costs more than it saves
_OVERHEAD = 40_000  # one more region takes about as long to paint as this many pixels


class Region(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @property
    def area(self) -> int:
        return (self.right - self.left) * (self.bottom - self.top)

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(self.top, self.bottom), slice(self.left, self.right)

    def meets(self, other: "Region") -> bool:
        return (
            self.left < other.right
            and other.left < self.right
            and self.top < other.bottom
            and other.top < self.bottom
        )

    def union(self, other: "Region") -> "Region":
        return Region(
            min(self.left, other.left),
            min(self.top, other.top),
            max(self.right, other.right),
            max(self.bottom, other.bottom),
        )


def _better_joined(one: Region, other: Region) -> bool:
    return one.union(other).area <= one.area + other.area + _OVERHEAD


def merged(regions: Sequence[Region]) -> list[Region]:
    """Regions that cover all that were given. Two become one where that saves time."""
    if len(regions) > MOST_REGIONS:
        regions = [reduce(Region.union, regions)]
    apart: list[Region] = []
    for region in regions:
        while touched := next((other for other in apart if _better_joined(region, other)), None):
            apart.remove(touched)
            region = region.union(touched)
        if region.area:
            apart.append(region)
    return apart
