"""The rmse lesson: what is drawn, read back from the picture."""

from itertools import product

import numpy as np
import pytest
from pytest import approx

import mathcore as mc
from scenes.kit.shape import Layer
from tests.reading_back import assert_quotes, line_on, numbers_in
from tests.watching import (
    Readouts,
    centres,
    keyed,
    pieces,
    readout,
    shapes,
    values_at,
    watch,
)


def dot_on(frame, plot):
    dots = shapes(frame, layer=Layer.POINT, within=plot.area)
    return values_at(plot, centres(pieces(dots, 8))[0]) if dots else None


def arrows_on(frame, plot):
    """The slopes at the tail and at the tip of each arrow."""
    found = shapes(frame, frame.scene.colors.model, Layer.ERROR, within=plot.area)
    arrows = pieces([shape for shape in found if shape.style.fill], 4)
    return values_at(plot, arrows[:, 0])[0], values_at(plot, arrows[:, 4])[0]


def targets(frame):
    """Every row's y. All have come the same share of the way to the best line as those drawn."""
    lesson, data = frame.scene, frame.scene.data
    heights = values_at(lesson.view.plot, lesson.view.scatter.points())[1]
    gaps = data.errors(mc.fit(data.x, data.y).line)
    drawn = gaps[lesson.rows]
    return data.y + gaps * ((heights - data.y[lesson.rows]) @ drawn / (drawn @ drawn))


def read_cone(lesson, point, theta):
    """The RMSE that the cone's upright axis gives to a point on screen above `theta`."""
    floor, unit = lesson.cone.frame.project(theta, [0, lesson.cone.frame.rim])
    assert point[0] == approx(floor[0], abs=1e-4)
    return lesson.cone.frame.rim * (point[1] - floor[1]) / (unit[1] - floor[1])


def law(data):
    traced, with_gradients, cone_heights = set(), set(), []

    def look_at_curves(frame):
        lesson, x, y = frame.scene, frame.scene.data.x, targets(frame)
        run = x - x.mean()
        for panel, key, cost, gradient in (
            (lesson.mse, "mse_is", mc.mse, mc.mse_gradient),
            (lesson.rmse, "rmse_is", mc.rmse, mc.rmse_gradient),
        ):
            if not (dot := dot_on(frame, panel.plot)):
                continue
            traced.add((frame.beat, key))
            predictions = y.mean() + dot[0] * run
            expected = panel.plot.up(cost(predictions, y))
            assert panel.plot.up(dot[1]) == approx(expected, abs=1e-5)
            for label in readouts.on(frame, key):
                assert_quotes(label, cost(predictions, y))
            for label in readouts.on(frame, "gradient_is"):
                if label.style.color == panel.curve[0].style.color:
                    with_gradients.add(key)
                    assert_quotes(label, run @ gradient(predictions, y))
            if frame.beat == "turn":
                assert line_on(frame, lesson.view.plot).slope == approx(dot[0], rel=1e-5, abs=0)

    beats = "turn", "bottom", "divided", "perfect", "overshoot"
    with Readouts("mse_is", "rmse_is", "gradient_is") as readouts:
        watch("rmse", look_at_curves, data, beats)
    assert traced == set(product(beats, ("mse_is", "rmse_is"))) - {("turn", "mse_is")}
    assert with_gradients == {"mse_is", "rmse_is"}

    def look_at_cone(frame):
        lesson, x = frame.scene, frame.scene.data.x
        balls = shapes(frame, lesson.colors.model, Layer.POINT)
        if balls:
            line, surface = line_on(frame, lesson.view.plot), lesson.cone.frame.surface
            height = read_cone(lesson, centres(pieces(balls, 8))[0], surface.theta(line))
            assert height == approx(mc.rmse(line.predict(x), targets(frame)), rel=1e-4, abs=0)
            cone_heights.append(height)

    watch("rmse", look_at_cone, data, ("cone",))
    assert len(cone_heights) > 5

    def look_at_bars(frame):
        lesson, plot, view = frame.scene, frame.scene.sizes.plot, frame.scene.view
        line, heights = view.first, values_at(view.plot, view.scatter.points())[1]
        errors = line.errors(lesson.data.x[lesson.rows], heights)
        bars = np.ptp(pieces([lesson.sizes.bars], 4)[..., 1], axis=1)
        assert bars == approx(np.abs(errors) * plot.y_scale, abs=1e-5)
        mae = mc.Absolute().cost(lesson.data.errors(line))
        costs = {"mae_is": (lesson.colors.mae, mae)}
        if len(errors) == len(lesson.data):
            costs["rmse_is"] = lesson.colors.text, mc.rmse(errors, 0 * errors)
            sides = (*lesson.triangle.legs[:2], lesson.triangle.long_side[0])
            lengths = np.array([np.hypot(*np.ptp(s[0].points[:, :2], axis=0)) for s in sides])
            expected = np.array([mae, np.abs(errors).std(), costs["rmse_is"][1]])
            assert lengths / lengths[0] == approx(expected / mae, abs=1e-5)
            assert_quotes(readout(frame, "spread"), expected[1])
        for key, (color, cost) in costs.items():
            assert_quotes(readout(frame, key), cost)
            (level,) = shapes(frame, color, within=plot.area)
            assert level.points[:, 1] == approx(plot.up(cost), abs=1e-5)

    watch("rmse", look_at_bars, data, ("even", "lopsided"))


