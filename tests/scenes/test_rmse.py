"""The rmse lesson: what is drawn, read back from the picture."""

import numpy as np
import pytest
from pytest import approx

import mathcore as mc
from mathcore.metrics import mse_gradient, rmse_gradient
from scenes.kit.shape import Layer
from tests.watching import (
    assert_shows,
    centres,
    drawn_line,
    labels,
    pieces,
    shapes,
    values_at,
    watch,
)


def drawn_state(frame):
    """The line, and the drawn rows' heights."""
    lesson, plot = frame.scene, frame.scene.view.plot
    (line,) = shapes(frame, lesson.colors.model, Layer.LINE, within=plot.area)
    crosses = pieces(shapes(frame, lesson.colors.data, within=plot.area), 2)
    return drawn_line(plot, line), values_at(plot, centres(crosses))[1]


def dot_on(frame, plot):
    dots = shapes(frame, layer=Layer.POINT, within=plot.area)
    return values_at(plot, centres(pieces(dots, 8))[0]) if dots else None


def law(data):
    def look_at_curves(frame):
        lesson, data = frame.scene, frame.scene.data
        line, heights = drawn_state(frame)
        # All rows have come the same share of the way to the best line.
        gaps = data.errors(mc.fit(data.x, data.y).line)
        drawn = gaps[lesson.rows]
        y = data.y + gaps * ((heights - data.y[lesson.rows]) @ drawn / (drawn @ drawn))
        predictions, run = line.predict(data.x), data.x - data.x.mean()
        costs = mc.mse(predictions, y), mc.rmse(predictions, y)
        for start, cost, plot in zip(("MSE =", "RMSE ="), costs, lesson.costs.plots, strict=True):
            for readout in labels(frame, start):
                assert_shows(readout, cost)
            if dot := dot_on(frame, plot):
                assert plot.point(*dot) == approx(plot.point(line.slope, cost), abs=1e-5)
        panels = getattr(lesson, "panels", ())
        for panel, gradient in zip(panels, (mse_gradient, rmse_gradient), strict=False):
            if dot := dot_on(frame, panel.plot):
                expected = panel.plot.point(line.slope, run @ gradient(predictions, y))
                assert panel.plot.point(*dot) == approx(expected, abs=1e-3)

    watch("rmse", look_at_curves, data, ("bottom", "divided", "perfect", "overshoot"))

    def look_at_bars(frame):
        lesson, plot = frame.scene, frame.scene.sizes.plot
        line, heights = drawn_state(frame)
        errors = line.errors(lesson.data.x[lesson.rows], heights)
        bars = np.ptp(pieces([lesson.sizes.bars], 4)[..., 1], axis=1)
        assert bars == approx(np.abs(errors) * plot.y_scale, abs=1e-5)
        mae = mc.Absolute().cost(lesson.data.errors(line))
        costs = {"MAE =": (lesson.colors.mae, mae)}
        if len(errors) == len(lesson.data):
            costs["RMSE ="] = lesson.colors.text, mc.rmse(errors, 0 * errors)
        for start, (color, cost) in costs.items():
            assert_shows(labels(frame, start)[0], cost)
            (level,) = shapes(frame, color, within=plot.area)
            assert level.points[:, 1] == approx(plot.up(cost), abs=1e-5)

    watch("rmse", look_at_bars, data, ("even", "lopsided"))


def at_rest(beat, read, data=None):
    found = []
    watch("rmse", lambda frame: found.append(read(frame)), data, (beat,), moving=False)
    return found[0]


@pytest.mark.parametrize(
    ("beat", "shown"),
    [
        ("side", ["MSE = 0.48", "RMSE = 0.69"]),
        ("divided", ["limit: ±1.41"]),
        ("cone", ["In w and b, RMSE is a cone, at most 3.44 steep"]),
        ("sizes", ["RMSE = 0.69", "MAE = 0.64"]),
        ("even", ["RMSE = 0.64", "MAE = 0.64"]),
        ("lopsided", ["RMSE = 1.29", "MAE = 0.64"]),
    ],
)
def test_the_course_figures_are_on_screen(beat, shown):
    assert set(shown) <= at_rest(beat, lambda frame: {label.text for label in labels(frame)})


@pytest.mark.parametrize("data", [None, mc.Dataset.of([1, 2, 3], [3e5, 1e5, 9e5], y_name="W" * 60)])
def test_the_square_is_square_and_its_side_is_the_rmse_on_both_plots(data):
    def look(frame):
        lesson = frame.scene
        rmse = mc.fit(lesson.data.x, lesson.data.y).cost ** 0.5
        width, height = np.ptp(lesson.square.square.points[:, :2], axis=0)
        assert width == approx(height) and height == approx(rmse * lesson.square.plot.y_scale)
        carried = min(shapes(frame, lesson.colors.text, Layer.POINT), key=lambda s: s.points[0, 0])
        assert np.ptp(carried.points[:, 1]) == approx(rmse * lesson.view.plot.y_scale)

    at_rest("side", look, data)


def test_both_curves_are_lowest_at_the_least_squares_slope():
    def lowest(frame):
        for plot, graph in zip(frame.scene.costs.plots, frame.scene.costs.graphs, strict=True):
            slopes, costs = values_at(plot, graph[0].points[:, :2])
            yield slopes[costs.argmin()]

    assert at_rest("bottom", lambda frame: list(lowest(frame))) == approx([0.6, 0.6], abs=1e-4)


def test_at_a_perfect_fit_rmses_gradient_is_two_levels_with_a_gap():
    def heights(frame):
        plot = frame.scene.panels[1].plot
        (curve,) = shapes(frame, frame.scene.colors.text, Layer.LINE, within=plot.area)
        return values_at(plot, curve.points[:, :2])[1]

    drawn = at_rest("perfect", heights)
    assert np.abs(drawn) == approx(2**0.5) and drawn.min() < 0 < drawn.max()


@pytest.mark.parametrize("data", [None, mc.Dataset.of([1, 2, 3], [0, 0, 0])])
def test_steps_shrink_on_mse_and_cross_the_corner_for_ever_on_rmse(data):
    def offsets(frame):
        costs = frame.scene.costs
        middle = costs.plots[0].across(costs.best)
        return [centres(pieces([hops[1]], 8))[:, 0] - middle for hops in frame.scene.hops]

    settling, bouncing = at_rest("overshoot", offsets, data)
    assert settling[:2] == approx(bouncing[:2])
    assert (np.diff(settling, 2) < 0).all() and -0.01 < settling[-1] < 0
    assert np.abs(np.diff(bouncing)) == approx(bouncing[1] - bouncing[0])
    assert (bouncing[1:-1] * bouncing[2:] < 0).all()
