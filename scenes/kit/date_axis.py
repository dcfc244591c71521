"""An axis of decimal years, with ticks at whole years, months, days or times."""

from collections.abc import Iterator
from itertools import count

import numpy as np

from mathcore.dates import Dates, as_dates, decimal_years
from scenes.kit.axis import Axis
from scenes.kit.numerals import MINUS

_YEARS_IN = {"Y": 1.0, "M": 1 / 12, "D": 1 / 365}
_YEARS_IN |= {"h": _YEARS_IN["D"] / 24, "m": _YEARS_IN["D"] / 1440, "s": _YEARS_IN["D"] / 86400}
_YEARS_IN["ms"] = _YEARS_IN["s"] / 1000
_STEPS = {
    "ms": (10, 20, 50, 100, 200, 500),
    "s": (1, 2, 5, 10, 15, 30),
    "m": (1, 2, 5, 10, 15, 30),
    "h": (1, 2, 3, 6, 12),
    "D": (1, 2, 7, 14),
    "M": (1, 2, 3, 6),
}
_WHOLE_YEARS_FROM = 2.0  # a span that is sure to hold two new years


def date_axis(low: float, high: float, most_steps: int) -> Axis:
    """At least two ticks, and no more steps between them than asked for where that allows."""
    axis = None
    for unit, step in _steps():
        length = step * _YEARS_IN[unit]
        too_fine = unit != "Y" and high - low >= _WHOLE_YEARS_FROM
        if too_fine or high - low > 20 * max(most_steps, 2) * length:
            continue
        dates = _round_dates(low, high, unit, step)
        if axis is not None and len(dates) < 2:
            break
        axis = Axis(low, high, decimal_years(dates), *_labels(dates, unit))
        if len(dates) <= most_steps + 1:
            break
    assert axis is not None
    return axis


def _steps() -> Iterator[tuple[str, int]]:
    yield from ((unit, step) for unit, steps in _STEPS.items() for step in steps)
    yield from (("Y", step * 10**power) for power in count() for step in (1, 2, 5))


def _round_dates(low: float, high: float, unit: str, step: int) -> Dates:
    kind = f"datetime64[{unit}]"
    first, last = as_dates([low, high]).astype(kind).astype(np.int64)
    counts = np.arange(first, last + 1)
    # numpy counts from 1970, which is a multiple of neither 20 nor 50.
    dates = counts[(counts + (1970 if unit == "Y" else 0)) % step == 0].astype(kind)
    inside: Dates = dates[decimal_years(dates) >= low]
    return inside


def _labels(dates: Dates, unit: str) -> tuple[tuple[str, ...], str]:
    """The labels, and a suffix that gives the day where they are times."""
    if unit == "Y":
        years = dates.astype(np.int64) + 1970
        return tuple(str(year).replace("-", MINUS) for year in years), ""
    if unit in ("M", "D"):
        return tuple(map(str, dates)), ""
    written = dates.astype("datetime64[m]") if unit == "h" else dates
    days, _, times = zip(*(str(each).partition("T") for each in written), strict=True)
    span = days[0] if days[0] == days[-1] else f"{days[0]} – {days[-1]}"
    return times, f" ({span})"
