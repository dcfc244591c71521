"""Themes as the user names them: built in, or a TOML file that overrides one."""

import re
from collections.abc import Iterator
from dataclasses import replace
from math import floor
from pathlib import Path
from typing import Any

from lossreel.toml_files import read_toml
from lossreel.user_paths import user_path
from scenes.kit.errors import InputError, unknown
from scenes.kit.theme import BUILT_IN_THEMES, COLOR_ROLES, Font, Theme, channels

LEAST_CONTRAST = 4.5
_KEYS = ("base", "font", "colors")
_FONT_FILES = (".ttf", ".otf", ".ttc", ".otc")


def load_theme(name: str) -> Theme:
    if name in BUILT_IN_THEMES:
        return Theme.built_in(name)
    path = Path(name)
    if path.suffix.lower() != ".toml":
        raise unknown("theme", name, [*BUILT_IN_THEMES, "FILE.toml"])
    table = read_toml(path)
    try:
        return _from_table(table, path)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def contrast(color: str, other: str) -> float:
    """The ratio that WCAG 2 defines, from 1 to 21."""
    darker, lighter = sorted(map(_luminance, (color, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(color: str) -> float:
    values = (level / 255 for level in channels(color))
    red, green, blue = (v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in values)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def is_dark(background: str) -> bool:
    return contrast(background, "#ffffff") > contrast(background, "#000000")


def contrast_warnings(theme: Theme) -> Iterator[str]:
    for role in COLOR_ROLES:
        color = getattr(theme.colors, role)
        ratio = contrast(color, theme.colors.background)
        if role not in ("background", "grid") and ratio < LEAST_CONTRAST:
            yield (
                f"theme {theme.name}: {role} ({color}) has a contrast of "
                f"{floor(ratio * 10) / 10}:1 on the background; {LEAST_CONTRAST}:1 reads well"
            )


def _from_table(table: dict[str, Any], path: Path) -> Theme:
    for key in table.keys() - _KEYS:
        if key in COLOR_ROLES:
            raise InputError(f"the colour {key!r} belongs under a line that says [colors].")
        raise unknown("key", key, _KEYS)
    base_name, colors = str(table.get("base", "dark")), table.get("colors", {})
    if base_name not in BUILT_IN_THEMES:
        raise unknown("base", base_name, BUILT_IN_THEMES)
    if not isinstance(colors, dict):
        raise InputError('colors must be a table: a line [colors], then lines like data = "#f80".')
    base = Theme.built_in(base_name)
    font = _font(str(table["font"]), path.parent) if "font" in table else base.font
    overrides = {role: _color(role, value) for role, value in colors.items()}
    return Theme(path.stem, replace(base.colors, **overrides), font)


def _color(role: str, value: object) -> str:
    if role in _KEYS:
        raise InputError(f"{role!r} belongs above the [colors] line.")
    if role not in COLOR_ROLES:
        raise unknown("colour", role, COLOR_ROLES)
    if not (found := re.fullmatch(r"#([0-9a-f]{6}|[0-9a-f]{3})", str(value).strip().lower())):
        raise InputError(f'{role} must be a colour like "#58a6ff", not {value!r}.')
    return "#" + "".join(digit * (6 // len(found[1])) for digit in found[1])


def _font(name: str, folder: Path) -> Font:
    """An installed family, or a font file, whose neighbours supply its bold."""
    import typst

    from scenes.kit.fonts import fonts_for

    if not name.lower().endswith(_FONT_FILES):
        families = fonts_for(Font(name)).families()
        if name.casefold() not in map(str.casefold, families):
            raise unknown("font", name, families)
        return Font(name)
    file = (folder / user_path(name)).resolve()
    if not file.is_file():
        raise InputError(f"the font file {file} does not exist.")
    found = typst.Fonts(False, False, font_paths=[file.parent]).fonts()
    for face in found:
        if face.path and Path(face.path).resolve() == file:
            return Font(face.family, file.parent)
    raise InputError(f"{file} is not a TrueType or OpenType font.")
