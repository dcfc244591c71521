"""The slice headers of finished H.264 files, where segments meet."""

import re
from itertools import pairwise

import av
import numpy as np
import pytest

from lossreel.engine.codecs import Encoder, still_packets
from lossreel.engine.segments import Segment
from lossreel.outputs.video import Shot, VideoFile
from lossreel.quality import QUALITIES, Quality
from tests.running import (
    BRIEF_LESSON,
    BRIEF_WORDS,
    decoded,
    lossreel,
    video_packets,
    write_brief_lesson,
)


def idr_pic_ids(file):
    """For each picture, as FFmpeg's own parser reads it; None where it is no IDR picture."""
    before = av.logging.get_level()
    av.logging.set_level(av.logging.INFO)
    try:
        with av.open(file) as container:
            stream = container.streams.video[0]
            tracer = av.bitstream.BitStreamFilterContext("trace_headers", stream)
            return [traced(tracer, packet) for packet in container.demux(stream) if packet.size]
    finally:
        av.logging.set_level(before)


def traced(tracer, packet):
    with av.logging.Capture() as lines:
        tracer.filter(packet)
    trace = "".join(message for *_, message in lines)
    assert "slice_type" in trace
    found = re.search(r"idr_pic_id +[01]+ = (\d+)", trace)
    return found and int(found[1])


def meetings(file):
    return [pair for pair in pairwise(idr_pic_ids(file)) if None not in pair]


def segment_of(quality, frames, random):
    encoder = Encoder("h264", quality)
    for _ in range(frames):
        picture = np.full((quality.height * 3 // 2, quality.width), random.integers(256), np.uint8)
        picture[:16] = random.integers(256, size=quality.width)
        encoder.add(picture)
    return Segment("h264", quality.fps, encoder.finish())


@pytest.mark.parametrize(
    ("quality", "lengths"),
    [
        (Quality(64, 48, 5), [1, 1, 1, 1, 6, 1, 11, 1, 1, 11, 11, 3, 1]),
        *(
            pytest.param(quality, [1, 1, 1, 2], id=name, marks=pytest.mark.slow)
            for name, quality in QUALITIES.items()
        ),
    ],
)
def test_keyframes_that_meet_differ_in_number_and_keep_their_pictures(tmp_path, quality, lengths):
    random = np.random.default_rng(0)
    segments = [segment_of(quality, frames, random) for frames in lengths]
    shots = [Shot(segment, len(segment.packets)) for segment in segments]
    VideoFile("h264", quality, [b""]).write(tmp_path / "joined.mp4", shots)
    pairs = meetings(tmp_path / "joined.mp4")
    assert len(pairs) == sum(frames % quality.fps == 1 for frames in lengths[:-1])
    assert all(one != other for one, other in pairs)
    pictures = [frame.to_ndarray() for frame in decoded(tmp_path / "joined.mp4")]
    for segment, end in zip(segments, np.cumsum(lengths), strict=True):
        assert np.array_equal(pictures[end - 1], segment.final_frame().to_ndarray())


def test_a_renumbered_keyframe_can_be_held(tmp_path):
    quality, random = Quality(64, 48, 5), np.random.default_rng(1)
    first, held = (segment_of(quality, 1, random) for _ in range(2))
    file = VideoFile("h264", quality, still_packets("h264", quality))
    file.write(tmp_path / "held.mp4", [Shot(first, 1), Shot(held, 40)])
    _, *rest = (frame.to_ndarray() for frame in decoded(tmp_path / "held.mp4"))
    assert np.array_equal(rest, [held.final_frame().to_ndarray()] * 40)


FLICKER = """\
from manim import Dot, RIGHT, Scene


class Flicker(Scene):
    def construct(self):
        for place in range(4):
            self.add(Dot(place * RIGHT))
            self.wait(1 / 15)
"""


@pytest.mark.slow
def test_a_course_of_single_frames_and_burnt_captions_is_the_same_from_any_workers(tmp_path):
    # The second caption starts on the frame after the motion's last, which is a keyframe.
    words = BRIEF_WORDS.replace("The dot goes right.", f"{'a' * 31}. {'long ' * 16}")
    lesson = write_brief_lesson(tmp_path, BRIEF_LESSON.replace("1.2", "2"), words)
    (tmp_path / "flicker.py").write_text(FLICKER)
    films = []
    for jobs in (1, 2):
        options = "--quality", "low", "--burn-captions", "--jobs", jobs, "--out", jobs
        cache = str(tmp_path / f"cache-{jobs}")
        lossreel(tmp_path, "course", "flicker.py", lesson, *options, LOSSREEL_CACHE_DIR=cache)
        films.append(tmp_path / f"{jobs}/course.mp4")
    pairs = meetings(films[0])
    assert len(pairs) == 5
    assert all(one != other for one, other in pairs)
    assert video_packets(films[0]) == video_packets(films[1])
    assert len(list(decoded(films[0]))) == len(video_packets(films[0]))
