"""A line's MSE in a unit that can change, over rows that can change."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from manim import VGroup

import mathcore
from mathcore import Dataset, Floats, Line
from scenes.kit import paths
from scenes.kit.box import Box
from scenes.kit.label import BODY, LEFT, RIGHT, Label
from scenes.kit.live import Knob, Live, ramp
from scenes.kit.numerals import number
from scenes.kit.ruler import Ruler
from scenes.kit.shape import Layer, Style
from scenes.kit.squares import SquaresPlot
from scenes.kit.theme import Theme
from scenes.kit.words import Phrase

MARK_EVERY = 5


class UnitChange:
    """The data's own unit, which shrinks as `changed` turns until `factor` make one of the old."""

    def __init__(self, factor: float, titles: tuple[Phrase, Phrase]) -> None:
        self.factor, self.titles, self.changed = factor, titles, Knob(0.0)

    def count(self) -> float:
        """How many of the present unit make one of the data's."""
        return float(self.factor ** self.changed())

    def old(self) -> float:
        """The opacity of whatever names the old unit."""
        return 1 - ramp(self.changed(), 0, 0.05)

    def new(self) -> float:
        return ramp(self.changed(), 0.95, 1)


class ScoredPlot(SquaresPlot):
    """Only the rows left of `edge` have squares, and only they count in `mse`."""

    def __init__(
        self,
        data: Dataset,
        line: Line,
        visited: Sequence[Line],
        unit: UnitChange,
        box: Box,
        theme: Theme,
    ) -> None:
        super().__init__(data, data.left_to_right, Knob(line), visited, box, theme)
        self.data, self.unit = data, unit
        plot, x = self.plot, self.scatter.x
        self.edge = Knob(plot.x_axis.high)
        self.scored = Live(lambda: x < self.edge())
        self.mse = Live(
            lambda: mathcore.Squared().cost(self.errors()[self.scored()] * unit.count())
        )
        ruler = Ruler(plot, lambda value: value / unit.count())
        ruler.add_marks(np.arange(0, plot.y_axis.high * unit.factor, MARK_EVERY))
        for title, opacity in zip(unit.titles, (unit.old, unit.new), strict=True):
            ruler.add_title(title, opacity)
        self.points = VGroup(plot, self.scatter.crosses())
        self.model = VGroup(
            plot.line(self.line, theme.colors.model),
            self.scatter.errors(self.line, self._opened),
            self.squares(self._opened),
        )
        self.shade = plot.mark(self._left_out, Style(theme.colors.muted, Layer.GRID, fill=0.16))

    def score(self, words: Callable[..., Phrase], key: str) -> tuple[VGroup, VGroup]:
        """The model's name and MSE in the top left corner; and which rows that covers."""
        area, theme = self.plot.area, self.plot.theme
        x, y, colors = area.left + 0.2, area.top - 0.3, theme.colors
        write = partial(Label, font=theme.font, anchor=LEFT)

        def cost() -> Phrase:
            return words("mse_is", value=number(self.mse()))

        def rows() -> Phrase:
            count = int(self.scored().sum())
            return words("scored_on", count=count, all=count == len(self.data))

        claim = VGroup(
            write(words(key), (x, y), color=colors.model, size=BODY),
            write(cost, (x, y - 0.5), color=colors.mse, size=BODY, bold=True),
        )
        return claim, VGroup(
            self.shade,
            write(rows, (x, y - 0.95), color=colors.text),
            write(
                words("not_scored"),
                (area.right - 0.2, area.bottom + 0.35),
                color=colors.muted,
                anchor=RIGHT,
                opacity=lambda: ramp(area.right - float(self.plot.across(self.edge())), 1.6, 2),
            ),
        )

    def _opened(self) -> Floats:
        passed = self.plot.across(self.edge()) - self.scatter.points()[:, 0]
        return (passed / 0.15).clip(0, 1)

    def _left_out(self) -> Floats:
        edge = float(self.plot.across(self.edge()))
        return paths.polygons(self.plot.area._replace(left=edge).corners)
