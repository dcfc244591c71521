import numpy as np
import pytest
from pytest import approx

import mathcore as mc
from scenes.kit.shape import Layer
from tests.watching import (
    DATASETS,
    assert_shows,
    centres,
    drawn_line,
    labels,
    pieces,
    shapes,
    values_at,
    watch,
)

ON_THE_BOWL = ("starts", "bottom", "chord", "convex", "hessian", "shifts", "turn")


def lines(frame, color="model"):
    lesson = frame.scene
    found = shapes(frame, getattr(lesson.colors, color), Layer.LINE, within=lesson.plot.area)
    return [drawn_line(lesson.plot, shape) for shape in found]


def mse(line, data):
    return mc.mse(line.predict(data.x), data.y)


def balls(frame):
    drawn = [ball[2] for ball in frame.scene.balls if ball[2] in shapes(frame)]
    return centres(pieces(drawn, 8)) if drawn else []


def clearances(frame):
    """How far the chord is drawn above the surface, on the bowl and from the side."""
    for *_, surface, chord in (frame.scene.chord.on_bowl, frame.scene.chord.from_side):
        curve = np.vstack((surface.points[::4], surface.points[-1:]))
        assert curve[[0, -1]] == approx(chord.points[[0, -1]])
        straight = np.linspace(curve[0], curve[-1], len(curve))
        assert straight[:, 0] == approx(curve[:, 0], abs=1e-6)
        yield straight[:, 1] - curve[:, 1]


def law(data):
    seen = set()

    def look(frame):
        lesson, drawn = frame.scene, lines(frame)
        data, bowl = lesson.data, lesson.bowl
        assert len(drawn) == len(balls(frame))
        for line in drawn:
            place = bowl.project(lesson.surface.theta(line), mse(line, data))
            assert np.hypot(*(balls(frame) - place).T).min() < 1e-5
        if frame.beat == "bottom":
            for readout, line in zip(labels(frame, "MSE ="), drawn, strict=True):
                assert_shows(readout, mse(line, data))
        for moved in lines(frame, "huber"):
            shifts = moved.predict(data.x) - drawn[0].predict(data.x)
            (readout,) = labels(frame, "arrow v")
            assert_shows(readout, 2 * np.square(shifts).mean())
            arrow = lesson.nudge.on_bowl[1].points[-1, :2]
            assert arrow == approx(bowl.project(lesson.surface.theta(moved)), abs=1e-5)
            seen.add(readout.text)

    watch("convexity", look, data, ON_THE_BOWL)
    assert len(seen) > 5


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
            assert all(gap.min() < -0.3 for gap in clearances(frame))
            thetas = np.array([lesson.surface.theta(line) for line in drawn])
            assert np.abs(lesson.bowl.landscape().gradient(thetas)).max() < 1e-3 * lesson.view.reach
        if frame.beat == "valley":
            x, _ = values_at(lesson.plot, centres(pieces([lesson.squeezing.crosses], 2)))
            assert x == approx(data.x.mean(), abs=1e-6 * data.x.std(), rel=0)
            y = best.line.at(data.x.mean()) - data.errors(best.line)
            for line in drawn:
                assert_shows(*labels(frame, "valley"), np.square(line.at(x[0]) - y).mean())

    watch("convexity", look, data, ("bottom", "trapped", "valley"), moving=False)


def test_no_chord_dips_under_the_bowl():
    def look(frame):
        for gap in clearances(frame):
            assert gap[1:-1].min() > 0

    watch("convexity", look, beats=("convex",))


def test_the_bars_are_the_shifts_of_the_predictions():
    def look(frame):
        lesson, (before,), (after,) = frame.scene, lines(frame), lines(frame, "huber")
        bars = shapes(frame, lesson.colors.huber, Layer.ERROR, within=lesson.plot.area)
        x, y = values_at(lesson.plot, pieces(bars, 1)[:, [0, -1]])
        assert x[:, 0] == approx(lesson.data.x)
        assert approx(np.array([before.predict(x[:, 0]), after.predict(x[:, 0])])) == y.T

    watch("convexity", look, beats=("turn",), moving=False)


def test_the_matrices_hold_the_rows():
    data = mc.Dataset.of([3, 1.5, 7, 4], [20, -8, 11, 6])

    def look(frame):
        cells = [s for s in labels(frame) if s.style.color == frame.scene.colors.data]
        rows = {}
        for cell in sorted(cells, key=lambda cell: cell.ink[0, 0]):
            rows.setdefault(round(cell.ink[:, 1].mean(), 1), []).append(cell.text)
        table = [" ".join(rows[height]) for height in sorted(rows, reverse=True)]
        assert table[:4] == ["1.5 1 −8", "3.0 1 20", "4.0 1 6", "7.0 1 11"]

    watch("convexity", look, data, ("rows",), moving=False)


def test_the_derivation_reads_as_it_should():
    def look(frame):
        terms = sorted(frame.scene.algebra, key=lambda term: term.ink[0, 0])
        corner, rows = frame.scene.view.corner, [[], [], [], []]
        for term in terms:
            row = int(4 * (corner.top - term.ink[:, 1].mean()) / corner.height)
            rows[row] += [
                word for word in term.text.split() if word not in ("thin", "med", "thick")
            ]
        assert [" ".join(row).replace("bar.v.double", "‖") for row in rows] == [
            '"MSE" = 1/m ‖ X theta - y ‖^2',
            "H = 2/m X^top X",
            "v^top H v = 2/m v^top X^top X v",
            "= 2/m ‖ X v ‖^2 >= 0",
        ]

    watch("convexity", look, beats=("turn",), moving=False)


@pytest.mark.parametrize("beat", ["starts", "bumps", "valley"])
def test_the_walls_cover_the_surface_and_no_more(beat):
    angles, radii = np.linspace(0, 2 * np.pi, 150), np.linspace(0, 0.99, 70)[:, None]
    places = np.stack((radii * np.cos(angles), radii * np.sin(angles)), axis=-1).reshape(-1, 2)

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
