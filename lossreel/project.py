"""lossreel.toml: lessons × datasets × themes × formats, with courses and talks."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from lossreel.console import notice
from lossreel.options import DATA_OPTIONS, OPTIONS, Command, Options
from lossreel.request import Request, data_of
from lossreel.toml_files import read_toml, take_version
from lossreel.user_paths import user_path
from mathcore import Dataset
from scenes.kit.errors import InputError, unknown

VERSION = 1
SECTIONS: tuple[Command, ...] = ("render", "course", "talk")
# At the top, `formats` is for the lessons' own files: a talk has formats of other kinds.
_DEFAULTS = {name: set(OPTIONS[name]) - {"formats" * (name == "talk")} for name in SECTIONS}

Table = dict[str, Any]
_ONE_RENDER: list[tuple[Command, Table]] = [("render", {})]


def read_project(path: Path) -> list[Request]:
    """All of it is checked. Paths in it are taken from the current folder."""
    table = read_toml(path)
    take_version(table, VERSION, path)
    try:
        requests = list(_requests(dict(table), path))
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    tables = table.get("datasets", {}).values()
    files = [path, *(user_path(each["data"]) for each in tables if "data" in each)]
    return [replace(each, input_files=[*each.input_files, *files]) for each in requests]


def _requests(table: Table, path: Path) -> Iterator[Request]:
    anywhere = dict.fromkeys(key for name in SECTIONS for key in OPTIONS[name])
    _check_keys(table, [*anywhere, "datasets", *SECTIONS])
    datasets = _datasets(table.pop("datasets", {}))
    sections = [(name, each) for name in SECTIONS for each in _tables(name, table.pop(name, []))]
    for command in dict.fromkeys(name for name, _ in sections or _ONE_RENDER):
        if ignored := [key for key in table if key not in _DEFAULTS[command]]:
            notice(f"{path}: [[{command}]] ignores {', '.join(ignored)} at the top.", "yellow")
    for command, section in sections or _ONE_RENDER:
        try:
            _check_keys(section, [*OPTIONS[command], "datasets"])
            defaults = {key: table[key] for key in table.keys() & _DEFAULTS[command]}
            yield from _requests_of(command, defaults, section, datasets)
        except InputError as error:
            raise InputError(f"{f'[{command}]: ' * bool(sections)}{error}") from error


def _requests_of(
    command: Command, defaults: Table, section: Table, datasets: dict[str, tuple[Table, Any]]
) -> Iterator[Request]:
    has_own_data = bool(section.keys() & {"data", "seed"})
    names = section.pop("datasets", [] if has_own_data else list(datasets))
    names = [names] if isinstance(names, str) else names
    if not isinstance(names, list):
        raise InputError("datasets must be a list of names from [datasets.NAME].")
    if has_own_data:
        defaults = {key: value for key, value in defaults.items() if key not in DATA_OPTIONS}
    settings = defaults | section
    if names and (clash := settings.keys() & {*DATA_OPTIONS} - {"delta"}):
        raise InputError(f"{min(clash)} cannot go with datasets. Put it under [datasets.NAME].")
    if not names:
        yield Request.of(command, Options.checked(settings))
    for name in map(str, names):
        if name not in datasets:
            raise unknown("dataset", name, datasets)
        own, data = datasets[name]
        options = Options.checked(settings | {key: own[key] for key in own.keys() & {"delta"}})
        # Several datasets would otherwise write the same files.
        folder = str(Path(options.out, name))
        yield Request.of(command, msgspec.structs.replace(options, out=folder), data)


def _datasets(tables: object) -> dict[str, tuple[Table, Dataset | None]]:
    """Each is read once, however many sections show it."""
    if not isinstance(tables, dict) or not all(isinstance(t, dict) for t in tables.values()):
        raise InputError("each dataset is a table, under a line like [datasets.sales].")
    datasets = {}
    for name, table in tables.items():
        try:
            if name.strip(". ") != name or not name or {*name} & {*'/\\:*?"<>|'}:
                raise InputError("a dataset's name is that of its folder, and this cannot be one.")
            _check_keys(table, DATA_OPTIONS)
            datasets[name] = table, data_of(Options.checked(table))
        except InputError as error:
            raise InputError(f"[datasets.{name}]: {error}") from error
    return datasets


def _tables(name: str, value: Any) -> list[Table]:
    tables = value if isinstance(value, list) else [value]
    if not all(isinstance(table, dict) for table in tables):
        raise InputError(f"{name} must be a table, under a line [{name}] or [[{name}]].")
    return tables


def _check_keys(table: Table, known: Collection[str]) -> None:
    for key in table:
        if key not in known:
            raise unknown("key", key, known)
