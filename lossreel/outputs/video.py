"""MP4 and WebM: segments and speech joined as they are, with nothing encoded again."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import count, takewhile
from pathlib import Path
from typing import NamedTuple

import av

from lossreel.engine.codecs import Codec, describe_stream, renumbered
from lossreel.engine.segments import Segment
from lossreel.narration.sound import RATE, SoundCodec, add_sound_stream, silent_packet
from lossreel.quality import Quality

CONTAINERS = {"h264": "mp4", "vp9": "webm"}
SOUND_CODECS: dict[Codec, SoundCodec] = {"h264": "aac", "vp9": "libopus"}


class Shot(NamedTuple):
    """A segment held to so many frames. Its `speech` starts `speech_at` seconds in."""

    segment: Segment
    frames: int
    speech: Sequence[bytes] = ()
    speech_at: float = 0.0


class Mark(NamedTuple):
    """A chapter."""

    title: str
    first_frame: int
    frames: int


@dataclass(frozen=True)
class VideoFile:
    """`still` is the codec's `still_packets`."""

    codec: Codec
    quality: Quality
    still: Sequence[bytes]
    title: str = ""
    has_sound: bool = False
    chapters: Sequence[Mark] = ()

    def write(self, path: Path, shots: Iterable[Shot]) -> None:
        width, height, fps = self.quality
        tick, is_mp4 = Fraction(1, fps), self.codec == "h264"
        options = {"movflags": "+faststart"} if is_mp4 else {"cues_to_front": "1"}
        with av.open(str(path), "w", CONTAINERS[self.codec], options=options) as container:
            container.metadata["title"] = self.title
            if is_mp4:
                stream = container.add_mux_stream("h264", rate=fps, width=width, height=height)
            else:  # VP9's packets do not carry all the colour tags, so the container must
                stream = describe_stream(container, self.codec, self.quality)
            stream.time_base = tick
            sound = _Soundtrack(container, SOUND_CODECS[self.codec]) if self.has_sound else None
            container.set_chapters(
                [
                    {
                        "id": number,
                        "start": first,
                        "end": first + frames,
                        "time_base": tick,
                        "metadata": {"title": title},
                    }
                    for number, (title, first, frames) in enumerate(self.chapters, start=1)
                ]
            )
            clock, number_is_taken = 0, False
            for shot in shots:
                if sound:
                    sound.cue(shot.speech, clock / fps + shot.speech_at)
                for data, is_keyframe in shot.segment.held(shot.frames, self.still):
                    # Two keyframes meet only where segments do. H.264 wants their numbers unlike.
                    if is_keyframe and number_is_taken:
                        data, number_is_taken = renumbered(self.codec, data), False
                    else:
                        number_is_taken = is_keyframe
                    packet = av.Packet(data)
                    packet.stream, packet.time_base, packet.duration = stream, tick, 1
                    packet.pts = packet.dts = clock
                    packet.is_keyframe = is_keyframe
                    container.mux_one(packet)
                    clock += 1
                    if sound and clock % fps == 0:
                        sound.run_to(clock / fps)
            if sound:
                sound.run_to(clock / fps)


class _Soundtrack:
    """Silence, with each speech on the packet nearest its time, so that errors never add up."""

    def __init__(self, container: av.container.OutputContainer, codec: SoundCodec) -> None:
        self._container, self._stream = container, add_sound_stream(container, codec)
        self._silence, self._samples, self._delay = silent_packet(codec)
        self._speech: dict[int, bytes] = {}
        self._next = 0

    def cue(self, packets: Sequence[bytes], seconds: float) -> None:
        self._speech.update(enumerate(packets, start=round(seconds * RATE / self._samples)))

    def run_to(self, seconds: float) -> None:
        for time in self._times_before(seconds * RATE):
            packet = av.Packet(self._speech.pop(self._next, self._silence))
            packet.stream, packet.time_base = self._stream, Fraction(1, RATE)
            packet.pts = packet.dts = time
            packet.duration, packet.is_keyframe = self._samples, True
            self._container.mux_one(packet)
            self._next += 1

    def _times_before(self, end: float) -> Iterator[int]:
        times = count(self._next * self._samples - self._delay, self._samples)
        return takewhile(lambda time: time < end, times)