def at_rest(beat, read, data=None):
    found = []
    watch("rmse", lambda frame: found.append(read(frame)), data, (beat,), moving=False)
    return found[0]


def test_each_panel_names_the_step_size_that_its_arrows_use():
    def look(frame):
        lesson, x, y = frame.scene, frame.scene.data.x, targets(frame)
        run, sizes = x - x.mean(), sorted(keyed(frame, "step_size"), key=lambda s: s.ink[0, 0])
        panels = (lesson.mse, mc.mse_gradient), (lesson.rmse, mc.rmse_gradient)
        for size, (panel, gradient) in zip(sizes, panels, strict=True):
            (tail, *_), (tip, *_) = arrows_on(frame, panel.plot)
            assert_quotes(size, (tail - tip) / (run @ gradient(y.mean() + tail * run, y)))

    watch("rmse", look, beats=("overshoot",), moving=False)


@pytest.mark.parametrize(
    ("beat", "shown"),
    [
        ("side", {"mse_of_square": 0.48, "rmse_of_square": 0.69}),
        ("perfect", {"gradient_is": -1.41}),
        ("cone", {"steepness": 1.41}),
        ("sizes", {"rmse_is": 0.69, "mae_is": 0.64}),
        ("even", {"rmse_is": 0.64, "mae_is": 0.64}),
        ("lopsided", {"rmse_is": 1.29, "mae_is": 0.64}),
    ],
)
def test_the_course_figures_are_on_screen(beat, shown):
    def read(frame):
        return {key: numbers_in(readout(frame, key))[0][0] for key in shown}

    assert at_rest(beat, read) == shown


@pytest.mark.parametrize("data", [None, mc.Dataset.of([1, 2, 3], [3e5, 1e5, 9e5], y_name="W" * 60)])
def test_the_square_is_square_and_its_side_is_the_rmse_on_the_plot(data):
    def look(frame):
        lesson = frame.scene
        rmse = mc.fit(lesson.data.x, lesson.data.y).cost ** 0.5
        width, height = np.ptp(lesson.square.square.points[:, :2], axis=0)
        assert width == approx(height)
        assert np.ptp(lesson.square.copy.points[:, 1]) == approx(rmse * lesson.view.plot.y_scale)

    at_rest("side", look, data)


def test_both_curves_are_lowest_at_the_least_squares_slope():
    def lowest(frame):
        for panel in (frame.scene.mse, frame.scene.rmse):
            slopes, costs = values_at(panel.plot, panel.curve[0].points[:, :2])
            yield slopes[costs.argmin()]

    assert at_rest("bottom", lambda frame: list(lowest(frame))) == approx([0.6, 0.6], abs=1e-4)


def test_mses_arrows_are_linear_in_the_miss():
    tails, tips = at_rest("linear", lambda frame: arrows_on(frame, frame.scene.mse.plot))
    shares = (tips - tails) / (0.6 - tails)
    assert len(shares) == 5 and shares == approx(shares[0]) and shares[0] > 0


def test_rmses_arrows_shrink_until_the_fit_can_be_perfect():
    def lengths(frame):
        tails, tips = arrows_on(frame, frame.scene.rmse.plot)
        return tips - tails

    scattered, perfect = at_rest("divided", lengths), at_rest("perfect", lengths)
    assert len(scattered) == len(perfect) == 5
    assert (np.diff(scattered) < 0).all() and (scattered < perfect).all()
    assert perfect == approx(perfect[0])


@pytest.mark.parametrize("data", [None, mc.Dataset.of([1, 2, 3], [0, 0, 0])])
def test_steps_shrink_on_mse_and_cross_the_corner_for_ever_on_rmse(data):
    def offsets(frame):
        lesson = frame.scene
        for panel in (lesson.mse, lesson.rmse):
            tails, tips = arrows_on(frame, panel.plot)
            assert tails[1:] == approx(tips[:-1])
            yield (np.append(tails, tips[-1]) - lesson.view.best.slope) / lesson.view.reach

    settling, bouncing = at_rest("overshoot", lambda frame: list(offsets(frame)), data)
    assert len(settling) == len(bouncing) == 9
    assert settling[:2] == approx(bouncing[:2])
    assert (np.diff(settling, 2) < 0).all() and -0.01 < settling[-1] < 0
    assert np.abs(np.diff(bouncing)) == approx(bouncing[1] - bouncing[0])
    assert (bouncing[2:-1] * bouncing[3:] < 0).all()


@pytest.mark.parametrize("data", [None, mc.synthetic(4, rows=300)])
def test_the_cones_stated_steepness_is_that_of_its_drawn_triangle(data):
    def look(frame):
        lesson, floor = frame.scene, frame.scene.cone.frame
        (legs,) = shapes(frame, lesson.colors.model, Layer.LINE, within=None)
        tip, foot, top = legs.points[[0, 3, -1], :2]
        steps = floor.project(floor.surface.bottom + np.eye(2)) - tip
        theta = floor.surface.bottom + np.linalg.solve(steps.T, foot - tip)
        line, best = floor.surface.line(theta), mc.fit(lesson.data.x, lesson.data.y).line
        assert line.height == approx(lesson.data.y.mean())
        rise = read_cone(lesson, top, theta)
        assert rise == approx(mc.rmse(line.predict(lesson.data.x), best.predict(lesson.data.x)))
        assert_quotes(readout(frame, "steepness"), rise / (line.slope - best.slope))

    at_rest("cone", look, data)
