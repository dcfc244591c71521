"""A line that is fitted afresh as the last row is moved in any direction."""

from collections.abc import Callable

import numpy as np
from manim import VGroup

import mathcore
from mathcore import Dataset, Floats, Loss
from scenes.kit import paths
from scenes.kit.grip import MARGIN, Grip
from scenes.kit.label import BODY, BOTTOM_RIGHT, TOP_RIGHT
from scenes.kit.lesson import Lesson
from scenes.kit.live import Live
from scenes.kit.numerals import NumberFormat
from scenes.kit.plot import Plot
from scenes.kit.scatter import Scatter, arrow_style
from scenes.kit.shape import Layer, Shape, Style

LEVER_HEIGHT = 0.55


class Refits:
    """`shift` moves that row across and up. Each frame fits every row, so they must be few."""

    def __init__(self, plot: Plot, data: Dataset, loss: Loss, shift: Callable[[], Floats]) -> None:
        self._data, self._shift = data, shift
        self.scatter = Scatter(plot, self._x, self._y)
        margin = MARGIN * self.scatter.weight
        self.grip = Grip(lambda: self.scatter.points()[-1:], plot.theme.colors, margin)
        self.first = mathcore.fit(data.x, data.y, loss).line
        self.line = Live(lambda: mathcore.fit(self._x(), self._y(), loss).line)
        ends = paths.clipped_across(plot.area, *plot.ends(self.first))
        self.before = plot.mark(paths.polyline(ends), Style(plot.theme.colors.muted, Layer.AXES, 2))

    def named_before(self, lesson: Lesson) -> VGroup:
        """Where the line was before the drag."""
        plot = self.scatter.plot
        x = plot.x_axis.low + 0.8 * (plot.x_axis.high - plot.x_axis.low)
        at, muted = plot.point(x, self.first.at(x)) + paths.xy(-0.1, 0.1), lesson.colors.muted
        name = lesson.label(lesson.phrase("before"), at, muted, size=BODY, anchor=BOTTOM_RIGHT)
        return VGroup(self.before, name)

    def lever(self, lesson: Lesson) -> VGroup:
        """How far across the moved row is from the mean of the others."""
        plot, ink, middle = self.scatter.plot, lesson.colors.text, self._data.x[:-1].mean()
        y = plot.area.bottom + LEVER_HEIGHT

        def ends() -> Floats:
            return paths.xy(plot.across((middle, self._x()[-1])), y)

        def plumb() -> Floats:
            under_ring = self.scatter.points()[-1] - (0, self.grip.margin)
            return paths.dashed(np.array([ends()[1], under_ring]), (0.03, 0.06))

        return VGroup(
            Shape(lambda: paths.arrows(*ends()), arrow_style(ink)),
            Shape(paths.circles(ends()[0], 0.07), Style(ink, Layer.POINT, fill=1)),
            Shape(plumb, Style(lesson.colors.muted, Layer.AREA, 2.4)),
            lesson.label(
                lambda: lesson.phrase("lever", value=NumberFormat(1)(self._x()[-1] - middle)),
                lambda: ends()[1] - (0, 0.17),
                size=BODY,
                anchor=TOP_RIGHT,
            ),
        )

    def _x(self) -> Floats:
        return np.append(self._data.x[:-1], self._data.x[-1] + self._shift()[0])

    def _y(self) -> Floats:
        return np.append(self._data.y[:-1], self._data.y[-1] + self._shift()[1])
