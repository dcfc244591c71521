import re

import numpy as np
import pytest
from pytest import approx

import mathcore as mc
from scenes.kit.shape import Layer
from scenes.kit.terrain import RECTANGLE
from tests.reading_back import assert_quotes
from tests.watching import (
    DATASETS,
    Readouts,
    centres,
    drawn_line,
    keyed,
    labels,
    pieces,
    readout,
    shapes,
    values_at,
    watch,
)

ON_THE_BOWL = ("starts", "bottom", "chord", "convex", "hessian", "squares", "turn")


def lines(frame, *colors):
    lesson = frame.scene
    found = shapes(frame, layer=Layer.LINE, within=lesson.plot.area)
    wanted = colors or lesson.starts.tints
    return [drawn_line(lesson.plot, shape) for shape in found if shape.style.color in wanted]


def mse(line, data):
    return mc.mse(line.predict(data.x), data.y)


def balls(frame):
    drawn = [ball[2] for ball in frame.scene.starts.balls if ball[2] in shapes(frame)]
    return centres(pieces(drawn, 8)) if drawn else []


def clearances(views):
    """How far the chord is drawn above the surface, on the bowl and from the side."""
    for *_, surface, chord in (views.on_bowl, views.from_side):
        curve = np.vstack((surface.points[::4], surface.points[-1:]))
        assert curve[[0, -1]] == approx(chord.points[[0, -1]])
        straight = np.linspace(curve[0], curve[-1], len(curve))
        assert straight[:, 0] == approx(curve[:, 0], abs=1e-6)
        yield straight[:, 1] - curve[:, 1]


def law(data):
    curvatures, counts = set(), set()

    def look(frame):
        lesson, drawn = frame.scene, lines(frame)
        counts.add(len(drawn))
        data, bowl = lesson.data, lesson.bowl
        assert len(drawn) == len(balls(frame))
        for line in drawn:
            place = bowl.project(lesson.surface.theta(line), mse(line, data))
            assert np.hypot(*(balls(frame) - place).T).min() < 1e-5
        if frame.beat == "bottom":
            for label, line in zip(keyed(frame, "mse_is"), drawn, strict=True):
                assert_quotes(label, mse(line, data))
        if frame.beat in ("squares", "turn"):
            (moved,) = lines(frame, lesson.colors.text)
            shifts = moved.predict(data.x) - drawn[0].predict(data.x)
            arrow = lesson.nudge.arrow.points[-1, :2]
            assert arrow == approx(bowl.project(lesson.surface.theta(moved)), abs=1e-5)
            for label in readouts.on(frame, "curvature"):
                assert_quotes(label, 2 * np.square(shifts).mean())
                curvatures.add(label.text)

    with Readouts("curvature") as readouts:
        watch("convexity", look, data, ON_THE_BOWL)
    assert len(curvatures) > 5 and counts >= {1, 2, 4}


@pytest.mark.parametrize("data", DATASETS.values(), ids=DATASETS)
def test_the_balls_end_together_then_trapped_then_tied(data):
    def look(frame):
        lesson, drawn = frame.scene, lines(frame)
        data, best = lesson.data, mc.fit(lesson.data.x, lesson.data.y)
        apart = np.hypot(*(balls(frame)[:, None] - balls(frame)).T) > 0.05
        assert len(np.unique(apart, axis=0)) == {"bottom": 1, "trapped": 3, "valley": 4}[frame.beat]
        if frame.beat == "bottom":
            assert [mse(line, data) for line in drawn] == approx([best.cost] * 4, rel=1e-6, abs=0)
        if frame.beat == "trapped":
            assert all(gap.min() < -0.3 for gap in clearances(lesson.bumpy_chord))
            assert not drawn
            thetas = lesson.starts.thetas()
            assert np.abs(lesson.bowl.landscape().gradient(thetas)).max() < 1e-3 * lesson.view.reach
        if frame.beat == "valley":
            x, y = values_at(lesson.plot, centres(pieces([lesson.crosses], 2)))
            assert x == approx(data.x.mean(), abs=1e-6 * data.x.std(), rel=0)
            assert y == approx(lesson.view.y, abs=1e-6 * data.y.std(), rel=0)
            assert len(drawn) == 4
            for line in drawn:
                assert_quotes(readout(frame, "tied"), np.square(line.at(x[0]) - data.y).mean())

    watch("convexity", look, data, ("bottom", "trapped", "valley"), moving=False)


def test_no_chord_dips_under_the_bowl():
    def look(frame):
        for gap in clearances(frame.scene.chord):
            assert gap[1:-1].min() > 0

    watch("convexity", look, beats=("convex",))


