"""From requests to files: outline, check, speak, draw, write."""

from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Protocol

from lossreel.outputs import gallery
from lossreel.outputs.destinations import Destinations
from lossreel.reels import Casting, Reel
from lossreel.request import Request
from lossreel.work.batch import Job, Outcome, run_jobs
from lossreel.work.studio import Studio

_SHARES_OF_A_LESSON = 4  # how many workers one lesson can keep busy


class Order(Protocol):
    """What each module of `lossreel.orders` is: the files of one command."""

    def jobs(
        self, request: Request, reels: Sequence[Reel], studio: Studio, outcome: Outcome
    ) -> list[Job]: ...


def produce(
    requests: Sequence[Request], studio: Studio, outcome: Outcome, force: bool = False
) -> list[list[Reel]]:
    """Returns each request's reels. Mistakes are raised before anything is spoken or drawn."""
    castings = [Casting(request) for request in requests]
    outlines = [outline for casting in castings for outline in casting.outlines]
    studio.start(outlines, drawing_tasks=_SHARES_OF_A_LESSON * len(outlines))
    casts = [casting.reels(studio, outcome) for casting in castings]
    lines = [
        request.narrator.lines(reels, outcome.notes) if request.narrator else []
        for request, reels in zip(requests, casts, strict=True)
    ]

    def plan() -> list[Job]:
        return [
            job
            for request, reels in zip(requests, casts, strict=True)
            for job in _order(request).jobs(request, reels, studio, outcome)
        ]

    jobs = plan()
    destinations = Destinations(_input_files(requests, casts), force, studio.cache.lock)
    pages = gallery.pages_to_keep(requests, jobs, destinations, outcome)
    destinations.check([*(job.target for job in jobs), *pages])
    if any(lines):
        casts = [
            request.narrator.narrate(reels, each, studio) if request.narrator else reels
            for request, reels, each in zip(requests, casts, lines, strict=True)
        ]
        jobs = plan()
    try:
        run_jobs(jobs, studio, destinations, outcome)
    finally:  # a run that is stopped has replaced some files too
        # To check other data says nothing of which are wanted.
        if any(request.command != "check" for request in requests):
            _note_out_of_date(destinations, outcome)
        for page in pages:
            gallery.update(page, destinations, outcome)
    return casts


def _order(request: Request) -> Order:
    order: Order = import_module(f"lossreel.orders.{request.command}")
    return order


def _input_files(requests: Sequence[Request], casts: Sequence[Sequence[Reel]]) -> list[Path]:
    named = [file for request in requests for file in request.input_files]
    return named + [Path(file) for reels in casts for reel in reels for file in reel.showing.reads]


def _note_out_of_date(destinations: Destinations, outcome: Outcome) -> None:
    for folder in dict.fromkeys(file.parent for file in outcome.files):
        made = {file.name for file in outcome.files if file.parent == folder}
        for name, inputs in destinations.manifest(folder).mark_out_of_date(made).items():
            outcome.notes.append(
                f"{folder / name} is out of date. Changed since it was made: {', '.join(inputs)}."
            )
