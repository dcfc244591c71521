"""How close a finished file is to the lossless frames that went into it."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import av
import numpy as np
from av.video.reformatter import Interpolation
from manim import CairoRenderer, SceneFileWriter, tempconfig
from PIL import Image, ImageSequence

from lossreel.engine.recorder import Recorder
from lossreel.engine.renderer import record
from lossreel.outputs.gif import GifRecorder
from lossreel.quality import GIF_QUALITY, QUALITIES
from scenes.kit.theme import channels

EVERY = 11  # frames between samples; prime, so that it never locks onto a beat's rhythm
CAREFUL = Interpolation.BILINEAR | Interpolation.ACCURATE_RND | Interpolation.FULL_CHR_H_INT


class Psnr:
    """PSNR in RGB over all the pairs of pictures that are added."""

    def __init__(self) -> None:
        self._errors: list[float] = []

    def add(self, picture, lossless) -> None:
        difference = picture[..., :3].astype(np.int32) - lossless[..., :3]
        self._errors.append(np.square(difference).mean())

    def decibels(self) -> float:
        return float(10 * np.log10(255**2 / np.mean(self._errors)))


class VideoComparison(Psnr):
    """Walks through a video, decoded by its own colour tags, beside its lossless frames."""

    def __init__(self, video: Path) -> None:
        super().__init__()
        self._frames = self._decode(video)

    @staticmethod
    def _decode(video: Path) -> Iterator[tuple[int, av.VideoFrame]]:
        with av.open(video) as container:
            yield from enumerate(container.decode(video=0))

    def expect(self, lossless, count: int = 1) -> None:
        """The next `count` frames should show what `lossless()` returns."""
        for _ in range(count):
            index, frame = next(self._frames)
            if index % EVERY == 0:
                self.add(frame.to_ndarray(format="rgb24", interpolation=CAREFUL), lossless())


def lossreel_psnr(video: Path, scene, context) -> float:
    comparison = VideoComparison(video)

    class Compare(Recorder):
        seen = 0

        def wants_motion(self, beat):
            return True

        def motion(self, frame):
            comparison.expect(lambda: frame.pixels)
            self.seen += 1

        def rest(self, frame, cue):
            comparison.expect(lambda: frame.pixels, cue.frames - self.seen)
            self.seen = 0

    record(scene, context, QUALITIES["high"], [Compare()])
    return comparison.decibels()


def manim_psnr(video: Path, scene) -> float:
    """Against the frames that Manim's own renderer hands to its encoder."""
    comparison = VideoComparison(video)

    class Compare(SceneFileWriter):
        def write_frame(self, frame, repeat=1):
            comparison.expect(lambda: frame, repeat)

    settings = {
        "dry_run": True,
        "disable_caching": True,
        "progress_bar": "none",
        "verbosity": "ERROR",
    }
    with tempconfig({"quality": "high_quality", **settings}):
        scene(renderer=CairoRenderer(file_writer_class=Compare)).render()
    return comparison.decibels()


def gif_fidelity(gif: Path, scene, context) -> tuple[float, bool]:
    """Its PSNR over every frame, and whether every background pixel is exact."""
    recorder, psnr, exact = GifRecorder(scene.highlight), Psnr(), True
    record(scene, context, GIF_QUALITY, [recorder])
    is_background = partial(np.equal, channels(context.theme.colors.background))
    with Image.open(gif) as image:
        for frame, (lossless, _) in zip(
            ImageSequence.Iterator(image), recorder.frames(), strict=True
        ):
            picture = np.asarray(frame.convert("RGB"))
            psnr.add(picture, lossless)
            exact &= bool(is_background(picture[is_background(lossless[..., :3]).all(-1)]).all())
    return psnr.decibels(), exact
