"""The colours and the font of a lesson."""

import tomllib
from dataclasses import dataclass, fields
from pathlib import Path

from assets import THEMES

BUILT_IN_THEMES = ("dark", "light")


@dataclass(frozen=True)
class Font:
    family: str
    folder: Path | None = None  # where to look, when the font is not bundled or installed


@dataclass(frozen=True)
class Colors:
    """Each is `#rrggbb`. Errors and their squares share the colour of MSE."""

    background: str
    grid: str
    text: str
    muted: str
    data: str
    model: str
    mse: str
    mae: str
    huber: str


COLOR_ROLES = tuple(field.name for field in fields(Colors))


@dataclass(frozen=True)
class Theme:
    name: str
    colors: Colors
    font: Font

    @classmethod
    def built_in(cls, name: str = "dark") -> "Theme":
        table = tomllib.loads((THEMES / f"{name}.toml").read_text(encoding="utf-8"))
        return cls(name, Colors(**table["colors"]), Font(table["font"]))


def channels(color: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(color.removeprefix("#"))
    return red, green, blue
