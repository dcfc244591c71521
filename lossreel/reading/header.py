"""Finding the header among the lines above a table's first row of data."""

import re
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field

from lossreel.reading.layout import (
    INDEX_NAME,
    Layout,
    count_values,
    counts_rows,
    first_rows,
    is_comment,
    is_rule,
    is_year,
)
from lossreel.reading.names import Namer
from lossreel.reading.numerals import is_gap, read_number
from lossreel.reading.numeric_names import has_numbers_for_names, holds_years
from lossreel.reading.sheet import Row, Sheet, tidy

_UNITS = re.compile(r"[(\[].*[)\]]")
_LINES_KEPT = 60
_MOST_TIERS = 4


@dataclass(frozen=True)
class Header:
    """The body lies below row `end`. `names` is empty if there are none that can be trusted.

    `other_names` are more ways to ask for each column, from a header of several lines. `unclear`
    is a line that stands where a header would but does not fit the columns.
    """

    end: int
    names: list[str] = field(default_factory=list)
    other_names: list[list[str]] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    unclear: Row | None = None


def find_header(sheet: Sheet, layout: Layout, wanted: Sequence[str]) -> Header | None:
    """None if no row is data. The user's `wanted` names help to tell which line is the header."""
    above, in_body = deque[Row](maxlen=_LINES_KEPT), False
    for row in sheet.rows():
        if layout.is_regular(row):
            top = first_rows(sheet, layout, below=row.number - 1)
            return _Search(Namer(sheet, layout, top), list(above), wanted).header()
        was_in_body, in_body = in_body, _is_body(row, layout, wanted)
        if not (in_body and was_in_body) and not is_rule(row):  # rows with gaps may be thousands
            above.append(row)
    return None


def _is_body(row: Row, layout: Layout, wanted: Sequence[str]) -> bool:
    """A row of data with a gap or a slip, which must not pass for a title or a header."""
    if is_comment(row) or layout.is_prose(row):
        return False
    texts, values = layout.texts(row), layout.values(row)
    if not texts:
        return True
    if _count_wanted(list(map(tidy, texts)), wanted):
        return False
    numbers = [cell for cell in row.cells if read_number(cell) and not is_year(cell)]
    if len(row.cells) != layout.width and len(numbers) >= 2:
        return True
    if any(c in layout.dated or holds_years(layout.sample, c) for c in values):
        return True
    return not all(map(is_year, values.values())) and len(set(texts)) <= len(values)


def _count_wanted(names: Sequence[str], wanted: Sequence[str]) -> int:
    """Short numbers are taken for positions."""
    asked = {name.casefold() for name in wanted if not re.fullmatch(r"\d{1,3}", name)}
    return len({name.casefold() for name in names} & asked)


