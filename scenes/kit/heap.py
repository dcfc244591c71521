"""The squares of many equal errors and one large one, and the histogram that they make."""

from functools import partial

import numpy as np
from manim import VGroup

from mathcore import Floats
from scenes.kit import paths
from scenes.kit.label import BODY, BOTTOM_RIGHT, LARGE, LEFT
from scenes.kit.lesson import Lesson
from scenes.kit.live import Knob
from scenes.kit.plot import Plot
from scenes.kit.scatter import arrow_style, staggered
from scenes.kit.shape import Layer, Shape, Style
from scenes.kit.squares import SQUARE_FILL, square_style

BAR_WIDTH = 0.22


class Heap:
    """All of `sizes` but the last are alike. Both piles are drawn to one scale.

    `laid`: the small squares fill a block, row by row. `grown`: the large one rises beside it.
    `counted`: each square becomes one row's slice of a bar in `histogram`.
    """

    def __init__(self, lesson: Lesson, sizes: Floats) -> None:
        self._lesson, self._sizes = lesson, sizes
        self._box = box = lesson.stage.rows(0.01, 0.78)
        titles = lesson.phrase("size"), lesson.phrase("count")
        self.histogram = histogram = Plot(
            lesson.stage, (0, 1.06 * sizes[-1]), (0, len(sizes)), titles, lesson.theme, snap_x=False
        )
        self.laid, self.grown, self.counted = Knob(0.0), Knob(0.0), Knob(0.0)
        self._sides = sides = sizes * box.height / sizes[-1]
        self._middles = box.columns(0, 0.5).centre[0], box.columns(0.5, 1).centre[0]
        small = np.arange(len(sizes) - 1)
        across = int(np.ceil(len(small) ** 0.5))
        rows, columns = np.divmod(small, across)
        block = paths.xy(columns - (across - 1) / 2, rows) * sides[0]
        self._bases = np.vstack(
            (block + paths.xy(self._middles[0], box.bottom), (self._middles[1], box.bottom))
        )
        self._slots = histogram.point(sizes, np.append(small, 0))
        self._slice = paths.xy(BAR_WIDTH, histogram.y_scale)
        color = histogram.theme.colors.mse
        fine = Style(color, Layer.AREA, width=1.0, fill=SQUARE_FILL, sharp=True)
        self.small = Shape(lambda: self._outlines(slice(round(self.laid() * len(small)))), fine)
        self.large = Shape(lambda: self._outlines(slice(-1, None)), square_style(color))

    def caption(self, key: str, pile: int) -> VGroup:
        """A pile's name and its area, under it."""
        lesson, x, y = self._lesson, self._middles[pile], self._box.bottom
        area = lesson.phrase(f"{key}_area")
        return VGroup(
            lesson.label(lesson.phrase(key), (x, y - 0.4), size=BODY),
            lesson.label(area, (x, y - 1.05), lesson.colors.mse, size=LARGE, bold=True),
        )

    def notes(self, rmse: float) -> VGroup:
        """The histogram's bars named, and the RMSE drawn where no error is."""
        lesson, plot, rows = self._lesson, self.histogram, len(self._sizes)
        x, pink = float(plot.across(rmse)) + 0.2, lesson.colors.mse
        write, (right, floor) = partial(lesson.label, size=BODY), self._slots[-1]
        return VGroup(
            plot.curve(paths.xy(rmse, (0, rows)), lesson.colors.text, (0.05, 0.08), 3),
            write(lesson.phrase("many"), (x, plot.area.top - 0.4), pink, anchor=LEFT),
            write(lesson.phrase("rmse_is"), (x, plot.area.centre[1]), anchor=LEFT),
            write(lesson.phrase("tail"), (right + 0.3, floor + 1.1), pink, anchor=BOTTOM_RIGHT),
            Shape(paths.arrows((right, floor + 0.9), (right, floor + 0.12)), arrow_style(pink)),
        )

    def _outlines(self, which: slice) -> Floats:
        sides = np.append(self._sides[:-1], self._sides[-1] * self.grown())[which, None]
        moved = staggered(self.counted(), len(self._sides), spread=0.3)[which, None]
        size = sides + (self._slice - sides) * moved
        bases = self._bases[which] + (self._slots - self._bases)[which] * moved
        return paths.rectangles(bases + size * (0, 0.5), *size.T)
