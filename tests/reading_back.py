"""Numbers and marks read back from a frame, in ways that no rewording changes."""

import re

from scenes.kit.shape import Layer
from scenes.kit.words import math
from tests.watching import centres, drawn_line, labels, pieces, read_off, shapes, values_at

_NUMBER = re.compile(r"\s*(−?\d[\d,.]*(?:×10\S+)?)%?\s*")


def numbers_in(label):
    """Each number that was put into a label, with half a unit of its last digit."""
    found = (_NUMBER.fullmatch(run.content) for run in label.phrase())
    return [read_off(number[1]) for number in found if number]


def assert_quotes(label, *values):
    """The label holds these numbers, rounded, and no others."""
    shown = numbers_in(label)
    assert len(shown) == len(values), f"{label.text!r} should show {values}"
    for (number, rounding), value in zip(shown, values, strict=True):
        assert abs(number - value) <= rounding, f"{label.text!r} should show {value}"


def assert_column(cells, values):
    assert len(cells) > 0
    for cell, value in zip(cells, values, strict=True):
        assert_quotes(cell, value)


def equation_on(frame):
    """The text of the line's equation, which is not among a lesson's words."""
    (text,) = [s.text for s in labels(frame) if not s.key and s.phrase()[:1] == math("hat(y)")]
    return text


def line_on(frame, plot, color=None):
    """The one line of that colour on a plot; by default the model's."""
    (shape,) = shapes(frame, color or frame.scene.colors.model, Layer.LINE, within=plot.area)
    return drawn_line(plot, shape)


def crosses_in(found):
    """The centres on screen of the crosses that some shapes draw."""
    return centres(pieces(found, 2))


def points_on(frame, plot):
    """The x and y of a plot's crosses."""
    return values_at(plot, crosses_in(shapes(frame, frame.scene.colors.data, within=plot.area)))


def dot_at(shape):
    (centre,) = centres(pieces([shape], 8))
    return centre


def arrow_ends(found):
    """The heights on screen of the tails, and of the tips, of the arrows that some shapes draw."""
    arrows = pieces(found, 4)
    return arrows[:, 0, 1], arrows[:, -1, 1]


def bar_heights(shape):
    bars = pieces([shape], 4)[..., 1]
    return bars.max(axis=1) - bars.min(axis=1)
