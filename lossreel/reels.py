"""A reel is one lesson in one theme, with its beats known and worded, and nothing yet drawn."""

import uuid
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from lossreel.outputs.origin import Origin
from lossreel.passes.outline import Outline, Storyboard
from lossreel.passes.showing import PackedTheme, Showing
from lossreel.request import Request
from lossreel.timeline import Cue, Timeline
from lossreel.work.batch import Outcome
from lossreel.work.keys import environment
from lossreel.work.studio import Studio
from lossreel.work.task import READS
from scenes.catalog import row_limit_note
from scenes.kit.context import Beat, reading_length
from scenes.kit.errors import InputError, TaskError
from scenes.kit.theme import Theme
from scenes.kit.words import BeatKey, Words

if TYPE_CHECKING:
    from lossreel.narration.speech import Speech

SPEECH_AT = 0.2  # seconds into its beat
BREATH = 0.5  # after it


@dataclass(frozen=True)
class Reel:
    """`lesson` is the stem of its files. `speech` is by beat number."""

    lesson: str
    showing: Showing
    board: Storyboard
    words: Words
    speech: Mapping[int, "Speech"] = field(default_factory=dict)

    @property
    def theme(self) -> Theme:
        return self.showing.look.theme

    @property
    def is_plain(self) -> bool:
        return self.board.timeline is None

    @cached_property
    def story(self) -> Timeline:
        """Its words and facts. For times use `timeline`."""
        bare = self.board.timeline
        if bare is None:
            return Timeline(1, (), title=self.board.scene)
        cues = tuple(
            replace(cue, beat=cue.beat.worded(self.words)) if self._is_worded(cue.beat) else cue
            for cue in bare.cues
        )
        return Timeline.told(bare.fps, cues, self.words, bare.facts)

    @property
    def title(self) -> str:
        return self.story.title or self.lesson

    @cached_property
    def origin(self) -> Origin:
        """All that may tell it from another reel of its lesson, on any machine."""
        showing, data = self.showing, self.showing.data
        delta = showing.delta if self.board.uses_delta else None
        origin = Origin(f"lesson {self.lesson}").reading(showing.reads)
        origin = origin.plus(
            source=(environment(), isinstance(showing.source, Path)),
            data=(data and replace(data, name=""), delta),
            labels=self.words.on_screen(),
            words=self.words,
        )
        return origin if self.is_plain else origin.plus(theme=showing.look.key)

    def alt(self, key: Literal["gif_alt", "poster_alt"], beats: Sequence[str]) -> str:
        """For the lesson's own GIF or poster, which shows these beats, or all if none is named."""
        if own := self.words.sentence(key, self.story.facts):
            return own
        shown = [self.text(cue.beat, "shows") for cue in self.story.cues if cue.beat.name in beats]
        return as_sentences(shown) if shown and all(shown) else self.story.alt

    def text(self, beat: Beat, key: BeatKey) -> str:
        return self.words.of_beat(beat.name, key, beat.known) if self._is_worded(beat) else ""

    def description(self, beat: Beat) -> str:
        """What the beat's picture shows, for someone who cannot see it."""
        return self.text(beat, "shows") or beat.heading or self.title

    def timeline(self, fps: int) -> Timeline:
        """Each beat lasts until its words have been read, and spoken."""
        cues = []
        for number, cue in enumerate(self.story.cues):
            beat, speech = cue.beat, self.speech.get(number)
            seconds = reading_length(beat) if self._is_worded(beat) else cue.frames / self.story.fps
            spoken = SPEECH_AT + speech.seconds if speech else 0.0
            seconds = max(seconds, spoken + BREATH + beat.pause) if speech else seconds
            cues.append(Cue(beat, 0, round(beat.fitted(seconds) * fps), spoken))
        return replace(self.story, fps=fps).with_cues(cues)

    def check_words(self) -> None:
        try:
            self.alt("gif_alt", ())
            self.alt("poster_alt", ())
            for cue in self.story.cues:
                self.text(cue.beat, "speak")
                self.text(cue.beat, "shows")
        except InputError as error:
            raise InputError(f"{self.lesson}: {error}") from error

    def _is_worded(self, beat: Beat) -> bool:
        return beat.name in self.words.beats


