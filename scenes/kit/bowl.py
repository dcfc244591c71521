"""The cost surface in three dimensions, projected with numpy into a few dozen curves."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from manim import VGroup
from numpy.typing import ArrayLike

from mathcore import CostSurface, Floats
from mathcore.surface import Landscape
from scenes.kit import paths
from scenes.kit.box import Box
from scenes.kit.live import Knob, Live, Varying, now, ramp
from scenes.kit.shape import Layer, Shape, Style
from scenes.kit.theme import Colors

ASPECT = 2**0.5  # of the level ellipses, and of the floor under them
FLOOR = np.array([2.5, 2.5 / ASPECT])  # half its length and width
RIM_SHARE = 0.88
WALL = 3.75
RINGS = np.sqrt(np.arange(1, 9) / 8)  # radii of equal steps in cost


class View(NamedTuple):
    azimuth: float
    elevation: float
    zoom: float
    across: float  # where the middle of the floor is, from the middle of the box
    up: float


# The middle view's azimuth puts the floor's left corner level with its centre, so the cost axis
# that stands there reads true for the bottom of the bowl.
_VIEWS = np.array(
    [
        View(0, 0, 1.12, 0.2, -1.85),
        View(np.arctan(1 / ASPECT), np.radians(22), 1.0, 0.25, -1.15),
        View(0, np.pi / 2, 1.17, -0.45, 0.4),
    ]
)
FROM_FRONT, FROM_CORNER, FROM_ABOVE = 0.0, 1.0, 2.0


def ball_at(
    point: Callable[[], Floats], colors: Colors, within: Box | None = None, color: str | None = None
) -> VGroup:
    """The ball that stands for a line, at a point on screen."""
    styles = Style(color or colors.model, Layer.POINT, fill=1), Style(colors.text, Layer.POINT, 2.4)
    return VGroup(
        *(Shape(lambda: paths.circles(point(), 0.13), style, within=within) for style in styles)
    )


class Bowl:
    """A centred `surface` of that `ASPECT`, up to the cost `rim`, seen from the view `turn`."""

    def __init__(self, surface: CostSurface, rim: float, box: Box, colors: Colors) -> None:
        self.surface, self.rim, self.colors = surface, rim, colors
        self.turn = Knob(FROM_FRONT)
        self.risen = Knob(0.0)
        """The radius of the part of the bowl that is drawn, from 0 to 1."""
        self.landscape = Knob[Landscape](surface)
        """What balls and their routes lie on. `Terrain` draws it when it is not the bowl."""
        self.radii = np.diag(surface.level_axes(rim))
        self._scale = RIM_SHARE * FLOOR / self.radii
        self.view = Live(lambda: self._view(box))
        self._camera = Live(self._matrix)

    def _view(self, box: Box) -> View:
        view = View(*(float(np.interp(self.turn(), range(3), column)) for column in _VIEWS.T))
        fit = min(1.0, box.height / 6.45, box.width / 7.9)
        x, y = box.centre
        up = y + view.up * fit
        depth = RIM_SHARE * np.hypot(*(FLOOR * (np.sin(view.azimuth), np.cos(view.azimuth))))
        tallest = WALL * np.cos(view.elevation) + depth * np.sin(view.elevation)
        zoom = min(view.zoom * fit, (box.top - up) / tallest)
        return view._replace(zoom=zoom, across=x + view.across, up=up)

    def _matrix(self) -> tuple[Floats, Floats, Floats]:
        """Screen steps for each parameter and for cost, and where the middle of the floor is."""
        view = self.view()
        cos, sin = np.cos(view.azimuth), np.sin(view.azimuth)
        tilt = np.sin(view.elevation)
        floor = view.zoom * self._scale[:, None] * [[cos, -sin * tilt], [sin, cos * tilt]]
        rise = np.array([0, view.zoom * np.cos(view.elevation) * WALL / self.rim])
        return floor, rise, np.array([view.across, view.up])

    def theta(self, place: ArrayLike) -> Floats:
        """The parameters at a place given in radii of the rim, from the bottom."""
        theta: Floats = self.surface.bottom + self.radii * np.asarray(place)
        return theta

    def project(self, theta: ArrayLike, cost: ArrayLike = 0.0) -> Floats:
        floor, rise, middle = self._camera()
        on_floor: Floats = (np.asarray(theta) - self.surface.bottom) @ floor + middle
        return on_floor + np.asarray(cost, dtype=np.float64)[..., None] * rise

    def on_surface(self, theta: ArrayLike) -> Floats:
        return self.project(theta, self.landscape().cost(theta))

    def route(self, stops: Floats) -> Floats:
        """The exact path on the surface above straight moves between parameters."""
        points = self.on_surface(stops)
        return paths.parabolas(
            points[:-1], self.on_surface((stops[:-1] + stops[1:]) / 2), points[1:]
        )

    def cut(self, start: Varying[Floats], end: Varying[Floats], color: str | None = None) -> Shape:
        """The parabola that the surface makes above a straight move."""
        style = Style(color or self.colors.mse, Layer.ERROR, 4.5, rounded=True)
        return Shape(lambda: self.route(np.array([now(start), now(end)])), style)

    def across(self, theta: Floats, direction: Floats, radius: float = 1.0) -> Floats:
        """The two ends of the straight move through `theta` that spans the ring of that radius."""
        place, along = (theta - self.surface.bottom) / self.radii, direction / self.radii
        along /= np.hypot(*along)
        ahead = place @ along
        half = np.sqrt(radius**2 - place @ place + ahead**2)
        return self.theta(place + np.outer((-half - ahead, half - ahead), along))

    def slice(
        self,
        theta: Varying[Floats],
        direction: Varying[Floats],
        color: str,
        radius: Varying[float] = 1.0,
    ) -> Shape:
        """The cut through `theta` in a direction, from rim to rim or within a smaller ring."""
        ends = Live(lambda: self.across(now(theta), now(direction), now(radius)))
        return self.cut(lambda: ends()[0], lambda: ends()[1], color)

    def tangent(self, theta: Varying[Floats], direction: Varying[Floats]) -> Shape:
        """A short straight line that touches the surface above `theta`."""

        def path() -> Floats:
            here, landscape, move = now(theta), self.landscape(), now(direction)
            point, rise = self.on_surface(here), landscape.gradient(here) @ move
            way = self.project(here + move, landscape.cost(here) + rise) - point
            half = 0.85 * way / np.hypot(*way)
            return paths.segments(point - half, point + half)

        return Shape(path, Style(self.colors.text, Layer.LINE, 4.5, rounded=True))

    def arrow(self, theta: Varying[Floats], move: Varying[Floats], color: str) -> Shape:
        """A move of the parameters, on the floor."""
        return Shape(
            lambda: paths.arrows(self.project(now(theta)), self.project(now(theta) + now(move))),
            Style(color, Layer.POINT, 3.5, fill=1, rounded=True),
        )

    def ring_cost(self, radius: ArrayLike) -> Floats:
        return self.surface.least + (self.rim - self.surface.least) * np.square(radius)

    def rings(
        self, radii: Floats, curve: Floats = paths.UNIT_CIRCLE, lifted: bool = True
    ) -> Floats:
        """Level ellipses, or the part of each given by `curve`, on the bowl or on the floor."""
        radius = radii[:, None]
        costs = self.ring_cost(radius) if lifted else 0.0
        return self.project(self.theta(radius[..., None] * curve), costs).reshape(-1, 2)

    def _passed(self) -> Floats:
        return RINGS[self.risen() >= RINGS]

    def body(self) -> VGroup:
        color = self.colors.mse

        def shape(path: Callable[[], Floats], style: Style, opacity: Varying[float] = 1.0) -> Shape:
            return Shape(lambda: path() if self.risen() else paths.NOTHING, style, opacity=opacity)

        def edge() -> Floats:
            return self.rings(np.array([self.risen()]))

        def upright() -> float:
            return 1 - ramp(self.turn(), FROM_CORNER + 0.4, FROM_ABOVE - 0.1)

        thin = Style(color, Layer.AREA, 1.6)
        return VGroup(
            shape(lambda: self.rings(self._passed(), lifted=False), thin, lambda: 0.38 * upright()),
            shape(lambda: self._wall(near=False), Style(color, Layer.AREA, fill=0.15)),
            shape(lambda: self._wall(near=True), Style(color, Layer.AREA, fill=0.17)),
            shape(lambda: self.rings(self._passed()), thin, 0.6),
            shape(edge, Style(color, Layer.AREA, 3.2)),
        )

    def _wall(self, near: bool) -> Floats:
        """The bowl's whole outline, or only that of the near wall, whose outside is in view.

        The surface turns away from the eye above a straight line on the floor. So its outline is
        the parabola above that line, closed by the far or the near part of the rim.
        """
        floor, rise, _ = self._camera()
        (across_p, up_p), (across_q, up_q) = self.radii[:, None] * floor
        radius = self.risen()
        lean = 2 * rise[1] * (self.rim - self.surface.least) * np.hypot(across_p, across_q) * radius
        flat = across_p * up_q - across_q * up_p
        if flat >= lean:
            return paths.NOTHING if near else self.rings(np.array([radius]))
        toward_eye, half = np.arctan2(-across_p, across_q), np.arccos(flat / lean)
        rim = paths.arc(toward_eye - half, toward_eye + half - (0 if near else 2 * np.pi))
        outline = self.route(self.theta(radius * rim[[-1, 0]]))
        return paths.join(self.rings(np.array([radius]), rim), outline)

    def ball(self, theta: Varying[Floats], color: str | None = None) -> VGroup:
        """The ball on the surface, the dot under it on the floor, and the dotted line between."""

        def plumb() -> Floats:
            ends = np.array([self.project(now(theta)), self.on_surface(now(theta))])
            return paths.dashed(ends, (0.03, 0.06))

        model, text = color or self.colors.model, self.colors.text
        return VGroup(
            Shape(plumb, Style(text, Layer.LINE, 2.2)),
            Shape(
                lambda: paths.circles(self.project(now(theta)), 0.055),
                Style(model, Layer.LINE, fill=1),
            ),
            *ball_at(lambda: self.on_surface(now(theta)), self.colors, color=model),
        )

    def trail(self, stops: Callable[[], Floats]) -> VGroup:
        """Where the ball has been, on the surface and on the floor. The last stop is the ball."""

        def dots(points: Floats, radius: float) -> Floats:
            return paths.circles(points[:-1], radius)

        model = self.colors.model
        dot = Style(model, Layer.LINE, fill=1)
        line, shadow = (Style(model, Layer.LINE, width, rounded=True) for width in (4.5, 2.6))
        return VGroup(
            Shape(lambda: paths.polyline(self.project(stops())), shadow, opacity=0.7),
            Shape(lambda: dots(self.project(stops()), 0.04), dot, opacity=0.7),
            Shape(lambda: self.route(stops()), line),
            Shape(lambda: dots(self.on_surface(stops()), 0.055), dot),
        )
