"""The cells of chosen columns, with an account of every row of the table that gives none."""

from array import array
from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

from lossreel.reading.layout import count_values, is_comment, is_rule
from lossreel.reading.numerals import is_gap
from lossreel.reading.sheet import MOST_ROWS, Cell, Row, too_many_rows
from lossreel.reading.summaries import SUMMARY_WORD
from lossreel.reading.table import Table, wrong_width

_MISSHAPEN = "with the wrong number of fields"
_COMMENTED = "commented out"
_UNDER = "under the table"
_NOT_NUMBERS = "a rule, a note or the header again"  # the one reason that is not counted
_MOST_LABELS = 6


@dataclass(frozen=True)
class Body:
    """`cells` has a list for each chosen column, and `numbers` says which rows they come from.

    `labels` holds, by their place in those lists, the labels of rows that may be totals.
    """

    numbers: Sequence[int]
    cells: dict[int, list[Cell]]
    labels: dict[int, str]
    left_out: dict[str, list[int]]

    def without(self, places: Sequence[int], reason: str) -> "Body":
        if not places:
            return self
        keep = [True] * len(self.numbers)
        for place in places:
            keep[place] = False
        cells = {column: list(compress(each, keep)) for column, each in self.cells.items()}
        left_out = self.left_out | {reason: [self.numbers[place] for place in places]}
        return Body(array("q", compress(self.numbers, keep)), cells, {}, left_out)


def read_body(table: Table, columns: Sequence[int]) -> Body:
    numbers, left_out = array("q"), defaultdict[str, list[int]](list)
    cells: dict[int, list[Cell]] = {column: [] for column in columns}
    labels: dict[int, str] = {}
    rows, misshapen, last = _Rows(table), None, deque[Row](maxlen=2)
    for row in table.sheet.rows():
        if row.number <= table.header.end:
            continue
        if reason := rows.why_skipped(row):
            if reason != _NOT_NUMBERS:
                left_out[reason].append(row.number)
            if reason == _MISSHAPEN:
                misshapen = misshapen or row
            continue
        if label := rows.summary_label(row):
            labels[len(numbers)] = label
        numbers.append(row.number)
        last.append(row)
        for column, kept in cells.items():
            kept.append(row.cells[column] if column < len(row.cells) else "")
    if [row.cells[0] == "" for row in last] == [False, True] and 0 not in table.layout.valued:
        labels.setdefault(len(numbers) - 1, "")  # a total may have no label at all
    if len(numbers) > MOST_ROWS:
        raise too_many_rows()
    if misshapen and (count := len(left_out[_MISSHAPEN])) > max(1, (len(numbers) + count) // 5):
        raise wrong_width(f"{count:,} rows", len(table.names), misshapen)
    return Body(numbers, cells, labels, dict(left_out))


def _is_mostly_values(row: Row) -> bool:
    values = count_values(row)
    return values > 0 and 2 * values >= sum(not is_gap(cell) for cell in row.cells)


class _Rows:
    """Tells what each row below the header is."""

    def __init__(self, table: Table) -> None:
        self._table, self._layout, self._width = table, table.layout, len(table.names)
        self._headers = [row.cells for row in table.header.rows if row.number <= table.header.end]
        self._last_is_optional = any(
            row.at([self._width - 1]) == [""] for row in self._layout.sample
        )
        words = [column for column in range(self._width) if column not in self._layout.valued]
        self._labelled = sorted({0, *words[:_MOST_LABELS]})

    def why_skipped(self, row: Row) -> str | None:
        if self._is_comment(row):
            return _COMMENTED if _is_mostly_values(row) else _NOT_NUMBERS
        if row.number > self._table.end:
            return _UNDER if _is_mostly_values(row) else _NOT_NUMBERS
        if row.cells in self._headers or (is_gap(row.cells[0]) and is_rule(row)):
            return _NOT_NUMBERS
        return _MISSHAPEN if self._would_shift(row.cells) else None

    def summary_label(self, row: Row) -> str | None:
        for cell in row.at(self._labelled):
            if isinstance(cell, str) and SUMMARY_WORD.search(cell):
                return cell
        return None

    def _is_comment(self, row: Row) -> bool:
        """A label may start with #, as in `# 1 store` or `#blue`, and so may a gap: #N/A."""
        first = row.cells[0]
        if not isinstance(first, str) or not first.startswith(("#", "//", "%")):
            return False
        if is_comment(row):
            return True
        fits = len(row.cells) == self._layout.width and not self._layout.texts(row)
        return first.startswith("#") and not (fits and self._layout.values(row))

    def _would_shift(self, cells: list[Cell]) -> bool:
        width = self._width
        if len(cells) == width:
            return False
        if self._table.sheet.by_spaces:
            return cells[width : width + 1] != ["#"]  # a remark may follow the values
        # An empty extra field is a harmless trailing delimiter, unless it could be the last
        # column's empty cell, pushed along by a stray field.
        longer = len(cells) > max(width, self._layout.width)
        pushed = longer and self._last_is_optional and cells[width - 1] != ""
        return pushed or any(cell != "" for cell in cells[width:])
