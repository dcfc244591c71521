"""Lessons, themes and other choices, from the names that the user typed."""

from collections.abc import Iterable
from pathlib import Path

from lossreel.themes import load_theme
from lossreel.user_paths import is_file
from scenes.catalog import LESSONS
from scenes.kit.errors import InputError, unknown
from scenes.kit.theme import Theme


def listed(values: Iterable[str]) -> list[str]:
    """An option that may be repeated or hold a list with commas, without duplicates."""
    items = (item for value in values for item in _split(value))
    return list(dict.fromkeys(filter(None, map(str.strip, items))))


def _split(value: str) -> list[str]:
    return [value] if is_file(value) else value.split(",")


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
        elif is_file(name):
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
