"""Rows of data on a plot: their crosses, and their errors against a line."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from mathcore import Dataset, Floats, Line
from scenes.kit import paths
from scenes.kit.live import Varying, now
from scenes.kit.plot import Plot
from scenes.kit.shape import Layer, Shape, Style
from scenes.kit.words import Phrase

MOST_POINTS = 200
CROSS_RADIUS = 0.085


def staggered(progress: float, count: int, spread: float = 0.6) -> Floats:
    """Each of `count` things' own eased progress, when they start one after another."""
    starts = np.linspace(0, spread, count)
    shares = ((progress - starts) / (1 - spread)).clip(0, 1) if progress < 1 else np.ones(count)
    eased: Floats = shares * shares * (3 - 2 * shares)
    return eased


def arrow_style(color: str) -> Style:
    return Style(color, Layer.ERROR, 3.6, fill=1, rounded=True)


def free_crosses(points: Varying[Floats], color: str, weight: float = 1.0) -> Shape:
    """Rows at any places on screen, so that they can fly from one picture to the next."""
    style = Style(color, Layer.POINT, 4.6 * weight)
    return Shape(lambda: paths.crosses(now(points), CROSS_RADIUS * weight), style)


def titled(data: Dataset, x_name: Phrase, y_name: Phrase) -> Dataset:
    """A lesson's own example, with the names that its words give to the columns."""
    across, up = ("".join(run.content for run in name) for name in (x_name, y_name))
    return replace(data, x_name=across, y_name=up)


class Scatter:
    """The drawn rows. Marks get finer as their number grows, or with `crowd` if given."""

    def __init__(
        self, plot: Plot, x: Varying[Floats], y: Varying[Floats], crowd: int | None = None
    ) -> None:
        self.plot, self._x, self._y = plot, x, y
        room = plot.area.width * plot.area.height / (crowd or len(self.x))
        self.weight = float(np.clip(0.85 * room**0.3, 0.36, 1.0))
        self.radius = CROSS_RADIUS * self.weight

    @property
    def x(self) -> Floats:
        return now(self._x)

    def points(self) -> Floats:
        return self.plot.point(self.x, now(self._y))

    def feet(self, line: Line) -> Floats:
        """The line's predictions for these rows, on screen."""
        return self.plot.point(self.x, line.predict(self.x))

    def crosses(self, shown: Varying[float] = 1.0, opacity: Varying[float] = 1.0) -> Shape:
        def path() -> Floats:
            sizes = staggered(now(shown), len(self.x))
            return paths.crosses(self.points()[sizes > 0], self.radius * sizes[sizes > 0])

        # In a crowd the crosses go behind the lines, which they would otherwise hide.
        layer = Layer.POINT if self.weight > 0.6 else Layer.ERROR
        style = Style(self.plot.theme.colors.data, layer, 4.6 * self.weight)
        return self.plot.mark(path, style, opacity)

    def arrows(self, line: Varying[Line], grown: Varying[float] = 1.0) -> Shape:
        """An arrow from each point to the line: up for a positive error."""

        def path() -> Floats:
            points, share = self.points(), staggered(now(grown), len(self.x))[:, None]
            return paths.arrows(points, points + (self.feet(now(line)) - points) * share)

        return self.plot.mark(path, arrow_style(self.plot.theme.colors.mse))

    def errors(self, line: Varying[Line], grown: Callable[[], Floats] | None = None) -> Shape:
        """A bar from each point to the line, or to the plot's edge if the line has left it."""

        def path() -> Floats:
            points, feet, area = self.points(), self.feet(now(line)), self.plot.area
            feet[:, 1] = feet[:, 1].clip(area.bottom, area.top)
            return paths.segments(
                points, points + (feet - points) * (grown()[:, None] if grown else 1)
            )

        style = Style(self.plot.theme.colors.mse, Layer.ERROR, 4.6 * self.weight**1.3)
        return self.plot.mark(path, style)
