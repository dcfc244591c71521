"""From requests to files: outline, check, speak, draw, write."""

from collections.abc import Sequence
from importlib import import_module
from typing import Protocol

from lossreel.reels import Casting, Reel
from lossreel.request import Request
from lossreel.work.batch import Job, Outcome, check_targets, run_jobs
from lossreel.work.studio import Studio

_SHARES_OF_A_LESSON = 4  # how many workers one lesson can keep busy


class Order(Protocol):
    """What each module of `lossreel.orders` is: the files of one command."""

    def jobs(
        self, request: Request, reels: Sequence[Reel], studio: Studio, outcome: Outcome
    ) -> list[Job]: ...


def produce(requests: Sequence[Request], studio: Studio, outcome: Outcome) -> list[list[Reel]]:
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
    check_targets([job.target for job in jobs])
    if any(lines):
        casts = [
            request.narrator.narrate(reels, each, studio) if request.narrator else reels
            for request, reels, each in zip(requests, casts, lines, strict=True)
        ]
        jobs = plan()
    run_jobs(jobs, studio, outcome)
    if any(job.exhibit for job in jobs):
        from lossreel.outputs.gallery import update_galleries

        update_galleries(jobs, outcome)
    return casts


def _order(request: Request) -> Order:
    order: Order = import_module(f"lossreel.orders.{request.command}")
    return order
