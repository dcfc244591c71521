"""H.264 settings under which segments can be joined, and held, without encoding again."""

from fractions import Fraction
from functools import cache
from typing import cast

import av
import numpy as np
from av.video.reformatter import (
    ColorPrimaries,
    ColorRange,
    Colorspace,
    ColorTrc,
    Interpolation,
    VideoReformatter,
)

from lossreel.engine.recorder import Pixels
from lossreel.engine.regions import Region
from lossreel.quality import Quality

# One reference frame, no B-frames, no weighting and no second keyframe make a "no change" packet
# depend on nothing but its frame number. `still_packets` rests on these.
_HOLDABLE = "ref=1:bframes=0:weightp=0:scenecut=0:keyint=infinite"
_OPTIONS = {
    "preset": "superfast",
    "profile": "high",
    "qp": "24",
    "x264-params": f"{_HOLDABLE}:subme=2:me=hex",
}
FRAME_NUMBERS = 16
_THREADS = 3


def open_encoder(quality: Quality) -> av.VideoCodecContext:
    """An encoder that works in threads of its own, beside the drawing."""
    encoder = av.CodecContext.create("libx264", "w")
    encoder.width, encoder.height, encoder.pix_fmt = quality.width, quality.height, "yuv420p"
    encoder.framerate, encoder.time_base = Fraction(quality.fps), Fraction(1, quality.fps)
    encoder.colorspace, encoder.color_range = Colorspace.ITU709, ColorRange.MPEG
    encoder.color_primaries, encoder.color_trc = ColorPrimaries.BT709, ColorTrc.BT709
    encoder.thread_type, encoder.thread_count = "FRAME", _THREADS
    encoder.options = dict(_OPTIONS)
    return encoder


@cache
def still_packets(quality: Quality) -> tuple[bytes, ...]:
    """Entry i % 16 repeats the picture before it, as frame i after a keyframe."""
    encoder, frame = open_encoder(quality), YuvPicture(quality).frame
    packets = []
    for frame.pts in range(2 * FRAME_NUMBERS):
        packets += encoder.encode(frame)
    return tuple(bytes(packet) for packet in [*packets, *encoder.encode(None)][FRAME_NUMBERS:])


class YuvPicture:
    """A BT.709 4:2:0 frame that is kept up to date one region at a time."""

    def __init__(self, quality: Quality) -> None:
        self.frame = av.VideoFrame(quality.width, quality.height, "yuv420p")
        self._planes = _planes(self.frame)
        self._reformatter = VideoReformatter()
        for plane in self._planes:
            plane[:] = 128

    def update(self, pixels: Pixels, region: Region) -> None:
        patch = self._reformatter.reformat(
            av.VideoFrame.from_numpy_buffer(pixels[region.slices], format="rgba"),
            format="yuv420p",
            dst_colorspace=Colorspace.ITU709,
            dst_color_range=ColorRange.MPEG,
            # Averaging each 2 × 2 block alone makes a region convert as it would in the whole.
            interpolation=Interpolation.AREA,
            threads=1,
        )
        halved = Region(*(edge // 2 for edge in region))
        for plane, part, place in zip(
            self._planes, _planes(patch), (region, halved, halved), strict=True
        ):
            plane[place.slices] = part


def _planes(frame: av.VideoFrame) -> list[Pixels]:
    return [
        np.frombuffer(cast(bytes, plane), np.uint8).reshape(plane.height, plane.line_size)[
            :, : plane.width
        ]
        for plane in frame.planes
    ]
