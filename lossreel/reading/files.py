"""A data file as a Dataset."""

from pathlib import Path

import numpy as np

from lossreel.reading.cells import MOST_ROWS, Sheet, read_sheets, too_many_rows
from lossreel.reading.columns import choose_columns
from lossreel.reading.loaded import Loaded, Mark, describe_skips
from lossreel.reading.table import Table, find_table, tidy, why_no_table
from lossreel.reading.values import column_values
from mathcore import DataError, Dataset
from scenes.kit.errors import InputError


def read_file(
    path: Path, x: str | None = None, y: str | None = None, decimal: Mark | None = None
) -> Loaded:
    """Read two columns of a CSV, TSV, whitespace-separated file or workbook."""
    try:
        wanted = [tidy(name) for name in (x, y) if name is not None]
        fullest = Sheet("", [], "")
        for sheet in read_sheets(path):
            if table := find_table(sheet, wanted):
                name = f"{path.name}, sheet {sheet.name}" if sheet.name else path.name
                return _load(table, name, *choose_columns(table, x, y), decimal)
            fullest = max(fullest, sheet, key=lambda each: len(each.rows))
        raise why_no_table(fullest)
    except (InputError, DataError) as error:
        raise InputError(f"{path}: {error}") from error
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}") from error


def _load(table: Table, name: str, x_column: int, y_column: int, decimal: Mark | None) -> Loaded:
    if len(table.rows) > MOST_ROWS:
        raise too_many_rows()
    x, y = (column_values(table, column, decimal) for column in (x_column, y_column))
    missing = np.isnan(x) | np.isnan(y)
    left_out = {
        "with a missing value": [table.rows[index].number for index in np.flatnonzero(missing)],
        "with the wrong number of fields": [row.number for row in table.misshapen],
        "of totals": [row.number for row in table.summaries],
    }
    x_name, y_name = table.names[x_column] or "x", table.names[y_column] or "y"
    try:
        data = Dataset.of(x[~missing], y[~missing], name=name, x_name=x_name, y_name=y_name)
    except DataError as error:
        skips = f" ({describe_skips(left_out)})" if any(left_out.values()) else ""
        raise InputError(f"{error}{skips}") from error
    return Loaded(data, left_out)
