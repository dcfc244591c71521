"""When each beat happens, in whole frames, and what is known about the lesson."""

from dataclasses import dataclass, field

from scenes.kit.context import Beat
from scenes.kit.words import Facts


@dataclass(frozen=True)
class Cue:
    """A beat on the clock."""

    beat: Beat
    first_frame: int
    frames: int


@dataclass(frozen=True)
class Timeline:
    fps: int
    cues: tuple[Cue, ...]
    title: str = ""
    summary: str = ""
    alt: str = ""
    facts: Facts = field(default_factory=dict)

    @property
    def frames(self) -> int:
        return sum(cue.frames for cue in self.cues)

    def span(self, cue: Cue) -> tuple[float, float]:
        """A cue's start and end in seconds."""
        return cue.first_frame / self.fps, (cue.first_frame + cue.frames) / self.fps
