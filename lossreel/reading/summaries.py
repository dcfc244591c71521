"""Rows of totals or averages under a table, which are not data."""

import re
from collections.abc import Sequence
from math import fsum, isclose

from lossreel.reading.cells import Cell, Row
from lossreel.reading.numerals import read_number

_LABEL = re.compile(r"((grand |sub)?totals?|sum|mean|average):?", re.IGNORECASE)


def summary_rows(rows: Sequence[Row], numeric: Sequence[int]) -> list[Row]:
    """The last rows, if they are labelled as summaries and their numbers bear that out.

    A label alone is not enough: "average" may be a grade like "good" or "poor".
    """
    end = len(rows)
    while end and _labels(rows[end - 1]):
        end -= 1
    body, last = rows[:end], list(rows[end:])
    if not last or not body or any(map(_labels, body)):
        return []
    adds_up = all(any(_sums_up(row, body, column) for column in numeric) for row in last)
    return last if adds_up else []


def _labels(row: Row) -> list[Cell]:
    return [cell for cell in row.cells if isinstance(cell, str) and _LABEL.fullmatch(cell)]


def _sums_up(summary: Row, body: Sequence[Row], column: int) -> bool:
    claimed = read_number(summary.cells[column])
    readings = [reading for row in body if (reading := read_number(row.cells[column]))]
    for mark in ("point", "comma"):
        values = [value for reading in readings if (value := getattr(reading, mark)) is not None]
        if claimed and values and (value := getattr(claimed, mark)) is not None:
            exact = fsum(values), fsum(values) / len(values)
            if any(isclose(value, each, rel_tol=0.005) for each in exact):
                return True
    return False
