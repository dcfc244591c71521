"""RMSE over both parameters at a perfect fit, on the same floor as MSE's bowl."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from manim import VGroup

from mathcore import CostSurface, Floats
from scenes.kit import paths
from scenes.kit.bowl import Bowl, ball_at
from scenes.kit.bowl_axes import BowlAxes
from scenes.kit.box import Box
from scenes.kit.label import LEFT, Label, Text
from scenes.kit.plot import LINE_WIDTH
from scenes.kit.shape import Layer, Shape, Style
from scenes.kit.theme import Theme
from scenes.kit.words import Phrase

LEVELS = np.arange(1, 5) / 5  # equal steps in RMSE, as shares of the rim's
CUT = np.array([(-1.0, 0.0), (0.0, 0.0), (1.0, 0.0)])


class Cone:
    """The root of a centred `surface` whose least is taken as 0, up to an RMSE of `rim`.

    Places are given in radii of the rim, from the tip. `turn` is the view, as for a bowl.
    """

    def __init__(
        self,
        surface: CostSurface,
        rim: float,
        phrase: Callable[[str], Phrase],
        box: Box,
        theme: Theme,
    ) -> None:
        self._surface, self._theme = replace(surface, least=0.0), theme
        # MSE/rim has the cone's own tip and rim, so its bowl lends the floor and the axes.
        alike = replace(self._surface, hessian=surface.hessian / rim)
        self.frame = frame = Bowl(alike, rim, box, theme.colors)
        self.turn = frame.turn
        self.axes = BowlAxes(frame, lambda key: phrase("rmse" if key == "mse" else key), theme.font)
        color = theme.colors.text
        self.body = VGroup(
            Shape(lambda: self._wall(near=False), Style(color, Layer.AREA, fill=0.08)),
            Shape(lambda: self._wall(near=True), Style(color, Layer.AREA, fill=0.12)),
            Shape(lambda: self._rings(LEVELS), Style(color, Layer.AREA, 1.6), opacity=0.5),
            Shape(lambda: self._rings(np.ones(1)), Style(color, Layer.AREA, 2.6)),
        )

    def on_wall(self, places: Floats) -> Floats:
        theta = self.frame.theta(places)
        return self.frame.project(theta, np.sqrt(self._surface.cost(theta)))

    def cut_from(self, start: Floats, share: Callable[[], float]) -> Shape:
        """The V above the slope's axis, on its way here from three points on screen."""
        style = Style(self._theme.colors.text, Layer.LINE, LINE_WIDTH, rounded=True)
        return Shape(lambda: paths.polyline(start + (self.on_wall(CUT) - start) * share()), style)

    def ball(self, place: Callable[[], Floats]) -> VGroup:
        return ball_at(lambda: self.on_wall(place()), self._theme.colors)

    def steepness(self, text: Text) -> VGroup:
        """The run and the rise under one arm of the V, as the view now is."""
        (tip, top), blue = self.on_wall(CUT[1:]), self._theme.colors.model
        foot = self.frame.project(self.frame.theta(CUT[-1]))
        at = foot + (top - foot) * 0.4 + (0.15, 0)
        return VGroup(
            Shape(paths.polyline(np.array([tip, foot, top])), Style(blue, Layer.LINE, 4)),
            Label(text, at, self._theme.font, blue, anchor=LEFT),
        )

    def _rings(self, radii: Floats, curve: Floats = paths.UNIT_CIRCLE) -> Floats:
        radius, frame = radii[:, None], self.frame
        thetas = frame.theta(radius[..., None] * curve)
        return frame.project(thetas, radius * frame.rim).reshape(-1, 2)

    def _wall(self, near: bool) -> Floats:
        """The whole outline, or the near wall's: two tangents from the tip, and part of the rim."""
        tip = self.on_wall(CUT[1])
        (across_p, up_p), (across_q, up_q) = self.frame.project(self.frame.theta(np.eye(2))) - tip
        height = self.frame.project(self._surface.bottom, self.frame.rim)[1] - tip[1]
        half = np.arccos(
            (across_p * up_q - across_q * up_p) / height / np.hypot(across_p, across_q)
        )
        toward_eye = np.arctan2(-across_p, across_q)
        arc = paths.arc(toward_eye - half, toward_eye + half - (0 if near else 2 * np.pi))
        rim = self._rings(np.ones(1), arc)
        return paths.join(rim, paths.polyline(np.array([rim[-1], tip, rim[0]])))
