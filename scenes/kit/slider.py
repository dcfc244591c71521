"""A track with a handle, for a parameter that is being turned."""

from collections.abc import Callable

import numpy as np
from manim import VGroup

from mathcore import Floats
from scenes.kit import paths
from scenes.kit.axis import Range
from scenes.kit.label import Label
from scenes.kit.shape import Layer, Shape, Style
from scenes.kit.theme import Colors


def slider(
    readout: Label, value: Callable[[], float], limits: Range, right: float, colors: Colors
) -> VGroup:
    """A track from under the start of `readout` to `right`, with a handle in its colour."""
    left, y = readout.ink[0, 0], float(readout.ink[:, 1].mean()) - 0.52

    def handle() -> Floats:
        return paths.circles((np.interp(value(), limits, (left + 0.15, right - 0.15)), y), 0.13)

    return VGroup(
        readout,
        Shape(
            paths.segments((left, y), (right, y)), Style(colors.muted, Layer.AXES, 3, rounded=True)
        ),
        Shape(handle, Style(readout.style.color, Layer.POINT, fill=1)),
    )
