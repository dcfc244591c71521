"""Speech at broadcast loudness, in packets that can be placed on a soundtrack as they are."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache
from typing import Any, Literal, NamedTuple

import av
import numpy as np
from numpy.typing import NDArray

SoundCodec = Literal["aac", "libopus"]
Samples = NDArray[np.float32]

RATE = 48_000
LOUDNESS = -16.0  # LUFS
SILENT = -70.0  # the least that EBU R 128 reports
# Under −1 dBFS by enough for the overshoot of a lossy codec.
_LIMITER = "limit=0.72:level=false:latency=true"
_OPTIONS = {"aac": {"b": "128k", "aac_coder": "fast"}, "libopus": {"b": "64k"}}
_FADE, _SHORTEST = RATE // 100, RATE // 2


class Silence(NamedTuple):
    """One packet, the samples in any packet, and those that a decoder discards at the start."""

    packet: bytes
    samples: int
    delay: int


def mono(frames: Iterable[av.AudioFrame]) -> Samples:
    """Any sound as one channel at RATE."""
    resampler = av.AudioResampler("fltp", "mono", RATE)
    pieces = [each for frame in [*frames, None] for each in resampler.resample(frame)]
    return np.concatenate([np.zeros(0, np.float32), *(p.to_ndarray()[0] for p in pieces)])


def as_frame(channels: Samples, rate: int = RATE) -> av.AudioFrame:
    layout = "mono" if len(channels) == 1 else "stereo"
    frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(channels), "fltp", layout)
    frame.sample_rate, frame.time_base, frame.pts = rate, Fraction(1, rate), 0
    return frame


def loudness(speech: Samples) -> float:
    """In LUFS, when it is played on both channels."""
    *_, last = _filtered(_stereo(speech), "ebur128", "metadata=1:framelog=quiet", "lavfi.r128.I")
    return float(last.metadata["lavfi.r128.I"])


def mastered(speech: Samples, codec: SoundCodec) -> list[bytes]:
    """It begins and ends in silence, so that its packets can sit between silent ones."""
    edges = np.minimum(np.arange(len(speech)), np.arange(len(speech))[::-1])
    speech = speech * np.minimum(edges / _FADE, 1).astype(np.float32)
    # Limiting a voice with tall peaks takes some loudness away, which a second round gives back.
    for _ in range(2):
        louder = speech * np.float32(10 ** ((LOUDNESS - loudness(speech)) / 20))
        speech = mono(_filtered(louder[None], "alimiter", _LIMITER))
    return [bytes(packet) for packet in _encoded(_stereo(speech, tail=RATE // 20), codec)]


@cache
def silent_packet(codec: SoundCodec) -> Silence:
    first, *_, middle, _, _ = _encoded(np.zeros((2, RATE // 4), np.float32), codec)
    assert first.pts is not None
    assert middle.duration is not None
    return Silence(bytes(middle), middle.duration, -first.pts)


def add_sound_stream(container: av.container.OutputContainer, codec: SoundCodec) -> av.AudioStream:
    stream = container.add_stream(codec, RATE, dict(_OPTIONS[codec]), layout="stereo")
    assert isinstance(stream, av.AudioStream)
    return stream


def _stereo(speech: Samples, tail: int = 0) -> Samples:
    return np.tile(np.pad(speech, (0, max(tail, _SHORTEST - len(speech)))), (2, 1))


def _encoded(channels: Samples, codec: SoundCodec) -> list["av.Packet[Any]"]:
    encoder = av.CodecContext.create(codec, "w")
    assert isinstance(encoder, av.AudioCodecContext)
    encoder.sample_rate, encoder.layout, encoder.options = RATE, "stereo", dict(_OPTIONS[codec])
    encoder.format, encoder.time_base = "fltp" if codec == "aac" else "flt", Fraction(1, RATE)
    return [*encoder.encode(as_frame(channels)), *encoder.encode(None)]


def _filtered(
    channels: Samples, name: str, settings: str, marked: str = ""
) -> Iterator[av.AudioFrame]:
    """The frames out of one FFmpeg filter; only those with the metadata `marked`, if given."""
    frame, graph = as_frame(channels), av.filter.Graph()
    source = graph.add_abuffer(
        sample_rate=RATE, format="fltp", layout=frame.layout.name, time_base=frame.time_base
    )
    graph.link_nodes(source, graph.add(name, settings), graph.add("abuffersink")).configure()
    graph.push(frame)
    graph.push(None)
    while True:
        try:
            out = graph.pull()
        except av.EOFError:
            return
        assert isinstance(out, av.AudioFrame)
        if not marked or marked in out.metadata:
            yield out
