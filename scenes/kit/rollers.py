"""Several balls on one bowl, each with its line on the data, that descend together."""

import numpy as np
from manim import VGroup

from mathcore import Floats, Line
from scenes.kit.bowl import RINGS, Bowl
from scenes.kit.descent import Descent
from scenes.kit.live import Knob, Live, Tween
from scenes.kit.plot import Plot

ANGLES = np.radians([238, 350, 150])  # around the bowl, where none hides another
STEPS = 24
STEP_SHARE = 0.26  # of the largest stable step


class Rollers:
    """They all start on one ring, so at the same cost."""

    def __init__(self, bowl: Bowl, plot: Plot) -> None:
        self._surface = surface = bowl.surface
        self._descents: list[Descent] = []
        self.balls, self.lines, self.trails = VGroup(), VGroup(), VGroup()
        for start in surface.level_ellipse(float(bowl.ring_cost(RINGS[-2])), ANGLES):
            theta = Knob(start)
            path = surface.descend(start, STEP_SHARE * surface.largest_stable_step, STEPS)
            self._descents.append(descent := Descent(surface, path, theta))
            self.balls.add(bowl.ball(theta))
            self.lines.add(plot.line(self._line(theta), bowl.colors.model))
            self.trails.add(bowl.trail(descent.stops))

    def descend(self) -> list[Tween]:
        """Slowly at first, as the early steps are the long ones."""
        return [each.to(STEPS, pace=lambda t: 0.3 * t + 0.7 * t**4) for each in self._descents]

    def _line(self, theta: Knob[Floats]) -> Live[Line]:
        return Live(lambda: self._surface.line(theta()))
