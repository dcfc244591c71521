"""A film is a reel at one size in one codec: the tasks that make it, and then its shots."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from math import ceil
from typing import TYPE_CHECKING, Literal

from lossreel.narration.speech import Master
from lossreel.outputs.captions import captions_of
from lossreel.passes.pictures import Video
from lossreel.quality import Quality
from lossreel.reels import SPEECH_AT, Reel, as_sentences
from lossreel.timeline import Timeline
from lossreel.work.studio import Studio
from lossreel.work.task import Task

if TYPE_CHECKING:
    from lossreel.engine.segments import Segment
    from lossreel.outputs.video import Shot, VideoFile


@dataclass(frozen=True)
class Film:
    """`beats` picks what it shows, in the manner of `Timeline.numbers_of`."""

    reel: Reel
    studio: Studio
    quality: Quality
    codec: Literal["h264", "vp9"] = "h264"
    burn_captions: bool = False
    beats: Sequence[str] = field(default=())

    @cached_property
    def video(self) -> Video:
        whole, fps = self.reel.timeline(self.quality.fps), self.quality.fps
        captions = tuple(
            [(ceil(c.start * fps - 1e-6), c.text) for c in captions_of(cue, 0, cue.frames / fps)]
            for cue in whole.cues
        )
        burnt = captions if self.burn_captions and not self.reel.is_plain else None
        # Even a beat without motion has a frame to draw.
        motions = tuple(cue.beat.motion + 0.1 for cue in whole.cues)
        return Video(self.reel.showing, self.quality, self.codec, burnt, motions)

    @cached_property
    def sounds(self) -> dict[int, Master]:
        codec: Literal["aac", "libopus"] = "aac" if self.codec == "h264" else "libopus"
        return {n: Master(speech, speech.sound, codec) for n, speech in self.reel.speech.items()}

    @property
    def tasks(self) -> list[Task]:
        return [self.video, *self.sounds.values()]

    @property
    def timing_tasks(self) -> list[Task]:
        """What `timeline` waits for."""
        return [self.video] if self.reel.is_plain else []

    @property
    def inputs(self) -> object:
        """With `timing_tasks`, all that its timeline and words depend on."""
        seconds = {number: speech.seconds for number, speech in self.reel.speech.items()}
        return self.reel.showing.key, self.reel.words, seconds, self.quality, self.beats

    @cached_property
    def numbers(self) -> list[int]:
        return self._whole.numbers_of(self.beats)

    @cached_property
    def timeline(self) -> Timeline:
        timeline = self._whole.with_cues(self._whole.cues[number] for number in self.numbers)
        if len(timeline.cues) == len(self._whole.cues):
            return timeline
        # The lesson's alt text may tell of things that these beats do not show.
        described = (self.reel.description(cue.beat) for cue in timeline.cues)
        return replace(timeline, alt=as_sentences(described))

    def file(self) -> "VideoFile":
        from lossreel.outputs.video import VideoFile

        still = self.studio.take(self.video).part("still", list[bytes])
        return VideoFile(self.codec, self.quality, still, self.reel.title, bool(self.sounds))

    def segments(self, number: int) -> list["Segment"]:
        from lossreel.engine.segments import Segment

        return self.studio.take(self.video).part(str(number), list[Segment])

    def shots(self) -> Iterator["Shot"]:
        from lossreel.outputs.video import Shot

        for number, cue in zip(self.numbers, self.timeline.cues, strict=True):
            segments, sound = self.segments(number), self.sounds.get(number)
            speech = self.studio.take(sound).part("packets", list[bytes]) if sound else []
            spans = pairwise([*(segment.start for segment in segments), cue.frames])
            for segment, (start, end) in zip(segments, spans, strict=True):
                yield Shot(segment, end - start, () if start else speech, SPEECH_AT)

    @cached_property
    def _whole(self) -> Timeline:
        if self.reel.is_plain:
            return self.studio.take(self.video).part("timeline", Timeline)
        return self.reel.timeline(self.quality.fps)
