"""Errors as squares, each with the drawn error for its side."""

from collections.abc import Callable, Sequence

import numpy as np
from manim import VGroup

import mathcore
from mathcore import Dataset, Floats, Line, Rows
from scenes.kit import paths
from scenes.kit.box import Box
from scenes.kit.fit_plot import FitPlot
from scenes.kit.live import Knob, Live
from scenes.kit.shape import Layer, Shape, Style
from scenes.kit.theme import Theme

SQUARE_FILL = 0.2
ALL_SQUARES_UP_TO = 30
SAMPLED_SQUARES = 14
_COATS = 5


def square_style(color: str, fill: float = SQUARE_FILL) -> Style:
    return Style(color, Layer.AREA, width=2.0, fill=fill, sharp=True)


def rows_with_squares(data: Dataset) -> Rows:
    count = len(data) if len(data) <= ALL_SQUARES_UP_TO else SAMPLED_SQUARES
    return mathcore.representative_rows(data, count)


class SquaresPlot(FitPlot):
    """A plot that is tall enough for the biggest square, and the average one, to fit across."""

    def __init__(
        self,
        data: Dataset,
        rows: Rows,
        line: Knob[Line],
        visited: Sequence[Line],
        box: Box,
        theme: Theme,
    ) -> None:
        errors = np.abs([data.errors(each)[rows] for each in visited])
        rmse = max(mathcore.rmse(each.predict(data.x), data.y) for each in visited)
        at_least = max(2 * errors.max(), 3.6 * rmse)
        super().__init__(data, rows, line, visited, box, theme, at_least, square_grid=True)
        plot, self._points = self.plot, self.scatter.points()
        self.largest = errors.max(axis=0) * plot.y_scale
        """The longest that each square's side gets, on screen."""
        # A square opens away from the line, unless it would then leave the plot.
        across = self._points[:, 0]
        self._rising = 1.0 if visited[-1].slope >= 0 else -1.0
        self._inward = 1.0 * (across - self.largest < plot.area.left)
        self._inward -= across + self.largest > plot.area.right

    def sides(self) -> Floats:
        return np.abs(self.errors()) * self.plot.y_scale

    def centres(self, opened: float | Floats = 1.0) -> Floats:
        gaps = self.errors() * self.plot.y_scale
        rightward = np.where(self._inward != 0, self._inward, np.sign(gaps) * self._rising)
        return self._points + paths.xy(rightward * np.abs(gaps) * opened, gaps) / 2

    def squares(self, opened: Callable[[], Floats]) -> VGroup:
        """`opened` is how far each has swept out from its error bar, from 0 to 1."""

        def outlines() -> tuple[Floats, Floats]:
            share = opened()
            sides = self.sides()
            each = paths.rectangles(self.centres(share), sides * share, sides)
            return each.reshape(len(sides), -1, 2), sides * share

        every = Live(outlines)

        def coat(index: int) -> Shape:
            def path() -> Floats:
                each, widths = (part[index::_COATS] for part in every())
                return each[widths > 0].reshape(-1, 2)

            return self.plot.mark(path, square_style(self.plot.theme.colors.mse))

        # Neighbours go in different shapes, so that their overlap shows darker.
        return VGroup(*map(coat, range(_COATS)))
