"""Captions in any alphabet, with spaces or without."""

import unicodedata
from itertools import pairwise
from math import ceil

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from lossreel.outputs.captions import as_srt, as_vtt, captions_of
from lossreel.outputs.line_breaks import split_caption
from lossreel.timeline import Cue, Timeline
from scenes.kit.context import Beat, reading_length
from scenes.kit.words import Words
from tests.running import BRIEF_WORDS, decoded, lossreel, subtitles, write_brief_lesson

FPS = 15
FAMILY = "👨\u200d👩\u200d👧"
BITS = [*"aW1.-/ ,?字。、ก", "e\u0301", "ก่", "कि", FAMILY, "لا", "؟ ", "-->", "word ", "No. "]
repeated = st.tuples(st.lists(st.sampled_from(BITS), max_size=3).map("".join), st.integers(1, 70))
texts = st.lists(repeated.map(lambda pair: pair[0] * pair[1]) | st.text(), max_size=4).map("".join)


def cue_saying(text):
    beat = Beat("a", 0, known={"it": text}).worded(Words({"beats": {"a": {"say": "{it}"}}}))
    return Cue(beat, 0, round(beat.fitted(reading_length(beat)) * FPS))


@settings(max_examples=100)
@given(texts)
@example("a-" * 60 + "a")
@example("1." * 60 + "1")
@example("e\u0301" * 61)
@example("e" + "\u0301" * 200)
@example("word " * 30 + "end. I")
@example("a\x00b")
def test_any_caption_is_shown_whole_in_short_lines_that_each_get_a_frame(text):
    cue = cue_saying(text)
    shown = list(captions_of(cue, 0, cue.frames / FPS))
    assert "".join("".join(each.text for each in shown).split()) == cue.beat.caption.replace(
        " ", ""
    )
    lines = [each.text.split("\n") for each in shown]
    assert all(len(each) <= 2 and min(map(len, each)) > 0 for each in lines)
    assert all(len(line) <= 42 and "\x00" not in line for each in lines for line in each)
    frames = [*(ceil(each.start * FPS - 1e-6) for each in shown), cue.frames]
    assert all(one < later for one, later in pairwise(frames))
    timeline = Timeline(FPS, (cue,))
    assert as_srt(timeline).count("-->") == as_vtt(timeline).count("-->") == len(shown)


@pytest.mark.parametrize("letter", ["e\u0301", "ก่", "कि", FAMILY])
def test_a_letter_is_never_parted_from_its_marks(letter):
    for count in (23, 43, 61):
        lines = "\n".join(split_caption(letter * count)).split("\n")
        assert len(lines) > 1
        assert {line.replace(letter, "") for line in lines} == {""}


def test_breaks_come_at_the_pauses_of_the_text():
    first, second = "字" * 40 + "。", "文" * 60 + "。"
    assert split_caption(first + second)[0] == first
    assert split_caption("x" * 35 + "/" + "y" * 15) == ["x" * 35 + "/\n" + "y" * 15]
    words = "The least-squares line is not the least-absolute one."
    assert split_caption(words) == ["The least-squares line is\nnot the least-absolute one."]


def test_an_arrow_cannot_start_a_cue(tmp_path):
    words = "00:00:01,000 --> 00:00:02,000 says that x --> y"
    (tmp_path / "a.srt").write_bytes(as_srt(Timeline(FPS, (cue_saying(words),))).encode())
    ((*_, text),) = subtitles(tmp_path / "a.srt")
    assert text.replace("\u2060", "").split() == words.split()


@pytest.mark.slow
def test_captions_without_spaces_are_burnt_in_within_the_frame(tmp_path):
    unspaced = ["W-" * 60 + "W", "e\u0301" * 61, "‱" * 84, "Ж" * 121, "\u200b" * 50]
    words = BRIEF_WORDS.replace("The dot goes right.", " ".join(unspaced))
    options = "--format", "mp4", "--quality", "low", "--burn-captions"
    lossreel(tmp_path, "render", write_brief_lesson(tmp_path, words=words), *options)
    bands = [frame.to_ndarray()[428:480] > 128 for frame in decoded(tmp_path / "out/brief.mp4")]
    cues = subtitles(tmp_path / "out/brief.vtt")
    assert len(bands) == round(cues[-1][1] * FPS)
    for start, end, text in cues:
        ink = bands[round((start + end) / 2 * FPS)]
        assert ink.any() == any(unicodedata.category(c)[0] in "LP" for c in text)
        assert not np.c_[ink[:, :8], ink[:, -8:]].any()
