"""Labels that follow moving lines without landing on each other."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from mathcore import Floats
from scenes.kit.label import BODY, LEFT, Label, Text
from scenes.kit.live import Live, Varying
from scenes.kit.plot import Plot

LABEL_GAP = 0.38
LABEL_OFFSET = 0.16


def stacked_labels(
    plot: Plot,
    entries: Sequence[tuple[Varying[Text], str]],
    heights: Callable[[], ArrayLike],
    x: Callable[[], float] | None = None,
    ties: ArrayLike | None = None,
) -> list[Label]:
    """A label for each (text, colour), right of `x` or of the plot, near its height on screen."""
    low, high = plot.area.bottom + LABEL_GAP / 2, plot.area.top - LABEL_GAP / 4
    order = -np.arange(len(entries)) if ties is None else ties
    placed = Live(lambda: stacked(heights(), LABEL_GAP, low, high, order))

    def label(index: int) -> Label:
        def at() -> tuple[float, float]:
            return (x() if x else plot.area.right) + LABEL_OFFSET, placed()[index]

        text, color = entries[index]
        return Label(text, at, plot.theme.font, color, size=BODY, bold=True, anchor=LEFT)

    return [label(index) for index in range(len(entries))]


def stacked(wanted: ArrayLike, gap: float, low: float, high: float, ties: ArrayLike) -> Floats:
    """The heights nearest to `wanted` that are `gap` apart and between `low` and `high`.

    Labels that want all but the same height are put in the order of `ties`.
    """
    heights = np.asarray(wanted, dtype=np.float64)
    order = np.argsort(heights + 0.02 * np.argsort(np.argsort(ties)), kind="stable")
    steps = gap * np.arange(len(order))
    # With the gaps taken out, the heights only have to rise: pool neighbours that do not.
    pools: list[list[float]] = []
    for height in heights[order] - steps:
        pools.append([height])
        while len(pools) > 1 and sum(pools[-2]) / len(pools[-2]) > sum(pools[-1]) / len(pools[-1]):
            pools[-2:] = [pools[-2] + pools[-1]]
    pooled = np.array([sum(pool) / len(pool) for pool in pools for _ in pool])
    heights = np.empty(len(order))
    heights[order] = pooled.clip(low, high - steps[-1]) + steps
    return heights
