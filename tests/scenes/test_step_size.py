import numpy as np
import pytest
from pytest import approx

import mathcore as mc
from scenes.kit.shape import Layer
from tests.reading_back import assert_quotes, dot_at, line_on, numbers_in
from tests.truth import oracle
from tests.watching import (
    keyed,
    labels,
    readout,
    shapes,
    values_at,
    watch,
)

ON_THE_MAP = ("unstable", "zigzag", "centre", "scale", "straight", "level")
FEATURES = {
    "five": [1, 2, 3, 4, 5],
    "standardised already": [-1.4, -0.7, 0, 0.7, 1.4],
    "centred in large units": [-900, -300, 0, 500, 700],
    "tiny": [1e-9, 2e-9, 3e-9, 4e-9, 5e-9],
    "timestamps": 1.7e9 + np.arange(5.0),
}


def with_x(name):
    return mc.Dataset.of(FEATURES[name], [2, 4, 5, 4, 5])


def line_and_cost(frame):
    line, data = line_on(frame, frame.scene.plot), frame.scene.data
    return line, oracle.mse(line.predict, data.x, data.y)


def centre(ball):
    return dot_at(ball[0])


def stops(trail):
    return np.vstack((trail[0].points[::4, :2], trail[0].points[-1:, :2]))


def law(data):
    judged = set()

    def look(frame):
        lesson, (line, cost) = frame.scene, line_and_cost(frame)
        if frame.beat in ON_THE_MAP:
            assert_quotes(readout(frame, "mse_is"), cost)
            assert centre(lesson.ball) == approx(
                lesson.map.point(lesson.surface.theta(line)), abs=1e-5
            )
        elif (panel := lesson.panels[frame.beat]).verdict in shapes(frame):
            judged.add(frame.beat)
            assert panel.cost in keyed(frame, "mse_is")
            assert_quotes(panel.cost, cost)
            assert values_at(panel.plot, centre(panel.ball))[1] == approx(cost, rel=1e-5, abs=0)

    def at_rest(frame):
        history = frame.scene.history
        _, cost = values_at(history.plot, centre(history.curves[frame.beat][1:]))
        assert cost == approx(line_and_cost(frame)[1], rel=1e-5, abs=0)

    watch("step-size", look, data, ("small", "right", "large", *ON_THE_MAP))
    assert judged == {"small", "right", "large"}
    watch("step-size", at_rest, data, ("zigzag", "straight"), moving=False)


@pytest.mark.parametrize("name", FEATURES)
def test_each_trial_steps_by_the_size_it_shows_and_earns_its_verdict(name):
    data = with_x(name)
    x, best, misses = data.x - data.x.mean(), mc.fit(data.x, data.y).slope, {}

    def look(frame):
        panel = frame.scene.panels[frame.beat]
        slopes = np.array([frame.scene.surface.line(theta).slope for theta in panel.descent.path])
        gradients = 2 * ((slopes[:-1, None] * x + data.y.mean() - data.y) * x).mean(axis=1)
        (size,) = [label for label in keyed(frame, "size") if label in panel.frame]
        ((shown, rounding),) = numbers_in(size)
        assert -np.diff(slopes) / gradients == approx([shown] * 6, abs=1.01 * rounding)
        misses[frame.beat] = (slopes - best) / (slopes[0] - best)

    watch("step-size", look, data, ("small", "right", "large"), moving=False)
    assert 0.7 < misses["small"][-1] < 1
    assert 0 < misses["right"][-1] < 0.01
    assert np.all(misses["large"][1:] / misses["large"][:-1] < -1)


@pytest.mark.parametrize("name", FEATURES)
def test_any_feature_zigzags_and_then_goes_straight(name):
    data = with_x(name)
    least = mc.fit(data.x, data.y).cost

    def look(frame):
        lesson, (_, cost) = frame.scene, line_and_cost(frame)
        if frame.beat == "leap":
            assert cost == approx(least)
            assert_quotes(readout(frame, "mse_is"), least)
            return
        moves = np.diff(stops(lesson.trails[frame.beat]), axis=0)[:8] @ (1, 1j)
        turns = np.abs(np.angle(moves[1:] / moves[:-1]))
        if frame.beat == "zigzag":
            assert turns.min() > np.pi / 2
            assert cost > 1.2 * least
        else:
            assert turns.max() < 1e-3
            assert cost == approx(least)
            assert_quotes(readout(frame, "limit"), 1)

    timeline = watch("step-size", look, data, ("zigzag", "straight", "leap"), moving=False)
    assert timeline.facts["shifted"] == (name == "standardised already")


