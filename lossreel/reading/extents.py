"""How much room a zipped workbook would take, found without loading it."""

import re
from pathlib import Path
from typing import IO
from xml.parsers import expat
from zipfile import ZipFile, is_zipfile

from scenes.kit.errors import InputError

MOST_UNPACKED = 1_000_000_000  # bytes
_FEW_CELLS = 2_000_000
_XLSX_SHEET = re.compile(r"xl/worksheets/[^/]+\.xml", re.IGNORECASE)
_XLSX_ROW, _XLSX_COLUMN = re.compile(rb' r="[A-Z]*(\d{1,9})"'), re.compile(rb' r="([A-Z]{1,3})\d')


def check_size(path: Path) -> None:
    if not is_zipfile(path):
        return
    with ZipFile(path) as book:
        if (size := sum(part.file_size for part in book.infolist())) > MOST_UNPACKED:
            raise InputError(
                f"it unpacks to {size / 1e6:,.0f} MB and the limit is "
                f"{MOST_UNPACKED / 1e6:,.0f} MB. Save only the two columns."
            )
        if "content.xml" in book.namelist():
            with book.open("content.xml") as content:
                _OdsExtent(size).check(content)


def is_sparse(path: Path) -> bool:
    """Whether an xlsx sheet spans far more cells than it can have filled."""
    if not is_zipfile(path):
        return False
    with ZipFile(path) as book:
        for part in book.infolist():
            if _XLSX_SHEET.fullmatch(part.filename):
                with book.open(part) as content:
                    if _is_mostly_empty(_xlsx_area(content), part.file_size):
                        return True
    return False


def _is_mostly_empty(area: int, size: int) -> bool:
    return area > max(_FEW_CELLS, size // 4)


def _xlsx_area(content: IO[bytes]) -> int:
    rows, columns, carried = 0, 0, b""
    while chunk := content.read(1 << 20):
        chunk, carried = carried + chunk, chunk[-32:]
        rows = max([rows, *map(int, set(_XLSX_ROW.findall(chunk)))])
        columns = max([columns, *map(_column_number, set(_XLSX_COLUMN.findall(chunk)))])
    return rows * columns


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(letters)))


class _OdsExtent:
    """Follows the rows and cells, which come with a count of their repeats."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._row = self._column = self._widest = 0

    def check(self, content: IO[bytes]) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start
        parser.ParseFile(content)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table:table":
            self._row = self._widest = 0
        elif tag == "table:table-row":
            self._row += int(attributes.get("table:number-rows-repeated", 1))
            self._column = 0
        elif tag.endswith("table-cell"):
            self._column += int(attributes.get("table:number-columns-repeated", 1))
            if "office:value-type" in attributes:
                self._widest = max(self._widest, self._column)
                if _is_mostly_empty(self._row * self._widest, self._size):
                    raise InputError(
                        f"the cell in row {self._row:,}, column {self._column:,} is far from the "
                        "others. Delete it, or save the workbook as xlsx."
                    )
