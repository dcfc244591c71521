"""`lossreel list LESSON`: its beats, with their times and their words filled in."""

import json
import textwrap
from collections.abc import Iterator

from lossreel.commands.render import report_failures
from lossreel.console import notice, stdout
from lossreel.outputs.report import report_of
from lossreel.quality import QUALITIES
from lossreel.reels import Casting, Reel
from lossreel.request import Request
from lossreel.work.batch import Outcome
from lossreel.work.studio import open_studio

_FPS = QUALITIES["high"].fps
_NARROWEST = 30  # characters for the words, however small the terminal


def list_beats(request: Request, as_json: bool) -> int:
    """The exit status."""
    outcome, casting = Outcome(), Casting(request)
    with open_studio() as studio:
        studio.start(casting.outlines)
        reels = casting.reels(studio, outcome)
    if as_json:
        reports = [report_of(reel.lesson, reel.theme.name, reel.timeline(_FPS)) for reel in reels]
        print(json.dumps(reports, indent=2))
    elif reels:
        stdout.print("\n\n".join("\n".join(_lines(reel)) for reel in reels))
    for note in dict.fromkeys(outcome.notes):
        notice(note)
    return report_failures(outcome)


def _lines(reel: Reel) -> Iterator[str]:
    if reel.is_plain:
        yield f"{reel.lesson} is a plain Manim scene, so it has no beats."
        return
    timeline = reel.timeline(_FPS)
    yield f"{reel.lesson}: {reel.title} ({timeline.seconds:.1f} s)"
    longest = max(len(cue.beat.name) for cue in timeline.cues)
    for cue in timeline.cues:
        start = f"  {cue.beat.name:{longest}}  {timeline.span(cue)[0]:5.1f} s  "
        yield f"{start}{cue.beat.heading}".rstrip()
        width = max(stdout.width - len(start), _NARROWEST)
        yield from (" " * len(start) + line for line in textwrap.wrap(cue.beat.caption, width))
