"""Rows of totals or averages, which are not data."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from mathcore import Floats, Rows

_TOTAL = r"(?:grand |sub[- ]?)?total[se]?|sum|summe|zwischensumme|(?:ins)?gesamt"
_MEAN = r"mean|average|avg"
_OTHER = r"^(?:median|m(?:in|ax)(?:imum)?|s\.?d\.?|std?\.? ?(?:dev)?|variance|count|(?:over)?all)$"
SUMMARY_WORD = re.compile(rf"\b(?:{_TOTAL}|{_MEAN})\b|{_OTHER}", re.IGNORECASE)

Flags = NDArray[np.bool_]


def summary_rows(labels: Mapping[int, str], columns: Sequence[Floats]) -> list[int]:
    """The places of those labelled rows whose numbers bear their labels out.

    A label alone is not enough: "average" may be a grade, Total a company and Max a person.
    """

    def labelled(test: Callable[[str, str, int], object], words: str) -> Flags:
        return np.array([bool(test(words, label, re.IGNORECASE)) for label in labels.values()])

    places = np.array(list(labels))
    just_total = labelled(re.fullmatch, rf"(?:{_TOTAL}):?")
    is_mean = labelled(re.search, rf"\b(?:{_MEAN})\b")
    is_vague = labelled(re.search, rf"^$|{_OTHER}")
    is_last = places + np.arange(len(places), 0, -1) == len(columns[0])
    in_any, in_all = np.zeros(len(places), dtype=bool), np.ones(len(places), dtype=bool)
    for column in columns:
        as_sum, as_mean = _agreement(column, places)
        agrees = np.where(is_mean, as_mean, as_sum | (as_mean & is_last & ~is_vague))
        in_any, in_all = in_any | agrees, in_all & (agrees | np.isnan(column[places]))
    # Rates and years do not add up, so one column is enough where there is little doubt.
    proved = in_any & np.where(is_vague, in_all & is_last, in_all | just_total | is_last)
    proved |= just_total & is_last & _covers_all(columns, places)
    proved |= is_vague & is_last & (proved & is_last).any()  # more statistics, beside a proved one
    grades = {labels[place] for place in places[~proved & ~just_total]}
    return [int(place) for place in places[proved] if labels[place] not in grades]


def _covers_all(columns: Sequence[Floats], places: Rows) -> Flags:
    """A total may take in more than the rows that are listed."""
    others = [np.delete(column, places) for column in columns]
    covers = [c[places] >= np.nansum(np.abs(o)) for c, o in zip(columns, others, strict=True)]
    return np.asarray(np.all(covers, axis=0) & (len(others[0]) > 2))


def _agreement(column: Floats, places: Rows) -> tuple[Flags, Flags]:
    """For each place, whether its value is the sum, and the mean, of a group of the other rows."""
    counted = ~np.isnan(column)
    counted[places] = False
    sums = np.append(0, np.cumsum(np.where(counted, column, 0)))
    counts = np.append(0, np.cumsum(counted))
    claims = column[places]
    rounding = _rounding(claims)
    as_sum, as_mean = np.zeros((2, len(places)), dtype=bool)
    for start, end in _groups(places, len(column)):
        total, count = sums[end] - sums[start], counts[end] - counts[start]
        # Rounded parts need not add up exactly, but a single one must.
        slack = np.where(count > 1, 0.005, 1e-9) * np.abs(total)
        as_sum |= (count > 0) & (np.abs(claims - total) <= slack)
        # Any middle row of a straight line is the mean of those around it.
        at_edge = (count > 1) & ((end == places) | (places == 0))
        as_mean |= at_edge & (np.abs(claims - total / np.maximum(count, 1)) <= rounding)
    return as_sum, as_mean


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
