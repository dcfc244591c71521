"""Who speaks each beat: a recording if there is one, and otherwise the voice."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from lossreel.narration.recordings import Recordings
from lossreel.narration.speech import Listen, Say, Speaking, Speech
from lossreel.narration.spoken import spoken
from lossreel.narration.voices import Voice
from lossreel.narration.wording import Wording
from lossreel.reels import Reel
from lossreel.script import file_of
from lossreel.toml_files import read_toml
from lossreel.user_paths import user_path
from lossreel.work.studio import Studio
from scenes.kit.context import Beat
from scenes.kit.words import Words

_EARLIER_CAPTIONS = Path(__file__).with_name("captions-of-version-1.toml")

Lines = dict[int, Speaking]
"""By beat number."""


@dataclass(frozen=True)
class Narrator:
    voice: Voice | None
    recordings: Recordings | None

    @classmethod
    def of(cls, voice: str | None, folder: str | None) -> "Narrator":
        recordings = None if folder is None else Recordings(user_path(folder))
        return cls(None if voice is None else Voice.find(voice), recordings)

    def lines(self, reels: Sequence[Reel], notes: list[str]) -> list[Lines]:
        """For each reel. Nothing is spoken yet."""
        if self.recordings:
            self.recordings.check_lessons([reel.lesson for reel in reels])
        return [dict(self._lines_of(reel, notes)) for reel in reels]

    def narrate(self, reels: Sequence[Reel], lines: list[Lines], studio: Studio) -> list[Reel]:
        studio.start(task for each in lines for task in each.values())
        return [
            replace(reel, speech={n: Speech.of(studio.take(task)) for n, task in each.items()})
            for reel, each in zip(reels, lines, strict=True)
        ]

    def _lines_of(self, reel: Reel, notes: list[str]) -> Iterator[tuple[int, Speaking]]:
        beats = [cue.beat for cue in reel.story.cues]
        recorded = dict(self._recorded(reel, beats, notes))
        unrecorded = [b.name for n, b in enumerate(beats) if b.caption and n not in recorded]
        if unrecorded and not self.voice:
            names = ", ".join(dict.fromkeys(unrecorded))
            notes.append(f"{reel.lesson} is silent, with no recording, in: {names}")
        for number, beat in enumerate(beats):
            words = reel.text(beat, "speak") or beat.caption
            if number in recorded:
                yield number, recorded[number]
            elif self.voice and any(map(str.isalnum, words)):
                yield number, Say(spoken(words, self.voice.language), self.voice)

    def _recorded(
        self, reel: Reel, beats: Sequence[Beat], notes: list[str]
    ) -> Iterator[tuple[int, Listen]]:
        if self.recordings is None:
            return
        # With these data the lesson may leave out a beat that was recorded for others.
        names = dict.fromkeys([*(beat.name for beat in beats), *reel.words.beats])
        files = self.recordings.of_lesson(reel.lesson, names)
        versions = _versions_of_words(reel) if files else []
        for number, beat in enumerate(beats):
            if file := files.get(beat.name):
                templates = [w.template(beat.name, "say") for w in versions if beat.name in w.beats]
                if self.recordings.fits(file, Wording(beat.caption, beat.known, templates), notes):
                    yield number, file


def _versions_of_words(reel: Reel) -> list[Words]:
    """Those that a recording may have been read from: the script's, and the lesson's own."""
    source = reel.showing.source
    versions = [reel.words]
    if reel.words.beats:
        versions.append(Words(Words.own_table(file_of(source))))
    if isinstance(source, str):
        captions = read_toml(_EARLIER_CAPTIONS).get(source, {})
        versions.append(Words({"beats": {beat: {"say": say} for beat, say in captions.items()}}))
    return versions
