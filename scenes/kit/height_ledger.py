"""The bells' heights in a column that multiplies, and their logs in one that adds."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from manim import VGroup

from mathcore import Floats
from scenes.kit import paths
from scenes.kit.bells import PEAK, BellPlot, height_style
from scenes.kit.box import Box
from scenes.kit.facts import Numeral
from scenes.kit.gauge import gauge
from scenes.kit.label import BODY, LEFT, RIGHT, SMALL, Label, Text
from scenes.kit.live import Knob, Live, Varying
from scenes.kit.numerals import NumberFormat
from scenes.kit.powers import from_log
from scenes.kit.scatter import staggered
from scenes.kit.shape import Layer, Shape, Style
from scenes.kit.words import Phrase

ROW = 0.47
BAR, LONGEST_BAR = 0.4, 1.7


class Indents(NamedTuple):
    start: float
    values: float
    end: float


HEIGHTS, LOGS = Indents(0, 2.3, 4.4), Indents(4.8, 5.2, 6.7)


class HeightLedger:
    """A line for each bell, and one for all other rows. `gathered` brings the `bars` over."""

    def __init__(self, view: BellPlot, rows: int, phrase: Callable[..., Phrase], box: Box) -> None:
        self._view, self._box, self._rows, self.gathered = view, box, rows, Knob(0.0)
        self._theme, drawn = view.plot.theme, len(view.errors())
        self.total = Live(lambda: self.log_likelihood(view.surface.mse(view.line())))
        self._logs = Live(self._log_heights)
        count = drawn + (rows > drawn)
        self._levels = box.top - 0.2 - ROW * (1 + np.arange(count))
        self._floor = self._levels[-1] - 0.35
        highest, colors = self.log_likelihood(view.surface.least), self._theme.colors
        self.bars = Shape(self._bars, height_style(self._theme))
        self.heights, self.product = self._column(phrase, "height", "×", from_log, HEIGHTS)
        if rows > drawn:  # their line is a product already, so it waits for the others'
            self.heights.remove(together := self.heights[-1])
            more = self._label(phrase("more", more=rows - drawn), BAR, self._levels[-1])
            self.product.add_to_back(together, more)
        right, font = box.left + HEIGHTS.end, self._theme.font
        track = Box(box.left, self._floor - 1.25, right, self._floor - 1.1)
        self.product.add(
            gauge(track, lambda: float(np.exp(self.total() - highest)), colors.text, colors),
            Label(phrase("best"), (right, track.bottom - 0.28), font, colors.muted, anchor=RIGHT),
        )
        first, at = phrase("was", value=from_log(self.total())), (right, self._floor - 0.3)
        self.was = Label(first, at, font, colors.muted, anchor=RIGHT)
        log_form = NumberFormat(2, grouped=True, most_digits=7)
        self.sum = VGroup(*self._column(phrase, "log", "+", log_form, LOGS))

    def log_likelihood(self, mse: float) -> float:
        return float(self._view.gaussian.log_likelihood_at(mse, self._rows))

    def _log_heights(self) -> Floats:
        logs = self._view.gaussian.log_density(self._view.errors())
        return np.append(logs, self.total() - logs.sum())

    def _column(
        self,
        phrase: Callable[..., Phrase],
        key: str,
        sign: str,
        write: Callable[[float], Numeral],
        indents: Indents,
    ) -> tuple[VGroup, VGroup]:
        """A heading with a value on each line; and the signs, the rule and the named result."""
        (start, values, end), left, muted = indents, self._box.left, self._theme.colors.muted
        rule = paths.segments((left + start, self._floor), (left + end, self._floor))

        def cell(line: int) -> Numeral:
            return write(float(self._logs()[line]))

        entries = VGroup(
            self._label(phrase(f"{key}_column"), start, self._box.top - 0.15, muted),
            *(self._label(partial(cell, i), values, level) for i, level in enumerate(self._levels)),
        )
        return entries, VGroup(
            *(self._label(sign, start, level) for level in self._levels[1:]),
            Shape(rule, Style(muted, Layer.AXES, 1.8)),
            self._label(phrase(f"{key}_total"), start, self._floor - 0.3, muted),
            self._label(lambda: write(self.total()), start, self._floor - 0.76, strong=True),
        )

    def _label(
        self, text: Varying[Text], indent: float, y: float, color: str = "", strong: bool = False
    ) -> Label:
        at, color = (self._box.left + indent, y), color or self._theme.colors.text
        size = BODY if strong else SMALL
        return Label(text, at, self._theme.font, color, size=size, bold=strong, anchor=LEFT)

    def _bars(self) -> Floats:
        starts, ends = self._view.bar_ends()
        share = staggered(self.gathered(), len(starts))[:, None]
        homes = paths.xy(self._box.left + BAR, self._levels[: len(starts)])
        tails = starts + (homes - starts) * share
        return paths.segments(
            tails, tails + (ends - starts) * (1 + (LONGEST_BAR / PEAK - 1) * share)
        )
