"""Dates as people write them."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from lossreel.reading.numerals import read_number
from lossreel.reading.sheet import Cell

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MONTH_NAMES = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_MAY_BE_DATE = re.compile(r"^(?![-+]?\d*[.,]?\d*$).*\d\d")  # a quick test: no plain number
_ISO = re.compile(r"\d{4}-(\d\d-\d\d|W\d\d)")
_TIME = re.compile(
    r"(?:T|,? )(?P<clock>\d\d?:\d\d(?::\d\d(?:\.\d+)?)?) ?(?P<half>[AP]M)?"
    r" ?(?:Z|UTC|GMT)?(?P<zone>[-+]\d\d(?::?\d\d)?)?$",
    re.IGNORECASE,
)
_PARTS = {
    "Y": r"(?P<year>[12]\d{3})",
    "y": r"(?P<year>[12]\d{3}|\d\d)",
    "M": r"(?P<month>\d\d?)",
    "N": r"(?P<month>[a-z]{3,9})\.?",
    "D": r"(?P<day>\d\d?)(?:st|nd|rd|th)?",
    "Q": r"q(?P<quarter>[1-4])",
    "W": r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?",
    " ": r"(?:[-/.]|[.,]? )",
    ".": r"(?:[-/]|\. ?)",
    "-": r"[-/]",  # with a point, 2001.5 would be May
}


def _forms(*patterns: str) -> list[re.Pattern[str]]:
    table = str.maketrans(_PARTS)
    return [re.compile(each.translate(table), re.IGNORECASE | re.ASCII) for each in patterns]


_CLEAR = _forms(
    *("Y.M.D", "Y N D", "WD N y", "DNy", "WN D y"),
    *("Y-M", "YmM", "M-Y", "Y N", "N Y", "Y ?Q", "Q Y"),
)
_DAY_FIRST, _MONTH_FIRST, _YEAR_FIRST = _forms("D.M.y", "M.D.y", "y-M-D")
_LONGEST = 50  # characters


class DateReading(NamedTuple):
    """Microseconds since 1970 under each order of the parts; None where that gives no date."""

    day_first: int | None
    month_first: int | None
    year_first: int | None
    century_is_clear: bool = True


def is_value(cell: Cell) -> bool:
    return read_number(cell) is not None or read_date(cell) is not None


def read_date(cell: Cell) -> DateReading | None:
    """A month or a quarter stands for its first day, and a time without a zone is taken as UTC."""
    if not isinstance(cell, str) or not 6 <= len(cell) <= _LONGEST or not _MAY_BE_DATE.search(cell):
        return None
    if _ISO.match(cell):
        with suppress(ValueError):
            moment = _microseconds(datetime.fromisoformat(cell))
            return DateReading(moment, moment, moment)
    time = _TIME.search(cell)
    day = cell[: time.start()] if time else cell
    clear = next(filter(None, (form.fullmatch(day) for form in _CLEAR)), None)
    orders = [clear or form.fullmatch(day) for form in (_DAY_FIRST, _MONTH_FIRST, _YEAR_FIRST)]
    first, second, third = (_moment(parts, time) if parts else None for parts in orders)
    if (first, second, third) == (None, None, None):
        return None
    year = int(next(filter(None, orders))["year"])
    return DateReading(first, second, third, century_is_clear=not 40 < year < 69)


def _moment(parts: re.Match[str], time: re.Match[str] | None) -> int | None:
    found = parts.groupdict()
    year, month = int(found["year"]), found.get("month", "")
    if year < 100:
        year += 1900 if year >= 69 else 2000
    try:
        if "quarter" in found:
            number = 3 * int(found["quarter"]) - 2
        elif month.isdigit():
            number = int(month)
        else:
            number = [name[: len(month)] for name in _MONTH_NAMES].index(month.lower()) + 1
        day = f"{year}-{number:02}-{int(found.get('day', 1)):02}"
        return _microseconds(datetime.fromisoformat(day + (_iso_time(time) if time else "")))
    except ValueError:
        return None


def _iso_time(time: re.Match[str]) -> str:
    hours, _, rest = time["clock"].partition(":")
    hour = int(hours)
    if time["half"]:
        hour = hour % 12 + (12 if time["half"].upper() == "PM" else 0)
    return f"T{hour:02}:{rest}{time['zone'] or ''}"


def _microseconds(moment: datetime) -> int:
    return (moment.replace(tzinfo=moment.tzinfo or UTC) - _EPOCH) // timedelta(microseconds=1)
