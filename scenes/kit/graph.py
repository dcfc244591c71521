"""The graph of a function, with a dot at its present input."""

from collections.abc import Callable

import numpy as np
from manim import VGroup

from mathcore import Floats
from scenes.kit import paths
from scenes.kit.live import Varying, now
from scenes.kit.plot import LINE_WIDTH, Dashes, Plot
from scenes.kit.shape import Layer, Style

Function = Callable[[Floats], Floats]
OPEN_END = 0.065


def graph(
    plot: Plot,
    function: Function,
    inputs: Floats,
    at: Callable[[], float],
    color: str,
    *,
    dashes: Dashes = None,
    end: Varying[float] = np.inf,
    jump: Varying[float | None] = None,
) -> VGroup:
    """The curve over `inputs` as far as `end`, the dot `at` one input, and the curve's open ends.

    At `jump` the function has no value between its two sides, so the curve leaves a gap.
    """

    def branches() -> list[Floats]:
        last, gap = min(now(end), inputs[-1]), now(jump)
        drawn = np.append(inputs[inputs < last], last)
        sides = [drawn] if gap is None else [drawn[drawn < gap], drawn[drawn > gap]]
        return [plot.point(side, function(side)) for side in sides if side.size]

    def curve() -> Floats:
        whole = paths.join(*(paths.dashed(branch, dashes) for branch in branches()))
        return paths.between_heights(whole, plot.area.bottom, plot.area.top)

    def open_ends() -> Floats:
        if now(jump) is None or len(sides := branches()) < 2:
            return paths.NOTHING
        return paths.circles((sides[0][-1], sides[1][0]), OPEN_END)

    def head() -> Floats:
        present = np.array([at()])
        return paths.xy(present, function(present))

    return VGroup(
        plot.mark(curve, Style(color, Layer.LINE, LINE_WIDTH, rounded=dashes is None)),
        plot.dot(head, color, 0.1),
        plot.mark(open_ends, Style(plot.theme.colors.background, Layer.LINE, fill=1)),
        plot.mark(open_ends, Style(color, Layer.ERROR, 6)),
    )
