"""Copies of the squares in a tray, merged into their sum and shared out into their average."""

from itertools import count

import numpy as np
from manim import VGroup

from mathcore import Floats
from scenes.kit import paths
from scenes.kit.box import Box
from scenes.kit.live import Knob, Live
from scenes.kit.scatter import staggered
from scenes.kit.shape import Layer, Shape, Style
from scenes.kit.squares import SQUARE_FILL, ErrorSquares, square_style

GAP = 0.1
CAPTION_ROOM = 0.42
MOST_CUTS = 40
SOLID_FILL = 0.65


class Tray:
    """A fixed place in `box` for each square's copy. All shrink by `scale` if they must.

    `caption_width` is the room that a number under each copy would need; `captioned` tells
    whether there is that much. `sum_side` limits the square that the copies merge into.
    """

    def __init__(
        self, squares: ErrorSquares, box: Box, caption_width: float, sum_side: float
    ) -> None:
        self.squares, self.gathered = squares, Knob(0.0)
        total = float(np.hypot.reduce(squares.sides()))
        for self.scale in (0.9**step if step else 1.0 for step in count()):
            sides = self.scale * squares.largest
            slots = _shelves(sides, np.maximum(sides, caption_width), box)
            self.captioned = slots is not None and np.ptp(slots[:, 1]) == 0
            if not self.captioned:
                slots = _shelves(sides, sides, box)
            if slots is not None and self.scale * total <= sum_side:
                self.slots = slots
                break

    def sides(self) -> Floats:
        return self.scale * self.squares.sides()

    def centres(self) -> Floats:
        return self.slots + paths.xy(0, self.sides() / 2)

    def shape(self, color: str) -> Shape:
        def path() -> Floats:
            share = staggered(self.gathered(), len(self.slots), spread=0.45)
            start = self.squares.centres()
            centres = start + (self.centres() - start) * share[:, None]
            sides = self.squares.sides() * self.scale**share
            return paths.rectangles(centres[share > 0], sides[share > 0], sides[share > 0])

        return Shape(path, square_style(color))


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


class Average:
    """From the tray to the average square, keeping areas at every step. Its knobs go in order:

    `merged`: each copy becomes a strip of one square, their sum.
    `widened`: the view draws back, and rows that were not drawn add their area around it.
    `evened`: the cuts move, or appear, to make one equal strip for each row.
    `squared`: one strip becomes a square, at the plot's own scale.
    """

    def __init__(self, tray: Tray, box: Box, rows: int, side: Live[float], color: str) -> None:
        self.merged, self.widened, self.evened, self.squared = (Knob(0.0) for _ in range(4))
        self._tray, self._rows, self.side = tray, rows, side
        drawn = tray.sides()
        self._sampled = len(drawn) < rows
        self._drawn_side = max(float(np.hypot.reduce(drawn)), 1e-9)
        self.sum_side = min(box.height, box.width / 2) if self._sampled else self._drawn_side
        self._corner = np.array([box.left, box.centre[1] - self.sum_side / 2])
        self.base = np.array([box.left, box.centre[1] - side() / 2])
        """The bottom left corner of the average square."""
        self._zoom = self.sum_side / (side() * rows**0.5)
        self._first_side = side()
        self.pieces = Shape(self._pieces, square_style(color), opacity=self._pieces_opacity)
        self.whole = Shape(self._whole, square_style(color), opacity=self._whole_opacity)
        self.cuts = Shape(self._cuts, Style(color, Layer.AREA, 2.0), opacity=self._cuts_opacity)
        self.square = Shape(self._share, square_style(color, SOLID_FILL))
        self.sum = VGroup(self.pieces, self.whole, self.cuts)

    def _pieces_scale(self) -> float:
        return float((self._zoom / self._tray.scale) ** self.widened())

    def _pieces(self) -> Floats:
        sides, full = self._tray.sides(), self._drawn_side
        strips = sides**2 / full
        targets = self._corner + paths.xy(strips.cumsum() - strips / 2, full / 2)
        share = staggered(self.merged(), len(sides), spread=0.5)
        start = self._tray.centres()
        centres = start + (targets - start) * share[:, None]
        # A piece stretches only as it arrives, so that it crosses the frame as a square.
        stretch = share**2
        heights = sides ** (1 - stretch) * full**stretch
        widths = sides**2 / np.maximum(heights, 1e-12)
        outlines = paths.rectangles(centres[share > 0], widths[share > 0], heights[share > 0])
        return self._corner + (outlines - self._corner) * self._pieces_scale()

    def _pieces_opacity(self) -> float:
        return 1 - self.evened() if self._sampled else float(self.evened() == 0)

    def _whole(self) -> Floats:
        side = self._drawn_side * (self.sum_side / self._drawn_side) ** self.widened()
        return paths.rectangles(self._corner + side / 2, side, side)

    def _whole_opacity(self) -> float:
        return min(1.0, 4 * self.widened()) if self._sampled else float(self.evened() > 0)

    def _cuts(self) -> Floats:
        if self._rows > 6 * MOST_CUTS:
            return paths.NOTHING
        shares = np.arange(1, self._rows) / self._rows
        if not self._sampled:
            uneven = (self._tray.sides() ** 2).cumsum()[:-1] / self._drawn_side**2
            shares = uneven + (shares - uneven) * self.evened()
        x, bottom = self._corner[0] + self.sum_side * shares, self._corner[1]
        return paths.segments(paths.xy(x, bottom), paths.xy(x, bottom + self.sum_side))

    def _cuts_opacity(self) -> float:
        if self._sampled:
            return self.evened() * min(1.0, SQUARE_FILL * 4 * MOST_CUTS / self._rows)
        return float(self.evened() > 0)

    def _share(self) -> Floats:
        share = self.squared()
        if share == 1:
            return paths.rectangles(self.base + self.side() / 2, self.side(), self.side())
        # First the strip changes shape; then, if the view had drawn back, it returns.
        split = 1.0 if np.isclose(self._zoom, 1) else 0.6
        reshaped = min(1.0, share / split)
        zoom = self._zoom ** (1 - max(0.0, share - split) / (1 - split)) if split < 1 else 1.0
        small = self._first_side * self._zoom
        height = self.sum_side ** (1 - reshaped) * small**reshaped * zoom / self._zoom
        width = (self._first_side * zoom) ** 2 / height
        corner = self._corner + (self.base - self._corner) * reshaped
        return paths.rectangles(corner + (width / 2, height / 2), width, height)
