"""Laws that all lessons obey."""

import subprocess
import sys

import av
import numpy as np
import pytest

import mathcore as mc
from lossreel.engine.renderer import record
from lossreel.layout import LayoutChecker
from lossreel.lessons import scene_of
from lossreel.outputs.captions import captions
from lossreel.quality import CHECK_QUALITY
from scenes.catalog import LESSONS, MOST_ROWS, source_file
from scenes.kit.context import Context
from scenes.kit.theme import Theme, channels
from scenes.kit.words import Run, Words
from tests.watching import labels, slow_but, watch
from tests.wild import NAMES, cut_to_fit, wild_dataset

every_lesson = pytest.mark.parametrize("lesson", LESSONS)
lessons_with_data = pytest.mark.parametrize("lesson", [n for n in LESSONS if MOST_ROWS.get(n) != 0])

AWKWARD = {
    "perfect fit": mc.Dataset.of([0.1, 0.2, 0.3, 0.4], [0.7, 0.9, 1.1, 1.3]),
    "constant y": mc.Dataset.of([1, 2, 3, 4], [0.1] * 4),
    "constant but for rounding": mc.Dataset.of([1, 2, 3, 4], [0.3, 0.1 + 0.2, 0.3, 0.3]),
    "at the limit": mc.Dataset.of([1, 2, 3], [9e59, -9e59, 1]),
    "all zero": mc.Dataset.of([1, 2, 3], [0, 0, 0]),
    "years": mc.Dataset.of(range(2001, 2013), mc.synthetic(3, rows=12).y),
    "huge": mc.Dataset.of([1e50, 2e50, 4e50], [3e55, 1e55, 9e55]),
    "tiny": mc.Dataset.of([1e-50, 2e-50, 4e-50], [3e-55, 1e-55, 9e-55]),
    "long names": mc.Dataset.of(range(500), np.sin(range(500)), x_name="W" * 60, y_name="M " * 30),
    **{name: mc.built_in(name) for name in mc.BUILT_IN_NAMES},
}


def takes_data(lesson):
    return MOST_ROWS.get(lesson) != 0


def faults(lesson, data=None, **inputs):
    checker = LayoutChecker()
    record(
        scene_of(lesson),
        Context(cut_to_fit(data, scene_of(lesson)), **inputs),
        CHECK_QUALITY,
        [checker],
    )
    return checker.faults


@pytest.mark.parametrize("theme", slow_but(["dark", "light"], "dark"))
@every_lesson
def test_the_layout_is_clean(lesson, theme):
    assert faults(lesson, theme=Theme.built_in(theme)) == []


@pytest.mark.parametrize("name", slow_but(AWKWARD, "perfect fit", "long names", "five-broken"))
@lessons_with_data
def test_the_layout_is_clean_on_awkward_data(lesson, name):
    assert faults(lesson, AWKWARD[name]) == []


@pytest.mark.slow
@pytest.mark.parametrize("seed", [*range(12), 24, 28, 29, 57, 66, 106, 137, 139, 150, 1166])
@lessons_with_data
def test_the_layout_is_clean_on_wild_data(lesson, seed):
    assert faults(lesson, wild_dataset(seed)) == []


@every_lesson
def test_skipped_and_played_beats_end_alike(lesson):
    def endings(moving):
        last = {}

        def look(frame):
            drawn = frame.scene.camera.get_mobjects_to_display(frame.mobjects)
            last[frame.beat] = [(m.points.tobytes(), m.fill_rgbas.tobytes()) for m in drawn]

        return watch(lesson, look, moving=moving), last

    assert endings(moving=True) == endings(moving=False)


@pytest.mark.parametrize("data", [None, mc.synthetic(2, 300)], ids=["default", "sampled"])
@every_lesson
def test_beats_fall_on_ticks_and_their_captions_fit(lesson, data):
    timeline = watch(lesson, lambda frame: None, data, moving=False, quality=CHECK_QUALITY)
    assert 40 <= timeline.frames / timeline.fps <= 120
    assert all(cue.first_frame % 2 == 0 and cue.beat.caption for cue in timeline.cues)
    shown = list(captions(timeline))
    assert len(shown) >= len(timeline.cues)
    for start, end, text in shown:
        assert len(text) / (end - start) <= 17
        assert len(text.splitlines()) <= 2
        assert max(map(len, text.splitlines())) <= 42
    names, highlight = [cue.beat.name for cue in timeline.cues], scene_of(lesson).highlight
    first = names.index(highlight[0])
    assert tuple(names[first : first + len(highlight)]) == highlight


@pytest.mark.parametrize(
    "name", [*slow_but(NAMES[2:8], "a_b*c #1"), "{rows} $x$", '#panic("x") \\']
)
@every_lesson
def test_column_names_stay_text(lesson, name):
    shown = set()
    data = mc.Dataset.of([1, 2, 3, 4], [2, 1, 4, 5], x_name=name, y_name=name)
    timeline = watch(
        lesson, lambda f: shown.update(label.phrase() for label in labels(f)), data, moving=False
    )
    has_axes = takes_data(lesson) and lesson != "pipeline"
    assert ((Run("text", name),) in shown) == has_axes
    assert (name in timeline.alt) == takes_data(lesson)


@every_lesson
def test_its_gif_and_its_poster_have_alt_text_of_their_own(lesson):
    table = Words.own_table(source_file(lesson))
    assert len({str(table[key]) for key in ("alt", "gif_alt", "poster_alt")}) == 3


@every_lesson
def test_it_takes_a_seed_unless_it_takes_no_data(lesson):
    timeline = watch(lesson, lambda frame: None, mc.synthetic(3), moving=False)
    default = watch(lesson, lambda frame: None, moving=False)
    assert (timeline.alt != default.alt) == takes_data(lesson)


@pytest.mark.slow
@every_lesson
def test_it_renders_under_plain_manim(lesson, tmp_path):
    command = [sys.executable, "-m", "manim", "render", "-ql", "--disable_caching"]
    subprocess.run([*command, source_file(lesson)], cwd=tmp_path, check=True, capture_output=True)
    (video,) = tmp_path.glob("media/videos/*/480p15/*.mp4")
    ours = watch(lesson, lambda frame: None, moving=False)
    with av.open(video) as container:
        assert container.duration / 1e6 == pytest.approx(ours.frames / ours.fps, abs=1.5)
        corner = next(container.decode(video=0)).to_ndarray(format="rgb24")[2, 2]
    assert corner == pytest.approx(channels(Theme.built_in().colors.background), abs=3)
