"""Data in units that keep the numbers in a table short."""

from typing import NamedTuple

import numpy as np

import mathcore
from mathcore import Dataset, Floats
from scenes.kit.lesson import Lesson
from scenes.kit.numerals import MINUS, as_given, magnitude, ten_to
from scenes.kit.words import Phrase, as_phrase, math


class Unit(NamedTuple):
    """A value is shown as (value − offset) ÷ 10^power."""

    offset: float
    power: int

    @classmethod
    def of(cls, values: Floats, widest: float) -> "Unit":
        """No change if the values span from 0.3 to `widest` and stay under three times that."""
        extent = max(float(np.ptp(values)), mathcore.spread(values))
        lead = magnitude(extent)
        power = next(p for p in (0, 3 * (lead // 3), lead - 1) if 0.3 <= extent / 10.0**p < widest)
        far_out = np.abs(values).max() / 10.0**power >= 3 * widest
        return cls(round(float(values.min()), -lead) if far_out else 0.0, power)

    @property
    def size(self) -> float:
        return 10.0**self.power

    def shown(self, values: Floats) -> Floats:
        return (values - self.offset) / self.size

    def phrase(self, symbol: str) -> Phrase:
        text = math(symbol)
        if self.offset:
            text += as_phrase(f" {MINUS if self.offset > 0 else '+'} {as_given(abs(self.offset))}")
            text = (*as_phrase("("), *text, *as_phrase(")")) if self.power else text
        divisor = "10" if self.power == 1 else ten_to(self.power)
        return text + as_phrase(f" ÷ {divisor}") if self.power else text


def in_table_units(lesson: Lesson) -> tuple[Dataset, Unit]:
    """The lesson's data rescaled, with a footnote if that changed them, and the unit of y."""
    data = lesson.data
    x_unit, y_unit = Unit.of(data.x, widest=3000), Unit.of(data.y, widest=200)
    changes = [unit.phrase(s) for unit, s in ((x_unit, "x"), (y_unit, "y")) if any(unit)]
    lesson.know(rescaled=bool(changes), y_unit=as_given(y_unit.size))
    if changes:
        lesson.footnote(
            lesson.phrase("units")
            + changes[0]
            + sum((as_phrase(", ") + c for c in changes[1:]), ())
        )
    shown = Dataset.of(
        x_unit.shown(data.x),
        y_unit.shown(data.y),
        x_name=data.x_name,
        y_name=data.y_name,
        x_is_date=data.x_is_date and not any(x_unit),
    )
    return shown, y_unit
