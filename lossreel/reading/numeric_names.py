"""Whether a first row that is all numbers is a header all the same."""

import re
from collections.abc import Sequence
from itertools import chain, pairwise

from lossreel.reading.layout import Layout, is_year, numbers_in
from lossreel.reading.numerals import is_gap
from lossreel.reading.sheet import Row, quoted, tidy
from scenes.kit.errors import InputError


def has_numbers_for_names(
    first: Row, layout: Layout, wanted: Sequence[str], under_names: bool
) -> bool:
    """Years over columns that hold something else, or the 0, 1, 2 that pandas writes for none.

    It takes more to show this where the row is itself `under_names`.
    """
    names = [tidy(cell) for cell in first.cells]
    below = [row for row in layout.sample if row.number > first.number]
    if not under_names and names == ["", *map(str, range(len(names) - 1))]:
        return True
    if not under_names and names == [str(i) for i in range(len(layout.numeric))]:
        return _is_no_point_at_zero(below, layout)
    return _are_years_for_names(first, below, layout, wanted, under_names)


def _is_no_point_at_zero(below: Sequence[Row], layout: Layout) -> bool:
    """A table that starts at x = 0 goes on in order, or has other whole numbers."""
    columns = [numbers_in(below, column) for column in layout.numeric]
    return columns[0] != sorted(columns[0]) and not any(map(float.is_integer, chain(*columns)))


def _are_years_for_names(
    first: Row, below: Sequence[Row], layout: Layout, wanted: Sequence[str], under_names: bool
) -> bool:
    names = [tidy(cell) for cell in first.cells]
    numbers = {column: tidy(cell) for column, cell in layout.values(first).items()}
    if len(numbers) < 2 or not all(
        re.fullmatch(r"[12][0-9]{3}", name) for name in numbers.values()
    ):
        return False
    steps = [int(b) - int(a) for a, b in pairwise(numbers.values())]
    if not all(map(is_year, numbers.values())) and (len(steps) < 2 or set(steps) - {1}):
        return False
    if any(name in numbers.values() for name in wanted):
        return True
    if not below or any(holds_years(below, column) for column in numbers):
        return False
    apart = [_stands_apart(int(name), below, column) for column, name in numbers.items()]
    in_order = all(step > 0 for step in steps) or all(step < 0 for step in steps)
    is_run = in_order and (len(steps) > 1 or abs(steps[0]) <= 10)
    if under_names:
        return is_run and all(apart)
    labelled = any(not is_gap(name) and name not in numbers.values() for name in names)
    if all(apart) or (is_run and (labelled or len(steps) > 1 or any(apart))):
        return True
    if in_order and (is_run or labelled or any(apart)):
        x, y, *_ = numbers.values()
        raise InputError(
            f"row {first.number}, with {quoted(x)} and {quoted(y)}, may be a header or data.\n"
            f"If it is a header, name its columns, as in --x {x} --y {y}. If not, add one above it."
        )
    return False


def holds_years(rows: Sequence[Row], column: int) -> bool:
    filled = [row.cells[column] for row in rows if not is_gap(row.cells[column])]
    return 2 * sum(map(is_year, filled)) > len(filled)


def _stands_apart(year: int, rows: Sequence[Row], column: int) -> bool:
    """The column has fractions, or nothing near that size."""
    values = numbers_in(rows, column)
    fractions = sum(not value.is_integer() for value in values)
    return 2 * fractions > len(values) or not any(year / 2 < value < 2 * year for value in values)
