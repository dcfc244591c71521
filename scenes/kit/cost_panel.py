"""MSE or RMSE against the line's slope, with the steps that its gradient asks for."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from manim import VGroup, linear
from numpy.typing import ArrayLike

from mathcore import Floats
from mathcore.tilt import Tilt, descend_slope
from scenes.kit import paths
from scenes.kit.box import Box
from scenes.kit.descent import size_numeral
from scenes.kit.formula import Derivation
from scenes.kit.graph import graph
from scenes.kit.label import BODY, BOTTOM_RIGHT, LARGE, LEFT, Label, Text
from scenes.kit.live import Knob, Tween, Varying, ramp
from scenes.kit.numerals import NumberFormat
from scenes.kit.plot import LINE_WIDTH, Plot
from scenes.kit.scatter import arrow_style
from scenes.kit.shape import Layer, Shape, Style
from scenes.kit.slope_panels import DOTTED, slopes_around
from scenes.kit.tilt_plot import TiltPlot
from scenes.kit.words import Phrase

STRIP = 1.15  # above the plot, for one formula or readout
HEADROOM = 1.2
STEPS = 8
# Shares of the sweep. Each cost gets the step size that makes its first step the same.
START, AFTER_ONE_STEP, NEAR_BOTTOM = -0.9, -0.51, -0.12
ARROWS_AT = (START, -0.705, AFTER_ONE_STEP, -0.315)


class Cost(NamedTuple):
    key: str
    value: Callable[[Tilt, ArrayLike], Floats]
    gradient: Callable[[Tilt, ArrayLike], Floats]


MSE, RMSE = Cost("mse", Tilt.mse, Tilt.mse_gradient), Cost("rmse", Tilt.rmse, Tilt.rmse_gradient)


class CostPanel(VGroup):
    """The curve of one `cost` of the `view`, as far as it is `swept`, with a dot at `slope`."""

    def __init__(
        self,
        view: TiltPlot,
        cost: Cost,
        slope: Knob[float],
        color: str,
        phrase: Callable[..., Phrase],
        box: Box,
    ) -> None:
        super().__init__()
        self._view, self._cost, self._color, self._phrase = view, cost, color, phrase
        self._box, self._theme = box, view.plot.theme
        self.slope, self.slopes = slope, slopes_around(view.best.slope, view.reach)
        self.swept, self._taken = Knob(float(self.slopes[0])), Knob(0.0)
        self.plot = Plot(
            box._replace(top=box.top - STRIP),
            (view.slope_at(-1.08), view.slope_at(1.08)),
            (0, HEADROOM * float(self.value(self.slopes).max())),
            (phrase("slope_w"), phrase(cost.key)),
            self._theme,
            snap_x=False,
        )
        at_perfect_fit = partial(cost.gradient, view.tilt().with_scatter(0))
        start, second = view.slope_at(START), view.slope_at(AFTER_ONE_STEP)
        self._stops = descend_slope(at_perfect_fit, start, second, STEPS)
        self._step_size = (start - second) / float(at_perfect_fit(start))
        self.curve = graph(self.plot, self.value, self.slopes, slope, color, end=self.swept)
        self.add(self.plot, self.curve)

    def value(self, slopes: ArrayLike) -> Floats:
        return self._cost.value(self._view.tilt(), slopes)

    def gradient(self, slopes: ArrayLike) -> Floats:
        return self._cost.gradient(self._view.tilt(), slopes)

    def on_curve(self, slopes: ArrayLike) -> Floats:
        return self.plot.point(slopes, self.value(slopes))

    def curve_from(self, other: "CostPanel", share: Callable[[], float]) -> Shape:
        """A copy of the `other` panel's curve, on its way to becoming this one."""
        start, end = other.on_curve(self.slopes), self.on_curve(self.slopes)
        style = Style(self._color, Layer.LINE, LINE_WIDTH, rounded=True)
        return Shape(lambda: paths.polyline(start + (end - start) * share()), style)

    def value_readout(self) -> Label:
        form = NumberFormat.for_sizes(self.value([self.slopes[0], self._view.best.slope]))
        key = f"{self._cost.key}_is"
        return self._in_strip(
            lambda: self._phrase(key, value=form(float(self.value(self.slope()))))
        )

    def gradient_readout(self) -> Label:
        form = NumberFormat.for_sizes(self.gradient(self.slopes[0]))
        return self._over_curve(
            lambda: self._phrase("gradient_is", value=form(float(self.gradient(self.slope()))))
        )

    def lowest(self) -> VGroup:
        """A dotted line up from the best slope, to a label that gives it."""
        area, x = self.plot.area, self.plot.across(self._view.best.slope)
        rule = paths.dashed(paths.xy(x, (area.bottom, area.top - 0.6)), DOTTED)
        return VGroup(
            self.plot.mark(rule, Style(self._theme.colors.model, Layer.ERROR, 3)),
            self._over_curve(self._phrase("lowest")),
        )

    def formula(self) -> Derivation:
        """MSE's gradient as a sum over the errors, or RMSE's by the chain rule."""
        pink, plain = self._theme.colors.mse, self._theme.colors.text
        terms = {
            "rmse": ('(partial"RMSE")/(partial w) = thick', plain),
            "chain": ('1/(2 sqrt("MSE")) thin', plain),
            "named": ('1/(2 thin "RMSE") thin', plain),
            "mse": ('(partial"MSE")/(partial w)', pink),
            "sum": ("thick = 2/m sum thin", plain),
            "error": ("e_i", pink),
            "input": ("thin (x_i - overline(x))", plain),
        }
        lines = {MSE: ["mse", "mse sum error input"], RMSE: ["rmse chain mse", "rmse named mse"]}
        at = self._box.left, self._box.top - 0.58
        return Derivation(terms, lines[self._cost], at, self._theme.font)

    def arrows(self) -> VGroup:
        """The step that descent would take from the dot, and from some places that it passed."""
        places = np.array([self._view.slope_at(share) for share in ARROWS_AT])

        def path() -> Floats:
            slopes = np.append(places[places < self.slope()], self.slope())
            return self._arrows(slopes, slopes - self._step_size * self.gradient(slopes))

        return VGroup(self.plot.mark(path, arrow_style(self._theme.colors.model)), self._size())

    def descent(self) -> VGroup:
        """Each step so far as an arrow, a dotted line from its tip to the curve, and the count."""
        stops, blue = self._stops, self._theme.colors.model

        def steps() -> Floats:
            shares = (2 * (self._taken() - np.arange(STEPS))).clip(0, 1)
            return self._arrows(stops[:-1], stops[:-1] + np.diff(stops) * shares)

        def returns() -> Floats:
            visited = self.on_curve(stops[: int(self._taken() + 0.5) + 1])
            tips = paths.xy(visited[1:, 0], visited[:-1, 1])
            ends = np.stack((tips, visited[1:]), axis=1)
            return paths.join(*(paths.dashed(pair, DOTTED) for pair in ends))

        return VGroup(
            self.plot.mark(steps, arrow_style(blue)),
            self.plot.mark(returns, Style(blue, Layer.ERROR, 3)),
            self._in_strip(lambda: self._phrase("steps", count=int(self._taken() + 0.1))),
            self._size(),
        )

    def descend(self) -> Tween:
        """Take every step: the arrow grows, and then the dot follows it."""

        def move(share: float) -> None:
            self._taken.set(share * STEPS)
            whole, part = divmod(self._taken(), 1)
            way = whole + ramp(part, 0.5, 0.9)
            self.slope.set(float(np.interp(way, range(STEPS + 1), self._stops)))

        return Tween(move, linear)

    def _size(self) -> Label:
        text, theme = self._phrase("step_size", value=size_numeral(self._step_size)), self._theme
        return Label(text, self.plot.note_at, theme.font, theme.colors.model, anchor=BOTTOM_RIGHT)

    def _arrows(self, starts: Floats, ends: Floats) -> Floats:
        return paths.arrows(self.on_curve(starts), self.plot.point(ends, self.value(starts)))

    def _in_strip(self, text: Varying[Text]) -> Label:
        at, font = (self._box.left, self._box.top - 0.45), self._theme.font
        return Label(text, at, font, self._color, size=LARGE, bold=True, anchor=LEFT)

    def _over_curve(self, text: Varying[Text]) -> Label:
        area, font = self.plot.area, self._theme.font
        at = area.centre[0], area.top - 0.25
        return Label(text, at, font, self._color, size=BODY, max_width=area.width - 0.3)
