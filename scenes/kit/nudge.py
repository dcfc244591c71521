"""A direction v in which a line can change, on the bowl and on the data."""

from collections.abc import Callable

import numpy as np
from manim import VGroup

from mathcore import Floats, Line
from scenes.kit import paths
from scenes.kit.bowl import Bowl
from scenes.kit.cost_view import CostView
from scenes.kit.label import BOTTOM_RIGHT
from scenes.kit.lesson import Lesson
from scenes.kit.live import Knob, Live
from scenes.kit.numerals import NumberFormat
from scenes.kit.plot import DASHES
from scenes.kit.shape import Layer, Style

LENGTH = 0.7  # in the rim's shorter radius


class Nudge(VGroup):
    """v points at `angle` from `theta`. It slices the bowl, and moves each prediction by Xv."""

    def __init__(
        self, lesson: Lesson, view: CostView, bowl: Bowl, theta: Callable[[], Floats]
    ) -> None:
        super().__init__()
        self._view, self._theta = view, theta
        color, length = lesson.colors.huber, LENGTH * view.reach
        self.angle = angle = Knob(1.2)
        self.v = v = Live(lambda: length * paths.xy(np.cos(angle()), np.sin(angle())))
        form = NumberFormat.for_sizes([view.surface.curvature(axis) for axis in length * np.eye(2)])
        at = view.side.left - 0.2, view.side.bottom + 0.15
        self.on_bowl = VGroup(
            bowl.slice(theta, v, color),
            bowl.arrow(theta, v, color),
            lesson.readout("curvature", lambda: form(view.surface.curvature(v())), at, color),
        )
        self.on_data = VGroup(
            lesson.label(lesson.phrase("shifts"), view.plot.note_at, color, anchor=BOTTOM_RIGHT),
            view.plot.line(self._moved, color, DASHES["huber"]),
            view.plot.mark(self._shifts, Style(color, Layer.ERROR, 4.6 * view.scatter.weight**1.3)),
        )
        self.add(self.on_bowl, self.on_data)

    def _moved(self) -> Line:
        return self._view.surface.line(self._theta() + self.v())

    def _shifts(self) -> Floats:
        view, area = self._view, self._view.plot.area
        before, after = map(view.scatter.feet, (view.surface.line(self._theta()), self._moved()))
        return paths.between_heights(paths.segments(before, after), area.bottom, area.top)
