"""Codes that stand for a gap, such as -999."""

from dataclasses import dataclass

import numpy as np

from lossreel.reading.numerals import read_number
from lossreel.reading.sheet import Cell
from mathcore import Floats
from scenes.kit.errors import InputError

_NINES = np.array(
    [
        float(f"{sign}{'9' * whole or 0}.{'9' * places}")
        for sign in "+-"
        for whole in range(11)
        for places in range(5)
        if (whole >= 2 if sign == "+" else whole or places >= 2)
    ],
    dtype=np.float32,  # as some files have passed through it
)


@dataclass(frozen=True)
class Codes:
    """What --missing gives. With `complete`, the user has said that nothing else is a code."""

    words: frozenset[str]
    numbers: frozenset[float]
    complete: bool

    @classmethod
    def of(cls, missing: str | None) -> "Codes":
        given = set() if missing is None else {c.strip().casefold() for c in missing.split(";")}
        if "" in given:
            raise InputError("--missing needs a code, such as -999, or the word none.")
        numbers = {reading.either for reading in map(read_number, given) if reading}
        words = {code for code in given if not read_number(code)}
        return cls(frozenset(words - {"none"}), frozenset(numbers), "none" in given)

    def blank(self, cells: list[Cell]) -> int:
        """Empty the cells that hold a code, and count them."""
        if not self.words and not self.numbers:
            return 0
        coded = [index for index, cell in enumerate(cells) if self._is_code(cell)]
        for index in coded:
            cells[index] = ""
        return len(coded)

    def _is_code(self, cell: Cell) -> bool:
        if reading := read_number(cell):
            return reading.point in self.numbers or reading.comma in self.numbers
        return str(cell).casefold() in self.words


def likely_code(values: Floats) -> int | None:
    """The place of a value that is all nines and far from the rest, if there is one."""
    nines = np.isin(values.clip(-1e30, 1e30).astype(np.float32), _NINES)
    rest = values[~nines & ~np.isnan(values)]
    if len(rest) < 2:
        return None
    low, high = rest.min(), rest.max()
    for value in np.unique(values[nines]):
        places = np.flatnonzero(values == value)
        repeated, long = len(places) > 1, f"{value:.7g}".count("9") > 2
        # One price of 999 among lower ones is ordinary, as is one frost of −9.
        spans = 1 if repeated or (value < 0 and value != -9) else 3
        only_negative = value < 0 <= low and (repeated or long)
        if only_negative or max(low - value, value - high) > spans * (high - low):
            return int(places[0])
    return None
