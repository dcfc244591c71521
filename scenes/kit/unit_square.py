"""The average square, lifted off the data's plot and enlarged, and its side."""

from collections.abc import Callable

import numpy as np
from manim import VGroup

from mathcore import Floats
from scenes.kit import paths
from scenes.kit.box import Box
from scenes.kit.label import BODY, LARGE, Label
from scenes.kit.live import Knob
from scenes.kit.numerals import number
from scenes.kit.shape import Layer, Shape, Style
from scenes.kit.squares import square_style
from scenes.kit.tilt_plot import TiltPlot
from scenes.kit.words import Phrase

SIDE = 4.3


class UnitSquare:
    """At `enlarged` 0 the `square` stands on the `view`'s first line, to the plot's scale.

    `returned` takes a `copy` of its `side` back there.
    """

    def __init__(self, view: TiltPlot, phrase: Callable[..., Phrase], box: Box) -> None:
        plot, line, tilt = view.plot, view.first, view.tilt()
        colors, (middle, _) = plot.theme.colors, box.centre
        mse, rmse = float(tilt.mse(line.slope)), float(tilt.rmse(line.slope))
        self.enlarged, self.returned = Knob(0.0), Knob(0.0)
        unit, floor = Box(0, 0, 1, 1).corners, box.top - 0.3 - SIDE
        small = plot.point(line.pivot, line.height) + unit * rmse * plot.y_scale
        large = np.array([middle - SIDE / 2, floor]) + unit * SIDE

        def corners() -> Floats:
            between: Floats = small + (large - small) * self.enlarged()
            return between

        def carried() -> Floats:
            start, end = large[[0, 3]], small[[0, 3]]
            return paths.polyline(start + (end - start) * self.returned())

        def named(key: str, value: float, y: float, color: str, width: float) -> VGroup:
            text, font = phrase(f"{key}_of_square", value=number(value)), plot.theme.font
            return VGroup(
                Label(text, (middle, y), font, color, size=LARGE, bold=True, max_width=width),
                Label(phrase(f"{key}_unit"), (middle, y - 0.6), font, color, size=BODY),
            )

        edge = Style(colors.text, Layer.POINT, 7)
        self.square = Shape(lambda: paths.polygons(corners()), square_style(colors.mse, 0.2))
        self.area_name = named("mse", mse, floor + SIDE / 2 + 0.3, colors.mse, SIDE - 0.3)
        title = Label(phrase("enlarged"), (middle, box.top - 0.05), plot.theme.font, colors.muted)
        self.area_name.add(title)
        self.side = Shape(paths.polyline(large[[3, 0, 1]]), edge)
        self.side_name = named("rmse", rmse, floor - 0.55, colors.text, box.width)
        self.copy = Shape(carried, edge)
        self.band = VGroup(
            plot.band(line, rmse, colors.muted), view.note(phrase("band"), colors.text)
        )
        self.whole = VGroup(
            self.square, self.area_name, self.side, self.side_name, self.copy, self.band
        )
