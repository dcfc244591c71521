"""Two columns of a table as checked points."""

import re
from dataclasses import replace
from functools import partial

import numpy as np

from lossreel.reading.body import Body, read_body
from lossreel.reading.codes import Codes, likely_code
from lossreel.reading.dates import read_date
from lossreel.reading.delimiters import SPACES
from lossreel.reading.loaded import Loaded, Mark
from lossreel.reading.numerals import is_gap, read_number
from lossreel.reading.sheet import Cell, tidy
from lossreel.reading.summaries import summary_rows
from lossreel.reading.table import Table
from lossreel.reading.values import Column, read_dates, read_numbers
from mathcore import Floats
from scenes.kit.errors import InputError

_DATE_NAME = re.compile(r"date(?![a-z])|datum|fecha|\b(?:day|month)\b|yyyymm", re.IGNORECASE)
_DIGITS = re.compile(r"((?:1[5-9]|20)[0-9]{2})([0-9]{2})([0-9]{2})?")
_MOST_SUMMED = 8  # other columns in which a total may be borne out


def read_points(
    table: Table, name: str, x_column: int, y_column: int, decimal: Mark | None, codes: Codes
) -> Loaded:
    body = _read_pairs(table, x_column, y_column)
    coded = sum(map(codes.blank, body.cells.values()))
    totals = _totals(table, body)
    body = body.without(totals, "of totals")
    across, up = (Column(table.title(c), body.cells[c], body.numbers) for c in (x_column, y_column))
    dates = _as_dates(table, x_column, across)
    if dates:
        x = read_dates(dates)
    else:
        x = read_numbers(across, decimal, partial(_likely_mark, table, x_column))
    y = read_numbers(up, decimal, partial(_likely_mark, table, y_column))
    if not codes.complete:
        _check_for_codes(across, np.where(np.isnan(y), np.nan, x))
        _check_for_codes(up, np.where(np.isnan(x), np.nan, y))
    loaded = Loaded.of(
        *(x, y, body.numbers, body.left_out),
        name=name,
        x_name=table.names[x_column] or "x",
        y_name=table.names[y_column] or "y",
        x_is_date=dates is not None,
    )
    remarks = []
    if (codes.words or codes.numbers) and not coded:
        remarks.append("neither column holds the --missing code")
    if encoding := table.sheet.legacy_encoding:
        remarks.append(f"not Unicode, so read as {encoding} (see --encoding)")
    return replace(loaded, remarks=tuple(remarks))


def _read_pairs(table: Table, x_column: int, y_column: int) -> Body:
    if not _is_split_from_its_times(table, x_column):
        return read_body(table, (x_column, y_column))
    body = read_body(table, (x_column, y_column, x_column + 1))
    pairs = zip(body.cells[x_column], body.cells[x_column + 1], strict=True)
    moments = [day if is_gap(day) else f"{day} {time}" for day, time in pairs]
    return replace(body, cells={x_column: moments, y_column: body.cells[y_column]})


def _totals(table: Table, body: Body) -> list[int]:
    if not body.labels:
        return []
    found = summary_rows(body.labels, [_roughly(cells) for cells in body.cells.values()])
    # x and y may be rates, which do not add up. Other columns may bear out the last rows.
    if not found and min(body.labels) >= len(body.numbers) - len(body.labels):
        others = [column for column in table.layout.numeric if column not in body.cells]
        if others and any(body.labels.values()):
            more = read_body(table, others[:_MOST_SUMMED]).cells
            return summary_rows(body.labels, [_roughly(c) for c in (body.cells | more).values()])
    return found


def _roughly(cells: list[Cell]) -> Floats:
    """The numbers, with NaN for text and for whatever else is wrong with the column."""
    numbers = Column("", [cell if read_number(cell) else "" for cell in cells], range(len(cells)))
    try:
        return read_numbers(numbers, None, lambda: "point")
    except InputError:
        return np.full(len(cells), np.nan)


def _is_split_from_its_times(table: Table, column: int) -> bool:
    """Spaces between cells also cut `2001-03-15 14:30` in two."""
    pairs = (row.at([column, column + 1]) for row in table.layout.sample)
    joined = (f"{day} {time}" for day, time in pairs if not is_gap(day))
    return (
        table.sheet.delimiter == SPACES
        and column in table.layout.dated
        and all(map(read_date, joined))
    )


def _as_dates(table: Table, index: int, column: Column) -> Column | None:
    """The column if it holds dates. Digits like 20010315 are dates only under a name for them."""
    if index in table.layout.dated:
        return column
    if not _DATE_NAME.search(table.names[index]):
        return None
    cells: list[Cell] = []
    for cell in map(tidy, column.cells):
        parts = _DIGITS.fullmatch(cell)
        cells.append(f"{parts[1]}-{parts[2]}-{parts[3] or '01'}" if parts else cell)
        if not is_gap(cell) and not (parts and read_date(cells[-1])):
            return None
    return replace(column, cells=cells)


def _likely_mark(table: Table, column: int) -> Mark | None:
    """For a column like 1,234 that proves nothing: what the other columns or the delimiter say."""
    rows, delimiter = table.layout.sample, table.sheet.delimiter
    readings = (read_number(cell) for row in rows for cell in row.at(table.layout.numeric))
    proved = {reading.only_mark for reading in readings if reading} - {None}
    if len(proved) == 1:
        return proved.pop()
    if delimiter == ",":
        return "point"
    # Three decimals on every number are ordinary. Three on only the larger ones may be thousands.
    cells = (str(cell) for row in rows for cell in row.at([column]) if not is_gap(cell))
    ordinary = not proved and delimiter != ";" and all("." in cell for cell in cells)
    return "point" if ordinary else None


def _check_for_codes(column: Column, values: Floats) -> None:
    if (index := likely_code(values)) is not None:
        code = f"{values[index]:.15g}"
        raise InputError(
            f"{column.title} has {column.cell(index)}, which looks like a code for a missing value."
            f"\nSkip such rows with --missing={code}, or keep them with --missing none."
        )
