"""MP4: segments joined as they are, each held for as long as its words need."""

from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path

import av

from lossreel.engine.segments import Segment
from lossreel.timeline import Timeline


def write_mp4(path: Path, segments: Sequence[Segment], timeline: Timeline) -> None:
    width, height, fps = segments[0].quality
    tick = Fraction(1, fps)
    with av.open(str(path), "w", format="mp4", options={"movflags": "+faststart"}) as container:
        container.metadata["title"] = timeline.title
        stream = container.add_mux_stream("h264", rate=fps, width=width, height=height)
        stream.time_base = tick
        for segment, cue in zip(segments, timeline.cues, strict=True):
            for index, data in enumerate(segment.packets(cue.frames)):
                packet = av.Packet(data)
                packet.stream, packet.time_base, packet.duration = stream, tick, 1
                packet.pts = packet.dts = cue.first_frame + index
                packet.is_keyframe = index == 0
                container.mux_one(packet)
