"""`lossreel check` on lessons that are broken on purpose."""

import json

import numpy as np
import pytest

from lossreel.engine.renderer import record
from lossreel.layout import LayoutChecker
from lossreel.quality import CHECK_QUALITY
from scenes.kit import paths
from scenes.kit.box import Box
from scenes.kit.context import Context
from scenes.kit.label import PIXEL
from scenes.kit.lesson import Lesson
from scenes.kit.live import Knob
from scenes.kit.shape import Layer, Shape, Style
from scenes.kit.words import Words
from tests.running import BRIEF_LESSON, lossreel, write_brief_lesson

WORDS = Words({"beats": {"calm": {}, "sweep": {}}, "labels": {}})


def stroke(start, end, layer=Layer.LINE, **options):
    return Shape(lambda: paths.segments(start(), end()), Style("#ffffff", layer, 4), **options)


def faults_of(build):
    """`build` gets a knob that goes from −1 to 1, passing 0 at 1.5 s."""

    class Broken(Lesson):
        def construct(self):
            knob = Knob(-1.0)
            self.add(self.label("steady", (0, 0)), *build(self, knob))
            with self.beat("calm"):
                pass
            with self.beat("sweep"):
                self.play(knob.to(1.0))

    checker = LayoutChecker()
    record(Broken, Context(words=WORDS), CHECK_QUALITY, [checker])
    return checker.faults


PASSING = {
    "overlap": lambda s, k: [s.label("passing", lambda: (0, 3 * k()))],
    "crossed": lambda s, k: [stroke(lambda: (-3, 3 * k()), lambda: (3, 3 * k()))],
    "off-frame": lambda s, k: [s.label("edge", lambda: (7 - 9 * abs(k()), 2))],
    "outside-plot": lambda s, k: [
        stroke(lambda: (2, 2), lambda: (2, 3.3 - 2 * abs(k())), within=Box(1, 1, 3, 3))
    ],
}


@pytest.mark.parametrize("kind", PASSING)
def test_a_fault_that_shows_only_in_mid_motion_is_found_once(kind):
    (fault,) = faults_of(PASSING[kind])
    assert (fault.kind, fault.beat, fault.time) == (kind, "sweep", 1.5)


@pytest.mark.parametrize("options", [{"size": 27 * PIXEL}, {"max_width": 0.5}])
def test_small_text_is_found(options):
    faults = faults_of(lambda s, k: [s.label("small print", (0, 2), **options)])
    assert [(fault.kind, fault.beat) for fault in faults] == [
        ("too-small", "calm"),
        ("too-small", "sweep"),
    ]


@pytest.mark.parametrize(
    "build",
    [
        lambda s, k: [stroke(lambda: (-3, 0), lambda: (3, 0), Layer.GRID)],
        lambda s, k: [stroke(lambda: (-3, 0), lambda: (3, 0), opacity=0.0)],
        lambda s, k: [stroke(lambda: (-2, -1), lambda: (1, 2))],
        lambda s, k: [s.label("a slanted title beside it", (0.7, -0.5), angle=np.pi / 4)],
    ],
    ids=["grid", "invisible", "near miss", "slanted near miss"],
)
def test_what_is_no_fault(build):
    assert faults_of(build) == []


def test_the_command_lists_faults_and_exits_1(tmp_path):
    write_brief_lesson(tmp_path, BRIEF_LESSON.replace("(0, -2)", "(0, -4)"))
    done = lossreel(tmp_path, "check", "brief.py", "--json", status=1)
    assert json.loads(done.stdout)["faults"][0] == {
        "lesson": "brief",
        "theme": "dark",
        "beat": "right",
        "time": 0.0,
        "kind": "off-frame",
        "detail": "'y ends at 5, with δ = 1.0' leaves the frame",
    }
