from itertools import pairwise

import numpy as np
import pytest
from matplotlib.path import Path as Outline
from pytest import approx

import mathcore as mc
from scenes.kit.shape import Layer
from tests.watching import (
    DATASETS,
    Readouts,
    assert_shows,
    centres,
    drawn_line,
    pieces,
    readout,
    shapes,
    values_at,
    watch,
)

pytestmark = pytest.mark.parametrize("data", DATASETS.values(), ids=DATASETS)
WITH_BALL = ("height", "bowl", "ring", "gradient", "step", "descend", "above")


def line_and_cost(frame):
    """The line as drawn on the data, and its MSE worked out from the rows."""
    lesson = frame.scene
    (shape,) = shapes(frame, lesson.colors.model, Layer.LINE, within=lesson.plot.area)
    line = drawn_line(lesson.plot, shape)
    return line, mc.mse(line.predict(lesson.data.x), lesson.data.y)


def one_state_law(data):
    def look(frame):
        lesson = frame.scene
        line, cost = line_and_cost(frame)
        theta = lesson.surface.theta(line)
        _, shadow, ball, _ = lesson.ball
        assert centres(pieces([shadow], 8))[0] == approx(lesson.bowl.project(theta), abs=1e-6)
        assert centres(pieces([ball], 8))[0] == approx(lesson.bowl.project(theta, cost), abs=1e-6)
        readouts.assert_shows(frame, "mse_is", cost)
        readouts.assert_shows(frame, "slope_is", line.slope)
        readouts.assert_shows(frame, "height_is", line.at(lesson.data.x.mean()))

    with Readouts("mse_is", "slope_is", "height_is") as readouts:
        watch("bowl", look, data, WITH_BALL)


def test_the_cost_is_read_out_at_the_end_of_every_beat(data):
    def look(frame):
        assert_shows(readout(frame, "mse_is"), line_and_cost(frame)[1])

    watch("bowl", look, data, moving=False)


def test_the_drawn_wall_holds_the_surface_and_no_more(data):
    angles, along = np.linspace(0, 2 * np.pi, 180), np.linspace(0, 1, 12)[:, None]
    weights = np.array([1, 3, 3, 1]) * along ** np.arange(4) * (1 - along) ** np.arange(4)[::-1]

    def look(frame):
        bowl, surface = frame.scene.bowl, frame.scene.surface
        (wall,) = [s for s in shapes(frame, layer=Layer.AREA) if s.style.fill == 0.15]
        edge = (weights @ pieces([wall], 1)).reshape(-1, 2)
        costs = surface.least + (bowl.rim - surface.least) * np.linspace(0.01, 0.99, 80) ** 2
        dots = np.vstack([bowl.project(surface.level_ellipse(c, angles), c) for c in costs])
        middle = edge.mean(axis=0)
        assert Outline(middle + 1.01 * (edge - middle)).contains_points(dots).all()
        assert np.hypot(*(dots[None] - edge[:, None]).T).min(axis=0).max() < 0.12

    watch("bowl", look, data, ("above",))


def test_the_cost_stays_level_around_the_ring(data):
    seen = []
    watch("bowl", lambda frame: seen.append(line_and_cost(frame)), data, ("ring",))
    lines, costs = zip(*seen[-18:], strict=True)
    assert costs == approx([costs[0]] * 18, rel=1e-6, abs=0)
    assert len({line.slope for line in lines}) > 12


def test_the_steps_are_gradient_descent_and_end_at_the_best_fit(data):
    def look(frame):
        lesson = frame.scene
        data, path = lesson.data, lesson.descent.path
        feature = (data.x - data.x.mean()) / lesson.surface.unit
        errors = path[:-1, :1] * feature + path[:-1, 1:] - data.y
        gradients = 2 * np.stack([(errors * feature).mean(axis=1), errors.mean(axis=1)], axis=1)
        rates = -np.diff(path, axis=0) / gradients
        assert rates == approx(np.full_like(rates, rates[0, 0]), rel=1e-4)
        assert line_and_cost(frame)[1] == approx(mc.fit(data.x, data.y).cost, rel=1e-3, abs=0)

    watch("bowl", look, data, ("descend",), moving=False)


def test_the_cost_curve_ends_at_the_present_cost(data):
    def look(frame):
        curve = frame.scene.curve
        (head,) = shapes(frame, layer=Layer.POINT, within=curve.area)
        _, cost = values_at(curve, centres(pieces([head], 8))[0])
        assert cost == approx(line_and_cost(frame)[1], rel=1e-6, abs=0)

    watch("bowl", look, data, ("step", "descend"))


def test_from_above_each_step_leaves_its_ring_at_a_right_angle(data):
    def look(frame):
        bowl, surface, path = frame.scene.bowl, frame.scene.surface, frame.scene.descent.path
        for before, after in pairwise(path[:6]):
            ring = surface.level_ellipse(surface.cost(before), np.linspace(0, 2 * np.pi, 5000))
            ring, start = bowl.on_surface(ring), bowl.on_surface(before)
            nearest = np.hypot(*(ring - start).T).argmin()
            tangent, step = ring[nearest + 1] - ring[nearest - 1], bowl.on_surface(after) - start
            assert abs(tangent @ step) < 0.01 * np.hypot(*tangent) * np.hypot(*step)

    watch("bowl", look, data, ("above",), moving=False)
