"""Bells of noise that stand sideways on a line, one for each of a few rows."""

import numpy as np
from manim import VGroup
from numpy.typing import NDArray

import mathcore
from mathcore import Dataset, Floats, Gaussian, Line, Rows
from scenes.kit import paths
from scenes.kit.axis import padded
from scenes.kit.box import Box
from scenes.kit.dragged_row import DraggedRow
from scenes.kit.fit_plot import background_rows
from scenes.kit.label import LEFT, Label, Text
from scenes.kit.live import Knob, Live, Tween
from scenes.kit.plot import Plot
from scenes.kit.scatter import Scatter
from scenes.kit.shape import Layer, Shape, Style
from scenes.kit.theme import Theme

BELLS = 5
AMONG_TIES = 0.5, 0.1, 0.7, 0.3, 0.9  # which of the rows at one x each bell takes, lowest first
NARROWEST = 0.15  # of the spread of y: a thinner bell could not be seen
TAIL = 3.2  # standard deviations of a bell that are drawn
PEAK = 0.68  # a bell's height on screen
BELL_FILL = 0.22
GHOST_DASHES = 0.14, 0.1
VISIBLE_GAP = 0.05  # between two lines on screen: the width of one
_ALONG = np.arange(-32, 33) / 32


def noise_of(data: Dataset) -> Gaussian:
    """The bell that suits the best line's errors, if that is wide enough to see."""
    errors = data.errors(mathcore.fit(data.x, data.y).line)
    return Gaussian.fitted(errors, at_least=NARROWEST * mathcore.spread(data.y))


def is_under_bell(data: Dataset, rows: Rows, noise: Gaussian) -> NDArray[np.bool_]:
    """Whether the drawn part of a bell on the best line reaches each of these rows."""
    errors = mathcore.fit(data.x, data.y).line.errors(data.x[rows], data.y[rows])
    return np.abs(errors) <= TAIL * noise.scale


def rows_with_bells(data: Dataset, noise: Gaussian) -> Rows:
    """A few rows, left to right, spaced as evenly as they can be so that their bells stay apart.

    None is an outlier: its error would be off the upright bell, and it could not be made one.
    """
    candidates = mathcore.representative_rows(data, 8 * BELLS)
    candidates = candidates[is_under_bell(data, candidates, noise)]
    x, free = data.x[candidates], np.ones(len(candidates), dtype=bool)
    for target, quantile in zip(np.linspace(x[0], x[-1], BELLS), AMONG_TIES, strict=True):
        distances = np.where(free, np.abs(x - target), np.inf)
        nearest = np.flatnonzero(distances == distances.min())
        free[nearest[int(quantile * len(nearest))]] = False
    rows: Rows = candidates[~free]
    return rows


def height_style(theme: Theme) -> Style:
    return Style(theme.colors.text, Layer.LINE, 5)


