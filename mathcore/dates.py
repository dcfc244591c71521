"""Dates as decimal years: the year, plus the share of it that has passed."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mathcore.checks import Floats

Dates = NDArray[np.datetime64]


def decimal_years(dates: ArrayLike) -> Floats:
    """1 January 2001 is 2001.0, noon on 2 July is 2001.5, and NaT is NaN."""
    moments = np.asarray(dates, dtype="datetime64[us]")
    years = moments.astype("datetime64[Y]")
    start, end = years.astype(moments.dtype), (years + 1).astype(moments.dtype)
    decimal: Floats = 1970 + years.astype(np.float64) + (moments - start) / (end - start)
    return decimal


def as_dates(years: ArrayLike) -> Dates:
    """The dates of decimal years, to the nearest millisecond."""
    whole, share = np.divmod(np.asarray(years, dtype=np.float64), 1)
    year = (whole - 1970).astype(np.int64).astype("datetime64[Y]")
    start, end = year.astype("datetime64[ms]"), (year + 1).astype("datetime64[ms]")
    passed = np.rint(share * (end - start).astype(np.float64)).astype(np.int64)
    dates: Dates = start + passed.astype("timedelta64[ms]")
    return dates
