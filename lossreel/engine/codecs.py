"""Encoder settings under which segments can be joined, and held, without encoding again."""

from fractions import Fraction
from functools import cache
from typing import Literal

import av
import numpy as np
from av.video.frame import PictureType
from av.video.reformatter import ColorPrimaries, ColorRange, Colorspace, ColorTrc

from lossreel.engine.regions import Pixels
from lossreel.quality import Quality

Codec = Literal["h264", "vp9"]

_ENCODERS = {"h264": "libx264", "vp9": "libvpx-vp9"}
# One reference frame, no B-frames, no weighting and no keyframe but ours make a "no change" packet
# depend on nothing but its frame number. `still_packets` rests on these.
_HOLDABLE = "ref=1:bframes=0:weightp=0:scenecut=0:keyint=infinite"
_OPTIONS = {
    # Flat colours gain little from a slower search, and a fixed quantiser keeps text crisp.
    # Deblocking only smears lines this thin: without it the picture is 0.5 dB closer.
    # Whole-pixel motion saves a fifth of the time, for a fifth more bytes and 0.1 dB.
    "h264": {
        "preset": "superfast",
        "profile": "high",
        "qp": "24",
        "x264-params": f"{_HOLDABLE}:no-deblock=1:subme=0",
    },
    "vp9": {
        "deadline": "realtime",
        "cpu-used": "8",
        "tune-content": "screen",
        "lag-in-frames": "0",
        "crf": "28",
        "b": "0",
        "g": "1000000",
    },
}
_FRAME_NUMBERS = 16
_VP9_SHOW_LAST_FRAME = b"\x88"  # the whole header: profile 0, show_existing_frame, slot 0
# The start of an H.264 keyframe's slice, with an idr_pic_id of 0 and of 30. The code for 30 is
# exactly a byte longer, so all that follows it stays as it is.
_IDR_0, _IDR_30 = bytes.fromhex("000001 65 88 84"), bytes.fromhex("000001 65 88 80 7c")


class Encoder:
    """Pictures in, packets out. A keyframe each second keeps seeking and scrubbing quick."""

    def __init__(self, codec: Codec, quality: Quality) -> None:
        context = av.CodecContext.create(_ENCODERS[codec], "w")
        assert isinstance(context, av.VideoCodecContext)
        _configure(context, codec, quality)
        self._context, self._fps, self._count = context, quality.fps, 0
        self._packets: list[bytes] = []

    def add(self, samples: Pixels) -> None:
        frame = av.VideoFrame.from_numpy_buffer(samples, format="yuv420p")
        frame.pts = self._count
        frame.pict_type = PictureType.NONE if self._count % self._fps else PictureType.I
        self._count += 1
        self._packets += map(bytes, self._context.encode(frame))

    def finish(self) -> list[bytes]:
        return [*self._packets, *map(bytes, self._context.encode(None))]


def describe_stream(
    container: av.container.OutputContainer, codec: Codec, quality: Quality
) -> av.stream.Stream:
    """A stream whose header describes what `Encoder` makes."""
    stream = container.add_stream(_ENCODERS[codec], quality.fps)
    assert isinstance(stream, av.VideoStream)
    _configure(stream.codec_context, codec, quality)
    return stream


def _configure(context: av.VideoCodecContext, codec: Codec, quality: Quality) -> None:
    context.width, context.height, context.pix_fmt = quality.width, quality.height, "yuv420p"
    context.framerate, context.time_base = Fraction(quality.fps), Fraction(1, quality.fps)
    context.colorspace, context.color_range = Colorspace.ITU709, ColorRange.MPEG
    context.color_primaries, context.color_trc = ColorPrimaries.BT709, ColorTrc.BT709
    # The cores are shared out among beats, and the packets must not depend on their number.
    context.thread_count = 1
    context.options = dict(_OPTIONS[codec])


def renumbered(codec: Codec, packet: bytes) -> bytes:
    """An encoder's first packet, as the same picture under a number that no encoder gives."""
    return packet.replace(_IDR_0, _IDR_30, 1) if codec == "h264" else packet


@cache
def still_packets(codec: Codec, quality: Quality) -> list[bytes]:
    """Entry i, cyclically, repeats the picture before it as frame i after a keyframe."""
    if codec == "vp9":
        return [_VP9_SHOW_LAST_FRAME]
    flat = np.full((quality.height * 3 // 2, quality.width), 128, np.uint8)
    encoder = Encoder(codec, quality._replace(fps=2 * _FRAME_NUMBERS))
    for _ in range(2 * _FRAME_NUMBERS):
        encoder.add(flat)
    return encoder.finish()[_FRAME_NUMBERS:]
