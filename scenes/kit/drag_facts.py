"""What the outlier lesson and its printed figure both say of a drag. It needs no Manim."""

from collections.abc import Mapping

import numpy as np

import mathcore
from mathcore import Drag, Response
from scenes.kit.facts import Fact
from scenes.kit.numerals import NumberFormat

NEGLIGIBLE_SLOPE = 1e-5  # of the range of slopes


def three_responses(drag: Drag, delta: float) -> dict[str, Response]:
    """By the key of their colour, dashes and name; in an order that shows all where they meet."""
    losses = {"mse": mathcore.Squared(), "huber": mathcore.Huber(delta), "mae": mathcore.Absolute()}
    return {key: Response(drag, loss) for key, loss in losses.items()}


def slope_format(responses: Mapping[str, Response]) -> NumberFormat:
    """Keeps digits for the slope that resists, however far MSE's runs away from it."""
    slopes = [fit.slope for each in responses.values() for fit in (each.first, each.last)]
    extent, resisting = float(np.ptp(slopes)), abs(responses["mae"].last.slope)
    if resisting > NEGLIGIBLE_SLOPE * extent:
        extent = min(extent, 10 * resisting)
    return NumberFormat.for_positions(slopes, extent)


def drag_facts(drag: Drag, responses: Mapping[str, Response]) -> dict[str, Fact]:
    """How many rows move, and where each slope starts and ends."""
    slope = slope_format(responses)
    facts: dict[str, Fact] = {"group": len(drag.rows) > 1, "dragged": len(drag.rows)}
    for key, response in responses.items():
        facts[f"{key}_first"] = slope(response.first.slope)
        facts[f"{key}_last"] = slope(response.last.slope)
        facts[f"{key}_still"] = response.stop == 0
    return facts
