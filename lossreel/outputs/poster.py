"""PNG: one still that stands for the lesson."""

from pathlib import Path

from PIL import Image

from lossreel.engine.recorder import Frame, Recorder
from lossreel.timeline import Cue


def still(frame: Frame) -> Image.Image:
    return Image.fromarray(frame.pixels).convert("RGB")


class PosterRecorder(Recorder):
    """Keeps the final frame of `beat`, or of the last beat if that is None."""

    def __init__(self, beat: str | None) -> None:
        self._beat = beat
        self._image: Image.Image

    def rest(self, frame: Frame, cue: Cue) -> None:
        if self._beat in (None, frame.beat):
            self._image = still(frame)

    def write(self, path: Path) -> None:
        self._image.save(path, format="png", compress_level=3)
