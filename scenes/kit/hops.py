"""Marks on a curve of cost against slope: the hops of a descent, and the solid that it cuts."""

from collections.abc import Callable

import numpy as np
from manim import VGroup, linear, smooth

from mathcore import Floats
from scenes.kit import paths
from scenes.kit.live import Knob, Tween
from scenes.kit.shape import Layer, Style
from scenes.kit.slope_panels import SlopePanels

RING_RADII = np.array([0.25, 0.5, 0.75, 1.0])
RING_DEPTH = 0.13  # of its width


class Hops(VGroup):
    """An arc for each step along `stops`. Later arcs are taller, so that repeats can be counted."""

    def __init__(self, costs: SlopePanels, index: int, stops: Floats) -> None:
        super().__init__()
        plot, cost = costs.plots[index], costs.quantities[index].function
        self._stops, self._slope = stops, costs.slope
        self._points = points = plot.point(stops, cost(stops))
        lifts = np.abs(np.diff(points[:, 0])) * (0.25 + 0.13 * np.arange(len(stops) - 1))
        self._lifts = np.minimum(lifts, plot.area.top - np.maximum(points[:-1, 1], points[1:, 1]))
        self.taken = Knob(0.0)
        color = plot.theme.colors.model
        self.add(
            plot.mark(self._arcs, Style(color, Layer.ERROR, 3, rounded=True)),
            plot.mark(
                lambda: paths.circles(points[: int(self.taken()) + 1], 0.06),
                Style(color, Layer.LINE, fill=1),
            ),
        )

    def walk(self) -> Tween:
        """Take every step, easing into each stop."""

        def move(share: float) -> None:
            whole, part = divmod(share * len(self._lifts), 1)
            self.taken.set(whole + float(smooth(part, inflection=6)))
            self._slope.set(float(np.interp(self.taken(), range(len(self._stops)), self._stops)))

        return Tween(move, linear)

    def _arcs(self) -> Floats:
        flown = (self.taken() - np.arange(len(self._lifts))).clip(0, 1)
        starts, ends = self._points[:-1], self._points[1:]

        def at(share: Floats) -> Floats:
            above = paths.xy(0, 4 * self._lifts * share * (1 - share))
            return (starts + (ends - starts) * share[:, None] + above)[flown > 0]

        return paths.parabolas(at(0 * flown), at(flown / 2), at(flown))


def solid(costs: SlopePanels, index: int, opened: Callable[[], float]) -> VGroup:
    """The surface that one of the curves is a cut through, as level rings that open from lines."""
    plot, (_, cost, color) = costs.plots[index], costs.quantities[index]
    slopes, best = costs.slopes, costs.best
    edges = best + (slopes[-1] - best) * RING_RADII
    centres = plot.point(best, cost(edges))
    radii = plot.across(edges) - plot.across(best)
    wall = paths.polyline(plot.point(slopes, cost(slopes)))

    def rings(curve: Floats) -> Floats:
        shape = curve * (1, RING_DEPTH * opened())
        each: Floats = centres[:, None] + radii[:, None, None] * shape
        return each

    def body() -> Floats:
        return paths.join(wall, rings(paths.arc(0, np.pi))[-1])

    return VGroup(
        plot.mark(body, Style(color, Layer.AREA, fill=0.15)),
        plot.mark(lambda: rings(paths.UNIT_CIRCLE).reshape(-1, 2), Style(color, Layer.AREA, 2)),
    )
