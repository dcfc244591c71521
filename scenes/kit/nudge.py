"""A direction v in which a line can change, on the bowl and on the data."""

from collections.abc import Callable

import numpy as np
from manim import VGroup

from mathcore import Floats, Line, Rows
from scenes.kit import paths
from scenes.kit.bowl import Bowl
from scenes.kit.cost_view import CostView
from scenes.kit.facts import Numeral
from scenes.kit.label import BOTTOM_RIGHT
from scenes.kit.lesson import Lesson
from scenes.kit.live import Knob, Live
from scenes.kit.numerals import NumberFormat
from scenes.kit.plot import DASHES
from scenes.kit.shape import Layer, Shape, Style
from scenes.kit.squares import square_style
from scenes.kit.squeezing import Squeezing
from scenes.kit.terrain import RECTANGLE

LENGTH = 0.7  # in the rim's shorter radius
LONGEST = 0.2  # of the plot's height
FIRST_ANGLE = 1.0  # open to the eye, and clear of the bowl's outline
MOST_SQUARES = 7


class Nudge(VGroup):
    """v points at `angle` from `theta`. It slices the bowl, and moves each prediction by Xv.

    The `rows` that get bars are some of those whose bars stay on the plot while θ is at `rest`.
    """

    def __init__(
        self,
        lesson: Lesson,
        view: CostView,
        bowl: Bowl,
        squeezing: Squeezing,
        theta: Callable[[], Floats],
        rest: Floats,
    ) -> None:
        super().__init__()
        self._view, self._theta, self._squeezing = view, theta, squeezing
        color, plot = lesson.colors.text, view.plot
        # The longest that each bar gets as a v of length one turns.
        swings = np.hypot(1, (view.x - view.surface.pivot) / view.surface.unit)
        length, fitting = _length_that_fits(view, view.surface.line(rest), swings)
        self.rows = fitting[_spaced(view.x[fitting])]
        self._longest = length * swings[self.rows] * plot.y_scale
        self.angle = angle = Knob(FIRST_ANGLE)
        self.opened = Knob(0.0)
        self.v = v = Live(lambda: length * paths.xy(np.cos(angle()), np.sin(angle())))
        curvatures = [view.surface.curvature(axis) for axis in length * np.eye(2)]
        self._form = NumberFormat.for_sizes(curvatures)
        lesson.know(many=len(self.rows) < len(lesson.data))
        self.slice = bowl.slice(
            theta, v, lesson.colors.mse, lambda: 1 - (1 - RECTANGLE) * squeezing.share()
        )
        self.arrow = bowl.arrow(theta, v, color)
        self.chord = Shape(
            lambda: paths.polyline(bowl.on_surface(bowl.across(theta(), v(), 0.8))),
            Style(color, Layer.LINE, 4.5, rounded=True),
        )
        self.on_data = VGroup(
            lesson.label(lesson.phrase("shifts"), plot.note_at, color, anchor=BOTTOM_RIGHT),
            plot.line(self._moved, color, DASHES["huber"]),
            plot.mark(lambda: paths.segments(*self._bars()), Style(color, Layer.ERROR, 4.6)),
        )
        self.squares = plot.mark(self._squares, square_style(color, 0.3))
        self.add(self.slice, self.arrow, self.chord, self.on_data, self.squares)

    def curvature(self) -> Numeral:
        return self._form(self._squeezing.landscape().curvature(self.v()))

    def _moved(self) -> Line:
        return self._view.surface.line(self._theta() + self.v())

    def _bars(self) -> Floats:
        """Where each starts, and where each ends."""
        lines = self._view.surface.line(self._theta()), self._moved()
        return np.array([self._squeezing.scatter.feet(line)[self.rows] for line in lines])

    def _squares(self) -> Floats:
        (starts, ends), area = self._bars(), self._view.plot.area
        sides = np.abs(ends - starts)[:, 1]
        # Each opens to the left, unless the longest that it can get would leave the plot.
        cramped = starts[:, 0] < area.left + np.minimum(self._longest, area.height)
        widths = sides * self.opened() * np.where(cramped, 1, -1)
        return paths.rectangles((starts + ends) / 2 + paths.xy(widths / 2, 0), widths, sides)


def _length_that_fits(view: CostView, line: Line, swings: Floats) -> tuple[float, Rows]:
    """A length for v, and the drawn rows whose bars from `line` then stay on the plot.

    v gives up as much as half its length to keep a row. One far out in x may need more.
    """
    axis, predicted = view.plot.y_axis, line.predict(view.x)
    full = min(LENGTH * view.reach, LONGEST * (axis.high - axis.low))
    limits = np.minimum(axis.high - predicted, predicted - axis.low) / swings
    fitting = np.flatnonzero(limits >= full / 2)
    return min(full, float(limits[fitting].min())), fitting


def _spaced(x: Floats) -> Rows:
    """Few enough of these places for their squares to be told apart, from end to end."""
    if len(x) <= MOST_SQUARES:
        return np.arange(len(x))
    targets = np.linspace(x.min(), x.max(), MOST_SQUARES)
    return np.unique(np.abs(x - targets[:, None]).argmin(axis=1))
