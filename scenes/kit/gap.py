"""MAE and RMSE as two bars, over a row of squares that would give them."""

from collections.abc import Callable

import numpy as np
from manim import VGroup

import mathcore
from mathcore import Floats
from scenes.kit import paths
from scenes.kit.gauge import gauge
from scenes.kit.label import LARGE, LEFT, Label
from scenes.kit.lesson import Lesson
from scenes.kit.live import Knob, Live
from scenes.kit.numerals import NumberFormat
from scenes.kit.shape import Shape
from scenes.kit.squares import square_style

LARGEST_SIDE = 5.0


class Gap:
    """`sizes` are all alike but the last, and are at their most uneven when given."""

    def __init__(self, lesson: Lesson, sizes: Knob[Floats]) -> None:
        self._lesson, self._sizes = lesson, sizes
        stage, colors, first = lesson.stage, lesson.colors, sizes()
        self._scale, self._floor = LARGEST_SIDE / first[-1], stage.bottom + 0.85
        self._lefts = np.linspace(stage.left, stage.right - LARGEST_SIDE, len(first))
        mae = Live(lambda: mathcore.Absolute().cost(sizes()))
        rmse = Live(lambda: mathcore.rmse(sizes(), 0 * first))
        self._longest = rmse()
        self.meters = VGroup(
            self._meter("rmse_is", rmse, stage.top - 0.7, colors.mse),
            self._meter("mae_is", mae, stage.top - 2.2, colors.mae),
        )
        self.squares = Shape(self._squares, square_style(colors.mse))
        self.errors = VGroup(
            self.squares,
            lesson.label(
                lesson.phrase("example"), (stage.left, self._floor + 0.7), colors.muted, anchor=LEFT
            ),
            self._count("small_errors", 0, stage.left),
            self._count("large_error", -1, float(self._lefts[-1])),
        )

    def _meter(self, key: str, value: Callable[[], float], y: float, color: str) -> VGroup:
        lesson = self._lesson
        track = lesson.stage.columns(0, 0.52)._replace(top=y - 0.42, bottom=y - 0.68)
        return VGroup(
            lesson.readout(
                key, lambda: NumberFormat(0)(value()), (track.left, y), color, size=LARGE, bold=True
            ),
            gauge(track, lambda: value() / self._longest, color, lesson.colors),
        )

    def _count(self, key: str, row: int, x: float) -> Label:
        size = NumberFormat(1)
        return self._lesson.readout(key, lambda: size(self._sizes()[row]), (x, self._floor - 0.45))

    def _squares(self) -> Floats:
        sides = self._scale * self._sizes()
        return paths.rectangles(
            paths.xy(self._lefts, self._floor) + sides[:, None] / 2, sides, sides
        )
