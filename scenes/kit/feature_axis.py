"""The x axis of a plot as its feature is centred and then scaled, while the points stay put."""

from collections.abc import Callable

import numpy as np
from manim import VGroup

from mathcore import Floats, Line, Valley
from scenes.kit import paths
from scenes.kit.axis import Axis
from scenes.kit.cost_view import CostView
from scenes.kit.date_axis import date_axis
from scenes.kit.label import TOP, TOP_RIGHT, Label, measure
from scenes.kit.lesson import Lesson
from scenes.kit.live import Knob, Live, ramp
from scenes.kit.plot import GAP, TICK_ROW
from scenes.kit.shape import Layer, Style
from scenes.kit.words import as_phrase

STAGES = ("raw", "centred", "scaled")


class Rescaling:
    """`stage` counts through `STAGES`, and `valley` follows it from `raw` to a round bowl."""

    def __init__(self, raw: Valley) -> None:
        self.stage = Knob(0.0)
        self.valleys = raw, raw.centred(), raw.centred().scaled()
        self.valley = Live(self._valley)

    def at_rest(self, stage: int) -> Callable[[], float]:
        """An opacity for what is true at that stage alone."""
        return lambda: 1 - ramp(abs(self.stage() - stage), 0, 0.1)

    def _valley(self) -> Valley:
        (raw, centred, _), stage = self.valleys, self.stage()
        if stage == 0:
            return raw
        return raw.centred(stage) if stage < 1 else centred.scaled(stage - 1)


class FeatureAxis(VGroup):
    """Takes the place of `replaced`. A dot marks the intercept, where `line` meets feature zero."""

    def __init__(
        self, lesson: Lesson, view: CostView, rescaling: Rescaling, line: Callable[[], Line]
    ) -> None:
        super().__init__()
        self._lesson, self._view, self._rescaling = lesson, view, rescaling
        plot, area, colors = view.plot, view.plot.area, lesson.colors
        self.replaced = VGroup(*(mark for mark in plot[0] if mark is not plot.spine))
        for stage, valley in enumerate(rescaling.valleys):
            axis = self._axis(valley, dates=stage == 0 and self._is_dated(valley))
            self.add(*(self._tick(stage, axis, index) for index in range(len(axis.ticks))))
            title, at = (
                lesson.phrase(STAGES[stage]) + as_phrase(axis.suffix),
                (area.right, area.bottom - TICK_ROW),
            )
            shown, width = rescaling.at_rest(stage), view.corner.width
            self.add(lesson.label(title, at, anchor=TOP_RIGHT, opacity=shown, max_width=width))

        def zero() -> Floats:
            across = self._across(0.0)
            inside = area.left - 1e-6 <= across <= area.right
            return (
                paths.segments((across, area.bottom), (across, area.top))
                if inside
                else paths.NOTHING
            )

        def intercept() -> Floats:
            point = paths.xy(self._across(0.0), plot.up(line().at(self._x(0.0))))
            inside = len(zero()) and area.bottom <= point[1] <= area.top
            return paths.circles(point, 0.075) if inside else paths.NOTHING

        self.intercept = plot.mark(intercept, Style(colors.model, Layer.POINT, fill=1))
        self.add(plot.mark(zero, Style(colors.text, Layer.AXES, 2.4)), self.intercept)

    def _x(self, feature: float) -> float:
        valley, surface = self._rescaling.valley(), self._view.surface
        return surface.pivot + (feature - valley.mean) / valley.deviation * surface.unit

    def _across(self, feature: float) -> float:
        return float(self._view.plot.across(self._x(feature)))

    def _is_dated(self, raw: Valley) -> bool:
        """Dates that have been shifted are plain numbers."""
        data = self._lesson.data
        return data.x_is_date and raw.mean == Valley.of(data.x).mean

    def _axis(self, valley: Valley, dates: bool) -> Axis:
        plot, surface = self._view.plot, self._view.surface
        ends = (np.array([plot.x_axis.low, plot.x_axis.high]) - surface.pivot) / surface.unit
        low, high = valley.mean + valley.deviation * ends
        axis = date_axis(low, high, 6) if dates else Axis.over(low, high, 6, snap=False)
        while len(axis.ticks) > 2 and plot.area.width * axis.step_share < self._widest(axis) + 0.3:
            axis = axis.thinned()
        return axis

    def _widest(self, axis: Axis) -> float:
        return max(measure(text, self._lesson.theme.font)[0] for text in axis.labels)

    def _tick(self, stage: int, axis: Axis, index: int) -> Label:
        """It slides with its value, and shows while its stage is the nearest and it has room."""
        area, widest = self._view.plot.area, self._widest(axis)
        across = Live(lambda: self._across(axis.ticks[index]))

        def opacity() -> float:
            spacing = self._across(axis.ticks[1]) - self._across(axis.ticks[0])
            fits = spacing > widest + 0.05 and area.left - 0.01 <= across() <= area.right + 0.01
            return float(fits and round(self._rescaling.stage()) == stage)

        def at() -> tuple[float, float]:
            return across(), area.bottom - GAP

        muted = self._lesson.colors.muted
        return self._lesson.label(axis.labels[index], at, muted, anchor=TOP, opacity=opacity)
