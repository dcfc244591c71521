"""All that a user may ask for, as it was given: on the command line, in a project or in Python."""

from collections.abc import Mapping
from typing import Literal, TypeVar

import msgspec

from scenes.kit.errors import InputError

LONGEST_VALUE = 4000
T = TypeVar("T")
Command = Literal["render", "course", "talk", "check", "list"]

FORMATS: dict[Command, tuple[str, ...]] = {
    "render": ("mp4", "gif", "webm", "png", "vtt", "json", "svg", "pdf"),
    "talk": ("html", "pptx", "pdf"),
}
DEFAULT_FORMATS: dict[Command, tuple[str, ...]] = {
    "render": ("mp4", "gif"),
    "talk": FORMATS["talk"],
}


class Options(msgspec.Struct, frozen=True, kw_only=True):
    lessons: list[str] | str | None = None
    data: str | None = None
    x: str | int | None = None
    y: str | int | None = None
    decimal: Literal["point", "comma"] | None = None
    missing: str | float | None = None
    encoding: str | None = None
    seed: int | None = None
    delta: float | None = None
    themes: list[str] | str | None = None
    script: str | None = None
    out: str = "out"
    quality: str | None = None
    formats: list[str] | str | None = None
    title: str | None = None
    voice: str | None = None
    recordings: str | None = None
    burn_captions: bool = False
    beats: list[str] | str | None = None
    width: int | None = None
    loop: int | None = None

    def __post_init__(self) -> None:
        for name, value in msgspec.structs.asdict(self).items():
            texts = value if isinstance(value, list) else [value]
            if any(isinstance(text, str) and len(text) > LONGEST_VALUE for text in texts):
                raise InputError(f"{name}: a value may have at most {LONGEST_VALUE:,} characters.")

    @classmethod
    def checked(cls, values: Mapping[str, object]) -> "Options":
        """From the entries that are options. Each must be of its type."""
        return converted(values, cls)


def converted(values: Mapping[str, object], kind: type[T]) -> T:
    try:
        return msgspec.convert(values, kind)
    except msgspec.ValidationError as error:
        problem, _, place = str(error).replace(" | null", "").partition(" - at `$.")
        raise InputError(f"{place.rstrip('`')}: {problem}.") from error


def several(value: list[str] | str | None) -> list[str]:
    return [value] if isinstance(value, str) else value or []


DATA_OPTIONS = ("data", "x", "y", "decimal", "missing", "encoding", "seed", "delta")
_SHARED = ("lessons", *DATA_OPTIONS, "themes", "script", "out")
_SOUND = ("voice", "recordings", "burn_captions")
OPTIONS: dict[Command, tuple[str, ...]] = {
    "render": (*_SHARED, "quality", "formats", *_SOUND, "beats", "width", "loop"),
    "course": (*_SHARED, "quality", "title", *_SOUND),
    "talk": (*_SHARED, "quality", "formats", "title"),
    "check": _SHARED,
    "list": ("lessons", *DATA_OPTIONS, "script"),
}
