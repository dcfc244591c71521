"""A pair of axes that lays itself out inside a box, and the marks that go on it."""

from dataclasses import replace

import numpy as np
from manim import VGroup
from numpy.typing import ArrayLike

from mathcore import Floats, Line
from scenes.kit import paths
from scenes.kit.axis import Axis, Range
from scenes.kit.box import Box
from scenes.kit.date_axis import date_axis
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
from scenes.kit.live import Knob, Tween, Varying, now
from scenes.kit.shape import Layer, Shape, Style
from scenes.kit.theme import Theme
from scenes.kit.words import Phrase, as_phrase, math

GAP = 0.17
TICK_ROW = 0.52  # from the x axis down to its title
OVERHANG = 0.28  # how far the last number may reach past the right side
NOTE_ROW = 0.5
LINE_WIDTH = 5.0
Dashes = tuple[float, float] | None
DASHES: dict[str, Dashes] = {"mse": None, "huber": (0.26, 0.14), "mae": (0.05, 0.25 / 3)}


class Plot(VGroup):
    """Grid, axes, ticks and titles, all inside `box`. `area` is what is left for the marks.

    An axis whose title is None has no numbers. `note_width` keeps room above the top right corner
    for a label at `note_at`, and `gutter` at least so much left of the area. With `square_grid`,
    x gets the scale of y where that costs little room. With `dates`, x is in decimal years.
    """

    def __init__(
        self,
        box: Box,
        x_range: Range,
        y_range: Range,
        titles: tuple[Text | None, Text | None],
        theme: Theme,
        *,
        note_width: float = 0.0,
        gutter: float = 0.0,
        square_grid: bool = False,
        snap_x: bool = True,
        dates: bool = False,
    ) -> None:
        super().__init__()
        self.theme, self._box, self._titles, self._dates = theme, box, titles, dates
        y_axis = self._axis_up(y_range)
        top, self._title_y = box.top, box.top
        if titles[1] is not None:
            width, height = self._measure(self._title(titles[1], y_axis))
            shares_row = not note_width or width + note_width + 0.4 <= box.width
            self._title_y -= max(height, 0.25)
            top = self._title_y - 1.5 * GAP - (0 if shares_row else NOTE_ROW)
            gutter = max(gutter, max(self._measure(text)[0] for text in y_axis.labels) + GAP)
        self.x_axis = self._axis_across(x_range, box.width - gutter, snap_x)
        bottom = box.bottom
        if titles[0] is not None:
            bottom += self._measure(self._title(titles[0], self.x_axis))[1] + TICK_ROW
        self.area = Box(box.left + gutter, bottom, box.right, top)
        self.note_at = box.right, top + 1.5 * GAP
        self._y_axis = Knob(y_axis)
        if square_grid:
            self._match_scales()
        self.y_marks = self._y_marks(y_axis)
        self.add(self._x_marks(), self.y_marks)

    @property
    def y_axis(self) -> Axis:
        return self._y_axis()

    def rescale(self, y_range: Range) -> tuple[Tween, VGroup]:
        """A move of every live mark to another range of y, and the new `y_marks` to show after."""
        old, new = self.y_axis, self._axis_up(y_range)

        def between(share: float) -> Axis:
            # Growing by a constant factor looks like a steady zoom.
            ratio = (new.high - new.low) / (old.high - old.low)
            way = (ratio**share - 1) / (ratio - 1) if ratio != 1 else share
            low, high = old.low + (new.low - old.low) * way, old.high + (new.high - old.high) * way
            return replace(new, low=low, high=high)

        return self._y_axis.along(between), self._y_marks(new)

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

    def curve(
        self, points: Varying[Floats], color: str, dashes: Dashes = None, width: float = LINE_WIDTH
    ) -> Shape:
        """A graph through (x, y) values, cut off above and below the plot."""

        def path() -> Floats:
            whole = paths.dashed(self.point(*now(points).T), dashes)
            return paths.between_heights(whole, self.area.bottom, self.area.top)

        return self.mark(path, Style(color, Layer.LINE, width, rounded=dashes is None))

    def dot(self, at: Varying[ArrayLike], color: str, radius: float = 0.075) -> Shape:
        """A dot at an (x, y) value."""
        style = Style(color, Layer.POINT, fill=1)
        return self.mark(lambda: paths.circles(self.point(*np.asarray(now(at)).T), radius), style)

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

    def _title(self, title: Text, axis: Axis) -> Phrase:
        width = self._box.width
        if title in ("x", "y"):
            title = math(str(title))
        if isinstance(title, tuple) and any(run.kind == "math" for run in title):
            return title + as_phrase(axis.suffix)
        name = "".join(run.content for run in as_phrase(title))
        # The suffix changes what the ticks mean, so it is never what gets cut short.
        lines = wrapped(name, self.theme.font, width, 3 if self._box.height > 4 else 2)
        fits = self._measure(lines + axis.suffix)[0] <= width
        return as_phrase(lines + (axis.suffix if fits else "\n" + axis.suffix.strip()))

    def _axis_across(self, x_range: Range, width: float, snap: bool) -> Axis:
        def has_room(axis: Axis) -> bool:
            widest = max(self._measure(text)[0] for text in axis.labels)
            # A date is so wide that the last one may be pushed well towards its neighbour.
            pushed = max(0.0, widest / 2 - OVERHANG) if self._dates else 0.0
            return width * axis.step_share >= widest + max(0.3, pushed + 0.15)

        for most_steps in range(max(2, round(width / 0.75)), 0, -1):
            if self._dates:
                axis = date_axis(*x_range, most_steps)
            else:
                axis = Axis.over(*x_range, most_steps, snap=snap)
            if has_room(axis):
                break
        while len(axis.ticks) > 2 and not has_room(axis):
            axis = axis.thinned()
        return axis

    def _axis_up(self, y_range: Range) -> Axis:
        return Axis.over(*y_range, max(3, round((self._box.height - 0.9) / 0.62)))

    def _match_scales(self) -> None:
        low, high = self.x_axis.low, self.x_axis.high
        span = self.area.width / self.y_scale
        if high - low <= span <= 1.4 * (high - low):
            self.x_axis = self._axis_across((low, low + span), self.area.width, snap=False)

    def _x_marks(self) -> VGroup:
        area, x, title = self.area, self.across(self.x_axis.ticks), self._titles[0]
        corners = area.corners[[0, 1] if self._titles[1] is None else [3, 0, 1]]
        self.spine = Shape(paths.polyline(corners), Style(self.theme.colors.muted, Layer.AXES, 1.8))
        marks = VGroup(self._grid(paths.xy(x, area.bottom), paths.xy(x, area.top)), self.spine)
        if title is not None:
            for position, text in zip(x, self.x_axis.labels, strict=True):
                furthest = area.right + OVERHANG - self._measure(text)[0] / 2
                marks.add(self._label(text, (min(position, furthest), area.bottom - GAP), TOP))
            at = area.right, area.bottom - TICK_ROW
            marks.add(self._label(self._title(title, self.x_axis), at, TOP_RIGHT))
        return marks

    def _y_marks(self, axis: Axis) -> VGroup:
        area, title = self.area, self._titles[1]
        if title is None:
            return VGroup()
        while area.height * axis.step_share < 0.34 and len(axis.ticks) > 2:
            axis = axis.thinned()
        y = area.bottom + area.height * axis.share(axis.ticks)
        return VGroup(
            self._grid(paths.xy(area.left, y), paths.xy(area.right, y)),
            *(
                self._label(text, (area.left - GAP, position), RIGHT)
                for position, text in zip(y, axis.labels, strict=True)
            ),
            self._label(self._title(title, axis), (self._box.left, self._title_y), BOTTOM_LEFT),
        )

    def _grid(self, starts: Floats, ends: Floats) -> Shape:
        return Shape(paths.segments(starts, ends), Style(self.theme.colors.grid, Layer.GRID, 1.5))

    def _label(self, text: Text, at: tuple[float, float], anchor: tuple[int, int]) -> Label:
        return Label(text, at, self.theme.font, self.theme.colors.muted, anchor=anchor)
