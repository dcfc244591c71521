"""The mean-median lesson's curves, markers and readouts are those of the values that it draws."""

import numpy as np
import pytest
from pytest import approx

from mathcore import ConstantCosts
from tests.reading_back import assert_quotes, crosses_in, dot_at
from tests.truth import oracle
from tests.watching import Readouts, drawn_line, values_at, watch


def assert_graphs(view, parts, cost, best):
    """The curve is `cost` to some scale, and its marker stands at `best`."""
    curve, (_, dot) = parts[:2]
    across, up = dot_at(dot)
    assert across == approx(view.strip.across(best), abs=1e-6)
    constants, _ = values_at(view.strip, curve.points[4::4, :2])
    scale = (up - view.panel.bottom) / cost(best)
    heights = curve.points[4::4, 1] - view.panel.bottom
    assert heights == approx([scale * cost(constant) for constant in constants], abs=0.01)


def law(data):
    def look(frame):
        lesson, view, share = frame.scene, frame.scene.view, frame.scene.quantile()
        drawn, _ = values_at(view.strip, crosses_in([lesson.crosses]))
        y = np.sort(lesson.data.y)
        y[-lesson.facts["dragged"] :] += drawn[-1] - lesson.data.y[lesson.rows[-1]]
        best = np.quantile(y, share, method="averaged_inverted_cdf")
        assert_graphs(view, lesson.median, lambda c: oracle.pinball(lambda _: c, 0, y, share), best)
        if frame.beat != "tilt":
            assert_graphs(view, lesson.mean, lambda c: np.mean((c - y) ** 2), y.mean())
        quoted = {
            "mean": [y.mean()],
            "median": [best],
            "quantile": [100 * share, best],
            "too_low": [2 * share],
            "too_high": [2 - 2 * share],
        }
        for key, values in quoted.items():
            for label in readouts.on(frame, key):
                assert_quotes(label, *values)

    with Readouts("mean", "median", "quantile", "too_low", "too_high") as readouts:
        watch("mean-median", look, data, ("drag", "back", "tilt"))

    def look_at_lines(frame):
        scatter, x, y = frame.scene.scatter, frame.scene.data.x, frame.scene.data.y
        for shape, share in zip(scatter.lines, (0.8, 0.5, 0.2), strict=True):
            cost = oracle.pinball(drawn_line(scatter.plot, shape).predict, x, y, share)
            least = oracle.pinball(oracle.least_pinball(x, y, share), x, y, share)
            assert cost == approx(least, rel=1e-6, abs=0)

    watch("mean-median", look_at_lines, data, ("lines",), moving=False)


@pytest.mark.parametrize("rows", [3, 21, 22, 43, 200, 100_000])
@pytest.mark.parametrize("far", [-1e4, 1e4])
def test_a_value_that_makes_most_of_the_squared_cost_is_drawn(rows, far):
    costs = ConstantCosts(np.append(np.random.default_rng(rows).normal(size=rows - 1), far))
    ranks = costs.representative_ranks(21)
    assert len(ranks) == min(rows, 21) and (np.diff(ranks) > 0).all()
    assert far in costs.values[ranks]


def test_a_long_thin_tail_does_not_squeeze_the_other_values_together():
    costs = ConstantCosts(np.random.default_rng(0).lognormal(size=100_000))
    assert costs.values[costs.representative_ranks(21)[-1]] < costs.values[-1] / 4
