"""A data file as a Dataset."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from lossreel.reading.codes import Codes
from lossreel.reading.columns import choose_columns
from lossreel.reading.layout import Survey
from lossreel.reading.loaded import Loaded, Mark
from lossreel.reading.points import read_points
from lossreel.reading.sheet import MOST_BYTES, Sheet, tidy
from lossreel.reading.table import Table, find_table, why_no_table
from mathcore.datasets import FEWEST_ROWS
from scenes.kit.errors import InputError, shortened

_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")


def read_file(
    path: Path,
    x: str | None = None,
    y: str | None = None,
    decimal: Mark | None = None,
    missing: str | None = None,
    encoding: str | None = None,
) -> Loaded:
    """Read two columns of a CSV, TSV, whitespace-separated file or workbook."""
    codes = Codes.of(missing)
    try:
        wanted = [tidy(name) for name in (x, y) if name is not None]
        table = _first_table(_sheets(path, encoding), wanted)
        name = f"{path.name}, sheet {table.sheet.name}" if table.sheet.name else path.name
        return read_points(table, name, *choose_columns(table, x, y), decimal, codes)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    except OSError as error:
        raise InputError(f"{shortened(str(path), 500)}: {error.strerror or error}") from error


def _sheets(path: Path, encoding: str | None) -> Iterable[Sheet]:
    """Each reader is imported only when needed, as its libraries take a while."""
    if (size := path.stat().st_size) > MOST_BYTES:
        raise InputError(
            f"it is {size / 1e6:,.0f} MB and the limit is {MOST_BYTES / 1e6:.0f} MB. "
            "Save only the two columns, or a sample of the rows."
        )
    if path.suffix.lower() not in _WORKBOOKS:
        from lossreel.reading.text import read_text

        return [read_text(path, encoding)]
    if encoding is not None:
        raise InputError("--encoding is for text files. A workbook says what its own is.")
    from lossreel.reading.workbooks import read_workbook

    return read_workbook(path)


def _first_table(sheets: Iterable[Sheet], wanted: Sequence[str]) -> Table:
    """A cover sheet may hold a few dates and numbers too, so a later one may do better."""
    first, fullest = None, Survey([], [])
    for sheet in sheets:
        survey = Survey.of(sheet)
        table = find_table(sheet, survey, wanted)
        if table and _will_do(table, wanted):
            return table
        first = first or table
        fullest = max(fullest, survey, key=lambda each: len(each.last))
    if first is None:
        raise why_no_table(fullest)
    return first


def _will_do(table: Table, wanted: Sequence[str]) -> bool:
    if len(table.layout.sample) < FEWEST_ROWS:
        return False
    if names := {name.casefold() for name in wanted if not name.isdecimal()}:
        return names <= {name.casefold() for name in table.names}
    return len(table.layout.numeric) >= 2
