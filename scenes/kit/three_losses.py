"""Squared, absolute and Huber loss as functions of one sliding error."""

from collections.abc import Callable

import numpy as np
from manim import VGroup

import mathcore
from mathcore import Floats, Loss
from scenes.kit import paths
from scenes.kit.box import Box
from scenes.kit.gauge import gauge
from scenes.kit.graph import graph
from scenes.kit.label import BODY, LEFT, RIGHT, Label, Text
from scenes.kit.live import Knob, Live
from scenes.kit.numerals import NumberFormat
from scenes.kit.plot import DASHES, Plot
from scenes.kit.shape import Layer, Shape, Style
from scenes.kit.stacking import stacked_labels
from scenes.kit.theme import Theme

KEYS = ("mse", "mae", "huber")


class ThreeLosses:
    """Each loss by its key, for errors up to `reach` either way. Huber's follows `delta`."""

    def __init__(self, error: Knob[float], delta: Knob[float], reach: float, theme: Theme) -> None:
        self._error, self._delta, self._reach, self._theme = error, delta, reach, theme
        self._errors = np.unique(np.append(np.linspace(-reach, reach, 129), (-1e-9, 1e-9)))

    def __getitem__(self, key: str) -> Loss:
        if key == "huber":
            return mathcore.Huber(self._delta())
        return {"mse": mathcore.Squared(), "mae": mathcore.Absolute()}[key]

    def _color(self, key: str) -> str:
        return str(getattr(self._theme.colors, key))

    def curve(self, plot: Plot, key: str, end: Callable[[], float]) -> VGroup:
        """The loss from the left as far as `end`."""

        def loss(errors: Floats) -> Floats:
            return self[key](errors)

        color, dashes = self._color(key), DASHES[key]
        return graph(plot, loss, self._errors, self._error, color, dashes=dashes, end=end)

    def pull(self, plot: Plot, key: str) -> VGroup:
        """The loss's slope from the left as far as the present error."""
        return graph(
            plot,
            lambda errors: self[key].gradient(errors),
            self._errors,
            self._error,
            self._color(key),
            dashes=DASHES[key],
            end=self._error,
            jump=0.0 if key == "mae" else None,
        )

    def names(self, plot: Plot, name: Callable[[str], Text], of_pulls: bool = False) -> list[Label]:
        """A label at the right end of each curve, or of each pull."""

        def heights() -> Floats:
            functions = (self[key].gradient if of_pulls else self[key] for key in KEYS)
            return plot.up([function([self._reach])[0] for function in functions])

        return stacked_labels(plot, [(name(key), self._color(key)) for key in KEYS], heights)

    def band(self, plot: Plot) -> Shape:
        """The errors within δ of zero."""

        def inside() -> Floats:
            width = float(np.ptp(plot.across((0, 2 * self._delta()))))
            return paths.rectangles(plot.area.centre, width, plot.area.height)

        return plot.mark(inside, Style(self._color("huber"), Layer.GRID, fill=0.13))

    def meter(self, key: str, rule: Text, box: Box) -> VGroup:
        """Along the top of `box`: a loss's rule and its present value, over a bar as long."""
        font, color, y = self._theme.font, self._color(key), box.top
        value = Live(lambda: float(self[key]([self._error()])[0]))
        track = box._replace(top=y - 0.36, bottom=y - 0.56)
        return VGroup(
            Label(rule, (box.left, y), font, color, anchor=LEFT),
            Label(
                lambda: NumberFormat(2)(value()),
                (box.right, y),
                font,
                color,
                size=BODY,
                bold=True,
                anchor=RIGHT,
            ),
            gauge(track, lambda: value() / self._reach**2, color, self._theme.colors),
        )
