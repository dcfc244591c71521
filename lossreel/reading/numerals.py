"""Numbers as people write them: grouped, with either decimal mark, a currency or a percent sign."""

import re
from math import inf
from typing import NamedTuple

from lossreel.reading.loaded import Mark
from lossreel.reading.sheet import Cell

DIGIT = re.compile(r"\d")
_GAP = re.compile(
    r"(?:[^\w∞]|_)*+|n\.?[ad]\.?|#?n/a|n/d|<na>|-?nan|nat|null|none|missing|\\n"
    r"|#(?:div/0|value|num|ref)!",
    re.IGNORECASE,
)
_LONGEST = 400  # characters; a float written in full has up to 309 digits
_CURRENCY = (
    r"(?:[A-Z]{0,2}\$|[€£¥₹₽₩₺₪₫฿¢]|USD|EUR|GBP|CHF|JPY|INR|CAD|AUD|SEK|NOK|DKK|PLN|kr\.?|zł)"
)
_WRITTEN = re.compile(
    rf"""(?P<before>(?:[-+(]|{_CURRENCY}|\s)*)
    (?P<digits>[.,]?[0-9](?:[0-9.,'’\s]*[0-9])?[.,]?)
    (?P<power>[eE][-+]?[0-9]+)?
    (?P<after>(?:[-%)]|{_CURRENCY}|\s)*)""",
    re.VERBOSE,
)
# Nearly every cell is this simple. The first form could also be thousands, as in 1.234.
_PLAIN = re.compile(r"-?(?:([1-9][0-9]{0,2}\.[0-9]{3}|[0-9]+)|[0-9]+\.[0-9]+(?:[eE][-+]?[0-9]+)?)")
# Spreadsheets guard digits as '12 or ="12".
_GUARD = re.compile(r"""^'(.*?)'?$|^="(.*)"$""")
_FOOTNOTE_MARK = re.compile(r"(?: ?(?:[*#†‡]|\[\w{1,2}\])){1,4}$")
_INFINITE = re.compile(r"[-+]?(inf|infinity|∞)", re.IGNORECASE)
_TO_ASCII = str.maketrans("−–０１２３４５６７８９．，－＋％", "--0123456789.,-+%")


def _convention(group: str, decimal: str) -> re.Pattern[str]:
    grouped = (
        rf"[1-9][0-9]{{0,2}}(?:[{group}'’\s][0-9]{{3}})+|[1-9][0-9]?(?:,[0-9]{{2}})+,[0-9]{{3}}"
    )
    return re.compile(rf"({grouped}|[0-9]*)(?:[{decimal}]([0-9]*))?")


_CONVENTIONS = _convention(",", "."), _convention(".", ",")


class Reading(NamedTuple):
    """A cell's value under each decimal mark; None where it is no number under that one."""

    point: float | None
    comma: float | None
    percent: bool = False

    @property
    def either(self) -> float:
        """For judging a column before its mark is known."""
        return next(value for value in (self.point, self.comma) if value is not None)

    @property
    def only_mark(self) -> Mark | None:
        """The decimal mark that this cell proves, if it proves one."""
        return "point" if self.comma is None else "comma" if self.point is None else None


def is_gap(cell: Cell) -> bool:
    """A cell with no letter or digit, or with one of the usual words for a gap."""
    return isinstance(cell, str) and _GAP.fullmatch(cell) is not None


def read_number(cell: Cell) -> Reading | None:
    """None for text. A percentage keeps the number that is written: 12% is 12."""
    if not isinstance(cell, str):
        return Reading(cell, cell)
    if plain := _PLAIN.fullmatch(cell):
        return Reading(float(cell), float(cell.replace(".", "")) if plain[1] else None)
    if len(cell) > _LONGEST:
        return None
    if not DIGIT.search(cell):
        return Reading(inf, inf) if _INFINITE.fullmatch(cell.translate(_TO_ASCII)) else None
    text = _FOOTNOTE_MARK.sub("", _GUARD.sub(r"\1\2", cell.translate(_TO_ASCII)))
    if not (written := _WRITTEN.fullmatch(text)):
        return None
    signs = re.sub(r"[^-+()]", "", written["before"] + written["after"])
    if signs not in ("", "+", "-", "()"):
        return None
    sign = "-" if signs in ("-", "()") else ""

    def value(convention: re.Pattern[str]) -> float | None:
        if not (parts := convention.fullmatch(written["digits"])):
            return None
        whole = re.sub(r"[^0-9]", "", parts[1])
        if written["power"] and whole != parts[1]:
            return None
        return float(f"{sign}0{whole}.{parts[2] or 0}{written['power'] or ''}")

    point, comma = map(value, _CONVENTIONS)
    return None if point is None and comma is None else Reading(point, comma, "%" in text)
