"""The rings of cost from above, over the slope and intercept of a feature that is rescaled."""

from collections.abc import Callable
from functools import partial

import numpy as np
from manim import VGroup
from numpy.typing import ArrayLike

from mathcore import Floats
from scenes.kit import paths
from scenes.kit.bowl import ball_at
from scenes.kit.cost_view import CostView
from scenes.kit.descent import size_numeral
from scenes.kit.facts import Numeral
from scenes.kit.feature_axis import STAGES, Rescaling
from scenes.kit.label import BODY, BOTTOM, BOTTOM_LEFT, BOTTOM_RIGHT, LEFT, RIGHT, TOP, Text
from scenes.kit.lesson import Lesson
from scenes.kit.live import Live
from scenes.kit.numerals import number
from scenes.kit.shape import Layer, Shape, Style

NARROWEST = 9.0  # the greatest elongation that is drawn, since more would be a hairline
RADII = np.arange(1, 9) / 5  # of the rings, in that of the rim
_ANGLES = np.linspace(0, 2 * np.pi, 161)
_CIRCLE = paths.xy(np.cos(_ANGLES), np.sin(_ANGLES))


class ValleyMap(VGroup):
    """Intercept across and slope up, with all of `route` in view.

    The axes have one scale unless the valley would be too narrow. If no two scales are enough, as
    for x far from zero, it is also drawn wider.
    Every θ given to it is one of the view's standardised surface, at every stage of `rescaling`.
    """

    def __init__(self, lesson: Lesson, view: CostView, rescaling: Rescaling, route: Floats) -> None:
        super().__init__()
        self.valley = rescaling.valley
        self._lesson, self._view, self._route = lesson, view, route - view.surface.bottom
        side, bottom = view.side, view.surface.bottom
        self.area = area = side.grown(-0.5)._replace(right=side.right, bottom=side.bottom + 1.0)
        self._drawn = Live(lambda: self.valley().eased(NARROWEST))
        self._camera = Live(self._fit)
        rings = bottom + view.reach * RADII[:, None, None] * _CIRCLE
        self._rings = Live(lambda: self.point(rings))
        muted, pink = lesson.colors.muted, lesson.colors.mse
        footer = side.bottom + 0.12
        self._foot = area.left, footer
        self.limit = lesson.readout(
            "limit", lambda: size_numeral(self.valley().largest_stable_step), self._foot
        )
        self.ring_lines = self._mark(self._ring_lines, Style(pink, Layer.AREA, 1.6), opacity=0.6)
        self.add(
            Shape(paths.polygons(area.corners), Style(muted, Layer.AXES, 1.8)),
            Shape(self._ticks, Style(muted, Layer.AXES, 3)),
            *(title for stage in range(len(STAGES)) for title in self._titles(rescaling, stage)),
            self.limit,
            lesson.label(
                lambda: lesson.phrase("widened" if self._is_widened() else "stretched"),
                (area.right, footer),
                muted,
                anchor=RIGHT,
                opacity=lambda: float(self.valley().elongation > NARROWEST),
            ),
            *(
                self._mark(partial(self._inside, ring), Style(pink, Layer.AREA, fill=0.07))
                for ring in range(1, len(RADII), 2)
            ),
            self.ring_lines,
            self._mark(
                lambda: paths.circles(self.point(bottom), 0.06),
                Style(lesson.colors.text, Layer.ERROR, fill=1),
            ),
        )

    def point(self, theta: ArrayLike) -> Floats:
        steps, middle = self._camera()
        points: Floats = (np.asarray(theta) - self._view.surface.bottom) @ steps + middle
        return points

    def title(self, text: Text, color: str | None = None) -> Shape:
        at = self.area.left, self.area.top + 0.22
        return self._lesson.label(text, at, color, size=BODY, anchor=BOTTOM_LEFT)

    def ball(self, theta: Callable[[], Floats]) -> VGroup:
        """The ball, and its cost above the map."""
        lesson, view, at = self._lesson, self._view, (self.area.right, self.area.top + 0.22)
        style = {"anchor": BOTTOM_RIGHT, "bold": True}
        return VGroup(
            *ball_at(lambda: self.point(theta()), lesson.colors, within=self.area),
            lesson.readout("mse_is", lambda: view.cost_at(theta()), at, lesson.colors.mse, **style),
        )

    def trail(self, stops: Callable[[], Floats]) -> VGroup:
        """Where the ball has been. The last stop is the ball."""
        blue = self._lesson.colors.model
        line, dot = Style(blue, Layer.LINE, 3), Style(blue, Layer.LINE, fill=1)
        return VGroup(
            self._mark(lambda: paths.polyline(self.point(stops())), line),
            self._mark(lambda: paths.circles(self.point(stops()[:-1]), 0.04), dot),
        )

    def level_lines(self) -> VGroup:
        """On the round bowl, the two lines along which one partial derivative is zero."""
        lesson, area, color = self._lesson, self.area, self._lesson.colors.text
        x, y = self.point(self._view.surface.bottom)
        ends = ((area.left, y), (area.right, y)), ((x, area.bottom), (x, area.top))
        style = Style(color, Layer.ERROR, 4)
        return VGroup(
            *(Shape(paths.dashed(np.array(pair), (0.2, 0.12)), style) for pair in ends),
            self.title(lesson.phrase("level"), color),
        )

    def answer(self) -> Shape:
        """The bottom of the round bowl, in figures."""
        lesson, view = self._lesson, self._view
        slope, height = (_rounded(value, view.reach) for value in view.surface.bottom)
        text = lesson.phrase("answer", slope=slope, height=height)
        style = {"size": BODY, "anchor": LEFT, "max_width": self.area.width}
        return lesson.label(text, self._foot, lesson.colors.model, **style)

    def _titles(self, rescaling: Rescaling, stage: int) -> list[Shape]:
        """What each axis measures at that stage, and the value at its tick."""
        lesson, view, area, valley = self._lesson, self._view, self.area, rescaling.valleys[stage]
        slope, intercept = valley.parameters(view.surface.bottom)
        spans = (
            view.reach * np.array([1, np.hypot(valley.mean, valley.deviation)]) / valley.deviation
        )
        places = (
            ("up", slope, spans[0], (area.left - 0.25, area.centre[1]), BOTTOM, np.pi / 2),
            ("across", intercept, spans[1], (area.centre[0], area.bottom - 0.2), TOP, 0.0),
        )
        return [
            lesson.label(
                lesson.phrase(f"{STAGES[stage]}_{key}", value=_rounded(value, span)),
                at,
                lesson.colors.muted,
                anchor=anchor,
                angle=angle,
                opacity=rescaling.at_rest(stage),
            )
            for key, value, span, at, anchor, angle in places
        ]

    def _ticks(self) -> Floats:
        (x, y), area = self.point(self._view.surface.bottom), self.area
        starts = np.array([(x, area.bottom), (area.left, y)])
        return paths.segments(starts, starts - 0.11 * np.eye(2)[::-1])

    def _is_widened(self) -> bool:
        return self._drawn().elongation > 1.001 * NARROWEST

    def _fit(self) -> tuple[Floats, Floats]:
        """The screen step for each parameter, and where the bottom is."""
        valley = self._drawn()
        width = 1 / min(valley.elongation, NARROWEST)
        steps = valley.offsets.T @ (np.array([[width], [1]]) * valley.directions[:, ::-1])
        # A round bowl is shown whole. The narrower it is, the more the map closes in on the route.
        route = np.vstack((self._route @ steps, (0, 0)))
        focus = (1 - width) * (route.min(axis=0) + route.max(axis=0)) / 2
        ring = self._view.reach * np.hypot(*steps) / (2.1 - 1.1 * width)
        reach = np.maximum(ring, np.abs(route - focus).max(axis=0))
        zoom = (0.46 * np.array([self.area.width, self.area.height]) / reach).min()
        return zoom * steps, self.area.centre - zoom * focus

    def _inside(self, ring: int) -> Floats:
        low, high = self.area.corners[[0, 2]]
        return paths.polyline(self._rings()[ring].clip(low, high))

    def _ring_lines(self) -> Floats:
        area, rings = self.area, self._rings()
        whole = paths.segments(rings[:, :-1], rings[:, 1:])
        lines = paths.between_heights(whole, area.bottom, area.top)
        return paths.between_heights(lines[:, ::-1], area.left, area.right)[:, ::-1]

    def _mark(self, path: Callable[[], Floats], style: Style, opacity: float = 1) -> Shape:
        return Shape(path, style, opacity=opacity, within=self.area)


def _rounded(value: float, span: float) -> Numeral:
    """A value that is only rounding error, beside the `span` of its axis, is zero."""
    return number(value if abs(value) > 1e-9 * span else 0.0)
