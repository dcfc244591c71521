"""Which delimiter a file has: the one that makes rows of numbers of its lines."""

import csv
import re
from collections.abc import Sequence
from typing import NamedTuple

from lossreel.reading.dates import is_value
from lossreel.reading.numerals import is_gap

SPACES, WIDE_SPACES = " ", "  "  # any whitespace; a tab, or two spaces or more
_WORD = re.compile(r'"((?:[^"]|"")*)"(?![^ \t])|([^ \t]+)')
_WIDE = re.compile(r"[ \t]{2,}|\t")
_JUDGED = 20_000  # characters of each line


def split_line(line: str, delimiter: str) -> list[str]:
    line = line.strip(" \t\n") if delimiter in (SPACES, WIDE_SPACES) else line
    if delimiter == SPACES:
        cells = [bare or inner.replace('""', '"') for inner, bare in _WORD.findall(line)]
    elif delimiter == WIDE_SPACES:
        cells = [cell.strip('"') for cell in _WIDE.split(line)]
    else:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    cells = [cell.strip() for cell in cells]
    return cells if any(cells) else []


class _Trial(NamedTuple):
    """The lines that a delimiter splits into numbers, or into a number and a gap."""

    rows: list[list[str]]

    @classmethod
    def of(cls, lines: Sequence[str], delimiter: str) -> "_Trial":
        def is_row(cells: list[str]) -> bool:
            values = sum(map(is_value, cells))
            return values >= 2 or (values == 1 and any(map(is_gap, cells)))

        rows = (split_line(line, delimiter) for line in lines if _has(line, delimiter))
        return cls([cells for cells in rows if is_row(cells)])

    @property
    def is_regular(self) -> bool:
        return len({len(cells) for cells in self.rows}) == 1

    @property
    def understood(self) -> int:
        """How many letters and digits are part of a number or a date."""
        values = (cell for cells in self.rows for cell in cells if is_value(cell))
        return sum(map(str.isalnum, "".join(values)))


def choose_delimiter(lines: Sequence[str]) -> str:
    """The rarer a delimiter is inside cells, the sooner it is believed."""
    lines = [line[:_JUDGED] for line in lines]
    lines = [line for line in lines if not line.startswith("#")] or lines
    trials = {each: _Trial.of(lines, each) for each in ("\t", ";", "|", ",", SPACES)}
    most = max(len(trial.rows) for trial in trials.values())
    if not most:
        return max("\t;|, ", key=lambda each: sum(each in line for line in lines))
    best = next(each for each, trial in trials.items() if 2 * len(trial.rows) > most)
    spaced = trials[SPACES]
    if best == "," and _commas_are_in_numbers(spaced, trials[","]):
        best = SPACES
    if best == "\t" and _tabs_only_align(spaced, trials["\t"]):
        best = SPACES
    if best == SPACES and not spaced.is_regular:
        wide = _Trial.of(lines, WIDE_SPACES)  # for names of several words, without quotes
        if wide.is_regular and len(wide.rows) == len(spaced.rows):
            return WIDE_SPACES
    return best


def _has(line: str, delimiter: str) -> bool:
    return delimiter in (SPACES, WIDE_SPACES) or delimiter in line


def _commas_are_in_numbers(spaced: _Trial, by_commas: _Trial) -> bool:
    """As in `1,5 2,5`, however regular the commas look."""
    inside = sum(
        all(is_value(cell) and cell.strip(",") == cell for cell in cells if "," in cell)
        for cells in spaced.rows
    )
    return 2 * inside > len(by_commas.rows) and spaced.understood >= by_commas.understood


def _tabs_only_align(spaced: _Trial, by_tabs: _Trial) -> bool:
    """Rows have more tabs or fewer, or spaces in their place, but always as many values."""
    if not spaced.is_regular or len(spaced.rows) < len(by_tabs.rows):
        return False
    last_filled = {max(i for i, cell in enumerate(cells) if cell) for cells in by_tabs.rows}
    numeric = sum(2 * sum(map(is_value, cells)) > len(cells) for cells in spaced.rows)
    return numeric > len(by_tabs.rows) or len(last_filled) > 1
