"""Arrays, lists and data frame columns as a Dataset."""

from decimal import Decimal
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from lossreel.reading.dates import read_date
from lossreel.reading.loaded import Loaded
from lossreel.reading.numerals import is_gap
from lossreel.reading.sheet import Cell
from lossreel.reading.values import Column, read_dates, read_numbers
from mathcore import Floats
from mathcore.dates import decimal_years
from scenes.kit.errors import InputError, shortened


def read_arrays(
    x: ArrayLike | None, y: ArrayLike | None, x_name: str | None, y_name: str | None
) -> Loaded | None:
    """Rows with a gap are skipped, and counted from 1."""
    if x is None and y is None:
        return None
    if x is None or y is None:
        raise InputError("give both x and y, or neither.")
    # A pandas or Polars column knows its name.
    x_name, y_name = (
        " ".join(str(given or getattr(values, "name", None) or fallback).split())
        for given, values, fallback in ((x_name, x, "x"), (y_name, y, "y"))
    )
    across, up = shortened(x_name), shortened(y_name)
    (xs, x_is_date), (ys, y_is_date) = _values(x, across), _values(y, up)
    if y_is_date:
        raise InputError(f"{up} holds dates, which can be x but not y.")
    if len(xs) != len(ys):
        raise InputError(f"{across} has {len(xs)} values but {up} has {len(ys)}")
    numbers = np.arange(1, len(xs) + 1)
    return Loaded.of(xs, ys, numbers, {}, x_name=x_name, y_name=y_name, x_is_date=x_is_date)


def _values(given: ArrayLike, title: str) -> tuple[Floats, bool]:
    """NaN for each gap, and whether the values were dates."""
    # numpy would turn a list's numbers into text for the sake of one string.
    array = np.asanyarray(given, dtype=object if isinstance(given, list | tuple) else None)
    if array.shape[1:] == (1,):  # scikit-learn keeps a single feature as a column
        array = array.reshape(-1)
    if array.ndim != 1:
        raise InputError(f"{title} must be one-dimensional, but has shape {array.shape}")
    masked, array = np.ma.getmaskarray(array), np.asarray(array)
    if array.dtype.kind == "M":
        return np.where(masked, np.nan, decimal_years(array)), True
    if array.dtype.kind in "biufm":
        return np.where(masked | np.isnan(array), np.nan, array.astype(np.float64)), False
    cells = ["" if hidden else _cell(value) for value, hidden in zip(array, masked, strict=True)]
    column = Column(title, cells, range(1, len(cells) + 1))
    if read_date(next((cell for cell in cells if not is_gap(cell)), "")):
        return read_dates(column), True
    return read_numbers(column, "point"), False


def _cell(value: object) -> Cell:
    """As a file would hold it: None, NA, NaT and masked print as gaps, and dates as ISO."""
    if isinstance(value, np.datetime64):
        value = value.astype("datetime64[us]")  # a year alone would print as a number
    if not isinstance(value, Real | Decimal | np.bool_) or isinstance(value, np.timedelta64):
        return str(value).strip()
    try:
        return "" if np.isnan(number := float(value)) else number
    except OverflowError:
        return np.inf
