"""Several models' misses side by side, as lengths and as squares."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from manim import VGroup

from mathcore import Floats
from scenes.kit import paths
from scenes.kit.box import Box
from scenes.kit.live import Knob, ramp
from scenes.kit.scatter import staggered
from scenes.kit.shape import Layer, Shape, Style
from scenes.kit.squares import square_style
from scenes.kit.theme import Colors


class Misses(VGroup):
    """Each model's misses stand on its level line, all to one scale. Its knobs turn in order:

    `grown`: the misses rise in a row. `stacked`: they go end to end. `opened`: each becomes a
    square, ruled in unit squares.
    """

    def __init__(self, models: Sequence[Floats], box: Box, colors: Colors) -> None:
        super().__init__()
        self.grown, self.stacked, self.opened = Knob(0.0), Knob(0.0), Knob(0.0)
        self.unit = box.height / max(float(misses.sum()) for misses in models)
        self.floor = box.bottom
        self.middles = box.left + box.width * (np.arange(len(models)) + 0.5) / len(models)
        self.squares = VGroup()
        for misses, middle in zip(models, self.middles, strict=True):
            ground = paths.segments((middle - 2.7, self.floor), (middle + 2.7, self.floor))
            self.squares.add(
                Shape(partial(self._squares, misses, middle), square_style(colors.mse))
            )
            self.add(
                Shape(ground, Style(colors.model, Layer.LINE, 5)),
                Shape(
                    partial(self._points, misses, middle),
                    Style(colors.data, Layer.POINT, 4.6),
                    opacity=lambda: 1 - ramp(self.stacked(), 0, 0.15),
                ),
                Shape(
                    partial(self._ruling, misses, middle),
                    Style(colors.mse, Layer.AREA, 1.2),
                    opacity=lambda: 0.5 * ramp(self.opened(), 0.7, 1),
                ),
                Shape(partial(self._bars, misses, middle), Style(colors.mse, Layer.ERROR, 5)),
            )
        self.add(self.squares)

    def _bases(self, misses: Floats, middle: float) -> Floats:
        in_row = paths.xy(
            middle + 0.5 * (np.arange(len(misses)) - (len(misses) - 1) / 2), self.floor
        )
        left = middle - self.unit * misses.max() * self.opened() / 2
        on_end = paths.xy(left, self.floor + self.unit * (misses.cumsum() - misses))
        return in_row + (on_end - in_row) * staggered(self.stacked(), len(misses))[:, None]

    def _tops(self, misses: Floats, middle: float) -> Floats:
        return self._bases(misses, middle) + paths.xy(0, self.unit * misses * self.grown())

    def _points(self, misses: Floats, middle: float) -> Floats:
        return paths.crosses(self._tops(misses, middle), 0.085)

    def _bars(self, misses: Floats, middle: float) -> Floats:
        """Each with a cap at both ends, so that they can be counted when stacked."""
        bases, tops = self._bases(misses, middle), self._tops(misses, middle)
        ends, cap = (
            np.vstack((bases, tops)),
            paths.xy(0.09 * (ramp(self.stacked(), 0, 0.15) - self.opened()), 0),
        )
        return paths.join(paths.segments(bases, tops), paths.segments(ends - cap, ends + cap))

    def _squares(self, misses: Floats, middle: float) -> Floats:
        if not self.opened():
            return paths.NOTHING
        size = self.unit * paths.xy(misses * self.opened(), misses)
        return paths.rectangles(self._bases(misses, middle) + size / 2, *size.T)

    def _ruling(self, misses: Floats, middle: float) -> Floats:
        lines = []
        for base, miss in zip(self._bases(misses, middle), misses, strict=True):
            marks, scale = np.arange(1, miss), self.unit * paths.xy(self.opened(), 1)
            for starts, ends in (((marks, 0), (marks, miss)), ((0, marks), (miss, marks))):
                lines.append(
                    paths.segments(base + paths.xy(*starts) * scale, base + paths.xy(*ends) * scale)
                )
        return paths.join(*lines)
