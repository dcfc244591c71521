"""Copies of the error squares, lined up beside the plot."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count

import numpy as np
from manim import VGroup

import mathcore
from mathcore import Floats
from scenes.kit import paths
from scenes.kit.box import Box
from scenes.kit.label import LEFT, TOP, Label, measure
from scenes.kit.live import Knob, Live
from scenes.kit.numerals import NumberFormat
from scenes.kit.scatter import staggered
from scenes.kit.shape import Shape
from scenes.kit.squares import SquaresPlot, square_style
from scenes.kit.words import Phrase

GAP = 0.08
CAPTION_ROOM = 0.42


class Tray:
    """A fixed place in `box` for each copy, with its area under it if there is room.

    All copies shrink by `scale` if they must, to fit or to merge into a square of `sum_side`.
    """

    def __init__(self, source: SquaresPlot, box: Box, area: NumberFormat, sum_side: float) -> None:
        self._source, self._box, self._theme = source, box, source.plot.theme
        self._area = replace(area, whole_digits=0)
        self.gathered = Knob(0.0)
        # Where each value has its own exponent, a vanishing one is the widest.
        extremes = (source.largest.max() / source.plot.y_scale) ** 2 * np.array([1, 1e-30])
        caption_width = max(measure(self._area(a), self._theme.font)[0] for a in extremes) + GAP
        total = float(np.hypot.reduce(source.sides()))
        for scale in (1 - step / 10 if step < 9 else 0.1 / (step - 8) for step in count()):
            sides = scale * source.largest
            slots = _shelves(sides, np.maximum(sides, caption_width), box)
            self._captioned = slots is not None and np.ptp(slots[:, 1]) == 0
            if not self._captioned:
                slots = _shelves(sides, sides, box)
            if slots is not None and scale * total <= sum_side:
                self.scale, self._slots = scale, slots
                break
        self.copies = Shape(self._copies, square_style(self._theme.colors.mse))

    def sides(self) -> Floats:
        return self.scale * self._source.sides()

    def centres(self) -> Floats:
        return self._slots + paths.xy(0, self.sides() / 2)

    def captions(self, shrunk: Callable[[int], Phrase]) -> VGroup:
        """The areas, and a note made by `shrunk` from a percentage if the copies are smaller."""
        font, muted = self._theme.font, self._theme.colors.muted
        areas = Live(lambda: mathcore.Squared()(self._source.errors()))

        def caption(index: int) -> Label:
            at = self._slots[index] - (0, 0.15)
            return Label(lambda: self._area(areas()[index]), at, font, muted, anchor=TOP)

        labels = VGroup(*map(caption, range(len(self._slots) if self._captioned else 0)))
        if self.scale < 1:
            at = self._box.left, self._box.bottom + (-0.2 if self._captioned else 0.15)
            labels.add(Label(shrunk(round(100 * self.scale)), at, font, muted, anchor=LEFT))
        return labels

    def _copies(self) -> Floats:
        # The one that goes farthest leaves first, so that they do not pile up on the way.
        share = staggered(self.gathered(), len(self._slots), spread=0.45)[::-1]
        start = self._source.centres()
        centres = start + (self.centres() - start) * share[:, None]
        sides = self._source.sides() * self.scale**share
        return paths.rectangles(centres[share > 0], sides[share > 0], sides[share > 0])


def _shelves(heights: Floats, widths: Floats, box: Box) -> Floats | None:
    """The middle of each item's base, in rows that fill `box` from below; None if they overflow."""
    rows: list[list[int]] = [[]]
    for index in range(len(widths)):
        if rows[-1] and (widths[[*rows[-1], index]] + GAP).sum() - GAP > box.width:
            rows.append([])
        rows[-1].append(index)
    slots, base = np.empty((len(widths), 2)), box.bottom + CAPTION_ROOM
    for row in reversed(rows):
        spare = (box.width - widths[row].sum()) / max(len(row) - 1, 1)
        gap = min(spare, 3 * GAP if len(rows) == 1 else GAP)
        slots[row] = paths.xy(box.left + (widths[row] + gap).cumsum() - gap - widths[row] / 2, base)
        base += heights[row].max() + GAP
    return slots if base - GAP <= box.top and widths.max() <= box.width else None
