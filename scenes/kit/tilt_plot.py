"""Data whose points can be moved, under a line that turns about their middle."""

import numpy as np
from manim import VGroup

import mathcore
from mathcore import Dataset, Floats, Rows
from mathcore.sharing import AS_GIVEN, EVEN, LOPSIDED, Sharing
from mathcore.tilt import Tilt
from scenes.kit.axis import padded
from scenes.kit.box import Box
from scenes.kit.live import Knob, Live
from scenes.kit.plot import Plot
from scenes.kit.scatter import Scatter
from scenes.kit.theme import Theme

VISIBLE_SCATTER = 0.1  # of the spread of y


class TiltPlot:
    """`slope` turns the line, by up to `reach` from the best. Two knobs move the points:

    `scattered`: at 0 they lie on the best line.
    `blend`: how the errors of the `first` line are shared among them.
    """

    def __init__(self, data: Dataset, rows: Rows, box: Box, theme: Theme) -> None:
        tilt, miss = Tilt.of(data.x, data.y), mathcore.visible_miss(data.x, data.y)
        self.best, self.reach = tilt.best, 2 * miss / tilt.x_spread
        # Errors too small to see would show nothing, so the line then starts off the best.
        tight = tilt.least < (VISIBLE_SCATTER * mathcore.spread(data.y)) ** 2
        self.first = tilt.line(self.slope_at(-0.5 * tight))
        self.sharing = Sharing(data.errors(self.first))
        self.slope, self.scattered, self.blend = Knob(self.first.slope), Knob(1.0), Knob(AS_GIVEN)
        self.tilt = Live(lambda: tilt.with_scatter(self.scattered()))

        x, y = data.x[rows], data.y[rows]
        predicted, sides = self.first.predict(x), np.where(self.first.errors(x, y) > 0, -1, 1)

        def heights(blend: Floats, scattered: float = 1.0) -> Floats:
            shared = predicted + sides * self.sharing.sizes(blend, rows)
            return shared + (1 - scattered) * self.best.errors(x, y)

        room = [heights(blend) for blend in (AS_GIVEN, EVEN, LOPSIDED)]
        room += [predicted, predicted + tilt.rmse(self.first.slope), self.best.predict(x)]
        y_range, names = padded(room, at_least=4 * miss), (data.x_name, data.y_name)
        self.plot = Plot(box, padded(x), y_range, names, theme)
        self.scatter = Scatter(self.plot, x, Live(lambda: heights(self.blend(), self.scattered())))
        line = Live(lambda: tilt.line(self.slope()))
        self.model = VGroup(self.plot.line(line, theme.colors.model), self.scatter.errors(line))

    def slope_at(self, share: float) -> float:
        """The slope that is this share of `reach` from the best."""
        return self.best.slope + share * self.reach

    def mse(self, slopes: Floats) -> Floats:
        return self.tilt().mse(slopes)

    def rmse(self, slopes: Floats) -> Floats:
        return self.tilt().rmse(slopes)
