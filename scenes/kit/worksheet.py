"""The table of a calculation by hand: a row for each point, then the sums and the means."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from manim import VGroup

from mathcore import Floats, Line, Loss
from scenes.kit import paths
from scenes.kit.box import Box
from scenes.kit.label import LEFT, RIGHT, Label, Text
from scenes.kit.live import Knob, Live, ramp
from scenes.kit.numerals import NumberFormat
from scenes.kit.shape import Layer, Shape, Style
from scenes.kit.table import as_written, column
from scenes.kit.theme import Theme
from scenes.kit.words import Phrase

State = tuple[Floats, Line]
_EDGES = np.cumsum([0, 1, 1.05, 1, 1.1, 1.2, 1.1, 1.2]) / 7.65
_FOOT_STEP = 0.44
_GIVEN = ("x", "y")


def errors_on_paper(x: Floats, y: Floats, line: Line, noise: float) -> Floats:
    """A line's errors, with zeros where rounding alone has left up to `noise`."""
    errors = line.errors(x, y)
    return np.where(np.abs(errors) > noise, errors, 0.0)


class Worksheet:
    """Columns x, ŷ, y, e and one for each of `losses`, named by `words`.

    `filled` counts the rows worked out so far, a fraction being part of a row. `extremes` gives
    the states that the number formats must hold at present. Errors up to `noise` count as zero.
    """

    def __init__(
        self,
        box: Box,
        x: Floats,
        state: Callable[[], State],
        extremes: Callable[[], Sequence[State]],
        losses: Mapping[str, Loss],
        noise: float,
        words: Callable[[str], Phrase],
        theme: Theme,
    ) -> None:
        self.filled, self._box, self._theme, self._words = Knob(0.0), box, theme, words
        self._x, self._losses, self._noise, colors = x, losses, noise, theme.colors
        self._keys = ["x", "predicted", "y", "error", *losses]
        self._colors = [colors.text, colors.model, colors.data, colors.mse]
        self._colors += [getattr(colors, key) for key in losses]
        self._edges = box.left + box.width * _EDGES
        self._step = min(0.62, (box.height - 0.65 - 5 * _FOOT_STEP) / len(x))
        self._heights = box.top - 0.65 - self._step * (np.arange(len(x)) + 0.5)
        self._foot = self._heights[-1] - self._step / 2 - _FOOT_STEP * (np.arange(5) + 0.7)
        self.values = Live(lambda: self._work_out(*state()))
        self._forms = Live(lambda: self._formats(extremes()))
        self.cells = VGroup(*map(self._column, range(len(self._keys))))
        heads = (
            self._write(words(f"head_{key}"), i, box.top - 0.25) for i, key in enumerate(self._keys)
        )
        self.frame = VGroup(self._rule(box.top - 0.6), *heads)

    def _work_out(self, y: Floats, line: Line) -> Floats:
        errors = errors_on_paper(self._x, y, line, self._noise)
        return np.array(
            [self._x, line.predict(self._x), y, errors, *(f(errors) for f in self._losses.values())]
        )

    def _formats(self, states: Sequence[State]) -> list[NumberFormat]:
        tables = np.array([self._work_out(*state) for state in states])
        return [
            as_written(tables[:, i]) if key in _GIVEN else NumberFormat.for_cells(tables[0, i])
            for i, key in enumerate(self._keys)
        ]

    def progress(self, key: str) -> Floats:
        """For each row, how far the cell in that column has appeared."""
        if key in _GIVEN:
            return np.ones(len(self._x))
        worked = [each for each in self._keys if each not in _GIVEN]
        return (len(worked) * (self.filled() - np.arange(len(self._x))) - worked.index(key)).clip(
            0, 1
        )

    def _cells(
        self,
        index: int,
        values: Callable[[], Floats],
        heights: Floats,
        opacity: Callable[[int], float] = lambda row: 1.0,
        bold: bool = False,
    ) -> VGroup:
        right, width = self._edges[index + 1] - 0.06, np.diff(self._edges)[index] - 0.1
        font, color = self._theme.font, self._colors[index]
        return column(
            values, lambda: self._forms()[index], right, heights, width, font, color, opacity, bold
        )

    def _column(self, index: int) -> VGroup:
        shown = Live(lambda: self.progress(self._keys[index]))
        return self._cells(
            index, lambda: self.values()[index], self._heights, lambda row: float(shown()[row])
        )

    def cursor(self) -> Shape:
        """A tint behind the row that is being worked out."""

        def path() -> Floats:
            row = sum(ramp(self.filled(), done, done + 0.15) for done in range(1, len(self._x)))
            centre = self._box.centre[0], self._heights[0] - row * self._step
            return paths.rectangles(centre, self._box.width + 0.1, self._step)

        return Shape(path, Style(self._theme.colors.text, Layer.GRID, fill=0.09))

    def shares(self) -> VGroup:
        """Under each loss, a bar for its share of the column's sum."""

        def bars(index: int) -> Shape:
            def path() -> Floats:
                losses = self.values()[index]
                if not losses.any():
                    return paths.NOTHING
                widths = (np.diff(self._edges)[index] - 0.12) * losses / losses.sum()
                centres = paths.xy(self._edges[index + 1] - 0.06 - widths / 2, self._heights - 0.17)
                return paths.rectangles(centres, widths, 0.05)

            return Shape(path, Style(self._colors[index], Layer.AREA, fill=0.9))

        return VGroup(*map(bars, range(4, len(self._keys))))

    def sums(self) -> VGroup:
        rule = self._rule(self._heights[-1] - max(self._step / 2, 0.24))
        return VGroup(rule, self._footer(0, "sum", np.sum))

    def means(self) -> VGroup:
        names = (
            self._write(self._words(key), 4 + i, self._foot[2])
            for i, key in enumerate(self._losses)
        )
        return VGroup(self._footer(1, "mean", np.mean), *names)

    def remarks(self, row: int, name: str, texts: Sequence[Text]) -> VGroup:
        """One of two last rows, with a text under each loss."""
        written = (
            self._write(text, 4 + index, self._foot[3 + row], row == 1)
            for index, text in enumerate(texts)
        )
        return VGroup(self._row_name(name, 3 + row), *written)

    def _footer(self, row: int, name: str, reduce: Callable[[Floats], float]) -> VGroup:
        def total(index: int) -> VGroup:
            height = self._foot[row : row + 1]
            return self._cells(
                index, lambda: np.array([reduce(self.values()[index])]), height, bold=row == 1
            )

        return VGroup(self._row_name(name, row), *map(total, range(4, len(self._keys))))

    def _row_name(self, key: str, row: int) -> Label:
        at = self._box.left + 0.2, self._foot[row]
        return Label(self._words(key), at, self._theme.font, self._theme.colors.muted, anchor=LEFT)

    def _write(self, text: Text, index: int, y: float, bold: bool = False) -> Label:
        at = self._edges[index + 1] - 0.06, y
        return Label(text, at, self._theme.font, self._colors[index], anchor=RIGHT, bold=bold)

    def _rule(self, y: float) -> Shape:
        path = paths.segments((self._box.left, y), (self._box.right, y))
        return Shape(path, Style(self._theme.colors.muted, Layer.AXES, 1.5))
