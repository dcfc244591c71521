"""Numbers as they are shown and said: enough digits, and a width that holds still."""

from dataclasses import dataclass, replace
from math import floor, log10

import numpy as np
from numpy.typing import ArrayLike

from scenes.kit.facts import COMMA_SPACE, FIGURE_SPACE, Numeral

MINUS = "−"
_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def magnitude(value: float) -> int:
    """The power of ten of the leading digit, forgiving the last bits of 0.0999…"""
    return floor(log10(abs(value)) + 1e-9)


def _last_place(value: float) -> int:
    """Three significant digits, but hundredths for everyday sizes: 0.48, 30.88, 145, 0.0475."""
    lead = magnitude(value)
    return -2 if -1 <= lead <= 1 else lead - 2


def ten_to(exponent: int) -> str:
    return f"10{str(exponent).translate(_SUPERSCRIPT)}"


def times_ten_to(exponent: int) -> str:
    return f"×{ten_to(exponent)}" if exponent else ""


@dataclass(frozen=True)
class NumberFormat:
    """One way of writing all the values that a readout passes through."""

    decimals: int
    exponent: int | None = 0  # None gives each value its own
    grouped: bool = False
    most_digits: int | None = None  # larger values give up decimals to stay within this
    whole_digits: int = 0  # shorter numbers are padded to this, to keep their width

    @classmethod
    def for_sizes(cls, values: ArrayLike) -> "NumberFormat":
        """For costs and other amounts, where even the smallest needs its own digits."""
        sizes = np.abs(np.ravel(np.asarray(values, dtype=np.float64)))
        smallest, largest = sizes[sizes > 0].min(initial=np.inf), sizes.max()
        if largest > 1e6 * smallest:
            return cls(2, exponent=None)
        if not largest:
            return cls(0)
        return cls._resolving(largest, max(_last_place(smallest), magnitude(largest) - 7))

    @classmethod
    def for_positions(cls, values: ArrayLike, extent: float = 0.0) -> "NumberFormat":
        """For slopes and heights: resolves about a hundredth of `extent`, or of their range."""
        positions = np.asarray(values, dtype=np.float64)
        extent = extent or float(np.ptp(positions))
        if extent == 0:
            return cls.for_sizes(positions)
        return cls._resolving(max(np.abs(positions).max(), extent / 10), round(log10(extent / 100)))

    @classmethod
    def for_cells(cls, values: ArrayLike, digits: int = 5) -> "NumberFormat":
        """For a narrow column: what the largest value needs, as far as so many digits allow."""
        largest = float(np.abs(values).max())
        needed = -_last_place(largest) if largest >= 10.0**-digits else 2
        return cls(max(2, needed), most_digits=digits)

    @classmethod
    def _resolving(cls, largest: float, last_place: int) -> "NumberFormat":
        lead = magnitude(largest)
        last_place = min(last_place, _last_place(largest))
        plain = cls(max(0, -last_place), grouped=lead >= 4, whole_digits=lead + 1)
        if -3 <= lead < 7:
            return plain
        exponent = 3 * (lead // 3)
        scaled = cls(max(0, exponent - last_place), exponent, whole_digits=lead - exponent + 1)
        return min(scaled, plain, key=lambda form: len(form(largest).text))

    def __call__(self, value: float) -> Numeral:
        if self.exponent is None:
            exponent = int(f"{value:.{self.decimals}e}".partition("e")[2])
            return replace(self, exponent=exponent)(value)
        if self.most_digits:
            room = self.most_digits - len(f"{abs(value):.0f}")
            return replace(self, decimals=max(0, min(self.decimals, room)), most_digits=None)(value)
        grouping = "," if self.grouped else ""
        digits = f"{value / 10.0**self.exponent:z{grouping}.{self.decimals}f}"
        whole = digits.partition(".")[0].replace(",", "")
        commas = self.grouped * ((self.whole_digits - 1) // 3 - digits.count(","))
        padding = FIGURE_SPACE * (self.whole_digits - len(whole)) + COMMA_SPACE * commas
        # A wide gap after "=" looks like a slip, so most of a long padding goes behind.
        text = padding[:1] + digits.replace("-", MINUS) + times_ten_to(self.exponent) + padding[1:]
        return Numeral(float(value), text)


def number(value: float) -> Numeral:
    """A value that stands alone."""
    return NumberFormat.for_sizes(value)(value)


def as_given(value: float) -> Numeral:
    """A setting such as δ, with the digits it was given and no others."""
    if not value:
        return Numeral(0.0, "0")
    mantissa, _, power = np.format_float_scientific(value, precision=14, trim="-").partition("e")
    lead, places = int(power), len(mantissa.partition(".")[2])
    plain = NumberFormat(max(0, places - lead), grouped=lead >= 4)(value)
    return min(plain, NumberFormat(places, lead)(value), key=lambda form: len(form.text) > 13)
