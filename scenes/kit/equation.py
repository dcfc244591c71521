"""A line's equation, written so that its rounded numbers still give the line that is drawn."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mathcore import Floats, Line
from scenes.kit.facts import Numeral
from scenes.kit.numerals import MINUS, NumberFormat, as_given, magnitude
from scenes.kit.words import Phrase, as_phrase, math


def origin_of(x: Floats) -> float:
    """Where an equation measures x from: zero, or a round number by the data if that is far."""
    low, width = float(x.min()), float(np.ptp(x))
    return round(low, -magnitude(width)) if abs(low) > 4 * width else 0.0


class Equation:
    """Writes any line between `lines` in one format: ŷ = wx + b, or w(x − x₀) + b for far-off x."""

    def __init__(self, lines: Sequence[Line], x: Floats, extent: float = 0.0) -> None:
        self.origin = origin_of(x)
        gap = extent or float(np.ptp([line.predict(x) for line in lines], axis=0).max())
        slopes = [line.slope for line in lines]
        self.slope = NumberFormat.for_positions(
            slopes, extent=min(float(np.ptp(slopes)), 4 * gap / float(np.ptp(x)))
        )
        heights = [line.at(self.origin) for line in lines]
        self.height = NumberFormat.for_positions(heights, extent=gap)

    def __call__(self, line: Line) -> Phrase:
        variable = math("x")
        if self.origin:
            shift = _signed(-self.origin, as_given(abs(self.origin)))
            variable = (*as_phrase("("), *variable, *shift, *as_phrase(")"))
        if self.slope.exponent != 0:
            variable = (*as_phrase(" "), *variable)
        height = line.at(self.origin)
        return (
            *math("hat(y)"),
            *as_phrase(" = "),
            *as_phrase(replace(self.slope, whole_digits=0)(line.slope)),
            *variable,
            *_signed(height, self.height(abs(height))),
        )


def _signed(value: float, size: Numeral) -> Phrase:
    shows_digits = any(digit in size.text.partition("×")[0] for digit in "123456789")
    return as_phrase(f" {MINUS if value < 0 and shows_digits else '+'} ") + as_phrase(size)
