"""Which two columns are x and y."""

import re
from itertools import pairwise

from lossreel.reading.numerals import read_number
from lossreel.reading.table import Table, tidy
from scenes.kit.errors import InputError, unknown

_INDEX_NAME = re.compile(r"|unnamed: ?\d+|\.{3}1|index|idx|id|#|row|rownames|n[or]\.?|obs", re.I)


def choose_columns(table: Table, x: str | None, y: str | None) -> tuple[int, int]:
    """Each is given by name or by position from 1. Any not given must be the only choice left."""
    given = [None if name is None else _find(table, name) for name in (x, y)]
    if None in given and not table.header_fits:
        raise InputError(
            f"the line above the numbers does not split into {len(table.names)} names, "
            "so x and y are unclear.\nGive their positions, as in --x 1 --y 2."
        )
    spare = [column for column in table.numeric if column not in given]
    if len(spare) > given.count(None) or (spare and not table.names[spare[0]] and any(table.names)):
        spare = [column for column in spare if not _is_index(table, column)]
    if None in given and len(spare) != given.count(None):
        listed = ", ".join(map(table.title, spare)) or "none"
        if len(spare) < given.count(None):
            raise InputError(f"two columns of numbers are needed. Found: {listed}.")
        raise InputError(f"choose two columns with --x and --y. Those with numbers are: {listed}.")
    if [table.names[column].casefold() for column in spare] == ["y", "x"]:
        spare.reverse()
    first, second = (spare.pop(0) if column is None else column for column in given)
    if first == second:
        raise InputError(
            f"--x and --y are both {table.title(first)}. Choose two different columns."
        )
    return first, second


def _find(table: Table, name: str) -> int:
    wanted = tidy(name)
    for form in (str, str.casefold):
        found = [i for i, each in enumerate(table.names) if each and form(each) == form(wanted)]
        if len(found) > 1:
            positions = " and ".join(str(index + 1) for index in found)
            raise InputError(f"columns {positions} are both called {wanted!r}. Give a position.")
        if found:
            return found[0]
    if re.fullmatch("[0-9]{1,9}", wanted):
        if 1 <= int(wanted) <= len(table.names):
            return int(wanted) - 1
        raise InputError(f"there is no column {wanted}: positions go from 1 to {len(table.names)}.")
    if not any(table.names):
        raise InputError(
            f"there is no column {name!r}, as no header was found. "
            f"Give a position from 1 to {len(table.names)}."
        )
    raise unknown("column", name, filter(None, table.names))


def _is_index(table: Table, column: int) -> bool:
    """A first column of row numbers, which has no name or an index's name."""
    if column != table.numeric[0] or not _INDEX_NAME.fullmatch(table.names[column]):
        return False
    readings = (read_number(row.cells[column]) for row in table.rows[:1000])
    values = [reading.point for reading in readings if reading and reading.point is not None]
    if any(table.names):
        return all(value.is_integer() for value in values) and len(set(values)) == len(values)
    return values[:1] in ([0], [1]) and all(b - a == 1 for a, b in pairwise(values))
