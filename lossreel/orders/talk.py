"""`lossreel talk`: each beat as one step of a deck, for the browser, PowerPoint and paper."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from lossreel.films import Film
from lossreel.orders.wholes import jobs_of_wholes
from lossreel.outputs.deck import write_deck
from lossreel.outputs.handout import write_handout
from lossreel.outputs.slides import write_slides
from lossreel.outputs.talk import Part, Talk
from lossreel.passes.cards import Lettering
from lossreel.passes.pictures import Stills
from lossreel.quality import QUALITIES, Quality
from lossreel.reels import Reel
from lossreel.request import Request
from lossreel.titles import title_of_whole
from lossreel.work.batch import Job, Outcome
from lossreel.work.studio import Studio
from scenes.kit.errors import InputError

THUMBNAILS = Quality(800, 450, 5)  # for the overview and the speaker view
PRINTS = Quality(1280, 720, 5)


def jobs(request: Request, reels: Sequence[Reel], studio: Studio, outcome: Outcome) -> list[Job]:
    return jobs_of_wholes(request, reels, outcome, lambda each: _jobs_of(each, request, studio))


def _jobs_of(reels: Sequence[Reel], request: Request, studio: Studio) -> Iterator[Job]:
    words, look = request.script.other_words("course"), reels[0].showing.look
    title, language = title_of_whole(request, reels), words.sentence("language", {})

    def job(
        ending: str,
        write: Callable[[Talk, Path], None],
        quality: str,
        stills: Callable[[Reel], Stills] | None,
    ) -> Job:
        films = [Film(reel, studio, request.quality or QUALITIES[quality]) for reel in reels]
        parts = [Part(film, stills(film.reel) if stills else None) for film in films]
        clips = [t for f in films for t in (f.timing_tasks if ending == ".pdf" else f.tasks)]
        return Job(
            request.path("talk", look.theme, ending),
            partial(write, Talk(title, language, look.theme, parts)),
            [*clips, *(part.stills for part in parts if part.stills)],
            (title, language, [(film.reel.lesson, film.inputs) for film in films]),
        )

    if "html" in request.formats:
        yield job(
            ".html", write_deck, "high", lambda r: Stills(r.showing, THUMBNAILS, None, "webp")
        )
    if "pptx" in request.formats:  # long decks of 1080p clips are reported to lose their media
        yield job(".pptx", write_slides, "medium", None)
    if "pdf" in request.formats:
        captions = [cue.beat.caption for reel in reels for cue in reel.story.cues]
        try:
            studio.take(Lettering(look, [title, *(reel.title for reel in reels), *captions]))
        except InputError as error:
            raise InputError(f"talk.pdf: {error}") from error
        yield job(".pdf", write_handout, "medium", lambda r: Stills(r.showing, PRINTS, None))
