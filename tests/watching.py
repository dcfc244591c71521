"""Looking at what a lesson draws, frame by frame."""

import numpy as np
import pytest

from lossreel.engine.recorder import Recorder
from lossreel.engine.renderer import record
from lossreel.lessons import scene_of
from lossreel.quality import Quality
from mathcore import Dataset, Line
from scenes.catalog import LESSONS
from scenes.kit.context import Context
from scenes.kit.label import Label
from scenes.kit.shape import Shape

TINY = Quality(320, 180, 5)


def slow_but(values, *quick):
    """Test parameters: all the values with --full, and otherwise only the `quick` ones."""
    assert set(quick) <= set(values)
    return [pytest.param(each, marks=() if each in quick else pytest.mark.slow) for each in values]


SQUARES_FIRST = slow_but(LESSONS, "squares")  # for the dearest tests


class Watcher(Recorder):
    def __init__(self, look, beats=None, moving=True):
        self.look, self.beats, self.moving, self.looks = look, beats, moving, 0

    def wants_motion(self, beat):
        return self.moving and (self.beats is None or beat in self.beats)

    def motion(self, frame):
        self.looks += 1
        self.look(frame)

    def rest(self, frame, cue):
        if self.beats is None or frame.beat in self.beats:
            self.motion(frame)


def watch(lesson, look, data=None, beats=None, *, moving=True, quality=TINY, **inputs):
    """Call `look` on each frame of those beats, in motion and at rest."""
    watcher = Watcher(look, beats, moving)
    scene = scene_of(lesson) if isinstance(lesson, str) else lesson
    timeline = record(scene, Context(data, **inputs), quality, [watcher])
    assert watcher.looks, f"none of {beats} was played"
    return timeline


def shapes(frame, color=None, layer=None, within=...):
    return [
        shape
        for shape in frame.scene.get_mobject_family_members()
        if isinstance(shape, Shape)
        and len(shape.points)
        and color in (None, shape.style.color)
        and layer in (None, shape.style.layer)
        and within in (..., shape.within)
    ]


def labels(frame):
    return [shape for shape in shapes(frame) if isinstance(shape, Label)]


def keyed(frame, key):
    """The labels made from that entry of [labels]. There must be at least one."""
    found = [label for label in labels(frame) if label.key == key]
    assert found, f"no label {key!r} in beat {frame.beat} at {frame.time:.1f} s"
    return found


def readout(frame, key):
    """The one label made from that entry of [labels]."""
    (label,) = keyed(frame, key)
    return label


class Readouts:
    """Checks labels that come and go. Its `with` block fails unless each key was met."""

    def __init__(self, *keys):
        self._keys, self._unmet = keys, set(keys)

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        assert failure or not self._unmet, f"never shown: {sorted(self._unmet)}"

    def on(self, frame, key):
        assert key in self._keys, f"{key!r} was not declared"
        found = [label for label in labels(frame) if label.key == key]
        if found:
            self._unmet.discard(key)
        return found

    def assert_shows(self, frame, key, value):
        for label in self.on(frame, key):
            assert_shows(label, value)


def pieces(found, curves):
    """The drawn outlines of some shapes, as (count, points, 2), where each has so many curves."""
    return np.concatenate([shape.points[:, :2] for shape in found]).reshape(-1, 4 * curves, 2)


def centres(outlines):
    return (outlines.min(axis=1) + outlines.max(axis=1)) / 2


def values_at(plot, points):
    """Screen points read back through the plot's axes."""
    area, points = plot.area, np.asarray(points)
    x = plot.x_axis.low + (points[..., 0] - area.left) / area.width * np.ptp(x_range(plot))
    return x, plot.y_axis.low + (points[..., 1] - area.bottom) / plot.y_scale


def x_range(plot):
    return plot.x_axis.low, plot.x_axis.high


def drawn_line(plot, shape):
    """The line that a shape shows, read back from its two ends."""
    (x0, x1), (y0, y1) = values_at(plot, shape.points[[0, -1], :2])
    return Line((y1 - y0) / (x1 - x0), y0, x0)


def read_off(text):
    """The last number in a label, and half a unit of its last digit."""
    digits, _, power = (
        text.split("=")[-1].strip().replace("−", "-").replace(",", "").partition("×10")
    )
    scale = 10.0 ** int(power.translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")) or 0)
    return float(digits) * scale, 0.5001 * scale * 10.0 ** -len(digits.partition(".")[2])


def assert_shows(label, value):
    shown, rounding = read_off(label.text)
    assert abs(shown - value) <= rounding, f"{label.text!r} should show {value}"


def _noisy(rows, slope, x_start, x_span, y_start, noise):
    random = np.random.default_rng(rows)
    x = random.uniform(0, x_span, rows)
    return Dataset.of(x + x_start, y_start + slope * x + random.normal(0, noise, rows))


DATASETS = {
    "default": None,
    "salaries": _noisy(25, 9000, 1, 10, 3e4, 6000),
    "falling over timestamps": _noisy(700, -2e-13, 1.7e9, 3e7, 9e-6, 1e-6),
}
