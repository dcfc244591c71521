"""Small pictures of what a loss is like. Each acts out its point as `played` goes from 0 to 1."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from manim import VGroup

import mathcore
from mathcore import Floats, Loss, diagnostics, examples
from scenes.kit import paths
from scenes.kit.axis import padded
from scenes.kit.box import Box
from scenes.kit.live import Knob
from scenes.kit.refits import Refits
from scenes.kit.shape import Layer, Shape, Style
from scenes.kit.sketch import Sketch
from scenes.kit.theme import Theme

REACH = 7.0
LIFT = 15.0
SEARCH_STEPS = 5
STROKE = 4.0


@dataclass(frozen=True)
class Thumbnail:
    """One loss's place in a table. Each method draws a different property there."""

    loss: Loss
    color: str
    box: Box
    played: Knob[float]
    theme: Theme

    def smoothness(self) -> VGroup:
        """The loss of an error, and a tangent that rolls through zero."""
        errors, loss = np.linspace(-REACH, REACH, 61), self.loss
        top = float(loss([REACH])[0])
        plot = Sketch(self.box, (-REACH, REACH), (-0.25 * top, top), self.theme)

        def error() -> Floats:
            return np.array([REACH * (0.85 * self.played() - 0.5)])

        def tangent() -> Floats:
            touch = plot.point(error(), loss(error()))
            along = plot.point(error() + 1, loss(error()) + loss.gradient(error())) - touch
            along *= 0.4 / np.linalg.norm(along)
            return paths.segments(touch - along, touch + along)

        return VGroup(
            plot.curve(paths.xy(errors, loss(errors)), self.color, width=STROKE),
            plot.mark(tangent, Style(self.theme.colors.text, Layer.POINT, 2.6)),
            plot.dot(lambda: paths.xy(error(), loss(error())), self.theme.colors.text, 0.055),
        )

    def target(self) -> VGroup:
        """Values on a number line, and the best constant as the largest of them moves away."""
        values = examples.skewed_values()
        plot = Sketch(self.box, padded(values, zero=False), (0, 1), self.theme, upright=False)
        lanes = np.linspace(0.14, 0.86, len(values))

        def moved() -> Floats:
            return np.append(values[:-1], np.interp(self.played(), (0, 1), values[-2:]))

        crosses = Style(self.theme.colors.data, Layer.POINT, 2.8)
        return VGroup(
            plot,
            plot.mark(lambda: paths.crosses(plot.point(moved(), lanes), 0.05), crosses),
            plot.curve(
                lambda: paths.xy(self.loss.best_constant(moved()), (0, 1)), self.color, width=STROKE
            ),
        )

    def outlier(self) -> VGroup:
        """The best line while the last point is dragged up."""
        data = mathcore.built_in("eleven")
        plot = Sketch(self.box, padded(data.x, 0.1), (0, data.y[-1] + 1.15 * LIFT), self.theme)
        lifted = paths.xy(0, LIFT)
        refits = Refits(plot, data, lambda: lifted * self.played())
        return VGroup(
            plot,
            refits.scatter.crosses(),
            refits.grip.ring,
            plot.line(refits.line(self.loss), self.color),
        )

    def solving(self) -> VGroup:
        """The cost of each slope, and the way to its bottom: one leap for squares, or a search."""
        data, loss = examples.five_trees(), self.loss
        best = mathcore.fit(data.x, data.y, loss).slope
        reach = 1.5 * best
        guesses = np.array([best - reach, best])
        if not isinstance(loss, mathcore.Squared):
            between = best - reach, best + 2 * reach
            guesses = diagnostics.slope_guesses(data.x, data.y, loss, between, SEARCH_STEPS)
        slopes = best + reach * np.linspace(-1.1, 1.1, 89)
        costs = diagnostics.slope_costs(data.x, data.y, loss, slopes)
        plot = Sketch(
            self.box, padded(slopes, zero=False), padded(costs, 0.12, zero=False), self.theme
        )
        stops = plot.point(guesses, diagnostics.slope_costs(data.x, data.y, loss, guesses))
        return VGroup(
            plot,
            plot.curve(paths.xy(slopes, costs), self.color, width=STROKE),
            self._hops(stops),
        )

    def _hops(self, stops: Floats) -> VGroup:
        """A dot that leaps from stop to stop, and leaves its trail."""
        shares = np.linspace(0, 1, 13)[:, None]
        arcs = [
            start
            + (end - start) * shares
            + paths.xy(0, abs(end - start)[0]) * shares * (1 - shares)
            for start, end in pairwise(stops)
        ]
        route = np.vstack([stops[0], *(arc[1:] for arc in arcs)])

        def so_far() -> Floats:
            steps = np.minimum(np.arange(len(route)), self.played() * (len(route) - 1))
            return paths.xy(*(np.interp(steps, range(len(route)), axis) for axis in route.T))

        ink = self.theme.colors.text
        return VGroup(
            Shape(lambda: paths.polyline(so_far()), Style(ink, Layer.POINT, 2.0)),
            Shape(lambda: paths.circles(so_far()[-1], 0.065), Style(ink, Layer.POINT, fill=1)),
        )
