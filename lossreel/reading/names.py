"""The names that one line gives a table's columns, if it really heads them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from lossreel.reading.alignment import Span, column_spans, names_over
from lossreel.reading.delimiters import SPACES, WIDE_SPACES, split_line
from lossreel.reading.layout import Layout, counts_rows, is_comment, is_year
from lossreel.reading.numerals import read_number
from lossreel.reading.sheet import Row, Sheet, tidy

_MARKER = re.compile(r"^\s*(?:#+(?! of )|%|//)(?=\s)|^\s*//")


@dataclass(frozen=True)
class Namer:
    """`top` holds the table's first rows."""

    sheet: Sheet
    layout: Layout
    top: list[Row]

    def names(self, row: Row) -> list[str] | None:
        """One for each column, empty where it has none."""
        names = self._names(row)
        return names and [name.rstrip(",") if self.sheet.by_spaces else name for name in names]

    def _names(self, row: Row) -> list[str] | None:
        if is_comment(row) and self._is_sentence(row):
            return None
        width = self.layout.width
        if (aligned := self.aligned(row)) and not aligned[0]:
            return aligned  # it starts past the first column, so counting its words would mislead
        if aligned and not aligned[-1] and len(row.cells) == width:
            return None  # it stops short of the last column, though it has a word for each
        for names in self._splits(row):
            if len(names) == width:
                return names
        if aligned or is_comment(row):
            return aligned
        names = [tidy(cell) for cell in row.cells]
        if len(names) == width - 1 and self._has_row_names(row):
            return ["", *names]
        if self.sheet.by_spaces:
            return None
        if all(cell == "" for cell in self.top[0].cells[len(names) :]):
            return names  # it goes on past the rows, or they end in empty cells
        # Right under a header, longer rows are likely to have a comma inside a value.
        return names if self.sheet.delimiter == "," and not self._is_set_apart(row) else None

    def aligned(self, row: Row) -> list[str] | None:
        line = row.line.expandtabs().rstrip()
        if not self._spans or "  " not in line:
            return None
        names = names_over(_MARKER.sub(lambda marker: " " * len(marker[0]), line), self._spans)
        return names and [tidy(name) for name in names]

    @cached_property
    def _spans(self) -> list[Span]:
        return column_spans(self.top, self.layout.width) if self.sheet.delimiter == SPACES else []

    def _splits(self, row: Row) -> Iterator[list[str]]:
        """The ways to split a line into names, likeliest first."""
        delimiter, cells = self.sheet.delimiter, [tidy(cell) for cell in row.cells]
        line = _MARKER.sub("", row.line) if is_comment(row) else row.line
        if is_comment(row):
            yield [tidy(cell) for cell in split_line(line, delimiter)]
            if cells[0] == "#" and counts_rows(self.top, 0):
                yield cells
        else:
            yield cells
        if self.sheet.by_spaces:
            for each in (SPACES, WIDE_SPACES):
                names = [tidy(cell) for cell in split_line(line, each)]
                yield names
                if names and names[0].endswith(":"):  # NIST writes `Data:  y  x`
                    yield names[1:]
        elif delimiter == "\t":
            yield [cell for cell in cells if cell]  # spare tabs, for alignment
        elif delimiter == "," and '"' not in line:
            yield [tidy(name) for name in re.split(",(?! )", line)]  # as in `Area, m²,Price`

    def _is_set_apart(self, row: Row) -> bool:
        return self.top[0].number > row.number + 1

    def _is_sentence(self, row: Row) -> bool:
        return self.sheet.by_spaces and re.search(r"\w{5}[.:]\s*$", row.line[-200:]) is not None

    def _has_row_names(self, header: Row) -> bool:
        """R writes a name for each row, and leaves that column out of the header."""
        firsts = [row.cells[0] for row in self.top]
        if len(set(firsts)) < len(firsts) or not any(row.cells[-1] != "" for row in self.top):
            return False
        if all(row.line.lstrip().startswith('"') for row in (header, *self.top)):
            return True
        if self.sheet.delimiter not in (SPACES, "\t"):
            return False  # a comma inside a number would look the same
        if not any(map(read_number, firsts)):
            return True
        if not all(tidy(cell).isdecimal() for cell in firsts) or all(map(is_year, firsts)):
            return False
        return any(b - a == 1 for a, b in pairwise(sorted(float(cell) for cell in firsts)))
