"""The squares of many equal errors and one large one, and the histogram that they make."""

from functools import partial

import numpy as np
from manim import VGroup

from mathcore import Floats
from mathcore.diagnostics import share_of_worst
from scenes.kit import paths
from scenes.kit.gauge import gauge
from scenes.kit.label import BODY, BOTTOM_RIGHT, LARGE, LEFT
from scenes.kit.lesson import Lesson
from scenes.kit.live import Knob
from scenes.kit.plot import Plot
from scenes.kit.scatter import arrow_style, staggered
from scenes.kit.shape import Layer, Shape, Style
from scenes.kit.squares import SQUARE_FILL, square_style

BAR_WIDTH = 0.4
GAUGE_ROOM = 0.75


class Heap:
    """All of `sizes` but the last are alike. Both piles are drawn to one scale.

    `laid`: the small squares fill a block, row by row. `grown`: the large one rises beside it.
    `counted`: each square becomes one row's slice of a bar in `histogram`.
    """

    def __init__(self, lesson: Lesson, sizes: Floats) -> None:
        self._lesson, self._sizes = lesson, sizes
        self._box = box = lesson.stage.rows(0.01, 0.78)
        titles = lesson.phrase("size"), lesson.phrase("count")
        above = lesson.stage._replace(bottom=lesson.stage.bottom + GAUGE_ROOM)
        self.histogram = histogram = Plot(
            above, (0, 1.06 * sizes[-1]), (0, len(sizes)), titles, lesson.theme, snap_x=False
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

    def notes(self) -> VGroup:
        """The histogram's bars named, over the share of the MSE that the large error makes."""
        lesson, plot, pink = self._lesson, self.histogram, self._lesson.colors.mse
        write, stage = partial(lesson.label, size=BODY), lesson.stage
        (left, _), (right, floor) = self._slots[[0, -1]]
        share = share_of_worst(self._sizes, 1)
        return VGroup(
            write(lesson.phrase("many"), (left + 0.45, plot.area.top - 0.4), anchor=LEFT),
            write(lesson.phrase("huge"), (right + 0.5, floor + 1.2), anchor=BOTTOM_RIGHT),
            Shape(
                paths.arrows((right, floor + 1), (right, floor + 0.2)),
                arrow_style(lesson.colors.text),
            ),
            plot.dot((self._sizes[-1], 1), pink, 0.09),
            write(lesson.phrase("tail"), (stage.left, stage.bottom + 0.55), pink, anchor=LEFT),
            gauge(stage._replace(top=stage.bottom + 0.2), lambda: share, pink, lesson.colors),
        )

    def _outlines(self, which: slice) -> Floats:
        sides = np.append(self._sides[:-1], self._sides[-1] * self.grown())[which, None]
        moved = staggered(self.counted(), len(self._sides), spread=0.3)[which, None]
        size = sides + (self._slice - sides) * moved
        bases = self._bases[which] + (self._slots - self._bases)[which] * moved
        return paths.rectangles(bases + size * (0, 0.5), *size.T)
