"""From a tray of squares to their average, keeping the area at every step."""

from collections.abc import Callable

import numpy as np
from manim import VGroup

from mathcore import Floats
from scenes.kit import paths
from scenes.kit.box import Box
from scenes.kit.label import BODY, LARGE, LEFT, Label, Text
from scenes.kit.live import Knob, Varying, ramp
from scenes.kit.scatter import staggered
from scenes.kit.shape import Layer, Shape, Style
from scenes.kit.squares import square_style
from scenes.kit.theme import Theme
from scenes.kit.tray import Tray

MOST_CUTS = 240  # any more are finer than pixels, and would only blur into a tint
LEAST_ZOOM = 0.85
SOLID_FILL = 0.65


class Average:
    """The average of `rows` squares, whose `side` on screen is given. Its knobs turn in order:

    `merged`: each copy becomes a strip of one square, their sum.
    `widened`: the view draws back, and rows that were not drawn add their area around it.
    `evened`: the cuts move, or appear, to make one equal strip for each row.
    `squared`: one strip becomes a square, at the plot's own scale, level with `home`.
    """

    def __init__(
        self, tray: Tray, box: Box, home: float, rows: int, side: Callable[[], float], theme: Theme
    ) -> None:
        self.merged, self.widened, self.evened, self.squared = (Knob(0.0) for _ in range(4))
        self._tray, self._box, self._rows, self._side, self._theme = tray, box, rows, side, theme
        self._sampled = len(tray.sides()) < rows
        self._first_side = side()
        self._drawn_side = max(float(np.hypot.reduce(tray.sides())), 1e-9)
        self._sum_side = self._drawn_side
        if self._sampled:
            # The view draws back even where the drawn squares already hold much of the sum.
            drawn_back = LEAST_ZOOM * tray.scale * side() * rows**0.5
            self._sum_side = min(box.height, 0.42 * box.width, drawn_back)
        self.shows_cuts = rows <= MOST_CUTS
        self._zoom = self._sum_side / (side() * rows**0.5)
        self._corner = paths.xy(box.left, box.centre[1] - self._sum_side / 2)
        self._base = paths.xy(box.left, home - max(side(), 0.85) / 2)
        color = theme.colors.mse
        self.pieces = Shape(self._pieces, square_style(color), opacity=self._pieces_opacity)
        self.whole = Shape(self._whole, square_style(color), opacity=self._whole_opacity)
        cuts = Shape(self._cuts, Style(color, Layer.AREA, 2.0), opacity=self._cuts_opacity)
        self.sum = VGroup(self.pieces, self.whole, cuts)
        self.square = Shape(self._share, square_style(color, SOLID_FILL))

    def sum_labels(self, total: Text, division: Text) -> tuple[Label, Label]:
        left, middle, colors = self._sum_side + 0.3, self._box.centre[1], self._theme.colors
        return (
            self._label(total, left, middle + 0.35, colors.mse),
            self._label(division, left, middle - 0.4, colors.text),
        )

    def readouts(
        self, name: Text, area: Varying[Text], side: Varying[Text]
    ) -> tuple[VGroup, VGroup]:
        """The square's name and area; and its side, with a ruler under it."""
        left, colors = self._first_side + 0.35, self._theme.colors
        x, y = self._base[0], self._base[1] - 0.16
        ruler = Shape(
            lambda: paths.segments((x, y), (x + self._side(), y)), Style(colors.text, Layer.LINE, 3)
        )
        above = x, self._base[1] + max(self._first_side, 0.85) + 0.3
        title = Label(name, above, self._theme.font, colors.muted, anchor=LEFT)
        return (
            VGroup(title, self._label(area, left, y + 0.58, colors.mse, strong=True)),
            VGroup(ruler, self._label(side, left, y, colors.text)),
        )

    def _label(
        self, text: Varying[Text], indent: float, y: float, color: str, strong: bool = False
    ) -> Label:
        return Label(
            text,
            (self._box.left + indent, y),
            self._theme.font,
            color,
            size=LARGE if strong else BODY,
            bold=strong,
            anchor=LEFT,
            max_width=self._box.width + 0.25 - indent,
        )

    def _pieces(self) -> Floats:
        sides, full = self._tray.sides(), self._drawn_side
        strips = sides**2 / full
        targets = self._corner + paths.xy(strips.cumsum() - strips / 2, full / 2)
        share = staggered(self.merged(), len(sides), spread=0.5)
        start = self._tray.centres()
        centres = start + (targets - start) * share[:, None]
        # A piece stretches only as it arrives, so that it crosses the frame as a square.
        stretch = share**3
        heights = sides ** (1 - stretch) * full**stretch
        widths = sides**2 / np.maximum(heights, 1e-12)
        outlines = paths.rectangles(centres[share > 0], widths[share > 0], heights[share > 0])
        zoom = float((self._zoom / self._tray.scale) ** self.widened())
        return self._corner + (outlines - self._corner) * zoom

    def _pieces_opacity(self) -> float:
        return 1 - self.evened() if self._sampled else float(self.evened() == 0)

    def _whole(self) -> Floats:
        side = self._drawn_side * (self._sum_side / self._drawn_side) ** self.widened()
        return paths.rectangles(self._corner + side / 2, side, side)

    def _whole_opacity(self) -> float:
        return ramp(self.widened(), 0, 0.25) if self._sampled else float(self.evened() > 0)

    def _cuts(self) -> Floats:
        if not self.shows_cuts:
            return paths.NOTHING
        shares = np.arange(1, self._rows) / self._rows
        if not self._sampled:
            uneven = (self._tray.sides() ** 2).cumsum()[:-1] / self._drawn_side**2
            shares = uneven + (shares - uneven) * self.evened()
        x, bottom = self._corner[0] + self._sum_side * shares, self._corner[1]
        return paths.segments(paths.xy(x, bottom), paths.xy(x, bottom + self._sum_side))

    def _cuts_opacity(self) -> float:
        if self._sampled:
            return self.evened() * min(1.0, 30 / self._rows)
        return float(self.evened() > 0)

    def _share(self) -> Floats:
        if self.squared() == 1:
            return paths.rectangles(self._base + self._side() / 2, self._side(), self._side())
        # First the strip changes shape; then, if the view had drawn back, it returns.
        zoomed = not np.isclose(self._zoom, 1)
        reshaped = ramp(self.squared(), 0, 0.6 if zoomed else 1)
        closer = self._zoom ** -ramp(self.squared(), 0.6, 1)
        side = self._first_side * self._zoom
        height = self._sum_side ** (1 - reshaped) * side**reshaped
        size = paths.xy(side**2 / height, height) * closer
        corner = self._corner + (self._base - self._corner) * reshaped
        return paths.rectangles(corner + size / 2, *size)