class Casting:
    """Finds the reels of a request, by having each of its sources outlined."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._words = {source: _words_of(source, request) for source in request.sources}
        looks = [PackedTheme.of(theme) for theme in request.themes]
        self.outlines = [
            Outline(Showing(source, look, request.data, request.delta, words and words.on_screen()))
            for source, words in self._words.items()
            for look in looks
        ]

    def reels(self, studio: Studio, outcome: Outcome) -> list[Reel]:
        """A source that crashes is left out, and is a failure in `outcome`."""
        reels: list[Reel] = []
        for outline in self.outlines:
            try:
                reels += self._reels_of(outline, studio)
            except TaskError as error:
                outcome.failed[str(outline.showing.source)] = error
        names = [(reel.lesson.casefold(), reel.theme.name) for reel in reels]
        for name in (name for name in names if names.count(name) > 1):
            raise InputError(f"two lessons would both be written as {name[0]!r}. Rename one.")
        for reel in reels:
            reel.check_words()
            if self._request.data is not None and not reel.board.takes_data:
                limit = row_limit_note(reel.board.most_rows)
                outcome.notes.append(f"{reel.lesson} {limit}, so it shows its own.")
        outcome.notes += self._unused_options(reels)
        return reels

    def _unused_options(self, reels: Sequence[Reel]) -> Iterator[str]:
        request = self._request
        ignoring: dict[str, list[Reel]] = {}
        if request.delta is not None:
            ignoring["--delta"] = [reel for reel in reels if not _uses_delta(reel, request)]
        for option, is_given in {
            "--theme": [theme.name for theme in request.themes] != ["dark"],
            "--burn-captions": request.burn_captions,
            "--voice": request.narrator and request.narrator.voice,
            "--recordings": request.narrator and request.narrator.recordings,
        }.items():
            if is_given:
                ignoring[option] = [reel for reel in reels if reel.is_plain]
        for option, idle in ignoring.items():
            if lessons := ", ".join(dict.fromkeys(reel.lesson for reel in idle)):
                yield f"{option} has no effect on the animation of {lessons}."

    def _reels_of(self, outline: Outline, studio: Studio) -> Iterator[Reel]:
        source = outline.showing.source
        try:
            take = studio.take(outline)
        except InputError as error:
            raise InputError(f"{source}: {error}") from error
        boards = take.part("boards", list[Storyboard])
        reads = {} if outline.portable else take.part(READS, dict[str, str])
        stem = source.stem if isinstance(source, Path) else source
        for board in boards:
            showing = replace(outline.showing, scene=board.scene, reads=reads)
            if not board.takes_data:  # so that it is the same work whatever the data
                showing = replace(showing, data=None, delta=None)
            if board.timeline is None:  # it may read the clock, or throw dice
                showing = replace(showing, nonce=uuid.uuid4().hex)
            lesson = stem if len(boards) == 1 else f"{stem}-{board.scene}"
            yield Reel(lesson, showing, board, self._words[source] or Words({}))


def _uses_delta(reel: Reel, request: Request) -> bool:
    if reel.showing.source == "penalties" and request.formats in ({"svg"}, {"pdf"}, {"svg", "pdf"}):
        return True  # its figure does, and there is no animation
    return reel.board.uses_delta and reel.board.takes_data


def as_sentences(texts: Iterable[str]) -> str:
    return " ".join(f"{text.rstrip('.')}." for text in dict.fromkeys(texts))


def _words_of(source: str | Path, request: Request) -> Words | None:
    """None for a file without words. Plain scenes need none, and a lesson will say so itself."""
    try:
        if isinstance(source, Path):
            Words.own_table(source)
    except InputError:
        return None
    return request.script.words(source)
