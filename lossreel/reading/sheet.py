"""Rows of cells, as a text file or a workbook gives them, and the limits on them."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from scenes.kit.errors import InputError, shortened

MOST_ROWS = 1_000_000
MOST_LINES = MOST_ROWS + 1000  # with room for titles and notes
MOST_BYTES = 200_000_000

Cell = str | float  # a float only where a workbook stored a number


class Row(NamedTuple):
    number: int  # as an editor or a spreadsheet shows it
    cells: list[Cell]
    line: str = ""  # as it stands in a text file

    def at(self, columns: Iterable[int]) -> list[Cell]:
        """A short row ends in empty cells."""
        return [self.cells[column] if column < len(self.cells) else "" for column in columns]


class Sheet(NamedTuple):
    """Each call of `rows` goes through those that are not blank, so that none need be kept.

    `delimiter` is made of spaces where whitespace separates cells, and is empty in a workbook.
    """

    name: str
    rows: Callable[[], Iterator[Row]]
    delimiter: str = ""
    legacy_encoding: str | None = None

    @property
    def by_spaces(self) -> bool:
        return self.delimiter.startswith(" ")


def too_many_rows() -> InputError:
    return InputError(f"it has more than {MOST_ROWS:,} rows, the limit. Use a sample of them.")


def tidy(name: Cell) -> str:
    """A name as it is shown: on one line, with single spaces and nothing invisible."""
    text = unicodedata.normalize("NFC", name if isinstance(name, str) else f"{name:.15g}")
    if not text.isprintable():
        text = "".join(c for c in text if c.isprintable() or c.isspace())
    return " ".join(text.split())


def quoted(cell: Cell) -> str:
    """A cell or a name, for a message."""
    return repr(shortened(cell) if isinstance(cell, str) else cell)
