"""Where a rising, piecewise-linear function passes a level."""

from collections.abc import Callable
from math import copysign

EPSILON = 2.0**-52


def crossing(
    value_and_rate: Callable[[float], tuple[float, float]],
    level: float,
    *,
    start: float,
    reach: float,
    tolerance: float,
) -> float:
    """Newton's method inside a bracket, which lands exactly once it is on the right piece.

    `reach` limits the first step and doubles until the crossing is bracketed. Only a closed
    bracket ends the search: a tiny step alone could be the far end of a flat stretch.
    """
    low, high, point = -float("inf"), float("inf"), start
    while True:
        value, rate = value_and_rate(point)
        if value < level:
            low, direction = point, 1.0
        else:
            high, direction = point, -1.0
        step = abs(level - value) / rate if rate > 0 else float("inf")
        least = max(tolerance, 4 * EPSILON * abs(point))
        if high - low <= 2 * least:
            return point + copysign(step, direction) if step <= high - low else (low + high) / 2
        point += copysign(max(min(step, reach), least), direction)
        reach *= 2
        if not low < point < high:
            point = (low + high) / 2
