"""The rmse lesson: what is drawn, read back from the picture."""

import numpy as np
import pytest
from pytest import approx

import mathcore as mc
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
    def look_at_curves(frame):
        lesson, x, y = frame.scene, frame.scene.data.x, targets(frame)
        run = x - x.mean()
        for panel, name, cost, gradient in (
            (lesson.mse, "MSE =", mc.mse, mc.mse_gradient),
            (lesson.rmse, "RMSE =", mc.rmse, mc.rmse_gradient),
        ):
            if not (dot := dot_on(frame, panel.plot)):
                continue
            predictions = y.mean() + dot[0] * run
            expected = panel.plot.up(cost(predictions, y))
            assert panel.plot.up(dot[1]) == approx(expected, abs=1e-5)
            for readout in labels(frame, name):
                assert_shows(readout, cost(predictions, y))
            for readout in labels(frame, "gradient ="):
                if readout.style.color == panel.curve[0].style.color:
                    assert_shows(readout, run @ gradient(predictions, y))
            if frame.beat == "turn":
                assert drawn_state(frame)[0].slope == approx(dot[0], rel=1e-5, abs=0)

    watch("rmse", look_at_curves, data, ("turn", "bottom", "divided", "perfect", "overshoot"))

    def look_at_cone(frame):
        lesson, x = frame.scene, frame.scene.data.x
        balls = shapes(frame, lesson.colors.model, Layer.POINT)
        if balls:
            line, surface = drawn_state(frame)[0], lesson.cone.frame.surface
            height = read_cone(lesson, centres(pieces(balls, 8))[0], surface.theta(line))
            assert height == approx(mc.rmse(line.predict(x), targets(frame)), rel=1e-4, abs=0)

    watch("rmse", look_at_cone, data, ("cone",))

    def look_at_bars(frame):
        lesson, plot, view = frame.scene, frame.scene.sizes.plot, frame.scene.view
        line, heights = view.first, values_at(view.plot, view.scatter.points())[1]
        errors = line.errors(lesson.data.x[lesson.rows], heights)
        bars = np.ptp(pieces([lesson.sizes.bars], 4)[..., 1], axis=1)
        assert bars == approx(np.abs(errors) * plot.y_scale, abs=1e-5)
        mae = mc.Absolute().cost(lesson.data.errors(line))
        costs = {"MAE =": (lesson.colors.mae, mae)}
        if len(errors) == len(lesson.data):
            costs["RMSE ="] = lesson.colors.text, mc.rmse(errors, 0 * errors)
            sides = (*lesson.triangle.legs[:2], lesson.triangle.long_side[0])
            lengths = np.array([np.hypot(*np.ptp(s[0].points[:, :2], axis=0)) for s in sides])
            expected = np.array([mae, np.abs(errors).std(), costs["RMSE ="][1]])
            assert lengths / lengths[0] == approx(expected / mae, abs=1e-5)
            assert_shows(labels(frame, "spread")[0], expected[1])
        for start, (color, cost) in costs.items():
            assert_shows(labels(frame, start)[0], cost)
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
        run, sizes = x - x.mean(), sorted(labels(frame, "step size"), key=lambda s: s.ink[0, 0])
        panels = (lesson.mse, mc.mse_gradient), (lesson.rmse, mc.rmse_gradient)
        for size, (panel, gradient) in zip(sizes, panels, strict=True):
            (tail, *_), (tip, *_) = arrows_on(frame, panel.plot)
            assert_shows(size, (tail - tip) / (run @ gradient(y.mean() + tail * run, y)))

    watch("rmse", look, beats=("overshoot",), moving=False)


@pytest.mark.parametrize(
    ("beat", "shown"),
    [
        ("side", ["MSE = 0.48", "RMSE = √MSE = 0.69"]),
        ("perfect", ["gradient = −1.41"]),
        ("cone", ["Free the height too: a cone, 1.41 steep along w"]),
        ("sizes", ["RMSE = 0.69", "MAE = 0.64"]),
        ("even", ["RMSE = 0.64", "MAE = 0.64"]),
        ("lopsided", ["RMSE = 1.29", "MAE = 0.64"]),
    ],
)
def test_the_course_figures_are_on_screen(beat, shown):
    assert set(shown) <= at_rest(beat, lambda frame: {label.text for label in labels(frame)})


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
        assert_shows(labels(frame, "rise")[0], rise / (line.slope - best.slope))

    at_rest("cone", look, data)
