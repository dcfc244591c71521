"""A positive target and its least-squares line, on a scale that bends from linear to log."""

import numpy as np
from manim import VGroup
from numpy.typing import ArrayLike

import mathcore
from mathcore import Dataset, Floats
from mathcore.diagnostics import share_of_worst, worst_rows
from scenes.kit import paths
from scenes.kit.axis import Axis, padded
from scenes.kit.box import Box
from scenes.kit.gauge import gauge
from scenes.kit.grip import rings
from scenes.kit.label import BODY, LEFT
from scenes.kit.lesson import Lesson
from scenes.kit.live import Knob, Live, ramp
from scenes.kit.plot import Plot
from scenes.kit.ruler import Ruler
from scenes.kit.scatter import Scatter
from scenes.kit.shape import Shape
from scenes.kit.squares import square_style

BINS = 10
HISTOGRAM_WIDTH = 1.3
FLOOR = -0.12  # of the plot's height: room for the line, which goes below zero


class SkewPlot:
    """The line is refitted as `logged` turns. A histogram of the target stands at the right,
    and under both is the share of the MSE that the `worst` few rows, which are ringed, make.
    """

    def __init__(self, lesson: Lesson, data: Dataset, worst: int, box: Box) -> None:
        self.logged, self._worst, theme = Knob(0.0), worst, lesson.theme
        self._powers = np.floor(np.log10(data.y.min())), np.ceil(np.log10(data.y.max()))
        self._top = 10.0 ** self._powers[1]
        inner = box._replace(right=box.right - HISTOGRAM_WIDTH - 0.15, bottom=box.bottom + 0.95)
        titles = data.x_name, data.y_name
        self.plot = plot = Plot(
            inner, padded(data.x, zero=False), (FLOOR, 1), titles, theme, gutter=0.75
        )

        def linear() -> float:
            return 1 - ramp(self.logged(), 0, 0.2)

        def log() -> float:
            return ramp(self.logged(), 0.6, 1)

        ruler = Ruler(plot, lambda value: float(self._share(value)))
        ruler.add_marks(Axis.over(0, self._top, 5).ticks[:-1], linear)
        ruler.add_marks([self._top])
        ruler.add_marks(10.0 ** np.arange(*self._powers), log)
        ruler.add_title(data.y_name, linear)
        ruler.add_title(lesson.phrase("log_scale"), log)

        self._heights = heights = Live(lambda: self._share(data.y))
        self._tallest = self._counts().max()
        line = Live(lambda: mathcore.fit(data.x, heights()).line)
        self.errors = Live(lambda: line().errors(data.x, heights()))
        scatter = Scatter(plot, data.x, heights)
        self.data = VGroup(
            plot, scatter.crosses(), Shape(self._bars, square_style(theme.colors.data))
        )
        track = box._replace(top=box.bottom + 0.2)
        self.model = VGroup(
            plot.line(line, theme.colors.model),
            scatter.errors(line),
            rings(lambda: scatter.points()[worst_rows(self.errors(), worst)], theme.colors, 0.14),
            lesson.label(
                lambda: lesson.phrase(
                    "worst_share",
                    value=self.worst_percent(),
                    raw=self.logged() == 0,
                    logged=self.logged() == 1,
                ),
                (box.left, box.bottom + 0.55),
                theme.colors.mse,
                size=BODY,
                anchor=LEFT,
                max_width=box.width,
            ),
            gauge(track, lambda: self.worst_percent() / 100, theme.colors.mse, theme.colors),
        )

    def log_fit(self, lesson: Lesson, data: Dataset) -> VGroup:
        """The line that fits the logs, as the curve that it is on this scale."""
        line, blue = mathcore.fit(data.x, np.log(data.y)).line, lesson.colors.model
        x = np.linspace(self.plot.x_axis.low, self.plot.x_axis.high, 60)
        points = paths.xy(x, self._share(np.exp(line.predict(x))))
        at = self.plot.area.left + 0.2, self.plot.area.top - 0.55
        return VGroup(
            self.plot.curve(points, blue, (0.14, 0.09)),
            lesson.label(lesson.phrase("log_fit"), at, blue, anchor=LEFT),
        )

    def worst_percent(self) -> int:
        return round(100 * share_of_worst(self.errors(), self._worst))

    def _share(self, values: ArrayLike) -> Floats:
        """How far up the plot each value is."""
        low, high = self._powers
        linear = np.divide(values, self._top)
        log = (np.log10(np.maximum(values, 10.0**low)) - low) / (high - low)
        shares: Floats = linear + (log - linear) * self.logged()
        return shares

    def _counts(self) -> Floats:
        return np.histogram(self._heights(), BINS, (0, 1))[0].astype(np.float64)

    def _bars(self) -> Floats:
        counts = self._counts()
        lengths = counts * HISTOGRAM_WIDTH / self._tallest
        middles = self.plot.up((np.arange(BINS) + 0.5) / BINS)
        centres = paths.xy(self.plot.area.right + 0.15 + lengths / 2, middles)
        return paths.rectangles(centres[counts > 0], lengths[counts > 0], self.plot.y_scale / BINS)
