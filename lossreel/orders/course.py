"""`lossreel course`: the lessons as one film, and what is published beside it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from lossreel.films import Film
from lossreel.orders.render import poster_of
from lossreel.orders.wholes import jobs_of_wholes
from lossreel.outputs.captions import as_srt, as_vtt
from lossreel.outputs.transcript import Chapter, as_chapter_list, as_transcript, listed_start
from lossreel.passes.cards import Card, CardText, Lettering, Thumbnail
from lossreel.quality import QUALITIES
from lossreel.reels import Reel
from lossreel.request import Request
from lossreel.timeline import Cue, Timeline
from lossreel.titles import checked_title, title_of_whole
from lossreel.work.batch import Job, Outcome
from lossreel.work.studio import Studio
from scenes.kit.context import Beat, on_tick
from scenes.kit.facts import Facts
from scenes.kit.words import Words

if TYPE_CHECKING:
    from lossreel.outputs.video import Shot

TITLE_SECONDS, CARD_SECONDS = 4.0, 3.0
SHORTEST_CHAPTER = 10  # seconds; YouTube ignores a list with a shorter one
THUMBNAIL_LESSON = "squares"


def jobs(request: Request, reels: Sequence[Reel], studio: Studio, outcome: Outcome) -> list[Job]:
    return jobs_of_wholes(request, reels, outcome, lambda each: _jobs_of(each, request, studio))


def _jobs_of(reels: Sequence[Reel], request: Request, studio: Studio) -> Iterator[Job]:
    quality = request.quality or QUALITIES["high"]
    films = [Film(reel, studio, quality, "h264", request.burn_captions) for reel in reels]
    words = request.script.other_words("course")
    course = Course(films, words, title_of_whole(request, reels))
    studio.take(Lettering(reels[0].showing.look, [line for text in course.texts for line in text]))
    path = partial(request.path, "course", reels[0].theme)
    inputs = [film.inputs for film in films], words, course.title
    yield Job(path(".mp4"), course.write, [task for film in films for task in film.tasks], inputs)
    for ending, text in (
        (".vtt", lambda: as_vtt(course.timeline)),
        (".srt", lambda: as_srt(course.timeline)),
        ("-chapters.txt", lambda: as_chapter_list(course.chapters)),
        ("-transcript.md", lambda: as_transcript(course.title, course.chapters, words)),
    ):
        timing = [task for film in films for task in film.timing_tasks]
        yield Job.of_text(path(ending), text, timing, inputs)

    shown = next((film for film in films if film.reel.lesson == THUMBNAIL_LESSON), films[0])
    poster, part = poster_of(replace(shown, quality=QUALITIES["high"]))

    def write_thumbnail(target: Path) -> None:
        picture = studio.take(poster).part(part, bytes)
        thumbnail = Thumbnail(shown.reel.showing.look, course.title, picture)
        target.write_bytes(studio.take(thumbnail).part("file", bytes))

    yield Job(path("-thumbnail.png"), write_thumbnail, [poster], course.title)


@dataclass(frozen=True)
class Course:
    """A title card, then for each lesson a card of its own and its film."""

    films: Sequence[Film]
    words: Words
    title: str

    @cached_property
    def texts(self) -> list[CardText]:
        """The title card's, then each lesson's."""
        count = len(self.films)
        texts = [CardText("", self.title, self._line("subtitle", {}))]
        for number, film in enumerate(self.films, start=1):
            above = self._line("lesson", {"number": number, "count": count})
            texts.append(CardText(above, film.reel.title, ""))
        return texts

    @cached_property
    def chapters(self) -> list[Chapter]:
        """Each opens with its card, and the first with the title card too."""
        fps, chapters, clock = self.films[0].quality.fps, list[Chapter](), 0
        for film in self.films:
            opening = CARD_SECONDS + TITLE_SECONDS * (not chapters)
            shortest = listed_start(clock, fps) + SHORTEST_CHAPTER - clock / fps
            # A short lesson's card waits, so that its beats keep their own timing.
            seconds = on_tick(max(opening, shortest - film.timeline.seconds))
            card = Cue(Beat("", 0), 0, round(seconds * fps))
            timeline = film.timeline.with_cues([card, *film.timeline.cues], start=clock)
            pictures = [film.reel.description(cue.beat) for cue in film.timeline.cues]
            chapters.append(Chapter(replace(timeline, title=film.reel.title), pictures))
            clock += timeline.frames
        return chapters

    @property
    def timeline(self) -> Timeline:
        cues = tuple(cue for chapter in self.chapters for cue in chapter.timeline.cues)
        return Timeline(self.films[0].quality.fps, cues, self.title)

    def write(self, path: Path) -> None:
        from lossreel.outputs.video import Mark

        marks = [Mark(c.title, c.first_frame, c.timeline.frames) for c in self.chapters]
        has_sound = any(film.sounds for film in self.films)
        file = replace(self.films[0].file(), title=self.title, has_sound=has_sound, chapters=marks)
        file.write(path, self._shots())

    def _line(self, key: str, facts: Facts) -> str:
        return checked_title(self.words.sentence(key, facts), f"the script's course.{key}")

    def _shots(self) -> Iterator["Shot"]:
        from lossreel.engine.segments import Segment
        from lossreel.outputs.video import Shot

        first = self.films[0]
        studio, look, quality = first.studio, first.reel.showing.look, first.quality
        befores = [None, *(f.segments(f.numbers[-1])[-1].ending().packets for f in self.films[:-1])]
        afters = [film.segments(film.numbers[0])[0].opening().packets for film in self.films]
        title_card = Card(look, quality, self.texts[0], None, None, opens_film=True)
        cards = [
            Card(look, quality, text, before, after)
            for text, before, after in zip(self.texts[1:], befores, afters, strict=True)
        ]
        studio.start([title_card, *cards])

        def shots_of(card: Card, frames: int) -> Iterator[Shot]:
            *arrival, still, departure = studio.take(card).part("segments", list[Segment])
            fading = sum(len(segment.packets) for segment in (*arrival, departure))
            yield from (Shot(segment, len(segment.packets)) for segment in arrival)
            yield Shot(still, frames - fading)
            yield Shot(departure, len(departure.packets))

        title_frames = round(TITLE_SECONDS * quality.fps)
        yield from shots_of(title_card, title_frames)
        for film, card, chapter in zip(self.films, cards, self.chapters, strict=True):
            frames = chapter.timeline.cues[0].frames
            yield from shots_of(card, frames - title_frames * (film is first))
            yield from film.shots()
