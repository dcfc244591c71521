"""How close a finished file is to the lossless frames that went into it."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import av
import numpy as np
from av.video.reformatter import Colorspace, Interpolation
from manim import CairoRenderer, SceneFileWriter, tempconfig
from PIL import Image, ImageSequence

from lossreel.engine.recorder import Recorder
from lossreel.engine.renderer import record
from lossreel.outputs.gif import GifRecorder
from lossreel.quality import GIF_QUALITY, QUALITIES
from scenes.kit.theme import channels

EVERY = 11  # frames between samples; prime, so that it never locks onto a beat's rhythm
BT601, BT709 = (0.299, 0.587, 0.114), (0.2126, 0.7152, 0.0722)
CAREFUL = Interpolation.BILINEAR | Interpolation.ACCURATE_RND | Interpolation.FULL_CHR_H_INT


class Psnr:
    """PSNR over all the pairs of pictures that are added."""

    def __init__(self) -> None:
        self._errors: list[float] = []

    def add(self, picture, lossless) -> None:
        difference = picture.astype(np.int32) - lossless
        self._errors.append(np.square(difference).mean())

    def decibels(self) -> float:
        return float(10 * np.log10(255**2 / np.mean(self._errors)))


class VideoComparison:
    """Walks through a video, decoded by its own colour tags, beside its lossless frames."""

    def __init__(self, video: Path) -> None:
        self._rgb, self._luma = Psnr(), Psnr()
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
                rgb = lossless()[..., :3]
                self._rgb.add(frame.to_ndarray(format="rgb24", interpolation=CAREFUL), rgb)
                weights = BT709 if frame.colorspace == Colorspace.ITU709 else BT601
                luma = (16 + rgb @ np.array(weights, np.float32) * (219 / 255)).round()
                self._luma.add(frame.to_ndarray()[: frame.height], luma)

    def decibels(self) -> tuple[float, float]:
        """In RGB, where halved colour resolution dominates, and in luma, where it plays no part."""
        return self._rgb.decibels(), self._luma.decibels()


def lossreel_psnr(video: Path, scene, context) -> tuple[float, float]:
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


def manim_psnr(video: Path, scene) -> tuple[float, float]:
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
            psnr.add(picture, lossless[..., :3])
            exact &= bool(is_background(picture[is_background(lossless[..., :3]).all(-1)]).all())
    return psnr.decibels(), exact