class BellPlot:
    """The data under a line that starts as a rough guess. Besides the line, its knobs are:

    `grown`: each bell's share of its height. `measured`: the same for the bar at each point.
    `lift`: how far the `middle` row is raised.
    """

    def __init__(
        self, data: Dataset, rows: Rows, noise: Gaussian, box: Box, theme: Theme, note_width: float
    ) -> None:
        self.surface = surface = mathcore.CostSurface.centred(data.x, data.y)
        self.best, guess = surface.line(surface.bottom), mathcore.rough_line(data.x, data.y)
        self.gaussian, self.sigma = noise, noise.scale
        self.middle = len(rows) // 2
        self.dragged = DraggedRow(data, int(rows[self.middle]), self.best, self.sigma, TAIL)
        self._x_ends = data.x.min(), data.x.max()

        self.slope, self._height = Knob(guess.slope), Knob(guess.at(surface.pivot))
        self.line = Live(lambda: Line(self.slope(), self._height(), surface.pivot))
        self.grown, self.measured = Knob(np.zeros(len(rows))), Knob(np.zeros(len(rows)))
        self.lift = Knob(0.0)
        x, others = data.x[rows], background_rows(data, rows)
        y = Live(lambda: data.y[rows] + self.lift() * (np.arange(len(rows)) == self.middle))
        self.errors = Live(lambda: self.line().errors(x, y()))

        tails = np.add.outer(self.best.predict(x), (-TAIL * self.sigma, TAIL * self.sigma))
        marks = data.y[others], y(), self.dragged.y[rows], guess.predict(x)
        heights = np.concatenate((tails.ravel(), self.best.predict(self._x_ends), *marks))
        low, high = padded(self._x_ends)
        x_range = low, high + 0.17 * (high - low)
        names = data.x_name, data.y_name
        self.plot = plot = Plot(
            box,
            x_range,
            padded(heights, 0.04),
            names,
            theme,
            note_width=note_width,
            snap_x=False,
            dates=data.x_is_date,
        )
        self.scatter = Scatter(plot, x, y)
        # Outliers have no bell, but they set its width, so they must not pass for specks.
        usual = is_under_bell(data, others, noise)
        faint, outliers = (
            Scatter(plot, data.x[some], data.y[some], crowd).crosses(opacity=opacity)
            for some, crowd, opacity in ((others[usual], 600, 0.6), (others[~usual], 30, 1.0))
        )
        self.points = VGroup(faint, self.scatter.crosses(), outliers)
        self.model = plot.line(self.line, theme.colors.model)
        self.bars = plot.mark(lambda: paths.segments(*self.bar_ends()), height_style(theme))
        style = Style(theme.colors.mse, Layer.AREA, 2.4, fill=BELL_FILL)
        self.bells = plot.mark(lambda: paths.polygons(self._outlines()), style)

    def move_to(self, line: Line) -> tuple[Tween, Tween]:
        return self.slope.to(line.slope), self._height.to(line.at(self.surface.pivot))

    def looks_apart(self, line: Line, other: Line) -> bool:
        """Whether two lines can be told apart anywhere along the data."""
        gaps = line.predict(self._x_ends) - other.predict(self._x_ends)
        return bool(np.abs(gaps).max() * self.plot.y_scale > VISIBLE_GAP)

    def bar_ends(self) -> tuple[Floats, Floats]:
        """Each point, and the place on its bell that is level with it."""
        points = self.scatter.points()
        return points, points + paths.xy(
            PEAK * self.gaussian.share_of_peak(self.errors()) * self.measured(), 0
        )

    def ring(self) -> Shape:
        """A circle around the middle row's point."""
        style = Style(self.plot.theme.colors.text, Layer.POINT, 2.4)
        return Shape(lambda: paths.circles(self.scatter.points()[self.middle], 0.19), style)

    def ghost(self, line: Line, name: Text) -> VGroup:
        """A dashed line that stays behind, named at its right end."""
        plot, muted = self.plot, self.plot.theme.colors.muted
        at = plot.area.right + 0.12, plot.ends(line)[1].clip(plot.area.bottom, plot.area.top)
        dashes = plot.line(line, muted, GHOST_DASHES).set_z_index(Layer.ERROR)
        return VGroup(dashes, Label(name, at, plot.theme.font, muted, anchor=LEFT))

    def _outlines(self) -> Floats:
        """Each grown bell as a closed run of points, reaching at least as far as its own row."""
        area, feet = self.plot.area, self.scatter.feet(self.line())
        reach = np.maximum(TAIL * self.sigma, np.multiply.outer(self.errors(), np.sign(_ALONG)))
        wanted = feet[:, 1:] - reach * _ALONG * np.abs(_ALONG) ** 0.5 * self.plot.y_scale
        y = wanted.clip(area.bottom, area.top)
        errors = (feet[:, 1:] - y) / self.plot.y_scale
        shares = self.gaussian.share_of_peak(errors.ravel()).reshape(y.shape)
        heights = shares * self.grown()[:, None]
        curve, base = (
            paths.xy(feet[:, :1] + PEAK * heights, y),
            paths.xy(feet[:, :1], y[:, [-1, 0]]),
        )
        return np.concatenate((curve, base), axis=1)[self.grown() > 0]