class _Search:
    """`above` is sorted into rows of the body, comments, and other lines: titles or names."""

    def __init__(self, namer: Namer, above: list[Row], wanted: Sequence[str]) -> None:
        self._namer, self._layout, self._wanted = namer, namer.layout, wanted
        self._body = [row for row in above if _is_body(row, self._layout, wanted)]
        self._comments = [
            row for row in above if is_comment(row) and not all(map(is_gap, row.cells))
        ]
        self._lines = [row for row in above if not is_comment(row) and row not in self._body]

    def header(self) -> Header:
        first, lines = self._namer.top[0], self._lines
        if has_numbers_for_names(first, self._layout, self._wanted, self._is_named()):
            return Header(first.number, [tidy(cell) for cell in first.cells], rows=[first])
        end = lines[-1].number if lines else 0
        if names := self._one_on_each_line():
            return Header(end, names)
        commented = self._from_comments(end)
        if commented and (
            not self._is_named()
            or all(row.number != end + 1 for row in self._comments)  # set apart, as a title is
            or _count_wanted(commented.names, self._wanted)
        ):
            return commented
        if found := self._from_lines():
            return found
        is_title = not lines or self._is_title(lines[-1])
        return Header(end, unclear=None if is_title else lines[-1])

    def _is_named(self) -> bool:
        """Whether the line just above the data is a header beyond doubt."""
        return bool(self._lines) and self._is_full(self._lines[-1])

    def _is_title(self, row: Row) -> bool:
        """One cell; but `,y` is what pandas writes over an index and one column."""
        filled = sum(cell != "" for cell in row.cells)
        return filled == 1 and (row.cells[0] != "" or self._layout.width > 2)

    def _is_full(self, row: Row) -> bool:
        """Every column of values has a name of its own, and none is a unit."""
        names = {tidy(text) for text in self._layout.texts(row)}
        fits = len(row.cells) == self._layout.width and len(names) == len(self._layout.valued)
        return fits and not self._is_units(row)

    def _is_units(self, row: Row) -> bool:
        return _UNITS.fullmatch(" ".join(map(tidy, self._layout.texts(row)))) is not None

    def _one_on_each_line(self) -> list[str]:
        """Some collections list the names down the page, from that of the index."""
        lines = self._lines[-self._layout.width :]
        names = [" ".join(map(tidy, row.cells)) for row in lines]
        listed = len(names) == self._layout.width and INDEX_NAME.fullmatch(names[0])
        return names if listed and counts_rows(self._namer.top, 0) else []

    def _from_lines(self) -> Header | None:
        # Split at spaces, any sentence may happen to have a word for each column.
        most = 2 if self._namer.sheet.by_spaces else _MOST_TIERS
        lines = [row for row in self._lines if not self._is_title(row)][-most:]
        tiers = [(row, names) for row in lines if (names := self._namer.names(row))]
        tiers = [(row, names) for row, names in tiers if not self._ends_a_paragraph(row)]
        if not tiers:
            return None
        row, names = max(reversed(tiers), key=lambda tier: _count_wanted(tier[1], self._wanted))
        if not _count_wanted(names, self._wanted):
            if row != lines[-1] and not self._is_units(lines[-1]):
                return None
            if len(tiers) > 1 and self._gives_way(row, tiers[-2][0]):
                row, names = tiers[-2]
        under = [each for each in self._lines if each.number > row.number]
        end = row.number
        for each in under:  # units and further names, down to the first row with a number
            if count_values(each) or any(row.number < b.number < each.number for b in self._body):
                break
            end = each.number
        others = [each for line, each in tiers if line != row and line.number <= end]
        return self._joined(Header(end, names, others, [row, *under]), self._lines)

    def _ends_a_paragraph(self, row: Row) -> bool:
        """Loose words, one too few, right under other text. R writes its header at the top."""
        is_short = self._namer.sheet.by_spaces and len(row.cells) == self._layout.width - 1
        is_loose = '"' not in row.line and "\t" not in row.line and not self._namer.aligned(row)
        return is_short and is_loose and any(line.number == row.number - 1 for line in self._lines)

    def _gives_way(self, row: Row, upper: Row) -> bool:
        """Whether a line is units or a slip, under the real header."""
        return self._is_units(row) or (self._is_full(upper) and not self._is_full(row))

    def _from_comments(self, end: int) -> Header | None:
        """As numpy's savetxt and NOAA write them."""
        for row in self._comments[-1:]:
            if row.number > end and (names := self._namer.names(row)):
                return self._joined(Header(row.number, names, rows=[row]), self._comments)
        return None

    def _joined(self, header: Header, lines: list[Row]) -> Header:
        """Names that stand over their columns may go on in the line above."""
        row = header.rows[0]
        if header.names != self._namer.aligned(row) or all(header.names):
            return header
        tiers = [header.names]
        upper = next((line for line in lines if line.number == row.number - 1), None)
        if upper and (names := self._namer.aligned(upper)):
            tiers.insert(0, names)
        joined = [tidy(" ".join(parts)) for parts in zip(*tiers, strict=True)]
        first_words = [[name.partition(" ")[0] for name in tier] for tier in tiers]
        return Header(header.end, joined, tiers + first_words, header.rows)
