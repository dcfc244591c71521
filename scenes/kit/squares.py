"""Errors as squares on a plot: each one's side is the drawn error."""

from collections.abc import Sequence

import numpy as np
from manim import VGroup

from mathcore import Floats, Line
from scenes.kit import paths
from scenes.kit.live import Live, Varying, now
from scenes.kit.scatter import Scatter
from scenes.kit.shape import Layer, Shape, Style

SQUARE_FILL = 0.2
_COATS = 5


def square_style(color: str, fill: float = SQUARE_FILL) -> Style:
    return Style(color, Layer.AREA, width=2.0, fill=fill)


class ErrorSquares:
    """The squares of `scatter` against `line`, which stays between the lines in `visited`."""

    def __init__(self, scatter: Scatter, line: Varying[Line], visited: Sequence[Line]) -> None:
        self.scatter, self._points = scatter, scatter.points()
        self.gaps = Live(lambda: self._gaps(now(line)))
        """The signed height on screen from each point to the line."""
        self.largest = np.abs([self._gaps(each) for each in visited]).max(axis=0)
        # A square opens away from the line, unless it would then leave the plot.
        area, x = scatter.plot.area, self._points[:, 0]
        self._rising = 1.0 if visited[-1].slope >= 0 else -1.0
        self._inward = 1.0 * (x - self.largest < area.left) - 1.0 * (x + self.largest > area.right)

    def _gaps(self, line: Line) -> Floats:
        return self.scatter.feet(line)[:, 1] - self._points[:, 1]

    def sides(self) -> Floats:
        return np.abs(self.gaps())

    def directions(self) -> Floats:
        """+1 for a square that opens to the right, −1 to the left."""
        return np.where(self._inward != 0, self._inward, np.sign(self.gaps()) * self._rising)

    def centres(self, opened: float | Floats = 1.0) -> Floats:
        return self._points + paths.xy(self.directions() * self.sides() * opened, self.gaps()) / 2

    def shapes(self, opened: Varying[float | Floats] = 1.0) -> VGroup:
        """`opened` is how far each has swept out from its error bar, from 0 to 1."""

        def outlines() -> Floats:
            share, sides = now(opened), self.sides()
            each = paths.rectangles(self.centres(share), sides * share, sides).reshape(-1, 16, 2)
            each[np.broadcast_to(share, sides.shape) == 0] = np.nan
            return each

        every = Live(outlines)

        def coat(index: int) -> Shape:
            def path() -> Floats:
                mine = every()[index::_COATS]
                return mine[np.isfinite(mine[:, 0, 0])].reshape(-1, 2)

            return plot.mark(path, square_style(plot.theme.colors.mse))

        # Neighbours go in different shapes, so that their overlap shows darker.
        plot = self.scatter.plot
        return VGroup(*map(coat, range(_COATS)))
