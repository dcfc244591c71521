"""H.264 settings under which segments can be joined, and held, without encoding again."""

from fractions import Fraction
from functools import cache

import av
from av.video.reformatter import ColorPrimaries, ColorRange, Colorspace, ColorTrc

from lossreel.engine.yuv import YuvPicture
from lossreel.quality import Quality

# One reference frame, no B-frames, no weighting and no second keyframe make a "no change" packet
# depend on nothing but its frame number. `still_packets` rests on these.
_HOLDABLE = "ref=1:bframes=0:weightp=0:scenecut=0:keyint=infinite"
# Flat colours gain little from a slower search, and a fixed quantiser keeps text crisp.
_OPTIONS = {"preset": "superfast", "profile": "high", "qp": "24", "x264-params": _HOLDABLE}
FRAME_NUMBERS = 16


def open_encoder(quality: Quality) -> av.VideoCodecContext:
    encoder = av.CodecContext.create("libx264", "w")
    encoder.width, encoder.height, encoder.pix_fmt = quality.width, quality.height, "yuv420p"
    encoder.framerate, encoder.time_base = Fraction(quality.fps), Fraction(1, quality.fps)
    encoder.colorspace, encoder.color_range = Colorspace.ITU709, ColorRange.MPEG
    encoder.color_primaries, encoder.color_trc = ColorPrimaries.BT709, ColorTrc.BT709
    # One thread keeps pace with the drawing, and more would only crowd it.
    encoder.thread_count = 1
    encoder.options = dict(_OPTIONS)
    return encoder


@cache
def still_packets(quality: Quality) -> tuple[bytes, ...]:
    """Entry i % 16 repeats the picture before it, as frame i after a keyframe."""
    encoder, flat = open_encoder(quality), YuvPicture(quality)
    packets = [
        bytes(packet)
        for number in [*range(2 * FRAME_NUMBERS), None]
        for packet in encoder.encode(None if number is None else flat.snapshot(number))
    ]
    return tuple(packets[FRAME_NUMBERS:])
