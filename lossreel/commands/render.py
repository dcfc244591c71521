"""`lossreel render`: run the jobs with progress bars, then list what was written."""

from collections.abc import Sequence
from pathlib import Path

from rich.filesize import decimal

from lossreel.console import progress_bars, stdout
from lossreel.jobs import Job, run
from lossreel.quality import Quality
from lossreel.request import Request, exceptions


def render(request: Request, formats: Sequence[str], quality: Quality) -> None:
    # A video's words are in its captions, so it never goes without them.
    wanted = frozenset(formats) | ({"png", "vtt", "json"} if "mp4" in formats else set())
    written: list[Path] = []
    showings = request.prepare()
    try:
        with progress_bars() as new_bar:
            for lesson, scene, context, stem in showings:
                job = Job(lesson, scene, context, quality, wanted, stem)
                written.extend(run(job, new_bar(stem.name)))
    finally:
        width = max((len(str(path)) for path in written), default=0)
        for path in written:
            stdout.print(f"{path!s:{width}}  {decimal(path.stat().st_size):>9}")
    for line in exceptions(showings):
        stdout.print(line)
