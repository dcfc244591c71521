"""Data whose points can be moved, under a line that turns about their middle."""

import numpy as np
from manim import VGroup

import mathcore
from mathcore import Dataset, Floats, Line, Rows
from mathcore.sharing import AS_GIVEN, EVEN, Sharing
from mathcore.tilt import Tilt
from scenes.kit import paths
from scenes.kit.axis import padded
from scenes.kit.box import Box
from scenes.kit.label import BODY, BOTTOM_RIGHT, Label, Text
from scenes.kit.live import Knob, Live
from scenes.kit.plot import Plot
from scenes.kit.scatter import Scatter
from scenes.kit.shape import Layer, Shape, Style
from scenes.kit.theme import Theme

VISIBLE_SCATTER = 0.1  # of the spread of y


class TiltPlot:
    """`slope` turns the line, by up to `reach` from the best, and `lift` raises it.

    Two knobs move the points.
    `scattered`: at 0 they lie on the best line.
    `blend`: how the errors of the `first` line are shared among them. The plot has room for
    them as given or even.
    """

    def __init__(
        self, data: Dataset, rows: Rows, box: Box, theme: Theme, note_width: float = 0.0
    ) -> None:
        tilt, miss = Tilt.of(data.x, data.y), mathcore.visible_miss(data.x, data.y)
        self.best, self.reach = tilt.best, 2 * miss / tilt.x_spread
        # Errors too small to see would show nothing, so the line then starts off the best.
        self.tight = tilt.least < (VISIBLE_SCATTER * mathcore.spread(data.y)) ** 2
        self.first = tilt.line(self.slope_at(-0.5 if self.tight else 0))
        self.sharing = Sharing(data.errors(self.first))
        self.slope, self.scattered, self.blend = Knob(self.first.slope), Knob(1.0), Knob(AS_GIVEN)
        self.lift = Knob(0.0)
        self.tilt = Live(lambda: tilt.with_scatter(self.scattered()))

        x, y = data.x[rows], data.y[rows]
        predicted, sides = self.first.predict(x), np.where(self.first.errors(x, y) > 0, -1, 1)

        def heights(blend: Floats, scattered: float = 1.0) -> Floats:
            shared = predicted + sides * self.sharing.sizes(blend, rows)
            return shared + (1 - scattered) * self.best.errors(x, y)

        room = [heights(blend) for blend in (AS_GIVEN, EVEN)]
        room += [predicted, predicted + tilt.rmse(self.first.slope), self.best.predict(x)]
        y_range, names = padded(room, at_least=4 * miss), (data.x_name, data.y_name)
        self.plot = Plot(
            box, padded(x), y_range, names, theme, note_width=note_width, dates=data.x_is_date
        )
        self.scatter = Scatter(self.plot, x, Live(lambda: heights(self.blend(), self.scattered())))
        line = Live(lambda: Line(self.slope(), self.best.height + self.lift(), self.best.pivot))
        self.model = VGroup(self.plot.line(line, theme.colors.model), self.scatter.errors(line))

    def slope_at(self, share: float) -> float:
        """The slope that is this share of `reach` from the best."""
        return self.best.slope + share * self.reach

    def pin(self) -> Shape:
        """A ring around the mean point, about which the line turns."""
        ring = paths.circles(self.plot.point(self.best.pivot, self.best.height), 0.14)
        return Shape(ring, Style(self.plot.theme.colors.model, Layer.POINT, 4))

    def note(self, text: Text, color: str) -> Label:
        """A label above the plot, in the room that `note_width` kept."""
        font = self.plot.theme.font
        return Label(text, self.plot.note_at, font, color, size=BODY, anchor=BOTTOM_RIGHT)
