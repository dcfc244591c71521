"""Finding the table among a sheet's rows: its header, its body, and the rows that do not fit."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from lossreel.reading.cells import Cell, Row, Sheet
from lossreel.reading.numerals import is_missing, read_number
from lossreel.reading.summaries import summary_rows
from scenes.kit.errors import InputError

_UNDER_HEADER = re.compile(r"[(\[].*[)\]]|[-=:_+ ]*")  # units, or a rule
_ROWS_JUDGED = 400


@dataclass(frozen=True)
class Table:
    """`rows` all have a cell for each of `names`, which are empty where there is no header."""

    names: list[str]
    rows: list[Row]
    numeric: list[int]
    misshapen: list[Row]
    summaries: list[Row]
    delimiter: str
    header_fits: bool

    def title(self, column: int) -> str:
        return repr(self.names[column]) if self.names[column] else f"column {column + 1}"


def tidy(name: Cell) -> str:
    """A name as it is shown: on one line, with single spaces and nothing invisible."""
    text = unicodedata.normalize("NFC", name if isinstance(name, str) else f"{name:.15g}")
    return " ".join("".join(c for c in text if c.isprintable() or c.isspace()).split())


def spread_through(rows: Sequence[Row]) -> Sequence[Row]:
    return rows[:: max(1, len(rows) // _ROWS_JUDGED)]


def find_table(sheet: Sheet, wanted: Sequence[str] = ()) -> Table | None:
    """None if no row holds two numbers. The user's `wanted` column names mark a header."""
    judged = [row for row in spread_through(sheet.rows) if _count_numbers(row.cells) >= 2]
    if not judged:
        return None
    usual = Counter(len(row.cells) for row in judged).most_common(1)[0][0]
    regular = [row for row in judged if len(row.cells) == usual]
    numeric = [column for column in range(usual) if _is_numeric(regular, column)]
    rows = [row for row in sheet.rows if not _is_comment(row)]
    start = next((i for i, row in enumerate(rows) if _is_data(row, numeric, usual)), None)
    if start is None:
        return None
    if _has_numbers_for_names(rows[start], rows[start + 1 :], numeric, wanted):
        header, start = rows[start].cells, start + 1
    else:
        header, start = _header(rows, start, numeric, usual, wanted)
    if not header:
        header = _commented_header(sheet.rows, rows[start], usual)
    if header and start < len(rows) and all(set(tidy(c)) <= set("-=") for c in rows[start].cells):
        start += 1  # a rule under the header
    end = len(rows)
    while end > start and not _count_numbers(rows[end - 1].cells) and _is_note(rows[end - 1]):
        end -= 1
    body = [row for row in rows[start:end] if row.cells != header]
    return _shaped(sheet, [tidy(name) for name in header], body, numeric, usual)


