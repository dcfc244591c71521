"""Which two columns are x and y."""

import re
from collections.abc import Iterator

from lossreel.reading.layout import INDEX_NAME, counts_rows, numbers_in
from lossreel.reading.sheet import quoted, tidy
from lossreel.reading.table import Table
from scenes.kit.errors import InputError, listed, unknown


def choose_columns(table: Table, x: str | None, y: str | None) -> tuple[int, int]:
    """Each is given by name or by position from 1. Any not given must be the only choice left."""
    given = [None if name is None else _find(table, name) for name in (x, y)]
    spare = _defaults(table, given) if None in given else []
    first, second = (spare.pop(0) if column is None else column for column in given)
    if first == second:
        raise InputError(
            f"--x and --y are both {table.title(first)}. Choose two different columns."
        )
    if second in table.layout.dated:
        raise InputError(f"{table.title(second)} holds dates, which can be x but not y.")
    return first, second


def _defaults(table: Table, given: list[int | None]) -> list[int]:
    """Dates stand in for x only where there are too few columns of numbers."""
    if table.header.unclear:
        raise _unclear_header(table)
    needed, names = given.count(None), table.names
    spare = [column for column in table.layout.numeric if column not in given]
    dated = [column for column in table.layout.dated if column not in given]
    if len(spare) > needed or (spare and not names[spare[0]] and any(names)):
        spare = [column for column in spare if not _is_index(table, column)]
    if given[0] is None and len(spare) == needed - 1:
        spare = dated + spare
    found = listed(map(table.title, spare)) or "none"
    if len(spare) < needed:
        raise InputError(f"two columns of numbers are needed. Found: {found}.")
    if len(spare) > needed:
        found = listed(map(table.title, sorted({*dated, *spare})))
        raise InputError(f"choose two columns with --x and --y. Those with values are: {found}.")
    if [names[column].casefold() for column in spare] == ["y", "x"] and spare[0] not in dated:
        spare.reverse()
    return spare


def _unclear_header(table: Table) -> InputError:
    return InputError(
        f"the names above the numbers do not line up with the {len(table.names)} columns, "
        "so x and y are unclear.\nGive their positions, as in --x 1 --y 2."
    )


def _find(table: Table, name: str) -> int:
    wanted = tidy(name)
    if found := next(filter(None, _matches(table, wanted)), None):
        if len(found) > 1:
            positions = " and ".join(str(index + 1) for index in found[:2])
            raise InputError(
                f"columns {positions} are both called {quoted(wanted)}. Give a position."
            )
        return found[0]
    if re.fullmatch("[0-9]{1,9}", wanted):
        if 1 <= int(wanted) <= len(table.names):
            return int(wanted) - 1
        raise InputError(f"there is no column {wanted}: positions go from 1 to {len(table.names)}.")
    if table.header.unclear:
        raise _unclear_header(table)
    if not any(table.names):
        raise InputError(
            f"there is no column {quoted(name)}, as no header was found that lines up with the "
            f"columns. Give a position from 1 to {len(table.names)}."
        )
    raise unknown("column", name, filter(None, table.names))


def _matches(table: Table, wanted: str) -> Iterator[list[int]]:
    """The columns of that name, by ever looser tests."""
    others = [] if wanted.isdecimal() else table.header.other_names
    for tiers in ([table.names], others):
        for form in (str, str.casefold, lambda name: name.casefold().lstrip("#")):
            places = (place for names in tiers for place in enumerate(names))
            yield sorted({i for i, name in places if name and form(name) == form(wanted)})


def _is_index(table: Table, column: int) -> bool:
    """A first column of row numbers, which has no name or an index's name."""
    if column != table.layout.numeric[0] or not INDEX_NAME.fullmatch(table.names[column]):
        return False
    if not any(table.names):
        return counts_rows(table.top, column)
    values = numbers_in(table.top, column)
    return all(value.is_integer() for value in values) and len(set(values)) == len(values)
