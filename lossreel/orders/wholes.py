"""What a course and a talk share: each is all the lessons as one, once for each theme."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from lossreel.outputs.origin import COMMON_TO_THEMES, Origin
from lossreel.reels import Reel
from lossreel.request import Request
from lossreel.work.batch import Job, Outcome


def jobs_of_wholes(
    request: Request,
    reels: Sequence[Reel],
    outcome: Outcome,
    jobs_of: Callable[[Sequence[Reel]], Iterable[Job]],
) -> list[Job]:
    """If a lesson crashed, the wholes fail with it."""
    for source in request.sources:
        if error := outcome.failed.get(str(source)):
            outcome.failed[request.command] = error
            return []
    jobs: list[Job] = []
    for theme in request.themes:
        whole = [reel for reel in reels if reel.theme == theme]
        origin = _origin(request, whole)
        jobs += (replace(job, origin=origin) for job in jobs_of(whole))
    return jobs


def _origin(request: Request, reels: Sequence[Reel]) -> Origin:
    """Without the theme, since a light handout goes well with a dark deck."""
    inputs = {name: [reel.origin.inputs[name] for reel in reels] for name in COMMON_TO_THEMES}
    lessons = [reel.lesson for reel in reels]
    title = request.title, request.script.other_words("course")
    reads = {path: seen for reel in reels for path, seen in reel.showing.reads.items()}
    return Origin(request.command).reading(reads).plus(**inputs, lessons=lessons, title=title)
