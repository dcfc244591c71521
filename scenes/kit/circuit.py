"""The training loop as lanes of numbers: through the model, into the cost, and back."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from manim import VGroup

import mathcore
from mathcore import Dataset, Floats, Line, Rows
from scenes.kit import paths
from scenes.kit.box import Box
from scenes.kit.label import BODY, RIGHT, TOP, Label, Text
from scenes.kit.live import Knob, Live, Varying, ramp
from scenes.kit.numerals import NumberFormat
from scenes.kit.scatter import arrow_style
from scenes.kit.shape import Layer, Shape, Style
from scenes.kit.squares import square_style
from scenes.kit.table import as_written, column
from scenes.kit.theme import Theme
from scenes.kit.words import Phrase

# Where each station ends, from left to right. A lane's numbers appear as its pulse passes them.
START, FEATURE, MODEL_IN, MODEL_OUT = -6.6, -5.55, -5.35, -2.45
PREDICTION, TARGET, ERROR, LOSS, COST = -1.0, 0.45, 1.9, 4.15, 5.75
_LOSS_SQUARE, _FUNNEL, _CELL = 2.65, 5.1, 1.05
MOST_LANES = 5


class Circuit:
    """`rows` of `data` flow through `line`, which stays between those in `visited`.

    `lead` and `others` are how far the first lane and the rest have been worked out. If
    there are more rows, a last lane gives their mean loss.
    """

    def __init__(
        self,
        data: Dataset,
        rows: Rows,
        line: Callable[[], Line],
        visited: list[Line],
        box: Box,
        words: Callable[[str], Phrase],
        theme: Theme,
    ) -> None:
        self.lead, self.others = Knob(START), Knob(START)
        self._theme, self._words, self._line = theme, words, line
        self._top = top = box.top
        self._lane = lane = (box.height - 1.55) / MOST_LANES
        self._x, self._y = x, y = data.x[rows], data.y[rows]
        self.model_box = Box(MODEL_IN, top - 0.85 - MOST_LANES * lane, MODEL_OUT, top - 0.8)
        self._middle = self.model_box.centre[1]
        self.lane_count = count = len(rows) + (len(rows) < len(data))
        self._wires = self._middle + 0.05 + lane * (count / 2 - 1 - np.arange(count))
        self._heights = self._wires[: len(rows)] + lane / 2
        self._errors = Live(lambda: line().errors(x, y))
        self._predicted = np.array([each.predict(x) for each in visited])
        self._rows = len(data)
        sizes = np.abs([data.errors(each) for each in visited])
        shown = sizes[:, rows].ravel()
        if len(rows) < len(data):
            shown = np.append(shown, np.square(np.delete(sizes, rows, axis=1)).mean(axis=1) ** 0.5)
        self._scale = (lane - 0.14) / float(shown.max())
        self.back = np.array(
            [
                (COST, self._middle - 1.05),
                (COST, self.model_box.bottom - 0.62),
                (self.model_box.centre[0], self.model_box.bottom - 0.62),
                (self.model_box.centre[0], self.model_box.bottom),
            ]
        )

    def _front(self, row: int) -> float:
        return self.others() if row else self.lead()

    def _passed(self, place: float) -> Callable[[int], float]:
        return lambda row: ramp(self._front(row), place - 0.6, place - 0.1)

    def label(
        self, text: Varying[Text], at: tuple[float, float], color: str, **options: Any
    ) -> Label:
        return Label(text, at, self._theme.font, color, **options)

    def _station(
        self, key: str, right: float, color: str, values: Callable[[], Floats], form: NumberFormat
    ) -> VGroup:
        seen = self._passed(right)
        cells = column(
            values, lambda: form, right, self._heights, _CELL, self._theme.font, color, seen
        )
        head = (("name", 0.1, self._theme.colors.muted), ("symbol", 0.5, color))
        names = (
            self.label(
                self._words(f"{key}_{part}"),
                (right, self._top - drop),
                tint,
                anchor=RIGHT,
                opacity=lambda: seen(0),
            )
            for part, drop, tint in head
        )
        return VGroup(cells, *names)

    def lanes(self) -> VGroup:
        """The wires, and every number on them."""
        colors, x, y, wires = self._theme.colors, self._x, self._y, self._wires
        misses = self._predicted - y
        specs: dict[str, tuple[float, str, Callable[[], Floats], NumberFormat]] = {
            "feature": (FEATURE, colors.text, lambda: x, as_written(x)),
            "prediction": (
                PREDICTION,
                colors.model,
                lambda: self._line().predict(x),
                NumberFormat.for_cells(self._predicted),
            ),
            "target": (TARGET, colors.data, lambda: y, NumberFormat.for_cells(y)),
            "error": (ERROR, colors.mse, self._errors, NumberFormat.for_cells(misses)),
            "loss": (
                LOSS,
                colors.mse,
                lambda: mathcore.Squared()(self._errors()),
                NumberFormat.for_cells(misses**2),
            ),
        }
        self.stations = {key: self._station(key, *spec) for key, spec in specs.items()}

        def sign(text: str, after: float, row: int) -> Label:
            seen = self._passed(after + 0.8)
            return self.label(
                text, (after + 0.22, self._heights[row]), colors.muted, opacity=lambda: seen(row)
            )

        def squares() -> Floats:
            shown = np.array([self._passed(_LOSS_SQUARE + 0.5)(row) for row in range(len(x))])
            sides = (self._scale * np.abs(self._errors()) * shown)[shown > 0]
            return paths.rectangles(paths.xy(_LOSS_SQUARE, self._heights[shown > 0]), sides, sides)

        spans = (START, MODEL_IN), (MODEL_OUT, LOSS + 0.1)
        path = paths.join(
            *(paths.segments(paths.xy(a, wires), paths.xy(b, wires)) for a, b in spans)
        )
        return VGroup(
            Shape(path, Style(colors.muted, Layer.GRID, 1.5), opacity=0.45),
            *self.stations.values(),
            self.label(
                self._words("model"), (self.model_box.centre[0], self._top - 0.1), colors.muted
            ),
            *(
                sign(text, after, row)
                for text, after in (("−", PREDICTION), ("=", TARGET))
                for row in range(len(x))
            ),
            Shape(squares, square_style(colors.mse, 0.35)),
        )

    def rest(self, mse: Callable[[], float], form: NumberFormat) -> VGroup:
        """The lane of the rows that have none, without which the losses would not give the cost."""
        colors, count = self._theme.colors, self._rows - len(self._x)
        if not count:
            return VGroup()
        y = float(self._wires[-1]) + self._lane / 2

        def mean_loss() -> float:
            return max(0.0, self._rows * mse() - float(self._errors() @ self._errors())) / count

        def write(text: Varying[Text], right: float, color: str, width: float) -> Label:
            opacity = partial(self._passed(right), 1)
            return self.label(
                text, (right, y), color, anchor=RIGHT, opacity=opacity, max_width=width
            )

        def square() -> Floats:
            side = self._scale * mean_loss() ** 0.5 * self._passed(_LOSS_SQUARE + 0.5)(1)
            return paths.rectangles((_LOSS_SQUARE, y), side, side) if side else paths.NOTHING

        self.rest_readout = write(lambda: form(mean_loss()), LOSS, colors.mse, _CELL + 0.1)
        return VGroup(
            write(self._words("more"), PREDICTION + 0.55, colors.muted, 1.85),
            write(self._words("their_mean"), ERROR + 0.15, colors.muted, ERROR - TARGET + 0.3),
            Shape(square, square_style(colors.mse, 0.35)),
            self.rest_readout,
        )

    def cost(self, mse: Callable[[], float], form: NumberFormat) -> VGroup:
        """Wires from every loss into the average square."""
        colors, middle = self._theme.colors, self._middle
        funnel = paths.segments(paths.xy(LOSS + 0.1, self._wires), (_FUNNEL, middle))

        def square() -> Floats:
            side = self._scale * mse() ** 0.5
            return paths.rectangles((COST, middle), side, side)

        self.cost_readout = self.label(
            lambda: form(mse()),
            (COST, middle - 0.5),
            colors.mse,
            size=BODY,
            bold=True,
            anchor=TOP,
            max_width=1.7,
        )
        return VGroup(
            Shape(funnel, Style(colors.muted, Layer.GRID, 1.5), opacity=0.45),
            Shape(square, square_style(colors.mse, 0.65)),
            self.label(self._words("cost_name"), (COST, self._top - 0.1), colors.muted),
            self.label(self._words("cost_symbol"), (COST, self._top - 0.5), colors.mse),
            self.cost_readout,
        )

    def pulses(self, fronts: Callable[[int], float] | None = None) -> Shape:
        """A dot on each wire, as far along as its lane has got."""

        def path() -> Floats:
            x = np.array([(fronts or self._front)(row) for row in range(self.lane_count)])
            y = self._wires + (self._middle - self._wires) * (
                (x - LOSS - 0.1) / (_FUNNEL - LOSS - 0.1)
            ).clip(0, 1)
            travelling = (x > START) & (x < _FUNNEL) & ((x < MODEL_IN) | (x > MODEL_OUT))
            return paths.circles(paths.xy(x, y)[travelling], 0.065)

        return Shape(path, Style(self._theme.colors.text, Layer.POINT, fill=1))

    def way_back(self, travelled: Callable[[], float]) -> VGroup:
        """The wire from the cost to the model, and a pulse that has `travelled` a share of it."""
        distance = np.append(0, np.hypot(*np.diff(self.back, axis=0).T).cumsum())

        def pulse() -> Floats:
            at = [np.interp(travelled() * distance[-1], distance, each) for each in self.back.T]
            return paths.circles(at, 0.1) if 0 < travelled() < 1 else paths.NOTHING

        colors = self._theme.colors
        return VGroup(
            Shape(
                paths.polyline(self.back[:-1]), Style(colors.model, Layer.LINE, 3.6, rounded=True)
            ),
            Shape(paths.arrows(*self.back[-2:]), arrow_style(colors.model)),
            Shape(pulse, Style(colors.text, Layer.POINT, fill=1)),
        )

    def around_losses(self, count: int) -> Shape:
        """A frame around the first `count` losses."""

        top = self._heights[0] + self._lane / 2
        box = Box(_LOSS_SQUARE - 0.42, top - self._lane * count, LOSS + 0.12, top)
        return Shape(
            paths.rounded(box.grown(-0.1), 0.1), Style(self._theme.colors.text, Layer.LINE, 2.6)
        )
