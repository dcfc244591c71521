"""Captions drawn into the video, in a band under the lesson's whole frame."""

from collections.abc import Callable, Container, Sequence
from functools import lru_cache

from lossreel.engine.codecs import Codec
from lossreel.engine.filming import SegmentRecorder
from lossreel.engine.recorder import Frame
from lossreel.engine.segments import Segment
from lossreel.quality import Quality
from scenes.kit import paths
from scenes.kit.box import FRAME
from scenes.kit.label import LARGE, Label
from scenes.kit.shape import Layer, Shape, Style
from scenes.kit.theme import Theme

BAND_HEIGHT = 1.1
_LINE_PITCH = 0.46

BeatCaptions = Sequence[tuple[int, str]]
"""Each caption of a beat, after the frame of the beat at which it appears."""


class CaptionedRecorder(SegmentRecorder):
    """Needs a pass with `room_below=BAND_HEIGHT`. A new caption in a rest starts a segment."""

    def __init__(
        self,
        codec: Codec,
        quality: Quality,
        keep: Callable[[int, list[Segment]], None],
        only: Container[int] | None,
        captions: Sequence[BeatCaptions],
        theme: Theme,
    ) -> None:
        super().__init__(codec, quality, keep, only)
        self._captions = captions
        self._band = lru_cache(maxsize=1)(lambda text: _band(text, theme))

    def _hold(self, frame: Frame) -> None:
        super()._hold(frame)
        for start, _ in self._captions[self._beat_number]:
            if start >= self._frame_number:
                self._frame_number = start
                self._encode(frame, begins_segment=True)

    def _encode(self, frame: Frame, begins_segment: bool) -> None:
        begun = [text for at, text in self._captions[self._beat_number] if at <= self._frame_number]
        band = self._band(begun[-1] if begun else "")
        super()._encode(Frame(frame.scene, frame.beat, frame.time, *band), begins_segment)


def _band(text: str, theme: Theme) -> list[Shape]:
    middle, lines = FRAME.bottom - BAND_HEIGHT / 2, text.splitlines()
    ground = paths.rectangles((0, middle), 2 * FRAME.width, BAND_HEIGHT)
    heights = (middle + _LINE_PITCH * ((len(lines) - 1) / 2 - row) for row in range(len(lines)))
    return [
        Shape(ground, Style(theme.colors.grid, Layer.GRID, fill=1)),
        *(
            Label(line, (0, y), theme.font, theme.colors.text, size=LARGE, max_width=FRAME.width)
            for line, y in zip(lines, heights, strict=True)
        ),
    ]
