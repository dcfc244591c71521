"""The unit of video: a beat's motion from a keyframe, then its final frame."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import av

from lossreel.engine.h264 import FRAME_NUMBERS, open_encoder, still_packets
from lossreel.engine.recorder import Frame, Recorder
from lossreel.engine.yuv import YuvPicture
from lossreel.quality import Quality
from lossreel.timeline import Cue

_WAITING_PIXELS = 50_000_000  # how far drawing may run ahead of encoding: 24 frames at 1080p


@dataclass(frozen=True)
class Segment:
    """Encoded frames, end to end in a file so that memory does not grow with the video."""

    file: Path
    quality: Quality
    sizes: list[int] = field(default_factory=list)

    def packets(self, frames: int) -> Iterator[bytes]:
        """The segment, with its final frame held until it is `frames` long."""
        with self.file.open("rb") as stream:
            yield from map(stream.read, self.sizes)
        still = still_packets(self.quality)
        yield from (still[index % FRAME_NUMBERS] for index in range(len(self.sizes), frames))


class _SegmentWriter:
    def __init__(self, segment: Segment) -> None:
        self.count = 0
        self._segment, self._encoder = segment, open_encoder(segment.quality)
        self._unwritten = bytearray()

    def encode(self, frame: av.VideoFrame | None) -> None:
        """None ends the segment."""
        for packet in self._encoder.encode(frame):
            self._unwritten += bytes(packet)
            self._segment.sizes.append(packet.size)
        if frame is None or len(self._unwritten) > 1 << 20:
            with self._segment.file.open("ab") as stream:
                stream.write(self._unwritten)
            self._unwritten.clear()


class SegmentRecorder(Recorder):
    """Encodes every beat as a segment in `folder`, in a thread beside the drawing.

    The segments are whole once its `with` block has ended.
    """

    def __init__(self, quality: Quality, folder: Path) -> None:
        self.segments: list[Segment] = []
        self._quality, self._folder = quality, folder
        self._picture = YuvPicture(quality)
        self._writer: _SegmentWriter | None = None
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._waiting: deque[Future[None]] = deque()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        self._thread.shutdown(cancel_futures=failure is not None)
        if failure is None:
            self._catch_up(0)

    def wants_motion(self, beat: str) -> bool:
        return True

    def motion(self, frame: Frame) -> None:
        if self._writer is None:
            self.segments.append(
                Segment(self._folder / f"{len(self.segments)}.h264", self._quality)
            )
            self._writer = _SegmentWriter(self.segments[-1])
        for region in frame.changed:
            self._picture.update(frame.pixels, region)
        self._catch_up(_WAITING_PIXELS // (self._quality.width * self._quality.height))
        picture = self._picture.snapshot(self._writer.count)
        self._writer.count += 1
        self._waiting.append(self._thread.submit(self._writer.encode, picture))

    def rest(self, frame: Frame, cue: Cue) -> None:
        self.motion(frame)
        assert self._writer is not None
        self._waiting.append(self._thread.submit(self._writer.encode, None))
        self._writer = None

    def _catch_up(self, most_waiting: int) -> None:
        while len(self._waiting) > most_waiting:
            self._waiting.popleft().result()
