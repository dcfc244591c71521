"""Writing a number that may be too small or too large for a float."""

from mathcore.noise import scientific
from scenes.kit.facts import Numeral
from scenes.kit.numerals import NumberFormat, times_ten_to

PLAIN_POWERS = range(-6, 4)


def from_log(natural_log: float) -> Numeral:
    """Three digits of the number with that log. Only its text is safe from underflow."""
    mantissa, power = scientific(natural_log)
    value = float(f"{mantissa}e{power}")
    if power in PLAIN_POWERS:
        return NumberFormat(max(0, 2 - power))(value)
    return Numeral(value, f"{mantissa:.2f}{times_ten_to(power)}")
