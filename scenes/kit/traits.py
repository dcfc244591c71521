"""Pictures of what a loss is like. Each acts out its point as `played` goes from 0 to 1."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from manim import VGroup

import mathcore
from mathcore import Floats, Line, Loss, diagnostics, examples
from scenes.kit import paths
from scenes.kit.axis import Range, padded
from scenes.kit.box import Box
from scenes.kit.label import BODY, TOP, Label, Text
from scenes.kit.lesson import Lesson
from scenes.kit.live import Knob, Varying
from scenes.kit.numerals import NumberFormat
from scenes.kit.plot import GAP, Plot
from scenes.kit.refits import Refits
from scenes.kit.scatter import Scatter, arrow_style
from scenes.kit.shape import Layer, Shape, Style

REACH = 8.0
LIFT = 13.0
SEARCH_STEPS = 5
NOTE_ROOM = 0.45
SHORTEST_PULL = 0.3  # on screen: MAE's pull has no natural length
HUNDREDTHS = NumberFormat(2)


class Picture(NamedTuple):
    """`gist` is the few strokes that still tell when the picture is small."""

    gist: tuple[Shape, ...]
    details: VGroup


@dataclass(frozen=True)
class Traits:
    """One loss's place on screen. Each public method draws a different trait there."""

    lesson: Lesson
    loss: Loss
    color: str
    box: Box
    played: Knob[float]

    def smoothness(self) -> Picture:
        """The loss of an error, and the tangents on either side of a dot that rolls to zero."""
        errors, loss, ink = np.linspace(-REACH, REACH, 65), self.loss, self.lesson.colors.text
        top = float(loss([REACH])[0])
        plot = self._plot((-REACH, REACH), (-0.2, 1))

        def error() -> Floats:
            return np.linspace(-1e-9, 1e-9, 2) + 0.7 * REACH * (self.played() - 1)

        def tangents() -> Floats:
            touch = plot.point(error(), loss(error()) / top)
            along = plot.point(error() + 1, (loss(error()) + loss.gradient(error())) / top) - touch
            along *= 0.7 / np.linalg.norm(along, axis=1, keepdims=True)
            return paths.segments(touch - along, touch + along)

        details = VGroup(
            plot.mark(tangents, Style(ink, Layer.POINT, 3)),
            plot.dot(lambda: paths.xy(error(), loss(error()) / top)[0], ink, 0.09),
            self._note(self.lesson.phrase("zero_error")),
        )
        curve = plot.curve(paths.xy(errors, loss(errors) / top), self.color)
        return Picture((curve,), details)

    def target(self) -> Picture:
        """A level guess that sinks to the best constant for some skewed values."""
        values = examples.skewed_values()
        places, best = np.arange(len(values), dtype=np.float64), self.loss.best_constant(values)
        plot = self._plot(padded(places, 0.1), padded(values, 0.08, zero=False))

        def guess() -> Line:
            return Line(0, float(np.interp(self.played(), (0, 1), (0.8 * values.max(), best))))

        scatter, phrase = Scatter(plot, places, values), self.lesson.phrase
        misses = Style(self.lesson.colors.muted, Layer.ERROR, 2.4)
        details = VGroup(
            scatter.crosses(),
            plot.mark(lambda: paths.segments(scatter.points(), scatter.feet(guess())), misses),
            self._note(lambda: phrase("guess", value=HUNDREDTHS(guess().height))),
        )
        return Picture((plot.spine, plot.line(guess, self.color)), details)

    def outlier(self) -> Picture:
        """The best line while the last point is dragged up, and how hard that point pulls it."""
        data, lesson = mathcore.built_in("eleven"), self.lesson
        plot = self._plot(padded(data.x, 0.1), (0, data.y[-1] + 1.15 * LIFT))
        refits = Refits(plot, data, self.loss, lambda: paths.xy(0, LIFT * self.played()))
        line, scatter = refits.line, refits.scatter

        def pull() -> Floats:
            foot = scatter.feet(line())[-1]
            gap = scatter.points()[-1, 1] - foot[1]
            strength = self.loss.gradient([gap / plot.y_scale])[0] * plot.y_scale
            length = np.clip(gap - refits.grip.margin, 0, max(strength, SHORTEST_PULL))
            return paths.arrows(foot, foot + paths.xy(0, length))

        first = HUNDREDTHS(refits.first.slope)
        details = VGroup(
            scatter.crosses(),
            refits.grip.ring,
            Shape(pull, arrow_style(lesson.colors.text)).set_z_index(Layer.POINT),
            self._note(lambda: lesson.phrase("turn", first=first, value=HUNDREDTHS(line().slope))),
        )
        return Picture((plot.spine, refits.before, plot.line(line, self.color)), details)

    def solving(self) -> Picture:
        """The cost of each slope, and the way to its bottom: a formula for squares, or a search."""
        data, loss, ink = examples.five_trees(), self.loss, self.lesson.colors.text
        best = mathcore.fit(data.x, data.y, loss).slope
        reach = 1.5 * best
        slopes = best + reach * np.linspace(-1.1, 1.1, 89)
        costs = diagnostics.slope_costs(data.x, data.y, loss, slopes)
        low, high = padded(costs, 0.1, zero=False)
        plot = self._plot(padded(slopes, zero=False), (low, high + 0.2 * (high - low)))
        details = VGroup(plot.spine, self._note(self.lesson.phrase("each_slope")))
        if isinstance(loss, mathcore.Squared):
            bottom = plot.point(best, costs.min())
            route = np.array([(bottom[0], plot.area.top - 0.65), bottom])
            formula, at = self.lesson.phrase("formula"), (bottom[0], plot.area.top - 0.25)
            details.add(self.lesson.label(formula, at, size=BODY))
        else:
            between = best - reach, best + 2 * reach
            tried = diagnostics.slope_guesses(data.x, data.y, loss, between, SEARCH_STEPS)
            route = _leaps(plot.point(tried, diagnostics.slope_costs(data.x, data.y, loss, tried)))

        def so_far() -> Floats:
            steps = np.minimum(np.arange(len(route)), self.played() * (len(route) - 1))
            return paths.xy(*(np.interp(steps, range(len(route)), axis) for axis in route.T))

        dot = Style(ink, Layer.POINT, fill=1)
        details.add(Shape(lambda: paths.circles(so_far()[-1], 0.09), dot))
        trail = Shape(lambda: paths.polyline(so_far()), Style(ink, Layer.POINT, 2.2))
        return Picture((plot.curve(paths.xy(slopes, costs), self.color), trail), details)

    def _plot(self, x_range: Range, y_range: Range) -> Plot:
        box = self.box._replace(bottom=self.box.bottom + NOTE_ROOM)
        return Plot(box, x_range, y_range, (None, None), self.lesson.theme, snap_x=False)

    def _note(self, text: Varying[Text]) -> Label:
        at = self.box.centre[0], self.box.bottom + NOTE_ROOM - GAP
        muted = self.lesson.colors.muted
        return self.lesson.label(text, at, muted, anchor=TOP, max_width=self.box.width)


def _leaps(stops: Floats) -> Floats:
    """Points along an arc from each stop to the next."""
    shares = np.linspace(0, 1, 17)[1:, None]
    arcs = (
        start + (end - start) * shares + paths.xy(0, abs(end - start)[0]) * shares * (1 - shares)
        for start, end in pairwise(stops)
    )
    return np.vstack([stops[0], *arcs])
