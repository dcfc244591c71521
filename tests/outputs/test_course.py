"""The course film and the files beside it, decoded."""

import html
import json
import re
from itertools import pairwise
from types import SimpleNamespace

import av
import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from PIL import Image

from lossreel.orders.course import Course
from lossreel.outputs.transcript import as_chapter_list
from lossreel.quality import Quality
from lossreel.timeline import Cue, Timeline
from scenes.kit.context import Beat
from scenes.kit.theme import Theme, channels
from scenes.kit.words import Words
from tests.running import (
    BRIEF_LESSON,
    BRIEF_WORDS,
    HOSTILE,
    decoded,
    files_in,
    lossreel,
    rgb,
    subtitles,
    video_packets,
    write_brief_lesson,
    write_hostile_data,
)

FPS = 15
LESSONS = "squares", "brief", "outlier"
COLORS = Theme.built_in().colors


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    inputs = "squares", write_brief_lesson(folder), "outlier", "--quality", "low"
    inputs += "--data", write_hostile_data(folder)
    lossreel(folder, "course", *inputs, "--title", f"{HOSTILE} *1* #x")
    assert files_in(folder / "out") == [
        f"course{end}"
        for end in ("-chapters.txt", "-thumbnail.png", "-transcript.md", ".mp4", ".srt", ".vtt")
    ]
    lossreel(folder, "render", *inputs, "--format", "mp4")
    return folder / "out"


def chapters(out):
    with av.open(out / "course.mp4") as container:
        return [
            (
                c["metadata"]["title"],
                float(c["start"] * c["time_base"]),
                float(c["end"] * c["time_base"]),
            )
            for c in container.chapters()
        ]


def reports(out):
    """Each lesson's own report, with the time in the course at which it starts."""
    for lesson, (*_, end) in zip(LESSONS, chapters(out), strict=True):
        report = json.loads((out / f"{lesson}.json").read_text("utf-8"))
        yield lesson, report, end - report["duration"]


def test_chapters_are_in_the_file_and_suit_youtube(out):
    marks = chapters(out)
    assert [title for title, *_ in marks] == [report["title"] for _, report, _ in reports(out)]
    assert [start for _, start, _ in marks] == [0, *(end for *_, end in marks[:-1])]
    assert marks[-1][2] == pytest.approx(len(video_packets(out / "course.mp4")) / FPS)
    listed = re.findall(r"(\d+):(\d\d) (.*)", (out / "course-chapters.txt").read_text("utf-8"))
    starts = [60 * int(minutes) + int(seconds) for minutes, seconds, _ in listed]
    assert starts[0] == 0
    assert min(np.diff([*starts, marks[-1][2]])) >= 10
    assert starts == pytest.approx([start + 0.4 for _, start, _ in marks], abs=0.5)


def test_lessons_are_in_the_film_packet_for_packet(out):
    film = video_packets(out / "course.mp4")
    for lesson, _, start in reports(out):
        own = video_packets(out / f"{lesson}.mp4")
        assert film[round(start * FPS) :][: len(own)] == own


def test_the_film_decodes_with_its_tags_and_fades_through_each_card(out):
    ink, jumps, before = [], [], None
    for frame in decoded(out / "course.mp4"):
        assert (frame.colorspace, frame.color_primaries, frame.color_trc) == (1, 1, 1)
        luma = frame.to_ndarray()[: frame.height].astype(np.int16)
        ink.append(np.count_nonzero(luma > luma[0, 0] + 60))
        jumps.append(0 if before is None else np.abs(luma - before).max())
        before = luma
    assert ink[0] > 2000
    for (_, start, _), (*_, lesson_start) in zip(chapters(out), reports(out), strict=True):
        card = slice(round(start * FPS), round(lesson_start * FPS) + 1)
        assert min(ink[card]) == 0
        assert ink[card][-FPS] > 1000
        assert max(jumps[card]) < 120  # a cut would be some 200


