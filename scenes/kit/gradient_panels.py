"""Beside the MSE and RMSE curves: each one's gradient, under its formula."""

from collections.abc import Callable

import numpy as np
from manim import VGroup

from mathcore import Floats
from scenes.kit import paths
from scenes.kit.box import Box
from scenes.kit.formula import Derivation
from scenes.kit.graph import Function, graph
from scenes.kit.label import BODY, LEFT, RIGHT, TOP_RIGHT, Label, Text, measure
from scenes.kit.live import Knob, Tween
from scenes.kit.numerals import NumberFormat, Numeral, number
from scenes.kit.plot import GAP, Plot
from scenes.kit.shape import Layer, Shape, Style
from scenes.kit.slope_panels import SlopePanels
from scenes.kit.words import Phrase

FORMULA_ROOM = 0.5  # taken from the top of a panel
TANGENT_REACH = 0.6


class GradientPanel(VGroup):
    """The `gradient` of one of the `costs`, level with that one's panel."""

    def __init__(
        self,
        costs: SlopePanels,
        index: int,
        gradient: Function,
        phrase: Callable[..., Phrase],
        box: Box,
        jump: Callable[[], float | None] = lambda: None,
    ) -> None:
        super().__init__()
        self._costs, self._gradient, self._phrase = costs, gradient, phrase
        self._cost, self._quantity = costs.plots[index], costs.quantities[index]
        beside, theme = self._cost.area, self._cost.theme
        area = Box(box.left + 0.3, beside.bottom, box.right, beside.top - FORMULA_ROOM)
        self._largest = float(np.abs(gradient(costs.slopes)).max())
        heights = -1.3 * self._largest, 1.3 * self._largest
        self.plot = plot = Plot(area, costs.range, heights, (None, None), theme, snap_x=False)
        self.formula_at = box.left, area.top + 0.47
        self._swept, zero = Knob(float(costs.slopes[0])), float(plot.up(0))
        color = self._quantity.color
        axes = paths.segments(
            [(area.left, zero), (area.left, area.bottom)],
            [(area.right, zero), (area.left, area.top)],
        )
        self.add(
            Shape(axes, Style(theme.colors.muted, Layer.AXES, 1.8)),
            self._note(number(0), (area.left - 0.12, zero), RIGHT),
            graph(plot, gradient, costs.slopes, costs.slope, color, end=self._swept, jump=jump),
            self._readout(),
        )
        if self._cost is costs.plots[-1]:
            self.add(self._note(phrase("slope_w"), (area.right, area.bottom - GAP), TOP_RIGHT))

    def sweep(self) -> tuple[Tween, Tween]:
        """Turn the line from the first slope to the last, tracing the gradient."""
        last = float(self._costs.slopes[-1])
        return self._costs.slope.to(last), self._swept.to(last)

    def tangent(self) -> Shape:
        """A short line that touches the cost curve at the present slope."""
        cost = self._cost

        def path() -> Floats:
            slope = np.array(self._costs.slope())
            x_scale = cost.area.width / (cost.x_axis.high - cost.x_axis.low)
            along = paths.xy(1, self._gradient(slope) * cost.y_scale / x_scale)
            middle = cost.point(slope, self._quantity.function(slope))
            reach = TANGENT_REACH / np.hypot(*along)
            runs = np.clip((-reach, reach), cost.area.left - middle[0], cost.area.right - middle[0])
            ends = middle + runs[:, None] * along
            return paths.between_heights(paths.polyline(ends), cost.area.bottom, cost.area.top)

        return cost.mark(path, Style(cost.theme.colors.model, Layer.LINE, 4, rounded=True))

    def limits(self, bound: float) -> VGroup:
        """Dashed levels at ±`bound`, each over the half where the curve nears it."""
        plot, slopes, best = self.plot, self._costs.slopes, self._costs.best
        levels = plot.point((slopes[0], best), -bound), plot.point((slopes[-1], best), bound)
        value = number(bound)
        text = self._phrase("bound", value=value, cramped=self._cramped("bound", value))
        dashes = paths.join(*(paths.dashed(level, (0.1, 0.08)) for level in levels))
        return VGroup(
            plot.mark(dashes, Style(plot.theme.colors.muted, Layer.AXES, 2.5)),
            self._note(text, (plot.area.right, float(plot.up(-bound / 2))), RIGHT),
        )

    def _note(self, text: Text, at: tuple[float, float], anchor: tuple[int, int]) -> Label:
        return Label(text, at, self.plot.theme.font, self.plot.theme.colors.muted, anchor=anchor)

    def _cramped(self, key: str, value: Numeral) -> bool:
        """Whether that label in full would overflow its half of the panel."""
        text = self._phrase(key, value=value, cramped=False)
        return measure(text, self.plot.theme.font)[0] > self.plot.area.width / 2 - 0.2

    def _readout(self) -> Label:
        """The present gradient, in the corner that a rising curve leaves empty."""
        area, font = self.plot.area, self.plot.theme.font
        form = NumberFormat.for_sizes(self._largest)
        cramped = self._cramped("gradient_is", form(-self._largest))

        def text() -> Phrase:
            value = float(self._gradient(np.array(self._costs.slope())))
            return self._phrase("gradient_is", value=form(value), cramped=cramped)

        at = area.left + 0.1, area.top - 0.2
        return Label(text, at, font, self._quantity.color, anchor=LEFT)


def gradient_formulas(upper: GradientPanel, lower: GradientPanel) -> tuple[Derivation, Derivation]:
    """MSE's gradient as a sum over the errors, and RMSE's by the chain rule."""
    theme = upper.plot.theme
    pink, plain = theme.colors.mse, theme.colors.text
    of_mse = '(partial"MSE")/(partial w)', pink
    squared = {
        "mse": of_mse,
        "sum": ("thick = 2/m sum thin", plain),
        "error": ("e_i", pink),
        "input": ("thin (x_i - overline(x))", plain),
    }
    root = {
        "rmse": ('(partial"RMSE")/(partial w) = thick', plain),
        "chain": ('1/(2 sqrt("MSE")) thin', plain),
        "named": ('1/(2 thin "RMSE") thin', plain),
        "mse": of_mse,
    }
    return (
        Derivation(squared, ["mse", "mse sum error input"], upper.formula_at, theme.font, BODY),
        Derivation(root, ["rmse chain mse", "rmse named mse"], lower.formula_at, theme.font, BODY),
    )
