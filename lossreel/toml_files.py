"""The TOML files that users keep: themes, scripts and projects."""

import tomllib
from pathlib import Path
from typing import Any

from scenes.kit.errors import InputError


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except ValueError as error:
        raise InputError(f"{path}: it is not TOML in UTF-8: {error}") from error


def take_version(table: dict[str, Any], latest: int, path: Path) -> None:
    """Remove the table's `version`, which is 1 if unstated, and refuse one that is not known."""
    version = table.pop("version", 1)
    if type(version) is not int or not 1 <= version <= latest:
        raise InputError(
            f"{path}: this Lossreel reads version {latest} of the format, not {version!r}."
        )
