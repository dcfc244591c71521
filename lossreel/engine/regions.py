"""Rectangles of pixels."""

from collections.abc import Iterable
from typing import NamedTuple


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


def merged(regions: Iterable[Region]) -> list[Region]:
    """Regions that do not overlap and cover all that were given."""
    apart: list[Region] = []
    for region in regions:
        while touched := next((other for other in apart if region.meets(other)), None):
            apart.remove(touched)
            region = region.union(touched)
        if region.area:
            apart.append(region)
    return apart
