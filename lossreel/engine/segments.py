"""The unit of video: some motion from a keyframe, then its final frame, held as long as needed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import av

from lossreel.engine.codecs import Codec


@dataclass(frozen=True)
class Segment:
    """It begins `start` frames into its beat. Only burnt-in captions give a beat several."""

    codec: Codec
    fps: int
    packets: list[bytes]
    start: int = 0

    @property
    def last_keyframe(self) -> int:
        return (len(self.packets) - 1) // self.fps * self.fps

    def held(self, frames: int, still: Sequence[bytes]) -> Iterator[tuple[bytes, bool]]:
        """So many packets, each with whether it is a keyframe. `still` is `still_packets`."""
        for index, packet in enumerate(self.packets):
            yield packet, index % self.fps == 0
        for index in range(len(self.packets) - self.last_keyframe, frames - self.last_keyframe):
            yield still[index % len(still)], False

    def opening(self) -> "Segment":
        return Segment(self.codec, self.fps, self.packets[:1])

    def ending(self) -> "Segment":
        """As little as decodes to the final frame."""
        return Segment(self.codec, self.fps, self.packets[self.last_keyframe :])

    def final_frame(self) -> av.VideoFrame:
        decoder = av.CodecContext.create(self.codec, "r")
        for packet in [*map(av.Packet, self.ending().packets), None]:
            for frame in decoder.decode(packet):
                last = frame
        return last
