"""The numbers in one column of a table."""

import numpy as np

from lossreel.reading.cells import Row
from lossreel.reading.loaded import Mark
from lossreel.reading.numerals import Reading, is_missing, read_number
from lossreel.reading.table import Table, spread_through
from mathcore import Floats
from mathcore.datasets import LARGEST_DATUM
from scenes.kit.errors import InputError


def column_values(table: Table, column: int, decimal: Mark | None) -> Floats:
    """One value for each row, NaN where it is missing."""

    def cell(row: Row) -> str:
        return f"{row.cells[column]!r:.60} in row {row.number}"

    readings = [read_number(row.cells[column]) for row in table.rows]
    examples: dict[Mark | None, Row] = {}
    units: dict[bool, Row] = {}
    for row, reading in zip(table.rows, readings, strict=True):
        if reading is None:
            if not is_missing(row.cells[column]):
                raise InputError(
                    f"{table.title(column)} has {cell(row)}, which is not a number.\n"
                    "Correct it, or leave the cell empty to skip the row."
                )
            continue
        if reading.point != reading.comma:
            examples.setdefault(reading.only_mark, row)
        if reading.point != 0:
            units.setdefault(reading.percent, row)
    if len(units) > 1:
        raise InputError(
            f"{table.title(column)} mixes percentages, like {cell(units[True])}, "
            f"with plain numbers, like {cell(units[False])}. Write them all one way."
        )
    proved = [mark for mark in examples if mark]
    if len(proved) > 1:
        raise InputError(
            f"{table.title(column)} mixes decimal points, like {cell(examples['point'])}, "
            f"with decimal commas, like {cell(examples['comma'])}. Write them all one way."
        )
    if decimal and proved and proved != [decimal]:
        raise InputError(
            f"{table.title(column)} has {cell(examples[proved[0]])}, against --decimal {decimal}."
        )
    mark = next(iter(proved), decimal)
    if mark is None and examples:
        mark = _likely_mark(table, column)
        if mark is None:
            raise InputError(
                f"{table.title(column)} has {cell(examples[None])}, where the mark could separate "
                "thousands or decimals.\nSay which the file uses: --decimal point or comma."
            )
    values = np.array([_value(reading, mark) for reading in readings], dtype=np.float64)
    for index in np.flatnonzero(np.abs(values) > LARGEST_DATUM)[:1]:
        raise InputError(
            f"{table.title(column)} has {cell(table.rows[index])}, which is infinite "
            f"or beyond ±{LARGEST_DATUM:g}. Correct or remove that row."
        )
    return values


def _value(reading: Reading | None, mark: Mark | None) -> float | None:
    return None if reading is None else reading.comma if mark == "comma" else reading.point


def _likely_mark(table: Table, column: int) -> Mark | None:
    """For a column like 1,234 that proves nothing: what the other columns or the delimiter say."""
    rows = spread_through(table.rows)
    readings = (read_number(row.cells[other]) for row in rows for other in table.numeric)
    proved = {reading.only_mark for reading in readings if reading} - {None}
    if len(proved) == 1:
        return proved.pop()
    if table.delimiter == ",":
        return "point"
    # Three decimals on every number are ordinary. Three on only the larger ones may be thousands.
    cells = (str(row.cells[column]) for row in rows if not is_missing(row.cells[column]))
    ordinary = not proved and table.delimiter != ";" and all("." in cell for cell in cells)
    return "point" if ordinary else None
