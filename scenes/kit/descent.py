"""A gradient-descent path, walked one step after another."""

import numpy as np
from manim import VGroup, linear, smooth

from mathcore import Floats
from mathcore.surface import Landscape
from scenes.kit import paths
from scenes.kit.facts import Numeral
from scenes.kit.live import Easing, Knob, Live, Tween
from scenes.kit.numerals import NumberFormat, number
from scenes.kit.plot import LINE_WIDTH, Plot
from scenes.kit.shape import Layer, Style


def size_numeral(step_size: float) -> Numeral:
    """Always three digits, since two would not tell a step size from a limit just beside it."""
    is_in_tenths = 0.1 <= round(step_size, 9) < 0.999
    return NumberFormat(3)(step_size) if is_in_tenths else number(step_size)


def hastened(path: Floats, stops: int = 90) -> Floats:
    """Fewer stops of a path of many small steps, ever further apart as its steps get shorter."""
    kept: Floats = path[np.unique(np.geomspace(1, len(path), stops).round().astype(np.intp)) - 1]
    return kept


class Descent:
    """Moves `theta` along `path`. `step` is fractional between one stop and the next.

    A stop may be several rows of parameters, one for each ball.
    """

    def __init__(self, surface: Landscape, path: Floats, theta: Knob[Floats]) -> None:
        self.surface, self.path, self._theta = surface, path, theta
        self.step = Knob(0.0)
        self.stops = Live(self._stops)
        """The parameters at each step begun so far, then the present ones."""

    def go_to(self, step: float) -> None:
        self.step.set(step)
        self._theta.set(self._at(step))

    def _at(self, step: float) -> Floats:
        before, after = self.path[int(step)], self.path[int(np.ceil(step))]
        between: Floats = before + (after - before) * (step % 1)
        return between

    def _stops(self) -> Floats:
        return np.concatenate((self.path[: int(np.ceil(self.step()))], [self._at(self.step())]))

    def to(self, last: int, pace: Easing = lambda share: share) -> Tween:
        """Walk on to step `last`, easing into every stop. `pace` shares the time among them."""
        first = self.step()

        def walk(share: float) -> None:
            whole, part = divmod(first + (last - first) * share, 1)
            self.go_to(whole + float(smooth(part, inflection=6)))

        return Tween(walk, pace)

    def roll(self) -> Tween:
        """Run through the whole path without stopping."""
        last = len(self.path) - 1
        return Tween(lambda share: self.go_to(last * share), linear)

    def curve(self, plot: Plot) -> VGroup:
        """The cost against the step so far, ending in a dot that follows the ball."""

        def head() -> Floats:
            return paths.xy(self.step(), self.surface.cost(self.stops()[-1]))

        def path() -> Floats:
            stops, steps = self.stops(), self._steps()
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

    def steps_landed(self) -> int:
        return int(self.step() + 0.01)

    def landed(self) -> Floats:
        """The parameters at the last stop reached."""
        return np.asarray(self.path[self.steps_landed()])

    def record(self, plot: Plot) -> VGroup:
        """The cost at each stop reached, joined straight: it leaves out the dip of an overshoot."""
        stops = paths.xy(np.arange(len(self.path)), self.surface.cost(self.path))
        points, color = Live(lambda: stops[: self.steps_landed() + 1]), plot.theme.colors.mse
        return VGroup(plot.curve(points, color, width=4), plot.dot(lambda: points()[-1], color))

    def _steps(self) -> Floats:
        return np.minimum(np.arange(len(self.stops())), self.step())
