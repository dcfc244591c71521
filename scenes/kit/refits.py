"""Lines that are fitted afresh as the last row is moved in any direction."""

from collections.abc import Callable

import numpy as np
from manim import VGroup

import mathcore
from mathcore import Dataset, Floats, Line, Loss
from scenes.kit import paths
from scenes.kit.grip import MARGIN, Grip
from scenes.kit.label import BOTTOM_RIGHT
from scenes.kit.lesson import Lesson
from scenes.kit.live import Live
from scenes.kit.numerals import NumberFormat
from scenes.kit.plot import DASHES, Plot
from scenes.kit.rivals import three_losses
from scenes.kit.scatter import Scatter
from scenes.kit.stacking import stacked_labels


class Refits:
    """`shift` moves that row across and up. Each frame fits every row, so they must be few."""

    def __init__(self, plot: Plot, data: Dataset, shift: Callable[[], Floats]) -> None:
        self._data, self._shift = data, shift
        self.scatter = Scatter(plot, self._x, self._y)
        margin = MARGIN * self.scatter.weight
        self.grip = Grip(lambda: self.scatter.points()[-1:], plot.theme.colors, margin)

    def line(self, loss: Loss) -> Live[Line]:
        return Live(lambda: mathcore.fit(self._x(), self._y(), loss).line)

    def three_fits(self, lesson: Lesson) -> VGroup:
        """The plot, the grip, a named line for each loss, and the slope of MAE's."""
        plot, losses = self.scatter.plot, three_losses(lesson.delta)
        lines = {key: self.line(loss) for key, loss in losses.items()}
        colors = {key: getattr(lesson.colors, key) for key in losses}
        names = stacked_labels(
            plot,
            [(lesson.phrase(key), colors[key]) for key in losses],
            lambda: [plot.ends(line())[1] for line in lines.values()],
        )
        slope = lesson.readout(
            "mae_slope",
            lambda: NumberFormat(2)(lines["mae"]().slope),
            plot.note_at,
            colors["mae"],
            anchor=BOTTOM_RIGHT,
        )
        drawn = (plot.line(lines[key], colors[key], DASHES[key]) for key in losses)
        return VGroup(plot, self.grip.ring, self.grip.track, *drawn, *names, slope)

    def first_line(self, lesson: Lesson) -> VGroup:
        """Where the MAE line was before the drag."""
        plot, muted = self.scatter.plot, lesson.colors.muted
        line = mathcore.fit(self._data.x, self._data.y, mathcore.Absolute()).line
        x = np.linspace(plot.x_axis.low, plot.x_axis.high, 4)
        at = plot.point(x[2], line.at(x[2])) + paths.xy(-0.1, 0.1)
        return VGroup(
            plot.curve(paths.xy(x, line.predict(x)), muted, width=2),
            lesson.label(lesson.phrase("before"), at, muted, anchor=BOTTOM_RIGHT),
        )

    def _x(self) -> Floats:
        return np.append(self._data.x[:-1], self._data.x[-1] + self._shift()[0])

    def _y(self) -> Floats:
        return np.append(self._data.y[:-1], self._data.y[-1] + self._shift()[1])
