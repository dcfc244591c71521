"""The numbers or dates in one column."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from lossreel.reading.dates import DateReading, read_date
from lossreel.reading.loaded import Mark
from lossreel.reading.numerals import is_gap, read_number
from lossreel.reading.sheet import Cell, quoted
from mathcore import Floats
from mathcore.datasets import LARGEST_DATUM
from mathcore.dates import decimal_years
from scenes.kit.errors import InputError

T = TypeVar("T")
_NOT_A_TIME = np.iinfo(np.int64).min  # as datetime64 stores it
_SEASON = re.compile(r"\d\d(\d\d)[-/](\d\d)")


@dataclass(frozen=True)
class Column:
    """`numbers` are those of the rows that the cells come from."""

    title: str
    cells: list[Cell]
    numbers: Sequence[int]

    def cell(self, index: int | np.intp) -> str:
        return f"{quoted(self.cells[index])} in row {self.numbers[int(index)]}"

    def read(self, index: int, reader: Callable[[Cell], T | None], kind: str) -> T | None:
        """None for a gap."""
        reading = reader(self.cells[index])
        if reading is None and not is_gap(self.cells[index]):
            raise InputError(
                f"{self.title} has {self.cell(index)}, which is not {kind}.\n"
                "Correct it, or leave the cell empty to skip the row."
            )
        return reading


def read_numbers(
    column: Column, decimal: Mark | None, likely_mark: Callable[[], Mark | None] = lambda: None
) -> Floats:
    """One value for each cell, NaN for a gap. `likely_mark` is asked if no cell proves one."""
    with_point, with_comma = np.full((2, len(column.cells)), np.nan)
    examples: dict[Mark | None, int] = {}
    units: dict[bool, int] = {}
    for index in range(len(column.cells)):
        if reading := column.read(index, read_number, "a number"):
            with_point[index], with_comma[index], percent = reading
            if reading.point != reading.comma:
                examples.setdefault(reading.only_mark, index)
            if reading.point != 0:
                units.setdefault(percent, index)
    if len(units) > 1:
        raise InputError(
            f"{column.title} mixes percentages, like {column.cell(units[True])}, "
            f"with plain numbers, like {column.cell(units[False])}. Write them all one way."
        )
    mark = _proved_mark(column, examples, decimal) or decimal
    if mark is None and examples and (mark := likely_mark()) is None:
        raise InputError(
            f"{column.title} has {column.cell(examples[None])}, where the mark could separate "
            "thousands or decimals.\nSay which the file uses: --decimal point or comma."
        )
    values: Floats = with_comma if mark == "comma" else with_point
    for large in np.flatnonzero(np.abs(values) > LARGEST_DATUM)[:1]:
        raise InputError(
            f"{column.title} has {column.cell(large)}, which is infinite "
            f"or beyond ±{LARGEST_DATUM:g}. Correct or remove that row."
        )
    return values


def _proved_mark(
    column: Column, examples: dict[Mark | None, int], decimal: Mark | None
) -> Mark | None:
    proved = [mark for mark in examples if mark]
    if len(proved) > 1:
        raise InputError(
            f"{column.title} mixes decimal points, like {column.cell(examples['point'])}, "
            f"with decimal commas, like {column.cell(examples['comma'])}. Write them all one way."
        )
    if decimal and proved and proved != [decimal]:
        raise InputError(
            f"{column.title} has {column.cell(examples[proved[0]])}, against --decimal {decimal}."
        )
    return next(iter(proved), None)


def read_dates(column: Column) -> Floats:
    """Decimal years, NaN for a gap. One order of day, month and year must fit the whole column."""
    moments = np.full((len(column.cells), 3), _NOT_A_TIME)
    misfits: dict[int, int] = {}  # for an order, the first cell that rules it out
    for index in range(len(column.cells)):
        if reading := column.read(index, read_date, "a date"):
            _check_century(column, index, reading)
            for order, moment in enumerate(reading[:3]):
                if moment is None:
                    misfits.setdefault(order, index)
                else:
                    moments[index, order] = moment
    orders = [order for order in range(3) if order not in misfits]
    if not orders:
        raise InputError(
            f"{column.title} mixes orders of day and month, as in {column.cell(misfits[1])} "
            f"and {column.cell(misfits[0])}. Write dates like 2001-03-15."
        )
    for order in orders[1:]:
        for unclear in np.flatnonzero(moments[:, order] != moments[:, orders[0]])[:1]:
            parts = "day and month" if order == 1 else "day, month and year"
            raise InputError(
                f"{column.title} has {column.cell(unclear)}, where the order of {parts} is "
                "unclear.\nWrite dates like 2001-03-15, or save the table as a workbook."
            )
    _check_not_seasons(column)
    return decimal_years(moments[:, orders[0]].astype("datetime64[us]"))


def _check_century(column: Column, index: int, reading: DateReading) -> None:
    if not reading.century_is_clear:
        raise InputError(
            f"{column.title} has {column.cell(index)}, whose century is unclear. "
            "Write years in four digits."
        )


def _check_not_seasons(column: Column) -> None:
    seasons = (_SEASON.fullmatch(str(cell)) for cell in column.cells if not is_gap(cell))
    if all(each and int(each[2]) == int(each[1]) + 1 for each in seasons):
        raise InputError(
            f"{column.title} has {column.cell(0)}, which may be a month or a span of two years. "
            "Write the first year alone, or whole dates."
        )
