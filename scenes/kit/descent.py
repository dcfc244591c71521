"""A gradient-descent path, walked one step after another."""

import numpy as np
from manim import VGroup, smooth

from mathcore import CostSurface, Floats
from scenes.kit import paths
from scenes.kit.live import Easing, Knob, Live, Tween
from scenes.kit.plot import LINE_WIDTH, Plot
from scenes.kit.shape import Layer, Style


class Descent:
    """Moves `theta` along `path`. `step` is fractional between one stop and the next."""

    def __init__(self, surface: CostSurface, path: Floats, theta: Knob[Floats]) -> None:
        self.surface, self.path, self._theta = surface, path, theta
        self.step = Knob(0.0)
        self.stops = Live(self._stops)
        """The parameters at each step begun so far, then the present ones."""

    def _at(self, step: float) -> Floats:
        return np.array([np.interp(step, range(len(self.path)), column) for column in self.path.T])

    def _stops(self) -> Floats:
        return np.vstack((self.path[: int(np.ceil(self.step()))], self._at(self.step())))

    def to(self, last: int, pace: Easing = lambda share: share) -> Tween:
        """Walk on to step `last`, easing into every stop. `pace` shares the time among them."""
        first = self.step()

        def walk(share: float) -> None:
            whole, part = divmod(first + (last - first) * share, 1)
            self.step.set(whole + float(smooth(part, inflection=6)))
            self._theta.set(self._at(self.step()))

        return Tween(walk, pace)

    def curve(self, plot: Plot) -> VGroup:
        """The cost against the step so far, ending in a dot."""

        def head() -> Floats:
            return paths.xy(self.step(), self.surface.cost(self.stops()[-1]))

        def path() -> Floats:
            stops = self.stops()
            steps = np.minimum(np.arange(len(stops)), self.step())
            points = plot.point(steps, self.surface.cost(stops))
            middles = plot.point(
                (steps[:-1] + steps[1:]) / 2, self.surface.cost((stops[:-1] + stops[1:]) / 2)
            )
            return paths.parabolas(points[:-1], middles, points[1:])

        color = plot.theme.colors.mse
        return VGroup(
            plot.mark(path, Style(color, Layer.LINE, LINE_WIDTH, rounded=True)),
            plot.dot(head, color),
        )