def test_the_raw_map_is_slope_and_intercept_to_one_scale():
    def look(frame):
        lesson = frame.scene
        raw = mc.CostSurface.of(lesson.data.x, lesson.data.y)
        path = np.array([raw.theta(lesson.surface.line(t)) for t in lesson.descents["zigzag"].path])
        assert path == approx(raw.descend(path[0], 0.96 * raw.largest_stable_step, 20))
        (dot,) = shapes(frame, lesson.colors.text, Layer.ERROR, within=lesson.map.area)
        scales = (stops(lesson.trails["zigzag"]) - centre([dot])) / (path - raw.bottom)[:, ::-1]
        assert scales == approx(abs(scales[0, 0]))
        on_rings = (lesson.map.ring_lines.points[::4, :2] - centre([dot])) / scales[0, 0]
        radii = np.sqrt(raw.cost(raw.bottom + on_rings[:, ::-1]) - raw.least) / lesson.view.reach
        assert 5 * radii == approx(np.round(5 * radii), abs=0.01)
        assert_quotes(readout(frame, "size"), 0.96 * raw.largest_stable_step)
        assert_quotes(readout(frame, "limit"), 0.0845)

    watch("step-size", look, beats=("zigzag",), moving=False)


@pytest.mark.parametrize("x", [[10, 80, 150, 220, 290], [1e-4, 2e-4, 4e-4, 5e-4, 9e-4]])
def test_a_hairline_valley_keeps_true_axes_at_two_scales(x):
    def look(frame):
        lesson = frame.scene
        raw = mc.CostSurface.of(lesson.data.x, lesson.data.y)
        path = np.array([raw.theta(lesson.surface.line(t)) for t in lesson.descents["zigzag"].path])
        (dot,) = shapes(frame, lesson.colors.text, Layer.ERROR, within=lesson.map.area)
        scales = (stops(lesson.trails["zigzag"]) - centre([dot])) / (path - raw.bottom)[:, ::-1]
        assert scales / np.abs(scales[0]) == approx(1, rel=1e-4)
        assert keyed(frame, "stretched")

    watch("step-size", look, mc.Dataset.of(x, [2, 4, 5, 4, 5]), ("zigzag",), moving=False)


def test_just_over_the_limit_the_cost_climbs():
    def look(frame):
        lesson, (_, cost) = frame.scene, line_and_cost(frame)
        assert numbers_in(readout(frame, "size"))[0][0] > 0.0845
        assert cost > 1.5 * lesson.surface.cost(lesson.start)

    watch("step-size", look, beats=("unstable",), moving=False)


@pytest.mark.parametrize(
    ("beat", "stage", "mean", "unit"),
    [("valley", "raw", 0, 1), ("centre", "centred", 3, 1), ("scale", "scaled", 3, 2**0.5)],
)
def test_both_plots_measure_the_feature_that_is_named(beat, stage, mean, unit):
    def look(frame):
        lesson, (line, _) = frame.scene, line_and_cost(frame)
        ticks = [s for s in labels(frame) if s in lesson.axis and not s.key]
        assert len(ticks) > 3
        for tick in ticks:
            x, _ = values_at(lesson.plot, tick.ink.mean(axis=0))
            assert (x - mean) / unit == approx(numbers_in(tick)[0][0], abs=0.05)
        dot = values_at(lesson.plot, centre([lesson.axis.intercept]))
        assert dot == approx((mean, line.at(mean)), abs=1e-6)
        best = np.polyfit((lesson.data.x - mean) / unit, lesson.data.y, 1)
        for way, value in zip(("up", "across"), best, strict=True):
            assert_quotes(readout(frame, f"{stage}_{way}"), value)

    watch("step-size", look, beats=(beat,), moving=False)
