"""Rows of data stacked into the matrices of Xθ − y = e."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from manim import VGroup

from mathcore import Floats, Rows
from scenes.kit import paths
from scenes.kit.box import Box
from scenes.kit.cost_view import CostView
from scenes.kit.label import BOTTOM, LARGE, RIGHT, Label, Text, measure
from scenes.kit.lesson import Lesson
from scenes.kit.live import Knob, Varying, ramp
from scenes.kit.numerals import NumberFormat
from scenes.kit.scatter import staggered
from scenes.kit.shape import Layer, Shape, Style
from scenes.kit.table import as_written
from scenes.kit.theme import Font, Theme
from scenes.kit.words import math

MOST_ROWS = 5
WIDEST_CELL, MARGIN, BETWEEN, SIGN = 8.0, 0.45, 1.0, 1.9  # in ems
MORE = math("dots.v")
Column = Sequence[Varying[Text]]


def listed_rows(drawn: int) -> Rows:
    """Which drawn rows are written out: all, or a few from end to end with room for dots."""
    count = drawn if drawn <= MOST_ROWS else MOST_ROWS - 1
    return np.linspace(0, drawn - 1, count).round().astype(np.intp)


def cell_format(values: Floats, font: Font) -> NumberFormat:
    """As the data were written if that tells them apart, and if it fits in a column."""
    forms = [NumberFormat.for_positions(values), NumberFormat(2, exponent=None)]
    if np.ptp(values) > 0.1:
        forms.insert(0, as_written(values))
    return next(f for f in forms if max(measure(f(v), font, 1)[0] for v in values) <= WIDEST_CELL)


def with_dots(cells: Column, rows: int) -> Column:
    """The cells, with dots before the last if they are fewer than the `rows` they stand for."""
    return cells if len(cells) == rows else [*cells[:-1], MORE, cells[-1]]


class Matrix(VGroup):
    """Columns in brackets, `ems` wide. It is empty until it is placed."""

    def __init__(self, columns: Sequence[Column], color: str, theme: Theme) -> None:
        super().__init__()
        self._columns, self._color, self._theme = columns, color, theme
        self._widths = [max(map(self._width, cells)) for cells in columns]
        self.ems = sum(self._widths) + BETWEEN * (len(columns) - 1) + 2 * MARGIN

    def _width(self, cell: Varying[Text]) -> float:
        return measure(cell() if callable(cell) else cell, self._theme.font, 1)[0]

    def place(self, left: float, middle: float, size: float, pitch: float) -> "Matrix":
        count, font = len(self._columns[0]), self._theme.font
        self.heights = middle + pitch * ((count - 1) / 2 - np.arange(count))
        self.box = Box(
            left, middle - pitch * count / 2, left + self.ems * size, middle + pitch * count / 2
        )
        rights = left + size * (MARGIN - BETWEEN + np.cumsum(np.add(self._widths, BETWEEN)))
        self.middles = rights - size * np.array(self._widths) / 2
        for cells, right, width in zip(self._columns, rights, self._widths, strict=True):
            for cell, y in zip(cells, self.heights, strict=True):
                at = right - (cell == MORE) * (width - 0.3) * size / 2, y
                self.add(Label(cell, at, font, self._color, size=size, anchor=RIGHT))
        heights = self.box.corners[[0, 0, 3, 3], 1]
        serifs = 0.25 * size * np.array([1, 0, 0, 1])
        sides = (paths.xy(x, heights) for x in (left + serifs, self.box.right - serifs))
        style = Style(self._theme.colors.muted, Layer.AXES, 2.6, sharp=True)
        self.add(Shape(paths.join(*map(paths.polyline, sides)), style))
        return self


def feature_matrix(x: Callable[[], Floats], form: NumberFormat, rows: int, theme: Theme) -> Matrix:
    """X for some of the `rows`: a column of the feature, which may change, and a column of ones."""

    def cell(row: int) -> Text:
        return form(float(x()[row]))

    cells = [partial(cell, row) for row in range(len(x()))]
    columns = with_dots(cells, rows), with_dots(["1"] * len(cells), rows)
    return Matrix(columns, theme.colors.data, theme)


class Stack(VGroup):
    """Xθ − y = e across `box`. As `arrived` turns, a copy of each listed point flies to its row."""

    def __init__(self, lesson: Lesson, view: CostView) -> None:
        super().__init__()
        theme, rows, box, listed = (
            lesson.theme,
            len(lesson.data),
            view.side,
            listed_rows(len(view.y)),
        )
        colors, font, self._points = theme.colors, theme.font, view.scatter.points()[listed]
        x, y = view.x[listed] - view.surface.pivot, view.y[listed]
        parameter_names = [lesson.phrase("slope_short"), lesson.phrase("height_short")]
        targets = with_dots([*map(cell_format(y, font), y)], rows)
        numbers = [*range(1, len(x)), rows if rows == len(x) else "m"]
        self.matrices = {
            "X": feature_matrix(lambda: x, cell_format(x, font), rows, theme),
            "theta": Matrix([parameter_names], colors.model, theme),
            "y": Matrix([targets], colors.data, theme),
            "e": Matrix([with_dots([math(f"e_{n}") for n in numbers], rows)], colors.mse, theme),
        }
        gaps = (0.5, SIGN, SIGN, 0)
        ems = sum(matrix.ems for matrix in self.matrices.values()) + sum(gaps)
        size = min(LARGE, (box.width - 0.4) / ems)
        left, middle = box.centre[0] + 0.2 - ems * size / 2, box.centre[1] + 0.3
        for matrix, gap in zip(self.matrices.values(), gaps, strict=True):
            left = matrix.place(left, middle, size, pitch=0.7).box.right + gap * size
        features, parameters, targets_matrix, errors = self.matrices.values()
        minus, equals = (
            Label(
                math(sign), (after.box.left - SIGN * size / 2, middle), font, colors.text, size=size
            )
            for sign, after in (("-", targets_matrix), ("=", errors))
        )
        self.arrived = Knob(0.0)
        heights = features.heights[[cell != MORE for cell in targets]]
        self._homes = paths.xy(features.box.left - 0.3, heights)
        self.crosses = Shape(self._flight, Style(colors.data, Layer.POINT, 4.6))
        above = features.middles[0], features.box.top + 0.2
        header = Label(math("x - overline(x)"), above, font, colors.muted, anchor=BOTTOM)
        self.given = VGroup(features, header, targets_matrix)
        self.worked = VGroup(parameters, minus, equals, errors)
        self.add(self.given, self.worked)
        self.names = {
            name: (matrix.box.centre[0], features.box.bottom - 0.6)
            for name, matrix in self.matrices.items()
        }
        """Where each matrix's name belongs."""

    def _flight(self) -> Floats:
        # Out of the plot first and then to the row, clear of the plot's labels.
        shares = staggered(self.arrived(), len(self._points), spread=0.4)
        ways = [(np.sin(np.pi / 2 * ramp(s, 0, 0.7)), ramp(s, 0.6, 1)) for s in shares]
        return paths.crosses(
            (self._points + (self._homes - self._points) * ways)[shares > 0], 0.085
        )
