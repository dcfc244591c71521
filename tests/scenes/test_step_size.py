import numpy as np
import pytest
from pytest import approx

import mathcore as mc
from scenes.kit.shape import Layer
from tests.scenes.test_bowl import line_and_cost
from tests.watching import (
    assert_shows,
    centres,
    labels,
    pieces,
    read_off,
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


def centre(ball):
    return centres(pieces([ball[0]], 8))[0]


def stops(trail):
    return np.vstack((trail[0].points[::4, :2], trail[0].points[-1:, :2]))


def law(data):
    def look(frame):
        lesson, (line, cost) = frame.scene, line_and_cost(frame)
        if frame.beat in ON_THE_MAP:
            assert_shows(*labels(frame, "MSE ="), cost)
            assert centre(lesson.ball) == approx(
                lesson.map.point(lesson.surface.theta(line)), abs=1e-5
            )
        elif (panel := lesson.panels[frame.beat]).verdict in shapes(frame):
            assert_shows(panel.cost, cost)
            assert values_at(panel.plot, centre(panel.ball))[1] == approx(cost, rel=1e-5, abs=0)

    def at_rest(frame):
        history = frame.scene.history
        _, cost = values_at(history.plot, centre(history.curves[frame.beat][1:]))
        assert cost == approx(line_and_cost(frame)[1], rel=1e-5, abs=0)

    watch("step-size", look, data, ("small", "right", "large", *ON_THE_MAP))
    watch("step-size", at_rest, data, ("zigzag", "straight"), moving=False)


@pytest.mark.parametrize("name", FEATURES)
def test_each_trial_steps_by_the_size_it_shows_and_earns_its_verdict(name):
    data = with_x(name)
    x, best, misses = data.x - data.x.mean(), mc.fit(data.x, data.y).slope, {}

    def look(frame):
        panel = frame.scene.panels[frame.beat]
        slopes = np.array([frame.scene.surface.line(theta).slope for theta in panel.descent.path])
        gradients = 2 * ((slopes[:-1, None] * x + data.y.mean() - data.y) * x).mean(axis=1)
        (size,) = [label for label in labels(frame, "alpha") if label in panel.frame]
        for taken in -np.diff(slopes) / gradients:
            shown, rounding = read_off(size.text)
            assert taken == approx(shown, abs=1.01 * rounding)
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
            assert_shows(*labels(frame, "MSE ="), least)
            return
        moves = np.diff(stops(lesson.trails[frame.beat]), axis=0)[:8] @ (1, 1j)
        turns = np.abs(np.angle(moves[1:] / moves[:-1]))
        (limit,) = labels(frame, "stable")
        if frame.beat == "zigzag":
            assert turns.min() > np.pi / 2
            assert cost > 1.2 * least
        else:
            assert turns.max() < 1e-3
            assert cost == approx(least)
            assert limit.text.endswith("< 1.00")

    timeline = watch("step-size", look, data, ("zigzag", "straight", "leap"), moving=False)
    (caption,) = [cue.beat.caption for cue in timeline.cues if cue.beat.name == "valley"]
    assert ("well scaled" in caption) == (name == "standardised already")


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
        assert_shows(*labels(frame, "alpha"), 0.96 * raw.largest_stable_step)
        assert labels(frame, "stable")[0].text.endswith("< 0.0845")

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
        assert labels(frame, "axes at two scales")

    watch("step-size", look, mc.Dataset.of(x, [2, 4, 5, 4, 5]), ("zigzag",), moving=False)


def test_just_over_the_limit_the_cost_climbs():
    def look(frame):
        lesson, (_, cost) = frame.scene, line_and_cost(frame)
        assert read_off(labels(frame, "alpha")[0].text)[0] > 0.0845
        assert cost > 1.5 * lesson.surface.cost(lesson.start)

    watch("step-size", look, beats=("unstable",), moving=False)


@pytest.mark.parametrize(
    ("beat", "mean", "unit"), [("valley", 0, 1), ("centre", 3, 1), ("scale", 3, 2**0.5)]
)
def test_both_plots_measure_the_feature_that_is_named(beat, mean, unit):
    def look(frame):
        lesson, (line, _) = frame.scene, line_and_cost(frame)
        ticks = [s for s in labels(frame) if s in lesson.axis and "x" not in s.text]
        assert len(ticks) > 3
        for tick in ticks:
            x, _ = values_at(lesson.plot, tick.ink.mean(axis=0))
            assert (x - mean) / unit == approx(read_off(tick.text)[0], abs=0.05)
        dot = values_at(lesson.plot, centre([lesson.axis.intercept]))
        assert dot == approx((mean, line.at(mean)), abs=1e-6)
        best = np.polyfit((lesson.data.x - mean) / unit, lesson.data.y, 1)
        for name, value in zip(("slope", "intercept"), best, strict=True):
            assert labels(frame, name)[0].text.endswith(f"{value:.2f})")

    watch("step-size", look, beats=(beat,), moving=False)
