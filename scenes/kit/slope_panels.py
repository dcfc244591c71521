"""Two quantities against the line's slope, one above the other, so that their extremes line up."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from manim import VGroup

from mathcore import Floats
from scenes.kit import paths
from scenes.kit.axis import Range
from scenes.kit.box import Box
from scenes.kit.graph import Function, graph
from scenes.kit.label import Text
from scenes.kit.live import Knob, Tween
from scenes.kit.plot import Plot
from scenes.kit.shape import Layer, Style
from scenes.kit.theme import Theme

HEADROOM = 1.15
AXIS_ROOM = 0.8  # under the lower panel, for the slope's ticks and title
BETWEEN = 0.3
DOTTED = 0.06, 0.08


class Quantity(NamedTuple):
    title: Text
    function: Function
    color: str


def slopes_around(best: float, reach: float) -> Floats:
    """Slopes to draw a curve through, crowded near the best, where it may turn sharply."""
    return best + reach * (np.arange(-80, 81) / 80) ** 3


class SlopePanels(VGroup):
    """The `graphs` of two quantities, with dots at `slope`. They show as far as it has swept."""

    def __init__(
        self,
        quantities: Sequence[Quantity],
        slopes: Floats,
        slope: Knob[float],
        title: Text,
        box: Box,
        theme: Theme,
    ) -> None:
        super().__init__()
        self.quantities, self.slopes, self.slope, self._theme = quantities, slopes, slope, theme
        self.best = float(slopes[len(slopes) // 2])
        margin = 0.04 * float(np.ptp(slopes))
        self.range: Range = slopes[0] - margin, slopes[-1] + margin
        middle = box.centre[1] + AXIS_ROOM / 2
        boxes = box._replace(bottom=middle + BETWEEN / 2), box._replace(top=middle - BETWEEN / 2)

        def plots(gutter: float) -> list[Plot]:
            return [
                Plot(
                    part,
                    self.range,
                    (0, HEADROOM * float(each.function(slopes).max())),
                    (x_title, each.title),
                    theme,
                    gutter=gutter,
                    snap_x=False,
                )
                for each, part, x_title in zip(quantities, boxes, (None, title), strict=True)
            ]

        # The panels line up only if both make room for the wider one's numbers.
        self.plots = plots(max(plot.area.left for plot in plots(0.0)) - box.left)
        self._swept = Knob(float(slopes[0]))
        self.graphs = [
            graph(plot, each.function, slopes, slope, each.color, end=self._swept)
            for plot, each in zip(self.plots, quantities, strict=True)
        ]
        self.add(*self.plots, *self.graphs)

    def sweep(self) -> tuple[Tween, Tween]:
        """Turn the line from the first slope to the last, tracing both curves."""
        last = float(self.slopes[-1])
        return self.slope.to(last), self._swept.to(last)

    def best_rule(self) -> VGroup:
        """A dotted line up through both panels at the best slope."""
        style, x = Style(self._theme.colors.model, Layer.ERROR, 3), self.plots[0].across(self.best)
        return VGroup(
            plot.mark(paths.dashed(paths.xy(x, (plot.area.bottom, plot.area.top)), DOTTED), style)
            for plot in self.plots
        )
