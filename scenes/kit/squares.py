"""A plot of data, a line, and errors as squares whose side is the drawn error."""

from collections.abc import Callable, Sequence

import numpy as np
from manim import VGroup

import mathcore
from mathcore import Dataset, Floats, Line, Rows
from scenes.kit import paths
from scenes.kit.axis import padded
from scenes.kit.box import Box
from scenes.kit.equation import Equation
from scenes.kit.label import BODY, BOTTOM_RIGHT, Label, measure
from scenes.kit.live import Knob, Live, Varying
from scenes.kit.plot import Plot
from scenes.kit.scatter import MOST_POINTS, Scatter
from scenes.kit.shape import Layer, Shape, Style
from scenes.kit.theme import Theme

SQUARE_FILL = 0.2
ALL_SQUARES_UP_TO = 30
SAMPLED_SQUARES = 14
_COATS = 5


def square_style(color: str, fill: float = SQUARE_FILL) -> Style:
    return Style(color, Layer.AREA, width=2.0, fill=fill)


def rows_with_squares(data: Dataset) -> Rows:
    count = len(data) if len(data) <= ALL_SQUARES_UP_TO else SAMPLED_SQUARES
    return mathcore.representative_rows(data, count)


class SquaresPlot:
    """The squares of `rows` against `line`, which stays between the lines in `visited`."""

    def __init__(
        self,
        data: Dataset,
        rows: Rows,
        line: Knob[Line],
        visited: Sequence[Line],
        box: Box,
        theme: Theme,
    ) -> None:
        x, y = data.x[rows], data.y[rows]
        others = np.setdiff1d(mathcore.representative_rows(data, MOST_POINTS), rows)
        errors = np.abs([each.errors(x, y) for each in visited])
        rmse = max(mathcore.rmse(each.predict(data.x), data.y) for each in visited)
        # Tall enough for the biggest square, and the average one, to fit across.
        low, high = padded(np.append(y, data.y[others]), at_least=max(2 * errors.max(), 3.6 * rmse))
        predictions = np.array([each.predict(x) for each in visited])
        y_range = min(low, predictions.min()), max(high, predictions.max())
        equation = Equation(visited, data.x)
        width = max(measure(equation(each), theme.font, BODY)[0] for each in visited)
        titles = data.x_name, data.y_name
        self.plot = plot = Plot(
            box, padded(x, 0.1), y_range, titles, theme, note_width=width, square_grid=True
        )
        self.equation = Label(
            lambda: equation(line()),
            plot.note_at,
            theme.font,
            theme.colors.model,
            size=BODY,
            anchor=BOTTOM_RIGHT,
            max_width=plot.area.width,
        )
        self.scatter = Scatter(plot, x, y)
        self._others = Scatter(plot, data.x[others], data.y[others], crowd=1000)
        self._points = self.scatter.points()
        self.errors = Live(lambda: line().errors(x, y))
        self.largest = errors.max(axis=0) * plot.y_scale
        """The longest that each square's side gets, on screen."""
        # A square opens away from the line, unless it would then leave the plot.
        across = self._points[:, 0]
        self._rising = 1.0 if visited[-1].slope >= 0 else -1.0
        self._inward = 1.0 * (across - self.largest < plot.area.left)
        self._inward -= across + self.largest > plot.area.right

    def crosses(self, shown: Varying[float] = 1.0) -> VGroup:
        """The rows that have squares, over a faint sample of those that do not."""
        return VGroup(self._others.crosses(shown, opacity=0.4), self.scatter.crosses(shown))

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
