"""The floor and the three axes of a bowl, whose labels follow the view."""

from collections.abc import Callable
from typing import Any

import numpy as np
from manim import VGroup

from mathcore import Floats
from scenes.kit import paths
from scenes.kit.axis import Axis
from scenes.kit.bowl import FROM_CORNER, RIM_SHARE, Bowl
from scenes.kit.box import Box
from scenes.kit.label import BOTTOM, RIGHT, Label, measure
from scenes.kit.live import Live, Varying, ramp
from scenes.kit.shape import Layer, Shape, Style
from scenes.kit.theme import Font
from scenes.kit.words import Phrase, as_phrase

EDGE = 1 / RIM_SHARE
TICK = 0.08


class BowlAxes(VGroup):
    """`words` names each axis. One whose title needs a suffix gets its `_short` name."""

    def __init__(
        self, bowl: Bowl, words: Callable[[str], Phrase], font: Font, cost: str = "mse"
    ) -> None:
        super().__init__()
        self.bowl, self.font, self._words = bowl, font, words
        self._stroke = Style(bowl.colors.muted, Layer.AXES, 1.8)
        self._corners = bowl.theta(Box(-EDGE, -EDGE, EDGE, EDGE).corners)
        self.add(Shape(lambda: paths.polygons(bowl.project(self._corners)), self._stroke))
        self._edge(0, 1 / bowl.surface.unit, "slope", 1.0)
        self._edge(1, 1.0, "height", lambda: ramp(bowl.turn(), 0.75, FROM_CORNER))
        self._cost(words(cost))

    def _edge(self, parameter: int, factor: float, key: str, opacity: Varying[float]) -> None:
        """Ticks and a title along the near edge for the slope, or the right one for the height."""
        start, end = self._corners[parameter : parameter + 2]
        low, high = start[parameter] * factor, end[parameter] * factor
        axis = _edge_axis(low, high, parameter, self.font)
        places = start + ((axis.ticks - low) / (high - low))[:, None] * (end - start)
        sizes = np.array([measure(text, self.font) for text in axis.labels])

        def direction() -> float:
            run, rise = np.diff(self.bowl.project([start, end]), axis=0)[0]
            return float(np.arctan2(rise, run))

        angle = Live(direction)
        outward = Live(lambda: np.array([np.sin(angle()), -np.cos(angle())]))
        depths = Live(lambda: sizes @ np.abs(outward()))

        def beside(theta: Floats, distance: Callable[[], float]) -> Callable[[], Floats]:
            return lambda: self.bowl.project(theta) + outward() * distance()

        def clearance(index: int) -> Callable[[], float]:
            return lambda: 2 * TICK + depths()[index] / 2

        def ticks() -> Floats:
            return paths.segments(self.bowl.project(places), beside(places, lambda: TICK)())

        self.add(Shape(ticks, self._stroke, opacity=opacity))
        for index, text in enumerate(axis.labels):
            self._write(text, beside(places[index], clearance(index)), opacity=opacity)
        middle = beside((start + end) / 2, lambda: 0.46 + depths().max())
        title = self._words(f"{key}_short" if axis.suffix else key)
        self._write(title + as_phrase(axis.suffix), middle, angle=angle, opacity=opacity)

    def _cost(self, title: Phrase) -> None:
        bowl, corner = self.bowl, self._corners[0]
        axis = Axis.over(0, bowl.rim, 5, snap=False)

        def opacity() -> float:
            return 1 - ramp(bowl.turn(), FROM_CORNER, FROM_CORNER + 0.15)

        def at(cost: float, offset: tuple[float, float]) -> Callable[[], Floats]:
            return lambda: bowl.project(corner, cost) + offset

        def path() -> Floats:
            ticks = bowl.project(corner, axis.ticks)
            post = paths.segments(bowl.project(corner), bowl.project(corner, bowl.rim))
            return paths.join(post, paths.segments(ticks, ticks - (TICK, 0)))

        self.add(Shape(path, self._stroke, opacity=opacity))
        for cost, text in zip(axis.ticks, axis.labels, strict=True):
            self._write(text, at(cost, (-2 * TICK, 0)), anchor=RIGHT, opacity=opacity)
        name = title + as_phrase(axis.suffix.replace(" ", "\n"))
        self._write(name, at(bowl.rim, (-0.1, 0.3)), anchor=BOTTOM, opacity=opacity)

    def _write(self, text: Phrase | str, at: Callable[[], Floats], **options: Any) -> None:
        self.add(Label(text, at, self.font, self.bowl.colors.muted, **options))


def _edge_axis(low: float, high: float, parameter: int, font: Font) -> Axis:
    """Ticks whose labels keep clear of each other, and of the corner where the two edges meet."""

    def widest(axis: Axis) -> float:
        return max(measure(text, font)[0] for text in axis.labels)

    span, most_steps = high - low, (6, 4)[parameter]
    corner = 0.04 + 0.1 * widest(Axis.over(low, high, most_steps, snap=False))
    margins = (0.06, corner) if parameter == 0 else (corner, 0.06)
    axis = Axis.over(low + margins[0] * span, high - margins[1] * span, most_steps, snap=False)
    # From the corner, where the edges look shortest, this is how far the ticks reach on screen.
    across, up = np.array([(3.9, 0.9), (1.7, 0.9)][parameter]) * (1 - sum(margins))
    while len(axis.ticks) > 2 and (
        across * axis.step_share < widest(axis) + 0.12 and up * axis.step_share < 0.3
    ):
        axis = axis.thinned()
    return axis
