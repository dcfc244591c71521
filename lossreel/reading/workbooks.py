"""The visible sheets of a workbook."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile
from zlib import error as InflateError  # noqa: N812

import python_calamine

from lossreel.reading.extents import check_size, is_sparse
from lossreel.reading.sheet import Cell, Row, Sheet
from scenes.kit.errors import InputError, shortened

_DAMAGE = (
    *(python_calamine.CalamineError, BadZipFile, InflateError, ExpatError),
    *(EOFError, KeyError, OSError, RuntimeError, SyntaxError, TypeError, ValueError),
)


def read_workbook(path: Path) -> Iterator[Sheet]:
    if path.name.startswith("~$"):
        raise InputError(
            f"it is Excel's lock file, not a workbook. Give the workbook itself, {path.name[2:]}."
        )
    try:
        check_size(path)
        yield from _sparse_sheets(path) if is_sparse(path) else _sheets(path)
    except _DAMAGE as error:
        raise InputError(
            f"it cannot be opened as a workbook ({shortened(str(error), 120)}). "
            "Save it again as xlsx or CSV."
        ) from error


def _sheets(path: Path) -> Iterator[Sheet]:
    with python_calamine.CalamineWorkbook.from_path(path) as book:
        for about in book.sheets_metadata:
            if about.visible == python_calamine.SheetVisibleEnum.Visible:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
                yield Sheet(shortened(about.name), partial(_rows_of, sheet))


def _rows_of(sheet: python_calamine.CalamineSheet) -> Iterator[Row]:
    return _rows(sheet.iter_rows())


def _sparse_sheets(path: Path) -> Iterator[Sheet]:
    """calamine is much the faster, but it keeps every empty cell up to the furthest filled one."""
    import openpyxl

    with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
        for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()
                rows = _without_margins(list(_rows(sheet.iter_rows(values_only=True))))
                yield Sheet(shortened(sheet.title), rows.__iter__)


def _rows(values: Iterable[Sequence[object]]) -> Iterator[Row]:
    for number, each in enumerate(values, 1):
        if each.count("") < len(each) and (cells := list(map(_cell, each))).count("") < len(each):
            yield Row(number, cells)


def _cell(value: object) -> Cell:
    """A date becomes its ISO text."""
    if isinstance(value, int | float) and not isinstance(value, bool):
        return float(value)
    return "" if value is None else str(value).strip()


def _without_margins(rows: list[Row]) -> list[Row]:
    """Rows of one width, from the first column in use to the last that more than a few reach."""
    filled = [[i for i, cell in enumerate(row.cells) if cell != ""] for row in rows]
    first = min((each[0] for each in filled), default=0)
    few = 1 + len(rows) // 100
    last = min(sorted(each[-1] for each in filled)[-few - 1 :], default=0)
    inside = (row for row, each in zip(rows, filled, strict=True) if each[0] <= last)
    return [Row(row.number, row.at(range(first, last + 1))) for row in inside]
