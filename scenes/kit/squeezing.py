"""Points that slide to one x, and the matrix X whose columns that makes dependent."""

import numpy as np
from manim import VGroup

from mathcore import Floats
from mathcore.convexity import Squeeze
from scenes.kit import paths
from scenes.kit.bowl import Bowl
from scenes.kit.cost_view import CostView
from scenes.kit.label import BODY, LARGE, LEFT, SMALL
from scenes.kit.lesson import Lesson
from scenes.kit.live import Knob, Live
from scenes.kit.matrices import cell_format, feature_matrix, listed_rows
from scenes.kit.numerals import number
from scenes.kit.shape import Layer, Shape, Style
from scenes.kit.words import math


class Squeezing:
    """`crosses` and `matrix` follow `share`, from the data as they are to all at the mean of x."""

    def __init__(self, lesson: Lesson, view: CostView) -> None:
        self._lesson, self._view = lesson, view
        self.share = Knob(0.0)
        points = Live(lambda: Squeeze(view.surface, self.share()).points(view.x, view.y))
        self.crosses = view.plot.mark(
            lambda: paths.crosses(view.plot.point(*points()), view.scatter.radius),
            view.scatter.crosses().style,
        )
        listed, corner, theme = listed_rows(len(view.x)), view.corner, lesson.theme
        form = cell_format(np.append(view.x[listed], view.surface.pivot), theme.font)
        matrix = feature_matrix(lambda: points()[0][listed], form, len(lesson.data), theme)
        size = BODY if matrix.ems < 8 else SMALL
        matrix.place(corner.left + 1.2, corner.centre[1], size, corner.height / 5.4)
        at = corner.left + 0.2, corner.centre[1]
        name = lesson.label(math("X ="), at, theme.colors.data, size=LARGE, anchor=LEFT)
        self.matrix = VGroup(name, matrix)

    def floor(self, bowl: Bowl) -> VGroup:
        """The level line along the valley, and what holds in that direction."""
        lesson, side = self._lesson, self._view.side
        ends: Floats = bowl.on_surface(bowl.theta([(-1, 0), (1, 0)]))
        at, color = (side.left - 0.2, side.bottom + 0.15), lesson.colors.huber
        return VGroup(
            Shape(paths.polyline(ends), Style(color, Layer.LINE, 4.5, rounded=True)),
            lesson.label(
                lesson.phrase("level", value=number(bowl.surface.least)),
                at,
                color,
                size=BODY,
                anchor=LEFT,
            ),
        )
