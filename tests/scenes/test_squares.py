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
    readout,
    shapes,
    watch,
)

pytestmark = pytest.mark.parametrize("data", DATASETS.values(), ids=DATASETS)
LINE_MOVES = ("shrink", "overshoot", "best")


def sizes(found):
    return np.ptp(pieces(found, curves=4), axis=1).T


def model_line(frame):
    (shape,) = shapes(frame, frame.scene.colors.model, Layer.LINE)
    return drawn_line(frame.scene.view.plot, shape)


def test_each_square_is_square_and_stands_on_its_drawn_error(data):
    def look(frame):
        lesson, plot = frame.scene, frame.scene.view.plot
        x, y = lesson.data.x[lesson.rows], lesson.data.y[lesson.rows]
        bars = pieces(shapes(frame, lesson.colors.mse, Layer.ERROR), curves=1)
        assert bars[:, 0] == approx(plot.point(x, y))
        assert bars[:, -1] == approx(plot.point(x, model_line(frame).predict(x)), abs=1e-6)
        squares = shapes(frame, lesson.colors.mse, Layer.AREA, within=plot.area)
        widths, heights = sizes(squares)
        assert widths == approx(heights)
        corners = pieces(squares, curves=4)[:, ::4]
        misses = bars[np.ptp(bars[:, :, 1], axis=1) > 1e-9]
        assert len(misses) >= len(x) - 1
        for bar in misses:
            gaps = [np.hypot(*(corners - end).T).min(axis=0) for end in (bar[0], bar[-1])]
            assert np.maximum(*gaps).min() < 1e-9

    watch("squares", look, data, ("tray", *LINE_MOVES))


def average_square_law(data):
    def look(frame):
        lesson = frame.scene
        mse = mc.mse(model_line(frame).predict(lesson.data.x), lesson.data.y)
        width, height = sizes([lesson.average.square]) / lesson.view.plot.y_scale
        assert (width, height) == (approx([mse**0.5], rel=1e-6), approx([mse**0.5], rel=1e-6))
        assert_shows(readout(frame, "mse_area"), mse)
        assert_shows(readout(frame, "rmse_side"), mse**0.5)
        footnoted = "squares_sampled" in {label.key for label in labels(frame)}
        assert footnoted == (len(lesson.data) > 30)

    watch("squares", look, data, LINE_MOVES)


def test_merging_keeps_the_area_of_every_piece(data):
    moving = []

    def look(frame):
        lesson = frame.scene
        if len(lesson.average.pieces.points):
            areas = np.prod(sizes([lesson.average.pieces]), axis=0)
            assert areas == approx(np.prod(sizes([lesson.tray.copies]), axis=0)[: len(areas)])
            moving.append(areas)

    watch("squares", look, data, ("merge",))
    assert len(moving[0]) < len(moving[-1])


def test_one_share_is_the_sum_over_the_number_of_rows(data):
    def look(frame):
        average, rows = frame.scene.average, len(frame.scene.data)
        (width,), (height,) = sizes([average.whole])
        assert width == approx(height)
        assert np.prod(sizes([average.square])) == approx(width * height / rows)
        errors = frame.scene.data.errors(model_line(frame))
        assert_shows(readout(frame, "total"), np.square(errors).sum())

    watch("squares", look, data, ("divide",), moving=False)


def test_the_squares_shrink_to_the_best_fit_and_grow_past_it(data):
    costs = {}

    def look(frame):
        data = frame.scene.data
        costs[frame.beat] = mc.Squared().cost(data.errors(model_line(frame)))
        costs["least"] = mc.fit(data.x, data.y).cost

    watch("squares", look, data, ("average", *LINE_MOVES), moving=False)
    assert costs["average"] > costs["overshoot"] > 1.1 * costs["least"]
    assert [costs["shrink"], costs["best"]] == approx([costs["least"]] * 2, rel=1e-6, abs=0)


def test_copies_start_on_their_squares(data):
    def look(frame):
        lesson = frame.scene
        lesson.tray.gathered.set(0.45 + 1e-9)
        lesson.tray.copies.refresh()
        last_to_leave = centres(pieces([lesson.tray.copies], curves=4))[0]
        assert last_to_leave == approx(lesson.view.centres()[0], abs=1e-6)
        lesson.tray.gathered.set(1.0)

    watch("squares", look, data, ("tray",), moving=False)