@pytest.mark.parametrize("kind", ["vtt", "srt"])
def test_captions_are_readable_and_on_their_beats(out, kind):
    plain = html.unescape if kind == "vtt" else lambda text: text.replace("\u2060", "")
    cues = [(start, end, plain(text)) for start, end, text in subtitles(out / f"course.{kind}")]
    assert all(one[1] <= later[0] for one, later in pairwise(cues))
    for start, end, text in cues:
        assert len(text) / (end - start) <= 17
        assert len(text.splitlines()) <= 2
        assert max(map(len, text.splitlines())) <= 42
    for _, report, offset in reports(out):
        for beat in report["timeline"]:
            start, end = beat["start"] + offset, beat["end"] + offset
            inside = [cue for cue in cues if start - 0.01 < cue[0] < end - 0.01]
            assert (inside[0][0], inside[-1][1]) == pytest.approx((start, end), abs=0.002)
            assert " ".join(text for *_, text in inside).replace("\n", " ") == beat["caption"]


def test_the_transcript_has_the_words_and_the_pictures_as_text(out):
    transcript = (out / "course-transcript.md").read_text("utf-8")
    assert "<" not in transcript
    text = html.unescape(transcript)
    assert text.startswith(f"# {HOSTILE} *1* #x\n")
    assert f"> Picture: A dot over {HOSTILE}." in text
    for _, report, _ in reports(out):
        assert report["alt"] in text
        assert all(beat["caption"] in text for beat in report["timeline"])


def test_the_thumbnail_has_a_title_over_a_picture(out):
    with Image.open(out / "course-thumbnail.png") as image:
        assert image.size == (1280, 720)
        pixels = np.asarray(image)
    assert (np.abs(pixels[:170] - channels(COLORS.text)) <= 2).all(-1).sum() > 2000
    assert (np.abs(pixels[180:] - channels(COLORS.model)) <= 2).all(-1).sum() > 200


@pytest.mark.slow
def test_burnt_captions_follow_the_cues_in_a_band_that_covers_nothing(tmp_path):
    # Long enough that one caption gives way to the next in motion, and others in the rest.
    long = " ".join(f"Sentence {n} is about as long as one caption can be." for n in "ABC")
    words = BRIEF_WORDS.replace("The dot goes right.", long)
    lesson = write_brief_lesson(tmp_path, BRIEF_LESSON.replace("1.2", "5"), words)
    arguments = "render", lesson, "--format", "mp4", "--quality", "low"
    lossreel(tmp_path, *arguments, "--burn-captions")
    lossreel(tmp_path, *arguments, "--out", "bare")
    frames = [rgb(frame) for frame in decoded(tmp_path / "out/brief.mp4")]
    *_, bare = decoded(tmp_path / "bare/brief.mp4")
    column = np.abs(frames[-1][:, 3] - channels(COLORS.grid)).max(-1) <= 4
    top = int(column.argmax())
    assert 0.85 < top / 480 < 0.9
    assert column[top + 2 :].all()

    bands = [frame[top:] for frame in frames]
    changes = [n for n in range(1, len(bands)) if np.abs(bands[n] - bands[n - 1]).max() > 100]
    cues = subtitles(tmp_path / "out/brief.vtt")
    assert len(cues) > 3
    assert changes == pytest.approx([start * FPS for start, *_ in cues[1:]], abs=1)

    width = round(top * 16 / 9)
    whole = Image.fromarray(rgb(bare).astype(np.uint8)).resize((width, top), Image.LANCZOS)
    above = frames[-1][:top, (854 - width) // 2 :][:, :width]
    assert np.corrcoef(above.ravel(), np.ravel(whole))[0, 1] > 0.9


@given(st.lists(st.integers(1, 12 * 15), min_size=1, max_size=6), st.sampled_from([15, 30, 60]))
@example([55, 1], 15)
def test_every_listed_chapter_lasts_ten_seconds_to_the_end_of_the_film(lengths, fps):
    def film(frames):
        reel = SimpleNamespace(title="A", description=lambda beat: "")
        timeline = Timeline(fps, (Cue(Beat("a", 0), 0, frames * fps // 15),))
        return SimpleNamespace(reel=reel, timeline=timeline, quality=Quality(16, 9, fps))

    course = Course([film(frames) for frames in lengths], Words({}), "")
    listed = re.findall(r"(\d+):(\d\d)", as_chapter_list(course.chapters))
    starts = [60 * int(minutes) + int(seconds) for minutes, seconds in listed]
    assert (starts[0], len(starts)) == (0, len(lengths))
    assert min(np.diff([*starts, course.timeline.seconds])) >= 10
