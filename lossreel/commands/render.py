"""The commands that render: run their requests with a progress bar, and say what came of them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from rich.filesize import decimal

from lossreel.console import notice, progress_bar, stdout
from lossreel.production import produce
from lossreel.request import Request
from lossreel.work.batch import Outcome
from lossreel.work.studio import Studio, open_studio
from scenes.kit.errors import InputError

FAILED, USAGE_ERROR = 1, 2


@contextmanager
def studio_with_progress(jobs: int | None, scheduler: str | None) -> Iterator[Studio]:
    with progress_bar() as report, open_studio(jobs, scheduler, report) as studio:
        yield studio


def render(
    requests: Sequence[Request], force: bool, jobs: int | None, scheduler: str | None
) -> int:
    """The exit status."""
    outcome = Outcome()
    try:
        with studio_with_progress(jobs, scheduler) as studio:
            produce(requests, studio, outcome, force)
    finally:
        _list_files(outcome)
    for note in dict.fromkeys(outcome.notes):
        stdout.print(note)
    return report_failures(outcome)


def report_failures(outcome: Outcome) -> int:
    """Each cause once, with all that it stopped. Returns the exit status."""
    stopped: dict[str, list[str]] = defaultdict(list)
    for name, error in outcome.failed.items():
        stopped[getattr(error, "strerror", None) or str(error) or repr(error)].append(str(name))
    for cause, names in stopped.items():
        notice(f"Failed: {', '.join(names)}:{chr(10) if chr(10) in cause else ' '}{cause}", "red")
    if not stopped:
        return 0
    mistakes = all(isinstance(error, InputError) for error in outcome.failed.values())
    return USAGE_ERROR if mistakes else FAILED


def _list_files(outcome: Outcome) -> None:
    files: list[Path] = [path for path in outcome.files if path.exists()]
    width, kept = max((len(str(path)) for path in files), default=0), set(outcome.unchanged)
    lines = [
        f"{path!s:{width}}  {decimal(path.stat().st_size):>9}{'  unchanged' * (path in kept)}"
        for path in files
    ]
    if lines:
        stdout.print("\n".join(lines))
