"""The command line. Heavy modules are imported inside the commands that need them."""

import json
import signal
import sys
from collections.abc import Sequence
from contextlib import chdir
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument

from lossreel import arguments as the
from lossreel.console import notice, stdout
from lossreel.options import Command, Options
from scenes.kit.errors import InputError

if TYPE_CHECKING:
    from lossreel.request import Request

USAGE_ERROR = 2

app = typer.Typer(
    help="Animate how regression cost functions work, on built-in data or your own.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
cache = typer.Typer(help="Show where the cache is and how large, or clear it.")
app.add_typer(cache, name="cache", invoke_without_command=True)


@app.command("list")
def list_lessons(as_json: the.Json = False) -> None:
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
    data: Annotated[str, Argument(metavar="FILE|NAME", help=the.DATA_HELP)],
    x: the.X = None,
    y: the.Y = None,
    decimal: the.Decimal = None,
    delta: the.Delta = None,
    as_json: the.Json = False,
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
    lessons: the.Lessons = None,
    formats: the.RenderFormats = None,
    quality: the.Quality = None,
    beats: the.Beats = None,
    width: the.Width = None,
    loop: the.Loop = None,
    voice: the.Voice = None,
    recordings: the.Recordings = None,
    burn_captions: the.BurnCaptions = False,
    data: the.Data = None,
    x: the.X = None,
    y: the.Y = None,
    decimal: the.Decimal = None,
    seed: the.Seed = None,
    delta: the.Delta = None,
    themes: the.Themes = None,
    script: the.Script = None,
    out: the.Out = "out",
    jobs: the.Jobs = None,
    scheduler: the.Scheduler = None,
) -> int:
    """Render lessons as videos, GIFs and figures, with a gallery of them."""
    return _render([_request("render", locals())], jobs, scheduler)


@app.command()
def course(
    lessons: the.Lessons = None,
    title: the.Title = None,
    quality: the.Quality = None,
    voice: the.Voice = None,
    recordings: the.Recordings = None,
    burn_captions: the.BurnCaptions = False,
    data: the.Data = None,
    x: the.X = None,
    y: the.Y = None,
    decimal: the.Decimal = None,
    seed: the.Seed = None,
    delta: the.Delta = None,
    themes: the.Themes = None,
    script: the.Script = None,
    out: the.Out = "out",
    jobs: the.Jobs = None,
    scheduler: the.Scheduler = None,
) -> int:
    """Join lessons into one film with chapters, captions and optional narration."""
    return _render([_request("course", locals())], jobs, scheduler)


@app.command()
def talk(
    lessons: the.Lessons = None,
    formats: the.TalkFormats = None,
    title: the.Title = None,
    quality: the.Quality = None,
    data: the.Data = None,
    x: the.X = None,
    y: the.Y = None,
    decimal: the.Decimal = None,
    seed: the.Seed = None,
    delta: the.Delta = None,
    themes: the.Themes = None,
    script: the.Script = None,
    out: the.Out = "out",
    jobs: the.Jobs = None,
    scheduler: the.Scheduler = None,
) -> int:
    """Make a click-to-advance deck for the browser, PowerPoint and paper."""
    return _render([_request("talk", locals())], jobs, scheduler)


@app.command()
def check(
    lessons: the.Lessons = None,
    data: the.Data = None,
    x: the.X = None,
    y: the.Y = None,
    decimal: the.Decimal = None,
    seed: the.Seed = None,
    delta: the.Delta = None,
    themes: the.Themes = None,
    script: the.Script = None,
    out: the.Out = "out",
    jobs: the.Jobs = None,
    as_json: the.Json = False,
) -> int:
    """Write contact sheets and report layout faults; exit 1 on a fault."""
    request = _request("check", locals())

    from lossreel.commands.check import check

    return check(request, jobs, as_json)


@app.command()
def build(
    project: Annotated[Path, Argument(metavar="[FILE]", help="The project.")] = Path(
        "lossreel.toml"
    ),
    jobs: the.Jobs = None,
    scheduler: the.Scheduler = None,
) -> int:
    """Make everything that a project file lists."""
    from lossreel.project import read_project

    file = project / "lossreel.toml" if project.is_dir() else project
    if not file.is_file():
        raise InputError(f"{file}: there is no such project file.")
    with chdir(file.parent):
        return _render(read_project(Path(file.name)), jobs, scheduler)


@app.command("script")
def write_script(
    lessons: the.Lessons = None,
    out: Annotated[
        Path, typer.Option(metavar="FILE.toml|DIR", help="The file, or a folder for script.toml.")
    ] = Path("script.toml"),
) -> None:
    """Write the lessons' words to a file, to reword or translate them."""
    from lossreel.commands.script import write_script

    write_script(lessons or (), out)


@cache.callback()
def show_cache(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        from lossreel.work.cache import Cache

        kept = Cache.of_user()
        stdout.print(f"{kept.folder}: {kept.size() / 1e6:,.1f} of {kept.limit / 1e6:,.0f} MB")


@cache.command()
def clear() -> None:
    """Remove all that Lossreel has cached."""
    from lossreel.work.cache import Cache

    kept = Cache.of_user()
    size = kept.size()
    kept.clear()
    stdout.print(f"{kept.folder}: removed {size / 1e6:,.1f} MB")


def _request(command: Command, typed: dict[str, object]) -> "Request":
    from lossreel.request import Request

    return Request.of(command, Options.checked(typed))


def _render(requests: Sequence["Request"], jobs: int | None, scheduler: str | None) -> int:
    from lossreel.commands.render import render

    return render(requests, jobs, scheduler)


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
