"""Several lines on the data, each with its ball on the bowl and its cost in a shade of its own."""

from functools import partial

import numpy as np
from manim import ManimColor, Scene, VGroup

from mathcore import Floats, Line
from mathcore.surface import descend
from scenes.kit import paths
from scenes.kit.bowl import Bowl
from scenes.kit.cost_view import CostView
from scenes.kit.descent import Descent, hastened
from scenes.kit.facts import Numeral
from scenes.kit.lesson import Lesson
from scenes.kit.live import Knob, Tween
from scenes.kit.shape import Layer, Shape, Style

ANGLES, RADII = np.radians([222, 42, 108, 287]), np.array([0.95, 0.9, 0.85, 0.8])
STEP_SHARE, STEPS = 0.025, 1200  # small enough for the bumps, and enough to agree in every digit


def places(swing: float = 0.0) -> Floats:
    """Where the balls start, in radii of the rim. A `swing` takes the first two on a tour."""
    angles = ANGLES + np.sin(2 * np.pi * swing) * np.array([-1.0, 0.8, 0, 0])
    radii = RADII - np.array([0.45 * swing, 0.6 * np.sin(np.pi * swing), 0, 0])
    return paths.xy(radii * np.cos(angles), radii * np.sin(angles))


class Starts:
    """`thetas` has a row for each of up to four places, `at`. The first has the model's colour."""

    def __init__(self, lesson: Lesson, view: CostView, bowl: Bowl, at: Floats) -> None:
        self._view, self._bowl, colors = view, bowl, lesson.colors
        self.thetas = Knob(bowl.theta(at))
        blends = (colors.text, 0.7), (colors.background, 0.3), (colors.text, 0.35)
        self.tints = [colors.model] + [
            ManimColor(colors.model).interpolate(ManimColor(other), share).to_hex()
            for other, share in blends[: len(at) - 1]
        ]
        self.balls, self.lines, self.costs = VGroup(), VGroup(), VGroup()
        for index, tint in enumerate(self.tints):
            place = view.corner.left + 0.4, view.corner.top - 0.45 - 0.55 * index
            self.balls.add(bowl.ball(partial(self.theta, index), tint))
            self.lines.add(view.plot.line(partial(self.line, index), tint))
            self.costs.add(lesson.readout("mse_is", partial(self.cost, index), place, tint))

    def theta(self, index: int = 0) -> Floats:
        return np.asarray(self.thetas()[index])

    def line(self, index: int = 0) -> Line:
        return self._view.surface.line(self.theta(index))

    def cost(self, index: int = 0) -> Numeral:
        return self._view.cost(float(self._bowl.landscape().cost(self.theta(index))))

    def to(self, place: Floats) -> Tween:
        """Move to a place each, or all to one, in radii of the rim."""
        return self.thetas.to(self._bowl.theta(np.broadcast_to(place, self.thetas().shape)))

    def descent(self) -> Descent:
        """Every ball's way down the present landscape, from where it is until it stops."""
        landscape = self._bowl.landscape()
        step_size = STEP_SHARE * self._bowl.surface.largest_stable_step
        path = descend(landscape, self.thetas(), step_size, STEPS)
        return Descent(landscape, hastened(path), self.thetas)

    def release(self, scene: Scene) -> VGroup:
        """Play that descent, and return the tracks that the balls leave."""
        bowl, descent = self._bowl, self.descent()

        def track(index: int) -> Shape:
            style = Style(self.tints[index], Layer.LINE, 3.2, rounded=True)
            return Shape(lambda: bowl.route(descent.stops()[:, index]), style)

        tracks = VGroup(*map(track, range(len(self.tints))))
        scene.add(tracks)
        scene.play(descent.roll(), run_time=3.6)
        return tracks
