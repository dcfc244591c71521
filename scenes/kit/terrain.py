"""Any landscape over a bowl's floor, drawn like the bowl: two translucent walls and its levels."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from contourpy import contour_generator
from manim import VGroup

from mathcore import Floats
from scenes.kit import paths
from scenes.kit.bowl import Bowl
from scenes.kit.live import Live
from scenes.kit.shape import Layer, Shape, Style

LEVELS = np.arange(1, 8) / 8
RECTANGLE = 0.8  # half its sides, in radii of the rim
_ANGLES = np.radians(np.linspace(135, 495, 121))  # the seam is at the back, off the near outline
_DISC = paths.xy(np.cos(_ANGLES), np.sin(_ANGLES))
_RECTANGLE = RECTANGLE * _DISC / np.abs(_DISC).max(axis=1, keepdims=True)
_RADII = np.linspace(1e-3, 1, 49)[:, None, None]


class Terrain(VGroup):
    """Follows `bowl.landscape`, sampled on rings and spokes.

    As `boxed` goes to 1, it is cut off along a rectangle, which shows a trough's ends as parabolas.
    """

    def __init__(self, bowl: Bowl, boxed: Callable[[], float]) -> None:
        super().__init__()
        self._bowl = bowl
        self._places = Live(lambda: _RADII * (_DISC + boxed() * (_RECTANGLE - _DISC)))
        self._thetas = Live(lambda: bowl.theta(self._places()))
        self._costs = Live(lambda: bowl.landscape().cost(self._thetas()))
        self._points = Live(lambda: bowl.project(self._thetas(), self._costs()))
        self._sides, self._levels = Live(self._find_sides), Live(self._find_levels)
        color = bowl.colors.mse
        thin = Style(color, Layer.AREA, 1.6)
        self.add(
            Shape(lambda: self._level_lines(lifted=False), thin, opacity=0.38),
            Shape(lambda: paths.join(*self._sides()), Style(color, Layer.AREA, fill=0.15)),
            Shape(lambda: self._sides()[1], Style(color, Layer.AREA, 2.2, fill=0.17)),
            Shape(lambda: self._level_lines(lifted=True), thin, opacity=0.45),
            Shape(lambda: paths.polyline(self._points()[-1]), Style(color, Layer.AREA, 3.2)),
        )

    def _find_sides(self) -> tuple[Floats, Floats]:
        """The outlines of where the top faces the eye, and of where the underside does."""
        bowl, (x, y) = self._bowl, np.moveaxis(self._points(), -1, 0)
        middle, above = bowl.project(bowl.surface.bottom, [0, bowl.rim])
        away = np.linalg.inv(bowl.project(bowl.theta(np.eye(2))) - middle)[1] * bowl.radii
        # A move away from the eye goes up the screen, unless the surface falls faster than that.
        facing = (
            1 + bowl.landscape().gradient(self._thetas()) @ away * (above - middle)[1] / bowl.rim
        )
        regions = contour_generator(x, y, facing, fill_type="OuterOffset")
        top, underside = regions.filled(0, np.inf), regions.filled(-np.inf, 0)
        # The underside is seen mirrored. Wound the other way, it would cut a hole in the top.
        return _outlines(top), _outlines(underside)[::-1]

    def _find_levels(self) -> list[tuple[float, Floats]]:
        bowl = self._bowl
        shares = (self._costs() - bowl.surface.least) / (bowl.rim - bowl.surface.least)
        x, y = np.moveaxis(self._places(), -1, 0)
        contours = contour_generator(x, y, shares, line_type="Separate")
        return [
            (float(bowl.ring_cost(level**0.5)), bowl.theta(np.asarray(line)))
            for level in LEVELS
            for line in contours.lines(level)
        ]

    def _level_lines(self, lifted: bool) -> Floats:
        lines = (self._bowl.project(line, cost * lifted) for cost, line in self._levels())
        return _joined(lines)


def _outlines(filled: Any) -> Floats:
    return _joined(
        loop for points, ends in zip(*filled, strict=True) for loop in np.split(points, ends[1:-1])
    )


def _joined(lines: Iterable[Floats]) -> Floats:
    return paths.join(*map(paths.polyline, lines))
