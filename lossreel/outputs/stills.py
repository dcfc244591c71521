"""The final frames of beats as image files: posters, handout pages and thumbnails."""

from collections.abc import Collection
from io import BytesIO

from PIL import Image

from lossreel.engine.recorder import Frame, Recorder
from lossreel.passes.pictures import LAST
from lossreel.timeline import Cue

_SETTINGS = {"png": {"compress_level": 3}, "webp": {"quality": 80, "method": 2}}


def still(frame: Frame) -> Image.Image:
    return Image.fromarray(frame.pixels).convert("RGB")


class StillRecorder(Recorder):
    """Keeps the beats with these numbers, which may include LAST, or all of them."""

    def __init__(self, numbers: Collection[int] | None, image_format: str) -> None:
        self._numbers, self._format = numbers, image_format
        self._files: dict[int, bytes] = {}
        self._latest: Image.Image | None = None
        self._count = 0

    def rest(self, frame: Frame, cue: Cue) -> None:
        if self._numbers is None or self._count in self._numbers:
            self._files[self._count] = self._encoded(still(frame))
        if LAST in (self._numbers or ()):
            self._latest = still(frame)
        self._count += 1

    def files(self) -> dict[int, bytes]:
        return self._files | ({LAST: self._encoded(self._latest)} if self._latest else {})

    def _encoded(self, image: Image.Image) -> bytes:
        image.save(file := BytesIO(), self._format, **_SETTINGS[self._format])
        return file.getvalue()
