"""The command line. Heavy modules are imported inside the commands that need them."""

import io
import signal
import sys
from collections.abc import Sequence
from contextlib import chdir
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from lossreel.arguments import takes, takes_options_of
from lossreel.console import notice, stdout
from lossreel.options import Command, Options
from scenes.kit.errors import InputError, TaskError

if TYPE_CHECKING:
    from lossreel.request import Request

USAGE_ERROR = 2


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="lossreel", message="%(prog)s %(version)s")
def app() -> None:
    """Animate how regression cost functions work, on built-in data or your own."""


@app.command("list")
@takes_options_of("list", "as_json")
def list_lessons(as_json: bool, **typed: Any) -> int:
    """List the lessons, or the beats of those named. Nothing is written."""
    if typed["lessons"]:
        request = _request("list", typed)

        from lossreel.commands.beats import list_beats

        return list_beats(request, as_json)
    for name in (name for name, value in typed.items() if value not in (None, ())):
        raise InputError(f"--{name} is for a lesson's beats. Name one, as in: lossreel list bowl")

    from lossreel.commands.lessons import list_lessons

    list_lessons(as_json)
    return 0


@app.command()
@click.argument("data", metavar="FILE|NAME")
@takes("x", "y", "decimal", "missing", "encoding", "delta", "as_json")
def fit(as_json: bool, **typed: Any) -> None:
    """Print the fits and costs that the lessons would show."""
    from lossreel.commands.fit import show_fits
    from lossreel.reading.choice import choose_data, choose_delta

    options = Options.checked(typed)
    delta = choose_delta(options.delta)
    loaded = choose_data(options)
    assert loaded is not None
    show_fits(loaded, delta, as_json)


@app.command()
@takes_options_of("render", "force", "jobs", "scheduler")
def render(force: bool, jobs: int | None, scheduler: str | None, **typed: Any) -> int:
    """Render lessons as videos, GIFs and figures, with a gallery.

    With no lesson it renders all. A video brings png, vtt and json with it.
    """
    return _render([_request("render", typed)], force, jobs, scheduler)


@app.command()
@takes_options_of("course", "force", "jobs", "scheduler")
def course(force: bool, jobs: int | None, scheduler: str | None, **typed: Any) -> int:
    """Join lessons into one film with chapters and captions."""
    return _render([_request("course", typed)], force, jobs, scheduler)


@app.command()
@takes_options_of("talk", "force", "jobs", "scheduler")
def talk(force: bool, jobs: int | None, scheduler: str | None, **typed: Any) -> int:
    """Make a deck for the browser, PowerPoint and paper."""
    return _render([_request("talk", typed)], force, jobs, scheduler)


@app.command()
@takes_options_of("check", "force", "jobs", "as_json")
def check(force: bool, jobs: int | None, as_json: bool, **typed: Any) -> int:
    """Write contact sheets and report layout faults; exit 1 on a fault."""
    request = _request("check", typed)

    from lossreel.commands.check import check

    return check(request, force, jobs, as_json)


@app.command()
@click.argument("project", metavar="[FILE]", type=Path, default=".")
@takes("force", "jobs", "scheduler")
def build(project: Path, force: bool, jobs: int | None, scheduler: str | None) -> int:
    """Make everything that a project file, lossreel.toml, lists."""
    file = project / "lossreel.toml" if project.is_dir() else project
    if not file.is_file():
        raise InputError(f"{file}: there is no such project file.")

    from lossreel.project import read_project

    with chdir(file.parent):
        return _render(read_project(Path(file.name)), force, jobs, scheduler)


@app.command()
@takes("lessons")
@click.option(
    "--out", metavar="FILE.toml|DIR", type=Path, default=".", help="By default script.toml."
)
def script(lessons: Sequence[str], out: Path) -> None:
    """Write the lessons' words to a file, to reword or translate."""
    from lossreel.commands.script import write_script

    write_script(lessons, out)


@app.command()
@click.argument("action", type=click.Choice(["clear"]), required=False, metavar="[clear]")
def cache(action: str | None) -> None:
    """Show where the cache is and how large, or clear it."""
    from lossreel.work.cache import Cache

    kept = Cache.of_user()
    if action == "clear":
        kept.clear()
    stdout.print(f"{kept.folder}: {kept.size() / 1e6:,.1f} of {kept.limit / 1e6:,.0f} MB")


def _request(command: Command, typed: dict[str, Any]) -> "Request":
    from lossreel.request import Request

    return Request.of(command, Options.checked(typed))


def _render(
    requests: Sequence["Request"], force: bool, jobs: int | None, scheduler: str | None
) -> int:
    from lossreel.commands.render import render

    return render(requests, force, jobs, scheduler)


def main(arguments: Sequence[str] | None = None) -> None:
    # Leaving through an exception stops the workers, and lets half-written files be removed.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    if isinstance(sys.stdout, io.TextIOWrapper):  # a Windows pipe has no δ
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        typed = sys.argv[1:] if arguments is None else arguments
        sys.exit(app(typed or ["--help"], prog_name="lossreel", standalone_mode=False))
    except click.Abort:
        sys.exit(128 + signal.SIGINT)
    except click.ClickException as error:
        notice(f"Error: {error.format_message()}\nSee lossreel --help.", "red")
        sys.exit(USAGE_ERROR)
    except InputError as error:
        notice(f"Error: {error}", "red")
        sys.exit(USAGE_ERROR)
    except (OSError, TaskError) as error:
        notice(f"Error: {error}", "red")
        sys.exit(1)
