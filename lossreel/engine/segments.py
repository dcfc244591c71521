"""The unit of video: a beat's motion from a keyframe, then its final frame."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import av

from lossreel.engine.h264 import FRAME_NUMBERS, YuvPicture, open_encoder, still_packets
from lossreel.engine.recorder import Frame, Recorder
from lossreel.quality import Quality
from lossreel.timeline import Cue


@dataclass(frozen=True)
class Segment:
    """Encoded frames, end to end in a file so that memory does not grow with the video."""

    file: Path
    quality: Quality
    sizes: list[int] = field(default_factory=list)

    def append(self, packets: "list[av.Packet[av.VideoStream]]") -> None:
        with self.file.open("ab") as stream:
            self.sizes.extend(stream.write(packet) for packet in packets)

    def packets(self, frames: int) -> Iterator[bytes]:
        """The segment, with its final frame held until it is `frames` long."""
        with self.file.open("rb") as stream:
            yield from map(stream.read, self.sizes)
        still = still_packets(self.quality)
        yield from (still[index % FRAME_NUMBERS] for index in range(len(self.sizes), frames))


class SegmentRecorder(Recorder):
    """Encodes every beat as a segment in `folder`."""

    def __init__(self, quality: Quality, folder: Path) -> None:
        self.segments: list[Segment] = []
        self._quality, self._folder = quality, folder
        self._picture = YuvPicture(quality)
        self._encoder: av.VideoCodecContext | None = None
        self._count = 0

    def wants_motion(self, beat: str) -> bool:
        return True

    def motion(self, frame: Frame) -> None:
        if self._encoder is None:
            self._encoder, self._count = open_encoder(self._quality), 0
            file = self._folder / f"{len(self.segments)}.h264"
            self.segments.append(Segment(file, self._quality))
        for region in frame.changed:
            self._picture.update(frame.pixels, region)
        self._picture.frame.pts = self._count
        self._count += 1
        self.segments[-1].append(self._encoder.encode(self._picture.frame))

    def rest(self, frame: Frame, cue: Cue) -> None:
        self.motion(frame)
        assert self._encoder is not None
        self.segments[-1].append(self._encoder.encode(None))
        self._encoder = None
