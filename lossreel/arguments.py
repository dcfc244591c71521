"""The command line's options, each defined once."""

from collections.abc import Callable
from typing import Any

import click

from lossreel.options import DEFAULT_FORMATS, FORMATS, OPTIONS, Command
from lossreel.quality import QUALITIES

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


def _option(flag: str, metavar: str | None, text: str, **settings: Any) -> dict[str, Any]:
    return {"flag": flag, "metavar": metavar, "help": text, **settings}


_OPTIONS = {
    "data": _option("--data", "FILE|NAME", "A CSV, TSV, text or xlsx file, or a built-in dataset."),
    "x": _option("--x", "COL", "The x column: name, or position from 1."),
    "y": _option("--y", "COL", "The y column."),
    "decimal": _option(
        "--decimal",
        None,
        "The file's decimal mark, if 1,234 is unclear.",
        type=click.Choice(["point", "comma"]),
    ),
    "missing": _option("--missing", "VALUE|none", "The file's code for a gap, such as -999."),
    "encoding": _option("--encoding", "NAME", "The file's encoding, such as cp1251."),
    "seed": _option("--seed", "N", "Use a fresh synthetic dataset.", type=int),
    "delta": _option("--delta", "D", "Huber's δ; by default from the data.", type=float),
    "themes": _option(
        "--theme", "THEME,...", "dark (the default), light or FILE.toml.", multiple=True
    ),
    "script": _option("--script", "FILE", "Your words, from `lossreel script`."),
    "out": _option("--out", "DIR", "The folder for the files; out by default.", default="out"),
    "quality": _option(
        "--quality", "|".join(QUALITIES), "480p15, 720p30, 1080p60 (the default) or 2160p60."
    ),
    "formats": _option("--format", "FORMAT,...", "From {formats}.", multiple=True),
    "title": _option("--title", "TEXT", "The title of the whole."),
    "voice": _option("--voice", "NAME|FILE", "A Piper voice, such as en_US-ljspeech-medium."),
    "recordings": _option("--recordings", "DIR", "Your own narration, as DIR/LESSON/BEAT.wav."),
    "burn_captions": _option(
        "--burn-captions", None, "Draw the captions in a band under the picture.", is_flag=True
    ),
    "beats": _option("--beats", "BEAT,...", "Only these; FIRST..LAST is a run.", multiple=True),
    "width": _option("--width", "PIXELS", "A GIF's width; 800 by default.", type=int),
    "loop": _option("--loop", "N", "How often a GIF plays; by default 0, for ever.", type=int),
    "jobs": _option(
        "--jobs", "N", "Workers; by default one for each core.", type=click.IntRange(1, 1024)
    ),
    "scheduler": _option("--scheduler", "ADDRESS", "Render on this Dask cluster."),
    "force": _option(
        "--force", None, "Replace files that are not as Lossreel wrote them.", is_flag=True
    ),
    "as_json": _option("--json", None, "Print JSON.", is_flag=True),
}


def takes(*names: str, formats: str = "") -> Decorator:
    """Gives a command these options, and `lessons` as its arguments."""

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        for name in reversed(names):
            if name == "lessons":
                command = click.argument(name, nargs=-1, metavar="[LESSON|FILE.py]...")(command)
                continue
            settings = _OPTIONS[name] | {"help": _OPTIONS[name]["help"].format(formats=formats)}
            command = click.option(settings.pop("flag"), name, **settings)(command)
        return command

    return decorate


def takes_options_of(command: Command, *others: str) -> Decorator:
    choices, defaults = (", ".join(each.get(command, ())) for each in (FORMATS, DEFAULT_FORMATS))
    return takes(*OPTIONS[command], *others, formats=f"{choices}; by default {defaults}")
