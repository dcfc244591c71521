"""The shape of a sheet's table: how many columns it has, and which hold numbers or dates."""

import re
from collections import Counter, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise

from lossreel.reading.dates import is_value, read_date
from lossreel.reading.numerals import is_gap, read_number
from lossreel.reading.sampling import Sample
from lossreel.reading.sheet import MOST_LINES, Cell, Row, Sheet, tidy, too_many_rows

INDEX_NAME = re.compile(r"|unnamed: ?\d+|\.{3}1|index|idx|id|#|row|rownames|n[or]\.?|obs", re.I)
_LONGEST_FOOTER = 100
_FEWEST_FIRST, _FIRST_CELLS = 10, 3000
_NUMBERED = re.compile(r"# \d")
_RULE = re.compile(r"[-=_+:|# ]*[-=_]{3}[-=_+:| ]*")


@dataclass(frozen=True)
class Survey:
    """What one pass over a sheet keeps: rows from all through it, and its last ones."""

    sample: list[Row]
    last: list[Row]

    @classmethod
    def of(cls, sheet: Sheet) -> "Survey":
        sample, last = Sample[Row](), deque[Row](maxlen=_LONGEST_FOOTER)
        for count, row in enumerate(sheet.rows()):
            if len(row.cells) - row.cells.count("") >= 2:
                sample.add(row, len(row.cells))
            last.append(row)
            if count > MOST_LINES:
                raise too_many_rows()
        return cls(sample.kept, list(last))


@dataclass(frozen=True)
class Layout:
    """`sample` holds rows of the usual `width` that have two values or more."""

    width: int
    numeric: list[int]
    dated: list[int]
    sample: list[Row]

    @classmethod
    def of(cls, rows: list[Row]) -> "Layout | None":
        rows = [row for row in rows if not is_comment(row) and count_values(row) >= 2]
        if not rows:
            return None
        width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
        rows = [row for row in rows if len(row.cells) == width]

        def columns_of(read: Callable[[Cell], object]) -> list[int]:
            return [i for i in range(width) if _mostly(read, [row.cells[i] for row in rows])]

        return cls(width, columns_of(read_number), columns_of(read_date), rows)

    @cached_property
    def valued(self) -> list[int]:
        return sorted(self.numeric + self.dated)

    def values(self, row: Row) -> dict[int, Cell]:
        """By column, the numbers that the row has where they belong, and the dates."""
        return {
            column: cell
            for columns, read in ((self.numeric, read_number), (self.dated, read_date))
            for column, cell in zip(columns, row.at(columns), strict=True)
            if read(cell)
        }

    def texts(self, row: Row) -> list[Cell]:
        """What the row has in place of values, other than gaps."""
        values = self.values(row)
        others = row.at(column for column in self.valued if column not in values)
        return [cell for cell in others if not is_gap(cell)]

    def is_data(self, row: Row) -> bool:
        return len(self.values(row)) >= 2 and not self.texts(row)

    def is_regular(self, row: Row) -> bool:
        return len(row.cells) == self.width and not is_comment(row) and self.is_data(row)

    def is_prose(self, row: Row) -> bool:
        """A line of another width that is mostly words, and neither starts nor ends like data."""
        if len(row.cells) == self.width or self.is_data(row):
            return False
        ending = row.cells[-max(2, len(self.valued)) :]
        words = sum(not is_gap(cell) for cell in row.cells) - count_values(row)
        return words > count_values(row) and not all(map(is_value, ending))


def first_rows(sheet: Sheet, layout: Layout, below: int) -> list[Row]:
    """A run of rows of the usual width, with none left out as a sample's are."""
    rows = (row for row in sheet.rows() if row.number > below and not is_comment(row))
    first = islice(rows, max(_FEWEST_FIRST, _FIRST_CELLS // layout.width))
    return [row for row in first if len(row.cells) == layout.width and layout.values(row)]


def count_values(row: Row) -> int:
    return sum(map(is_value, row.cells))


def numbers_in(rows: Sequence[Row], column: int) -> list[float]:
    return [reading.either for row in rows if (reading := read_number(row.cells[column]))]


def counts_rows(rows: Sequence[Row], column: int) -> bool:
    """Whether a column goes 1, 2, 3 or 0, 1, 2."""
    values = numbers_in(rows, column)
    return values[:1] in ([0], [1]) and all(b - a == 1 for a, b in pairwise(values))


def is_comment(row: Row) -> bool:
    """`#,x,y` is a header, `% fat,x` too, and `# 1 store,1,2` is a row."""
    first, line = row.cells[0], row.line.lstrip()
    if isinstance(first, str) and _NUMBERED.match(first) and count_values(row) >= 2:
        return False
    return line.startswith(("# ", "#\t", "#\n", "##", "//")) or (
        first == "%" and line[1:2].isspace()
    )


def is_rule(row: Row) -> bool:
    return _RULE.fullmatch(" ".join(map(tidy, row.cells))[:200]) is not None


def is_year(cell: Cell) -> bool:
    return re.fullmatch(r"(19|20)\d\d", tidy(cell)) is not None


def _mostly(read: Callable[[Cell], object], cells: list[Cell]) -> bool:
    """One stray value does not make a column."""
    filled = [cell for cell in cells if not is_gap(cell)]
    count = sum(read(cell) is not None for cell in filled)
    return 2 * count > len(filled) and count >= min(2, len(cells))
