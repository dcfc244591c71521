"""The command line. Heavy modules are imported inside the commands that need them."""

import json
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from typer import Argument, Option

from lossreel.console import notice, stdout
from lossreel.quality import QUALITIES
from scenes.kit.errors import InputError

if TYPE_CHECKING:
    from lossreel.request import Request

FORMATS = ("mp4", "gif", "png", "vtt", "json")
USAGE_ERROR = 2

app = typer.Typer(
    help="Animate how regression cost functions work, on built-in data or your own.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

Lessons = Annotated[
    list[str] | None,
    Argument(metavar="[LESSON|FILE.py]...", help="Lessons, or files of your own; all by default."),
]
_DATA_HELP = "A CSV, TSV, text or xlsx file, or a built-in dataset."
Data = Annotated[str | None, Option(metavar="FILE|NAME", help=_DATA_HELP)]
X = Annotated[
    str | None, Option("--x", metavar="COL", help="The x column: name, or position from 1.")
]
Y = Annotated[str | None, Option("--y", metavar="COL", help="The y column.")]
Decimal = Annotated[
    Literal["point", "comma"] | None, Option(help="The file's decimal mark, if 1,234 is unclear.")
]
Seed = Annotated[int | None, Option(metavar="N", help="Use a fresh synthetic dataset.")]
Delta = Annotated[float | None, Option(metavar="D", help="Huber's δ; by default from the data.")]
Themes = Annotated[
    list[str] | None,
    Option("--theme", metavar="THEME,...", help="dark (the default), light or FILE.toml."),
]
Out = Annotated[Path, Option(metavar="DIR", help="The folder for the files.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]


@app.command("list")
def list_lessons(as_json: Json = False) -> None:
    """List the lessons."""
    from scenes.catalog import LESSONS, MOST_ROWS, row_limit_note, source_file
    from scenes.kit.words import Words

    words = {name: Words.beside(source_file(name)) for name in LESSONS}
    entries = [
        {
            "name": name,
            "title": own.sentence("title", {}),
            "summary": own.sentence("summary", {}),
            "most_rows": MOST_ROWS.get(name),
        }
        for name, own in words.items()
    ]
    if as_json:
        print(json.dumps(entries, indent=2))
        return
    for name, own in words.items():
        note = row_limit_note(MOST_ROWS.get(name))
        summary = own.sentence("summary", {}) + (f" It {note}." if note else "")
        stdout.print(f"{name:{max(map(len, LESSONS))}}  {summary}")


@app.command()
def fit(
    data: Annotated[str, Argument(metavar="FILE|NAME", help=_DATA_HELP)],
    x: X = None,
    y: Y = None,
    decimal: Decimal = None,
    delta: Delta = None,
    as_json: Json = False,
) -> None:
    """Print the fits and costs that the lessons would show."""
    from lossreel import inputs
    from lossreel.commands.fit import show_fits

    delta = inputs.choose_delta(delta)
    loaded = inputs.choose_data(data, x, y, decimal)
    assert loaded is not None
    show_fits(loaded, delta, as_json)


@app.command()
def render(
    lessons: Lessons = None,
    formats: Annotated[
        list[str] | None,
        Option(
            "--format",
            metavar="FORMAT,...",
            help=f"From {', '.join(FORMATS)}; by default mp4 (with png, vtt, json) and gif.",
        ),
    ] = None,
    quality: Annotated[
        str, Option(metavar="|".join(QUALITIES), help="480p15, 720p30, 1080p60 or 2160p60.")
    ] = "high",
    data: Data = None,
    x: X = None,
    y: Y = None,
    decimal: Decimal = None,
    seed: Seed = None,
    delta: Delta = None,
    themes: Themes = None,
    out: Out = Path("out"),
) -> None:
    """Render lessons as videos and GIFs."""
    from lossreel.inputs import chosen

    wanted = chosen("format", formats or ["mp4,gif"], FORMATS)
    size, *others = chosen("quality", [quality], QUALITIES)
    if others:
        raise InputError("--quality takes one value. Render each size into its own --out.")
    request = _request(lessons, data, x, y, decimal, seed, delta, themes, out)

    from lossreel.commands.render import render

    render(request, wanted, QUALITIES[size])


@app.command()
def check(
    lessons: Lessons = None,
    data: Data = None,
    x: X = None,
    y: Y = None,
    decimal: Decimal = None,
    seed: Seed = None,
    delta: Delta = None,
    themes: Themes = None,
    out: Out = Path("out"),
    as_json: Json = False,
) -> None:
    """Write contact sheets and report layout faults; exit 1 on a fault."""
    request = _request(lessons, data, x, y, decimal, seed, delta, themes, out)

    from lossreel.commands.check import check

    if not check(request, as_json):
        raise typer.Exit(1)


def _request(
    lessons: list[str] | None,
    data: str | None,
    x: str | None,
    y: str | None,
    decimal: Literal["point", "comma"] | None,
    seed: int | None,
    delta: float | None,
    themes: list[str] | None,
    out: Path,
) -> "Request":
    from lossreel import inputs
    from lossreel.themes import contrast_warnings

    names, looks = inputs.choose_lessons(lessons or ()), inputs.choose_themes(themes or ["dark"])
    delta, loaded = inputs.choose_delta(delta), inputs.choose_data(data, x, y, decimal, seed)
    if loaded:
        notice(loaded.account())
    for theme in looks:
        for warning in contrast_warnings(theme):
            notice(f"Warning: {warning}", "yellow")

    from lossreel.request import Request

    return Request(names, loaded.data if loaded else None, delta, looks, out)


def main(arguments: Sequence[str] | None = None) -> None:
    # Leaving through an exception lets half-written files be removed.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        typed = sys.argv[1:] if arguments is None else arguments
        sys.exit(app(typed or ["--help"], prog_name="lossreel", standalone_mode=False))
    except typer.TyperException as error:
        notice(f"Error: {error.format_message()}\nSee lossreel --help.", "red")
        sys.exit(USAGE_ERROR)
    except InputError as error:
        notice(f"Error: {error}", "red")
        sys.exit(USAGE_ERROR)
    except OSError as error:
        notice(f"Error: {error}", "red")
        sys.exit(1)
