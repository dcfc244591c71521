"""`lossreel check`: a contact sheet for each lesson, whose take also has its layout faults."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from lossreel.outputs.exhibit import SHEET
from lossreel.passes.pictures import Inspection
from lossreel.reels import Reel
from lossreel.request import Request
from lossreel.work.batch import Job, Outcome
from lossreel.work.studio import Studio


def jobs(request: Request, reels: Sequence[Reel], studio: Studio, outcome: Outcome) -> list[Job]:
    def job(reel: Reel) -> Job:
        sheet = Job.of_part(sheet_path(request, reel), studio, inspection(reel), "file")
        return replace(sheet, origin=reel.origin)

    return list(map(job, reels))


def sheet_path(request: Request, reel: Reel) -> Path:
    return request.path(reel.lesson, reel.theme, SHEET)


def inspection(reel: Reel) -> Inspection:
    """With all the words, because the sheet shows the captions and their times."""
    return Inspection(replace(reel.showing, words=reel.words))
