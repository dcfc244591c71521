"""Rows of totals or averages, which are not data."""

import re
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from mathcore import Floats, Rows

_TOTAL = r"(?:grand |sub[- ]?)?total[se]?|sum|summe|zwischensumme|(?:ins)?gesamt"
SUMMARY_WORD = re.compile(rf"\b(?:{_TOTAL}|mean|average|avg)\b", re.IGNORECASE)
_TOTAL_WORD = re.compile(rf"\b(?:{_TOTAL})\b:?", re.IGNORECASE)

Flags = NDArray[np.bool_]


def summary_rows(labels: Mapping[int, str], columns: Sequence[Floats]) -> list[int]:
    """The places of those labelled rows whose numbers bear their labels out.

    A label alone is not enough: "average" may be a grade, and Total is a company.
    """
    places = np.array(list(labels))
    names_total = np.array([bool(_TOTAL_WORD.search(label)) for label in labels.values()])
    just_total = np.array([bool(_TOTAL_WORD.fullmatch(label)) for label in labels.values()])
    is_last = places + np.arange(len(places), 0, -1) == len(columns[0])
    in_any, in_all = np.zeros(len(places), dtype=bool), np.ones(len(places), dtype=bool)
    for column in columns:
        is_sum, is_mean = _agreement(column, places)
        agrees = np.where(names_total, is_sum | (is_mean & is_last), is_mean)
        in_any, in_all = in_any | agrees, in_all & (agrees | np.isnan(column[places]))
    # Rates and years do not add up, so one column is enough where there is little doubt.
    proved = in_any & (in_all | just_total | is_last)
    grades = {labels[place] for place in places[~proved & ~just_total]}
    return [int(place) for place in places[proved] if labels[place] not in grades]


def _agreement(column: Floats, places: Rows) -> tuple[Flags, Flags]:
    """For each place, whether its value is the sum, and the mean, of a group of the other rows."""
    counted = ~np.isnan(column)
    counted[places] = False
    sums = np.append(0, np.cumsum(np.where(counted, column, 0)))
    counts = np.append(0, np.cumsum(counted))
    claims = column[places]
    rounding = _rounding(claims)
    is_sum, is_mean = np.zeros((2, len(places)), dtype=bool)
    for start, end in _groups(places, len(column)):
        total, count = sums[end] - sums[start], counts[end] - counts[start]
        # Rounded parts need not add up exactly, but a single one must.
        slack = np.where(count > 1, 0.005, 1e-9) * np.abs(total)
        is_sum |= (count > 0) & (np.abs(claims - total) <= slack)
        is_mean |= (count > 1) & (np.abs(claims - total / np.maximum(count, 1)) <= rounding)
    return is_sum, is_mean


def _rounding(values: Floats) -> Floats:
    """Half a unit in each value's last decimal place, but no more than 2% of it."""
    error = 1e-9 * np.abs(values)
    for places in range(8, -1, -1):
        error = np.where(values.round(places) == values, 0.501 * 10.0**-places, error)
    return np.minimum(error, 0.02 * np.abs(values))


def _groups(places: Rows, rows: int) -> Iterator[tuple[Rows, Rows]]:
    """Since the last summary, up to the next, all above, and all."""
    first, last = np.zeros_like(places), np.full_like(places, rows)
    yield np.append(0, places[:-1]), places
    yield places, np.append(places[1:], rows)
    yield first, places
    yield first, last
