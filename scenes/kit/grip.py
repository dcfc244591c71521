"""What marks points as being dragged: a ring around them, and the way that they have come."""

from collections.abc import Callable

import numpy as np

from mathcore import Floats
from scenes.kit import paths
from scenes.kit.box import Box
from scenes.kit.live import Varying, now
from scenes.kit.shape import Layer, Shape, Style
from scenes.kit.theme import Colors

MARGIN = 0.2


def rings(points: Varying[Floats], colors: Colors, radius: float = MARGIN) -> Shape:
    """A ring around each of some points on screen, to single them out."""
    return Shape(lambda: paths.circles(now(points), radius), Style(colors.text, Layer.POINT, 2.6))


class Grip:
    """Holds `points` on screen, with `margin` to spare. The track starts where they are now."""

    def __init__(
        self, points: Callable[[], Floats], colors: Colors, margin: float = MARGIN
    ) -> None:
        self._points, self.margin = points, margin
        self._home = np.array(Box.around(points()).centre)
        self.ring = Shape(self._ring, Style(colors.text, Layer.POINT, 2.6))
        self.track = Shape(self._track, Style(colors.muted, Layer.AREA, 2.4))

    def _ring(self) -> Floats:
        return paths.rounded(Box.around(self._points()), self.margin)

    def _track(self) -> Floats:
        box = Box.around(self._points())
        way = box.centre - self._home
        distance = float(np.hypot(*way))
        heading = way / (distance or 1.0)
        length = distance - np.abs(heading) @ (box.width, box.height) / 2 - self.margin
        ends = np.array([self._home, self._home + heading * max(length, 0.0)])
        return paths.dashed(ends, (0.03, 0.06))
