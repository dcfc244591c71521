"""Labels that follow moving lines without landing on each other."""

import numpy as np
from numpy.typing import ArrayLike

from mathcore import Floats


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
