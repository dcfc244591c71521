"""A pair of axes that lays itself out inside a box, and the marks that go on it."""

import numpy as np
from manim import VGroup
from numpy.typing import ArrayLike

from mathcore import Floats, Line
from scenes.kit import paths
from scenes.kit.axis import Axis, Range
from scenes.kit.box import Box
from scenes.kit.label import (
    BOTTOM_LEFT,
    RIGHT,
    TOP,
    TOP_RIGHT,
    Label,
    Text,
    measure,
    wrapped,
)
from scenes.kit.live import Varying, now
from scenes.kit.shape import Layer, Shape, Style
from scenes.kit.theme import Theme
from scenes.kit.words import Phrase, as_phrase, math

GAP = 0.17
TICK_ROW = 0.52  # from the x axis down to its title
NOTE_ROW = 0.5
LINE_WIDTH = 5.0
Dashes = tuple[float, float] | None


class Plot(VGroup):
    """Grid, axes, ticks and titles, all inside `box`. `area` is what is left for the marks.

    `note_width` keeps room above the top right corner for a label at `note_at`. With
    `square_grid`, x gets the scale of y where that costs little room.
    """

    def __init__(
        self,
        box: Box,
        x_range: Range,
        y_range: Range,
        titles: tuple[Text, Text],
        theme: Theme,
        *,
        note_width: float = 0.0,
        square_grid: bool = False,
        snap_x: bool = True,
    ) -> None:
        super().__init__()
        self.theme = theme
        self.y_axis = Axis.over(*y_range, max(3, round((box.height - 0.9) / 0.62)))
        y_title = self._title(titles[1], self.y_axis, box.width)
        title_width, title_height = self._measure(y_title)
        shares_row = not note_width or title_width + note_width + 0.4 <= box.width
        title_y = box.top - max(title_height, 0.25)
        top = title_y - 1.5 * GAP - (0 if shares_row else NOTE_ROW)
        left = box.left + max(self._measure(label)[0] for label in self.y_axis.labels) + GAP
        self.x_axis = self._x_axis(x_range, box.right - left, snap_x)
        x_title = self._title(titles[0], self.x_axis, box.width)
        bottom = box.bottom + self._measure(x_title)[1] + TICK_ROW
        self.area = Box(left, bottom, box.right, top)
        self.note_at = box.right, top + 1.5 * GAP
        if square_grid:
            self._match_scales()
        while self.area.height / len(self.y_axis.ticks) < 0.3 and len(self.y_axis.ticks) > 3:
            self.y_axis = self.y_axis.thinned()
        self._draw_axes()
        self._write(y_title, (box.left, title_y), BOTTOM_LEFT)
        self._write(x_title, (box.right, bottom - TICK_ROW), TOP_RIGHT)

    @property
    def y_scale(self) -> float:
        """The length on screen of one unit of y."""
        return self.area.height / (self.y_axis.high - self.y_axis.low)

    def across(self, x: ArrayLike) -> Floats:
        return self.area.left + self.area.width * self.x_axis.share(x)

    def up(self, y: ArrayLike) -> Floats:
        return self.area.bottom + self.area.height * self.y_axis.share(y)

    def point(self, x: ArrayLike, y: ArrayLike) -> Floats:
        return paths.xy(self.across(x), self.up(y))

    def ends(self, line: Line) -> Floats:
        """Where a line meets the left and right sides, as heights on screen, even past the area."""
        return self.up(line.predict((self.x_axis.low, self.x_axis.high)))

    def mark(self, path: Varying[Floats], style: Style, opacity: Varying[float] = 1.0) -> Shape:
        return Shape(path, style, opacity=opacity, within=self.area)

    def line(
        self, line: Varying[Line], color: str, dashes: Dashes = None, drawn: Varying[float] = 1.0
    ) -> Shape:
        """A model's line, cut off at the plot's edges. `drawn` is its share shown from the left."""

        def path() -> Floats:
            ends = paths.clipped_across(self.area, *self.ends(now(line)))
            ends = ends[:1] + (ends - ends[:1]) * now(drawn)
            return paths.dashed(ends, dashes)

        return self.mark(path, Style(color, Layer.LINE, LINE_WIDTH))

    def band(self, line: Varying[Line], half_height: float, color: str) -> Shape:
        """Everything within `half_height` above or below a line."""

        def path() -> Floats:
            area, (left, right) = self.area, self.ends(now(line))
            reach = half_height * self.y_scale
            # Cutting at the top and bottom adds corners where either edge leaves the plot.
            cuts = [paths.clipped_across(area, left + way, right + way) for way in (reach, -reach)]
            x = np.unique([area.left, area.right, *paths.join(*cuts)[:, 0]])
            middle = np.interp(x, (area.left, area.right), (left, right))
            y = np.concatenate((middle - reach, middle[::-1] + reach)).clip(area.bottom, area.top)
            return paths.polygons(paths.xy(np.concatenate((x, x[::-1])), y))

        return self.mark(path, Style(color, Layer.AREA, fill=0.2))

    def _measure(self, text: Text) -> tuple[float, float]:
        return measure(text, self.theme.font)

    def _title(self, title: Text, axis: Axis, width: float) -> Phrase:
        if title in ("x", "y"):
            title = math(str(title))
        if isinstance(title, tuple) and any(run.kind == "math" for run in title):
            return title + as_phrase(axis.suffix)
        name = "".join(run.content for run in as_phrase(title))
        # The suffix changes what the ticks mean, so it is never what gets cut short.
        lines = wrapped(name, self.theme.font, width)
        fits = self._measure(lines + axis.suffix)[0] <= width
        return as_phrase(lines + (axis.suffix if fits else "\n" + axis.suffix.strip()))

    def _x_axis(self, x_range: Range, width: float, snap: bool) -> Axis:
        for most_steps in range(max(2, round(width / 0.75)), 0, -1):
            axis = Axis.over(*x_range, most_steps, snap=snap)
            if width * axis.step_share >= max(self._measure(t)[0] for t in axis.labels) + 0.3:
                return axis
        return axis.thinned() if len(axis.ticks) > 2 else axis

    def _match_scales(self) -> None:
        low, high = self.x_axis.low, self.x_axis.high
        span = self.area.width / self.y_scale
        if high - low <= span <= 1.4 * (high - low):
            self.x_axis = self._x_axis((low, low + span), self.area.width, snap=False)

    def _draw_axes(self) -> None:
        area, colors = self.area, self.theme.colors
        x, y = self.across(self.x_axis.ticks), self.up(self.y_axis.ticks)
        grid = paths.join(
            paths.segments(paths.xy(x, area.bottom), paths.xy(x, area.top)),
            paths.segments(paths.xy(area.left, y), paths.xy(area.right, y)),
        )
        self.add(Shape(grid, Style(colors.grid, Layer.GRID, 1.5)))
        self.add(
            Shape(paths.polyline(area.corners[[3, 0, 1]]), Style(colors.muted, Layer.AXES, 1.8))
        )
        for position, text in zip(x, self.x_axis.labels, strict=True):
            self._write(text, (position, area.bottom - GAP), TOP)
        for position, text in zip(y, self.y_axis.labels, strict=True):
            self._write(text, (area.left - GAP, position), RIGHT)

    def _write(self, text: Text, at: tuple[float, float], anchor: tuple[int, int]) -> None:
        self.add(Label(text, at, self.theme.font, self.theme.colors.muted, anchor=anchor))
