"""When each beat happens, in whole frames, and what is known about the lesson."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from scenes.kit.context import Beat
from scenes.kit.errors import unknown
from scenes.kit.facts import Facts
from scenes.kit.words import Words


@dataclass(frozen=True)
class Cue:
    """A beat on the clock."""

    beat: Beat
    first_frame: int
    frames: int
    speech: float = 0.0
    """Seconds from the beat's start to the end of its narration."""


@dataclass(frozen=True)
class Timeline:
    fps: int
    cues: tuple[Cue, ...]
    title: str = ""
    summary: str = ""
    alt: str = ""
    facts: Facts = field(default_factory=dict)

    @classmethod
    def told(cls, fps: int, cues: tuple[Cue, ...], words: Words, facts: Facts) -> "Timeline":
        title, summary, alt = (words.sentence(key, facts) for key in ("title", "summary", "alt"))
        return cls(fps, cues, title, summary, alt, facts)

    @property
    def seconds(self) -> float:
        return self.frames / self.fps

    @property
    def frames(self) -> int:
        return sum(cue.frames for cue in self.cues)

    def with_cues(self, cues: Iterable[Cue], start: int = 0) -> "Timeline":
        """These instead, end to end from the frame `start`."""
        placed, clock = [], start
        for cue in cues:
            placed.append(replace(cue, first_frame=clock))
            clock += cue.frames
        return replace(self, cues=tuple(placed))

    def numbers_of(self, beats: Sequence[str]) -> list[int]:
        """The places of the cues for these beats, or of all if none is named.

        `first..last` is a run of beats, and either end may be left out.
        """
        names = [cue.beat.name for cue in self.cues]
        numbers = set[int]() if beats else set(range(len(names)))
        for entry in beats:
            first, dots, last = entry.partition("..")
            for name in filter(None, (first, last)):
                if name not in names:
                    raise unknown("beat", name, names)
            if not dots:
                numbers |= {number for number, name in enumerate(names) if name == entry}
                continue
            ends = names.index(first or names[0]), names.index(last) if last else len(names) - 1
            numbers |= set(range(min(ends), max(ends) + 1))
        return sorted(numbers)

    def span(self, cue: Cue) -> tuple[float, float]:
        """A cue's start and end in seconds."""
        return cue.first_frame / self.fps, (cue.first_frame + cue.frames) / self.fps
