"""Encoding a scene's beats as segments, in a thread beside the drawing."""

from collections import deque
from collections.abc import Callable, Container
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Self

from lossreel.engine.codecs import Codec, Encoder
from lossreel.engine.recorder import Frame, Recorder
from lossreel.engine.segments import Segment
from lossreel.engine.yuv import Changes, Patch, YuvPicture
from lossreel.quality import Quality
from lossreel.timeline import Cue

_WAITING_PIXELS = 50_000_000  # how far drawing may run ahead of encoding: 24 frames at 1080p


class SegmentRecorder(Recorder):
    """Hands each beat's number and segments to `keep`; all of them by the end of its `with` block.

    Given `only`, it skips the beats with other numbers, and the rest come out the same.
    """

    def __init__(
        self,
        codec: Codec,
        quality: Quality,
        keep: Callable[[int, list[Segment]], None],
        only: Container[int] | None = None,
    ) -> None:
        self._codec: Codec = codec
        self._quality, self._keep, self._only = quality, keep, only
        self._changes = Changes(quality)
        self._picture = YuvPicture(quality)  # only the encoder's thread touches it
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._waiting: deque[Future[None]] = deque()
        self._beat_number = 0
        self._frame_number = 0
        self._encoders: dict[int, Encoder] = {}  # by the frame at which each segment starts

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        self._thread.shutdown(cancel_futures=failure is not None)
        if failure is None:
            self._catch_up(0)

    def wants_motion(self, beat: str) -> bool:
        return self._only is None or self._beat_number in self._only

    def motion(self, frame: Frame) -> None:
        self._encode(frame, begins_segment=not self._encoders)

    def rest(self, frame: Frame, cue: Cue) -> None:
        if self.wants_motion(frame.beat):
            self._hold(frame)
            self._waiting.append(
                self._thread.submit(self._finish, self._beat_number, self._encoders)
            )
        self._beat_number, self._frame_number, self._encoders = self._beat_number + 1, 0, {}

    def _hold(self, frame: Frame) -> None:
        self.motion(frame)

    def _encode(self, frame: Frame, begins_segment: bool) -> None:
        if begins_segment:
            frame.afresh()
            self._encoders[self._frame_number] = Encoder(self._codec, self._quality)
        patch = self._changes.patch(frame.pixels, frame.changed)
        self._catch_up(_WAITING_PIXELS // (self._quality.width * self._quality.height))
        encoder = self._encoders[max(self._encoders)]
        self._waiting.append(self._thread.submit(self._add, encoder, patch))
        self._frame_number += 1

    def _add(self, encoder: Encoder, patch: Patch) -> None:
        self._picture.apply(patch)
        encoder.add(self._picture.samples)

    def _finish(self, number: int, encoders: dict[int, Encoder]) -> None:
        codec, fps = self._codec, self._quality.fps
        self._keep(number, [Segment(codec, fps, e.finish(), at) for at, e in encoders.items()])

    def _catch_up(self, most_waiting: int) -> None:
        while len(self._waiting) > most_waiting:
            self._waiting.popleft().result()
