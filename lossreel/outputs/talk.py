"""What the three forms of a talk are made from. A step is one beat, without its rest."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from lossreel.films import Film
from lossreel.passes.pictures import Stills
from scenes.kit.context import Beat
from scenes.kit.theme import Theme

if TYPE_CHECKING:
    from lossreel.engine.segments import Segment
    from lossreel.outputs.video import VideoFile

SETTLING = 0.1  # seconds of the final frame, for players that stop a frame or two short


@dataclass(frozen=True)
class Part:
    """One lesson of a talk."""

    film: Film
    stills: Stills | None

    @property
    def title(self) -> str:
        return self.film.reel.title

    @cached_property
    def file(self) -> "VideoFile":
        return self.film.file()

    def steps(self) -> Iterator["Step"]:
        return (Step(self, number, cue.beat) for number, cue in enumerate(self.film.timeline.cues))


@dataclass(frozen=True)
class Step:
    part: Part
    number: int
    beat: Beat

    @property
    def title(self) -> str:
        return self.beat.heading or self.part.title

    @property
    def alt(self) -> str:
        return self.part.film.reel.description(self.beat)

    def segment(self) -> "Segment":
        (segment,) = self.part.film.segments(self.number)
        return segment

    def clip(self) -> bytes:
        """An MP4 file."""
        from lossreel.outputs.video import Shot

        segment, path = self.segment(), self.part.film.studio.scratch / "clip.mp4"
        frames = len(segment.packets) + round(SETTLING * segment.fps)
        self.part.file.write(path, [Shot(segment, frames)])
        return path.read_bytes()

    def still(self) -> bytes:
        """The final frame, as an image file."""
        assert self.part.stills is not None
        return self.part.film.studio.take(self.part.stills).part(str(self.number), bytes)


@dataclass(frozen=True)
class Talk:
    title: str
    language: str
    theme: Theme
    parts: Sequence[Part]

    def steps(self) -> Iterator[Step]:
        return (step for part in self.parts for step in part.steps())
