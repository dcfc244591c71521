"""Values along a number line, under the costs of predicting one constant for all of them."""

from collections.abc import Callable
from functools import partial

import numpy as np
from manim import Scene, VGroup

from mathcore import Floats
from scenes.kit import paths
from scenes.kit.axis import Range
from scenes.kit.box import Box
from scenes.kit.label import BOTTOM_LEFT, LARGE, LEFT, Label, Text
from scenes.kit.live import Knob, Varying, now
from scenes.kit.plot import Dashes, Plot
from scenes.kit.scatter import Scatter
from scenes.kit.shape import Layer, Shape, Style, hide, show
from scenes.kit.theme import Theme

PANEL_SHARE = 0.56


class NumberLine:
    """`strip` has a lane for each of the sorted `values`.

    Costs are graphed above its left part, in `panel`, and `aside` is left free beside them.
    Unless `wide`, the strip ends where the panel does.
    """

    def __init__(
        self,
        box: Box,
        limits: Range,
        values: Callable[[], Floats],
        name: Text,
        theme: Theme,
        wide: bool = True,
    ) -> None:
        self.values, self.theme = values, theme
        lower = box.rows(0.6, 1)._replace(left=box.left + 0.2)
        left = lower.columns(0, PANEL_SHARE)
        self.strip = Plot(
            lower if wide else left, limits, (0, 1), (name, None), theme, snap_x=False
        )
        area, count = self.strip.area, len(values())
        self.panel = left._replace(bottom=area.top + 0.15, top=box.top - 0.45)
        self.aside = Box(self.panel.right + 0.5, self.panel.bottom, box.right + 0.2, box.top)
        self._lanes = area.bottom + area.height * (np.arange(count) + 1) / (count + 0.5)
        self.weight = Scatter(self.strip, values(), self._lanes).weight

    def points(self) -> Floats:
        return paths.xy(self.strip.across(self.values()), self._lanes)

    def axes(self, title: Text) -> VGroup:
        muted, at = self.theme.colors.muted, (self.panel.left - 0.2, self.panel.top + 0.2)
        return VGroup(
            Shape(paths.polyline(self.panel.corners[[3, 0, 1]]), Style(muted, Layer.AXES, 1.8)),
            Label(title, at, self.theme.font, muted, anchor=BOTTOM_LEFT),
        )

    def verdict(self, lead: Text, value: Varying[Text], share: float, color: str) -> VGroup:
        """Where a cost is lowest, `share` of the way down beside the graphs."""
        aside, font = self.aside, self.theme.font
        x, y = aside.left, aside.top - share * aside.height
        write = partial(Label, font=font, color=color, anchor=LEFT, max_width=aside.width)
        return VGroup(write(lead, (x, y)), write(value, (x, y - 0.5), size=LARGE, bold=True))

    def guess(self, constant: Callable[[], float]) -> VGroup:
        """A constant across the lanes, and its miss in each."""
        area, colors = self.strip.area, self.theme.colors

        def upright() -> Floats:
            return paths.polyline(paths.xy(self.strip.across(constant()), (area.bottom, area.top)))

        def misses() -> Floats:
            feet = paths.xy(self.strip.across(constant()), self._lanes)
            return paths.segments(self.points(), feet)

        return VGroup(
            self.strip.mark(misses, Style(colors.mse, Layer.ERROR, 2.4), opacity=0.8),
            self.strip.mark(upright, Style(colors.model, Layer.LINE, 5)),
        )


class CostGraph:
    """The `cost` of each constant, in a number line's panel, from 0 at the bottom to `top`."""

    def __init__(
        self, view: NumberLine, cost: Callable[[Floats], Floats], top: float, color: str
    ) -> None:
        self._view, self._cost, self._top, self.color = view, cost, top, color

    def points(self, constants: Floats) -> Floats:
        panel = self._view.panel
        heights = panel.bottom + panel.height * self._cost(constants) / self._top
        return paths.xy(self._view.strip.across(constants), heights)

    def curve(self, until: Varying[float] = np.inf, dashes: Dashes = None) -> Shape:
        """It may have a corner at each value, so those are among its points."""
        view, axis = self._view, self._view.strip.x_axis
        end = axis.low + view.panel.width / view.strip.area.width * (axis.high - axis.low)

        def path() -> Floats:
            constants = np.append(np.linspace(axis.low, end, 80), view.values())
            whole = paths.dashed(
                self.points(np.unique(constants.clip(max=min(end, now(until))))), dashes
            )
            return paths.between_heights(whole, view.panel.bottom, view.panel.top)

        return Shape(path, Style(self.color, Layer.LINE, 5, rounded=True), within=view.panel)

    def marker(self, at: Callable[[], float], color: str, dashes: Dashes = None) -> VGroup:
        """A dot on the curve, and a line from it down through the values."""

        def top() -> Floats:
            return self.points(np.array([at()])).clip(max=(np.inf, self._view.panel.top))

        def path() -> Floats:
            foot = top()[0, 0], self._view.strip.area.bottom
            return paths.dashed(np.vstack((foot, top())), dashes)

        dot = Style(color, Layer.POINT, fill=1)
        return VGroup(
            Shape(path, Style(color, Layer.LINE, 3.6)),
            Shape(lambda: paths.circles(top(), 0.095), dot, within=self._view.panel),
        )

    def sweep(
        self,
        scene: Scene,
        guess: Knob[float],
        turn_at: float,
        best: Callable[[], float],
        dashes: Dashes,
        *,
        axes: VGroup,
        verdict: VGroup,
    ) -> VGroup:
        """Slide `guess` right, tracing its cost, then back to the bottom. Returns what stays."""
        until, rider = Knob(guess()), self.marker(guess, self._view.theme.colors.model)
        parts = VGroup(self.curve(until), self.marker(best, self.color, dashes), verdict)
        scene.play(show(rider, parts[0], axes), run_time=0.4)
        scene.play(guess.to(turn_at), until.to(turn_at), run_time=2.8)
        scene.play(guess.to(best()), until.to(self._view.strip.x_axis.high), run_time=1.2)
        scene.play(hide(rider), show(parts), run_time=0.6)
        return parts