def why_no_table(sheet: Sheet) -> InputError:
    if not sheet.rows:
        return InputError("it is empty.")
    if len(sheet.rows) == 1:
        return InputError("it has only one row. A table needs at least three rows of numbers.")
    number, cells = sheet.rows[len(sheet.rows) // 2]
    return InputError(
        f"no row holds two numbers, one for x and one for y; row {number} has {cells!s:.100}.\n"
        "Dates and values with units count as text. Write them as plain numbers."
    )


def _count_numbers(cells: Sequence[Cell]) -> int:
    return sum(read_number(cell) is not None for cell in cells)


def _is_text(cell: Cell) -> bool:
    return not is_missing(cell) and read_number(cell) is None


def _at(row: Row, columns: Sequence[int]) -> list[Cell]:
    return [row.cells[column] if column < len(row.cells) else "" for column in columns]


def _is_numeric(rows: Sequence[Row], column: int) -> bool:
    cells = [row.cells[column] for row in rows if not is_missing(row.cells[column])]
    return 2 * _count_numbers(cells) > len(cells)


def _is_comment(row: Row) -> bool:
    first = row.cells[0]
    return isinstance(first, str) and first.startswith(("# ", "//")) and _is_note(row)


def _is_note(row: Row) -> bool:
    return any(map(_is_text, row.cells))


def _is_data(row: Row, numeric: Sequence[int], usual: int) -> bool:
    cells = _at(row, numeric)
    return _count_numbers(cells) >= 2 and not any(map(_is_text, cells))


def _is_year(cell: Cell) -> bool:
    return re.fullmatch(r"(19|20)\d\d", tidy(cell)) is not None


def _has_numbers_for_names(
    first: Row, others: Sequence[Row], numeric: Sequence[int], wanted: Sequence[str]
) -> bool:
    """Years over columns that hold no years, or the `,0,1` that pandas writes for no names."""
    names = [tidy(cell) for cell in first.cells]
    if names == ["", *map(str, range(len(names) - 1))]:
        return True
    if not all(map(_is_year, _at(first, numeric))):
        return False
    years_below = any(_is_year(cell) for row in others[:3] for cell in _at(row, numeric))
    return not years_below or any(name in names for name in wanted)


def _header(
    rows: Sequence[Row], start: int, numeric: Sequence[int], usual: int, wanted: Sequence[str]
) -> tuple[list[Cell], int]:
    """The header's cells, or none, and where the body begins.

    Rows between the two are data with a gap or a slip, and must not pass for a title.
    """
    for index in reversed(range(start)):
        cells = _at(rows[index], numeric)
        numbers = [cell for cell in cells if read_number(cell) is not None]
        if _is_note(rows[index]) and any(map(_is_text, cells)) and all(map(_is_year, numbers)):
            above = rows[index - 1].cells if index else []
            named_above = {tidy(c).casefold() for c in above} & {w.casefold() for w in wanted}
            named_here = {tidy(c).casefold() for c in cells} & {w.casefold() for w in wanted}
            is_units = all(_UNDER_HEADER.fullmatch(tidy(cell)) for cell in cells)
            if above and (is_units or (named_above and not named_here)):
                return above, index + 1
            filled = sum(cell != "" for cell in rows[index].cells)
            if (
                numbers
                and index
                and _count_numbers(above) == 0
                and len(above) == usual
                and all(above)
            ):
                continue  # a year and a slip, under the real header
            is_title = filled == 1 and (rows[index].cells[0] != "" or usual > 2)
            return ([] if is_title else rows[index].cells), index + 1
    return [], 0


def _commented_header(rows: Sequence[Row], first: Row, usual: int) -> list[Cell]:
    """The names in a comment just above the data, as numpy's savetxt writes them."""
    above = [row for row in rows[:200] if row.number < first.number and _is_comment(row)]
    if above and len(above[-1].cells) == usual:
        return [tidy(above[-1].cells[0]).lstrip("#/ "), *above[-1].cells[1:]]
    return []


def _shaped(
    sheet: Sheet, names: list[str], body: list[Row], numeric: list[int], usual: int
) -> Table:
    """Give every row the header's width, setting aside those that would be read shifted."""
    by_spaces = sheet.delimiter == " "
    if by_spaces and names[:1] == ["#"] and len(names) > usual:
        names = names[1:]
    if names and len(names) == usual - 1 and sheet.delimiter in (" ", "\t") and body[0].cells[-1]:
        names = ["", *names]  # R leaves its row names out of the header
    header_fits = not (by_spaces and names and len(names) != usual)
    width = len(names) if names and header_fits else usual
    names = names if names and header_fits else [""] * width
    last_is_optional = any(len(row.cells) == width and row.cells[-1] == "" for row in body)
    rows: list[Row] = []
    misshapen: list[Row] = []
    for row in body:
        cells = row.cells
        if len(cells) != width:
            # An empty extra field is a harmless trailing delimiter, unless it could be the last
            # column's empty cell, pushed along by a stray field.
            pushed = len(cells) > max(width, usual) and last_is_optional and cells[width - 1] != ""
            if pushed or any(cells[width:]) or by_spaces:
                misshapen.append(row)
                continue
            row = Row(row.number, _at(row, range(width)))
        rows.append(row)
    summaries = summary_rows(rows, [column for column in numeric if column < width])
    del rows[len(rows) - len(summaries) :]
    if len(misshapen) > max(1, len(body) // 5):
        number, cells = misshapen[0]
        raise InputError(
            f"{len(misshapen):,} rows do not have the table's {width} fields; "
            f"row {number} has {len(cells)}.\n"
            "Put quotation marks around any value that contains the delimiter, or save as xlsx."
        )
    numeric = [column for column in numeric if column < width]
    return Table(names, rows, numeric, misshapen, summaries, sheet.delimiter, header_fits)
