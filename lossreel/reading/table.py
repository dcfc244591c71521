"""The table in a sheet: its header, its columns, and where its body begins and ends."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from lossreel.reading.dates import is_value
from lossreel.reading.header import Header, find_header
from lossreel.reading.layout import Layout, Survey, count_values, first_rows, is_comment
from lossreel.reading.numerals import is_gap
from lossreel.reading.sheet import Row, Sheet, quoted, tidy
from scenes.kit.errors import InputError, shortened


@dataclass(frozen=True)
class Table:
    """Below row `end` there are only notes."""

    sheet: Sheet
    layout: Layout
    header: Header
    end: int

    @cached_property
    def names(self) -> list[str]:
        """One for each column, empty where it has none."""
        return self.header.names or [""] * self.layout.width

    @cached_property
    def top(self) -> list[Row]:
        return first_rows(self.sheet, self.layout, below=self.header.end)

    def title(self, column: int) -> str:
        return quoted(self.names[column]) if self.names[column] else f"column {column + 1}"


def find_table(sheet: Sheet, survey: Survey, wanted: Sequence[str]) -> Table | None:
    """None if no row holds two values."""
    layout = Layout.of(survey.sample)
    header = layout and find_header(sheet, layout, wanted)
    if not layout or not header:
        return None
    if header.end:  # numbers in a preamble say nothing of the columns
        layout = Layout.of([row for row in layout.sample if row.number > header.end]) or layout
    if header.names and any(column >= len(header.names) for column in layout.valued):
        raise wrong_width("the rows", len(header.names), layout.sample[0])
    return Table(sheet, layout, header, _end(survey.last, layout))


def wrong_width(rows: str, width: int, example: Row) -> InputError:
    return InputError(
        f"{rows} do not have the table's {width} fields; "
        f"row {example.number} has {len(example.cells)}.\n"
        "Put quotation marks around any value that contains the delimiter, or save as xlsx."
    )


def why_no_table(survey: Survey) -> InputError:
    if not survey.last:
        return InputError("it is empty.")
    if len(survey.last) == 1:
        return InputError("it has only one row. A table needs at least three rows of numbers.")
    row = survey.last[len(survey.last) // 2]
    return InputError(
        "no row holds two numbers, or a date and a number; "
        f"row {row.number} has {shortened(str(row.cells[:20]), 100)}.\n"
        "Write numbers without units, and dates like 2001-03-15."
    )


def _end(last: Sequence[Row], layout: Layout) -> int:
    """The number of the last row that is not a note under the table."""
    start = next((i for i in reversed(range(len(last))) if layout.is_data(last[i])), 0)
    end, set_apart = last[start].number, False
    for above, row in pairwise(last[start:]):
        set_apart = set_apart or row.number > above.number + 1
        if not _is_note(row, layout, set_apart):
            end = row.number
    return end


def _is_note(row: Row, layout: Layout, set_apart: bool) -> bool:
    """As against data with gaps or a slip, which must be counted or corrected."""
    if is_comment(row) or layout.is_prose(row):
        return True
    if len(row.cells) != layout.width and count_values(row) >= 2:
        return set_apart
    label = next(tidy(cell) for cell in row.cells if cell != "")
    if layout.values(row):
        return set_apart and bool(layout.texts(row)) and not is_value(label)
    reads_as_note = not is_gap(label) and (set_apart or ":" in label or label.count(" ") > 3)
    return reads_as_note or bool(layout.texts(row))
