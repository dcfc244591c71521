"""Who speaks each beat: a recording if there is one, and otherwise the voice."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from lossreel.narration.recordings import Recordings
from lossreel.narration.speech import Say, Speaking, Speech
from lossreel.narration.spoken import spoken
from lossreel.narration.voices import Voice
from lossreel.reels import Reel
from lossreel.work.studio import Studio

Lines = dict[int, Speaking]
"""By beat number."""


@dataclass(frozen=True)
class Narrator:
    voice: Voice | None
    recordings: Recordings | None

    @classmethod
    def of(cls, voice: str | None, folder: str | None) -> "Narrator":
        recordings = None if folder is None else Recordings(Path(folder).expanduser())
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
        captions = {beat.name: beat.caption for beat in beats}
        recorded = (
            self.recordings.of_lesson(reel.lesson, captions, notes) if self.recordings else {}
        )
        unrecorded = [name for name, words in captions.items() if words and name not in recorded]
        if unrecorded and not self.voice:
            notes.append(f"{reel.lesson} is silent, with no recording, in: {', '.join(unrecorded)}")
        for number, beat in enumerate(beats):
            words = reel.text(beat, "speak") or beat.caption
            if beat.name in recorded:
                yield number, recorded[beat.name]
            elif self.voice and any(map(str.isalnum, words)):
                yield number, Say(spoken(words, self.voice.language), self.voice)
