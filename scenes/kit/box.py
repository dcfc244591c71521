"""Rectangles of the frame, in Manim's units: 8 high, with the origin in the middle."""

from typing import NamedTuple

import numpy as np

from mathcore import Floats


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @classmethod
    def around(cls, points: Floats) -> "Box":
        x, y = points[:, 0], points[:, 1]
        return cls(float(x.min()), float(y.min()), float(x.max()), float(y.max()))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.bottom + self.top) / 2

    @property
    def corners(self) -> Floats:
        left, bottom, right, top = self
        return np.array([(left, bottom), (right, bottom), (right, top), (left, top)])

    def columns(self, start: float, end: float) -> "Box":
        """The part between two shares of the width, from the left."""
        return self._replace(
            left=self.left + start * self.width, right=self.left + end * self.width
        )

    def rows(self, start: float, end: float) -> "Box":
        """The part between two shares of the height, from the top."""
        return self._replace(
            top=self.top - start * self.height, bottom=self.top - end * self.height
        )

    def grown(self, margin: float) -> "Box":
        return Box(self.left - margin, self.bottom - margin, self.right + margin, self.top + margin)

    def meets(self, other: "Box") -> bool:
        return (
            self.left <= other.right
            and other.left <= self.right
            and self.bottom <= other.top
            and other.bottom <= self.top
        )

    def holds(self, other: "Box") -> bool:
        return (
            self.left <= other.left
            and self.bottom <= other.bottom
            and other.right <= self.right
            and other.top <= self.top
        )


FRAME = Box(-64 / 9, -4.0, 64 / 9, 4.0)
