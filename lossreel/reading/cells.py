"""A text file or workbook as rows of cells."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import clevercsv
import python_calamine
from bs4.dammit import UnicodeDammit

from scenes.kit.errors import InputError

MOST_ROWS = 1_000_000
MOST_BYTES = 200_000_000
_ROOM_FOR_TITLES = 100
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_SPACED_NUMBERS = re.compile(r"-?[\d,.]*\d( -?\d[\d,.]*)+")

Cell = str | float  # a float only where a workbook stored a number


class Row(NamedTuple):
    number: int  # as an editor or a spreadsheet shows it
    cells: list[Cell]


class Sheet(NamedTuple):
    """The rows that are not blank. `delimiter` is " " for any whitespace and "" in a workbook."""

    name: str
    rows: list[Row]
    delimiter: str


def read_sheets(path: Path) -> Iterator[Sheet]:
    if (size := path.stat().st_size) > MOST_BYTES:
        raise InputError(
            f"it is {size / 1e6:,.0f} MB and the limit is {MOST_BYTES / 1e6:.0f} MB. "
            "Save only the two columns, or a sample of the rows."
        )
    if path.suffix.lower() in _WORKBOOKS:
        yield from _workbook(path)
    else:
        yield _text(path)


def too_many_rows() -> InputError:
    return InputError(f"it has more than {MOST_ROWS:,} rows, the limit. Use a sample of them.")


def _workbook(path: Path) -> Iterator[Sheet]:
    try:
        with python_calamine.CalamineWorkbook.from_path(path) as book:
            for about in book.sheets_metadata:
                if about.visible != python_calamine.SheetVisibleEnum.Visible:
                    continue
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
                if sheet.height > MOST_ROWS + _ROOM_FOR_TITLES:
                    raise too_many_rows()
                rows = (
                    Row(number, [_cell(value) for value in values])
                    for number, values in enumerate(sheet.to_python(), (sheet.start or (0,))[0] + 1)
                )
                yield Sheet(about.name, [r for r in rows if any(c != "" for c in r.cells)], "")
    except python_calamine.CalamineError as error:
        raise InputError(f"it cannot be opened as a workbook: {error}") from error


def _cell(value: object) -> Cell:
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    return float(value) if is_number else str(value).strip()  # type: ignore[arg-type]


def _text(path: Path) -> Sheet:
    text = UnicodeDammit(path.read_bytes(), user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if text is None or "\0" in text:
        raise InputError("it is not text in UTF-8, UTF-16 or Windows-1252. Save it as CSV or xlsx.")
    filled = (line[0] for line in re.finditer(r"[^\s,;][^\r\n]*", text))
    if next(islice(filled, MOST_ROWS + _ROOM_FOR_TITLES, None), None):
        raise too_many_rows()
    lines = list(io.StringIO(text, newline=None))
    delimiter = _delimiter(lines)
    if delimiter == " ":
        lines = [line.replace("\t", " ").strip() + "\n" for line in lines]
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows, last = [], 0
    try:
        for fields in reader:
            if reader.line_num - last > 1 and reader.line_num == len(lines) and "\n" in fields[-1]:
                raise csv.Error("a quotation mark is never closed")
            cells: list[Cell] = [field.strip() for field in fields]
            if any(cells):
                rows.append(Row(last + 1, cells))
            last = reader.line_num
    except csv.Error as error:
        raise InputError(f"row {last + 1} cannot be split into cells: {error}") from error
    return Sheet("", rows, delimiter)


def _delimiter(lines: list[str]) -> str:
    """Judged on lines from the end, since titles come first; runs of spaces count as one."""
    with_digits = (line for line in reversed(lines) if re.search(r"\d", line))
    sample = "".join(
        re.sub(" +", " ", line.strip(" \n"))[:2000] + "\n" for line in islice(with_digits, 30)
    )
    if all(_SPACED_NUMBERS.fullmatch(line) for line in sample.splitlines()[:3]):
        return " "  # the commas are inside the numbers, however regular they look
    dialect = clevercsv.Detector().detect(sample, delimiters=[",", ";", "\t", "|", " "])
    return (dialect and dialect.delimiter) or " "
