"""A ball that hops down, or up, the parabola of cost against slope."""

import numpy as np
from manim import VGroup

from mathcore import Floats
from scenes.kit import paths
from scenes.kit.bowl import ball_at
from scenes.kit.box import Box
from scenes.kit.cost_view import CostView
from scenes.kit.descent import Descent
from scenes.kit.label import BODY, TOP, Text
from scenes.kit.lesson import Lesson
from scenes.kit.live import Live, ramp
from scenes.kit.shape import Layer, Style
from scenes.kit.sketch import Sketch

SIDEWAYS = 0.7  # of a hop, after which the ball drops or climbs to the curve
TANGENT = 0.55


class HopPanel(VGroup):
    """One `descent` along the slope, in `box`, with its `titles` above and its cost below.

    Each move is a level arrow, as long as the tangent at its start is steep.
    """

    def __init__(
        self, lesson: Lesson, view: CostView, descent: Descent, box: Box, titles: tuple[Text, Text]
    ) -> None:
        super().__init__()
        self.descent, self._view, colors = descent, view, lesson.colors
        area, middle = box._replace(top=box.top - 1.05, bottom=box.bottom + 0.95), box.centre[0]
        self.plot = plot = Sketch(area, (-1.2, 1.2), (-0.04 * view.rim, view.rim), lesson.theme)
        self._stops = self._on_curve(descent.path)
        self._route = Live(self._find_route)
        ends = view.surface.bottom + paths.xy([-1, 0, 1], 0) * view.reach
        self.ball = ball_at(lambda: self._route()[-1], colors, within=area)
        self.tangent = plot.mark(self._tangent, Style(colors.text, Layer.LINE, 4, rounded=True))
        self.verdict = lesson.label(titles[0], (middle, box.top - 0.15), size=BODY, bold=True)
        self.counter = lesson.label(
            lambda: lesson.phrase("hop", count=descent.steps_landed()), (middle, box.top - 0.15)
        )
        self.cost = lesson.label(
            lambda: lesson.phrase("mse_is", value=view.cost_at(descent.landed())),
            (middle, box.bottom + 0.15),
            colors.mse,
            max_width=box.width + 0.1,
        )
        curve = Style(colors.mse, Layer.ERROR, 4.5, rounded=True)
        self.frame = VGroup(
            plot,
            plot.mark(paths.parabolas(*self._on_curve(ends)), curve),
            lesson.label(
                lesson.phrase("slope"), (middle, area.bottom - 0.15), colors.muted, anchor=TOP
            ),
            lesson.label(titles[1], (middle, box.top - 0.65), max_width=box.width),
            self.ball,
            self.cost,
        )
        hop = Style(colors.model, Layer.LINE, 3, fill=1, rounded=True)
        self.trail = VGroup(
            plot.mark(lambda: paths.arrows(*self._legs(0), head=0.16), hop),
            plot.mark(lambda: paths.segments(*self._legs(1)), Style(colors.model, Layer.LINE, 1.6)),
        )
        self.add(self.frame, self.tangent, self.trail, self.verdict)

    def _on_curve(self, thetas: Floats) -> Floats:
        surface = self._view.surface
        across = (thetas[..., 0] - surface.bottom[0]) / self._view.reach
        return self.plot.point(across, surface.cost(thetas))

    def _find_route(self) -> Floats:
        """The ball's corners so far, and then the ball."""
        corners = np.repeat(self._stops, 2, axis=0)
        corners = paths.xy(corners[1:, 0], corners[:-1, 1])
        whole, part = divmod(self.descent.step(), 1)
        legs = 2 * whole + ramp(part, 0, SIDEWAYS) + ramp(part, SIDEWAYS, 1)
        ball = [np.interp(legs, range(len(corners)), column) for column in corners.T]
        return np.vstack((corners[: int(np.ceil(legs))], ball))

    def _legs(self, first: int) -> tuple[Floats, Floats]:
        return self._route()[first:-1:2], self._route()[first + 1 :: 2]

    def _tangent(self) -> Floats:
        theta, step, area = self.descent.landed(), paths.xy(self._view.reach, 0), self.plot.area
        # A parabola's tangent is parallel to any chord that is centred on it.
        way, point = (
            self._on_curve(theta + step) - self._on_curve(theta - step),
            self._on_curve(theta),
        )
        half = TANGENT * way / np.hypot(*way)
        return paths.between_heights(
            paths.segments(point - half, point + half), area.bottom, area.top
        )