def test_the_bars_are_the_shifts_of_the_predictions_and_the_sides_of_the_squares():
    def look(frame):
        lesson = frame.scene
        (before,), (after,) = lines(frame), lines(frame, lesson.colors.text)
        bars = shapes(frame, lesson.colors.text, Layer.ERROR, within=lesson.plot.area)
        x, y = values_at(lesson.plot, pieces(bars, 1)[:, [0, -1]])
        assert x[:, 0] == approx(lesson.data.x)
        assert approx(np.array([before.predict(x[:, 0]), after.predict(x[:, 0])])) == y.T
        sides = np.ptp(pieces([lesson.nudge.squares], 4), axis=1) / lesson.plot.y_scale
        assert sides == approx(np.abs(np.diff(y)) * (1, 1))

    watch("convexity", look, beats=("turn",), moving=False)


def test_each_tangent_touches_the_bowl_under_its_ball():
    def look(frame):
        lesson, bowl, (line,) = frame.scene, frame.scene.bowl, lines(frame)
        tangents = [s for s in shapes(frame, lesson.colors.text, Layer.LINE) if s.style.rounded]
        for tangent, axis in zip(tangents, np.eye(2), strict=True):
            near = lesson.surface.theta(line) + 1e-4 * np.outer((-1, 1), axis)
            ends = bowl.project(near, [mse(lesson.surface.line(t), lesson.data) for t in near])
            drawn = tangent.points[[0, -1], :2]
            assert drawn.mean(axis=0) == approx(ends.mean(axis=0), abs=1e-5)
            turn = np.diff(drawn @ (1, 1j)) / np.diff(ends @ (1, 1j))
            assert np.angle(turn) == approx(0, abs=1e-5)

    watch("convexity", look, beats=("hessian",))


def test_the_matrices_hold_the_rows():
    data = mc.Dataset.of([3, 1.5, 7, 4.5], [20, -8, 11, 6])

    def look(frame):
        cells = [s for s in labels(frame) if s.style.color == frame.scene.colors.data]
        rows = {}
        for cell in sorted(cells, key=lambda cell: cell.ink[0, 0]):
            rows.setdefault(round(cell.ink[:, 1].mean(), 1), []).append(cell.text)
        table = [" ".join(rows[height]) for height in sorted(rows, reverse=True)]
        assert table[:4] == ["−2.5 1 −8", "−1.0 1 20", "0.5 1 6", "3.0 1 11"]

    watch("convexity", look, data, ("rows",), moving=False)


def test_the_derivation_reads_as_it_should():
    def look(frame):
        terms = sorted(set(labels(frame)) & set(frame.scene.proof), key=lambda t: t.ink[0, 0])
        corner, rows = frame.scene.view.corner, [[], [], [], []]
        for term in terms:
            row = int(4 * (corner.top - term.ink[:, 1].mean()) / corner.height)
            rows[row] += re.sub(r"^display\(|#h\(0.06em\)\)$|thin|med|thick", "", term.text).split()
        assert [" ".join(row).replace("bar.v.double", "‖") for row in rows] == [
            '"MSE" = inline(1/m) ‖ X theta - y ‖^2',
            'nabla#h(0em)"MSE" = inline(2/m) X^top paren.l X theta - y paren.r',
            "H = inline(2/m) X^top X",
            "v^top H v = inline(2/m) ‖ X v ‖^2 >= 0",
        ]

    watch("convexity", look, beats=("turn",), moving=False)


@pytest.mark.parametrize("beat", ["starts", "bumps", "valley"])
def test_the_walls_cover_the_surface_and_no_more(beat):
    angles, radii = np.linspace(0, 2 * np.pi, 150), np.linspace(0, 0.99, 70)[:, None]
    places = np.stack((radii * np.cos(angles), radii * np.sin(angles)), axis=-1).reshape(-1, 2)

    if beat == "valley":
        places = RECTANGLE * 0.99 * (np.indices((100, 100)).reshape(2, -1).T / 49.5 - 1)

    def look(frame):
        bowl = frame.scene.bowl
        (wall,) = [s for s in shapes(frame, layer=Layer.AREA) if s.style.fill == 0.15]
        dots, (starts, ends) = (
            bowl.on_surface(bowl.theta(places)),
            pieces([wall], 1)[:, ::3].swapaxes(0, 1),
        )
        one, other = ((edge[:, None] - dots[::7]) @ (1, 1j) for edge in (starts, ends))
        windings = np.angle(other / one).sum(axis=0) / (2 * np.pi)
        assert np.mean(np.abs(windings) > 0.5) > 0.97
        assert np.hypot(*(dots[None] - starts[::5, None]).T).min(axis=0).max() < 0.15

    watch("convexity", look, beats=(beat,), moving=False)
