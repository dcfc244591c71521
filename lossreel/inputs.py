"""From what the user typed to what a lesson is given. All of it is checked before rendering."""

from collections.abc import Iterable
from pathlib import Path

import mathcore
from lossreel.reading.loaded import Loaded, Mark
from lossreel.themes import load_theme
from mathcore.checks import SMALLEST_SPREAD
from mathcore.datasets import LARGEST_DATUM
from scenes.catalog import LESSONS
from scenes.kit.errors import InputError, unknown
from scenes.kit.theme import Theme


def listed(values: Iterable[str]) -> list[str]:
    """An option that may be repeated or hold a list with commas, without duplicates."""
    items = (item for value in values for item in _split(value))
    return list(dict.fromkeys(filter(None, map(str.strip, items))))


def _split(value: str) -> list[str]:
    return [value] if Path(value).is_file() else value.split(",")


def chosen(kind: str, names: Iterable[str], choices: Iterable[str]) -> list[str]:
    wanted, known = [name.lower() for name in listed(names)], list(choices)
    for name in wanted or [""]:
        if name not in known:
            raise unknown(kind, name, known)
    return list(dict.fromkeys(wanted))


def choose_lessons(names: Iterable[str]) -> list[str | Path]:
    """Names of built-in lessons, and paths of the user's own."""
    sources: list[str | Path] = []
    for name in listed(names) or LESSONS:
        if not name.endswith(".py"):
            sources += chosen("lesson", [name], LESSONS)
        elif Path(name).is_file():
            sources.append(Path(name))
        else:
            raise InputError(f"{name}: there is no such file.")
    return list(dict.fromkeys(sources))


def choose_themes(names: Iterable[str]) -> list[Theme]:
    themes = [load_theme(name) for name in listed(names) or [""]]
    stems = [theme.name.casefold() for theme in themes]
    for theme in themes:
        if stems.count(theme.name.casefold()) > 1:
            raise InputError(f"two themes are called {theme.name!r}, so their files would collide.")
    return themes


def choose_delta(delta: float | None) -> float | None:
    if delta is not None and not SMALLEST_SPREAD <= delta <= LARGEST_DATUM:
        raise InputError(
            f"--delta must be a positive number from {SMALLEST_SPREAD:g} to {LARGEST_DATUM:g}, "
            f"in the units of y, not {delta:g}."
        )
    return delta


def choose_data(
    source: str | None, x: str | None, y: str | None, decimal: Mark | None, seed: int | None = None
) -> Loaded | None:
    """None leaves each lesson its own data."""
    if source is not None and seed is not None:
        raise InputError("--seed makes up a dataset, so it cannot go with --data. Use one of them.")
    if source is not None and (source not in mathcore.BUILT_IN_NAMES or Path(source).is_file()):
        path = Path(source).expanduser()
        if not path.exists() and path.name == path.stem == source:
            raise unknown("file or dataset", source, mathcore.BUILT_IN_NAMES)
        from lossreel.reading.files import read_file  # its libraries take a while to import

        return read_file(path, x, y, decimal)
    if (x, y, decimal) != (None, None, None):
        raise InputError("--x, --y and --decimal describe a data file, and none was given.")
    if source is not None:
        return Loaded(mathcore.built_in(source), {})
    if seed is not None and seed < 0:
        raise InputError(f"--seed must be 0 or more, not {seed}.")
    return None if seed is None else Loaded(mathcore.synthetic(seed), {})
