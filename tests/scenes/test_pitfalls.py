import re

import numpy as np
from pytest import approx
from sklearn.metrics import r2_score

import mathcore as mc
from mathcore import examples
from scenes.kit.shape import Layer
from tests.watching import (
    assert_shows,
    centres,
    drawn_line,
    labels,
    pieces,
    read_off,
    shapes,
    values_at,
    watch,
)

AREA = re.compile(r"[\d.]+ (m|ft)²")


def crosses(frame, plot):
    return centres(pieces(shapes(frame, frame.scene.colors.data, within=plot.area), 2))


def line_on(frame, plot, color):
    (shape,) = shapes(frame, color, Layer.LINE, within=plot.area)
    return shape


def marks(frame, plot):
    """The numbers beside a plot's upright axis, and the heights of their grid lines."""
    grid = set(shapes(frame, layer=Layer.GRID)) & set(plot.get_family())
    rules = np.array([shape.points[0, 1] for shape in grid])
    beside = [
        (float(label.text), rules[np.abs(rules - label.ink[:, 1].mean()).argmin()])
        for label in labels(frame)
        if label.text.isdigit() and 0 < plot.area.left - label.ink[1, 0] < 0.3
    ]
    return np.transpose(sorted(beside))


def errors_by_the_marks(frame, plot):
    """The drawn line's errors, in whatever unit the axis is marked."""
    values, heights = marks(frame, plot)
    x, y = values_at(plot, crosses(frame, plot))
    line = drawn_line(plot, line_on(frame, plot, frame.scene.colors.model))
    per_unit = np.ptp(values) / np.ptp(heights) * plot.y_scale
    return line.errors(x, y) * per_unit, y * per_unit


def units_law(frame):
    baseline = frame.scene.baseline
    errors, y = errors_by_the_marks(frame, frame.scene.a.plot)
    for square, mse in ((baseline.own, np.mean(errors**2)), (baseline.guess, y.var())):
        if len(square[0].points):
            shown, rounding = read_off(square[-1].text.rstrip(" mft²"))
            assert shown == approx(mse, abs=rounding)
            (width, height), corner = np.ptp(square[0].points[:, :2], axis=0), square[0].points[0]
            tile = square[1].points[0, 0] - corner[0]
            assert (width / tile) ** 2 == approx(mse) == (height / tile) ** 2
    for readout in labels(frame, "R² ="):
        assert_shows(readout, r2_score(y, y + errors))


def rows_law(frame):
    lesson = frame.scene
    for view, readout in zip((lesson.a, lesson.b), labels(frame, "MSE ="), strict=True):
        shade_starts = view.shade.path()[:, 0].min()
        scored = crosses(frame, view.plot)[:, 0] < shade_starts
        assert_shows(readout, np.mean(errors_by_the_marks(frame, view.plot)[0][scored] ** 2))


def log_law(frame):
    lesson = frame.scene
    for view, readout in zip((lesson.raw, lesson.logged), labels(frame, "worst"), strict=False):
        x, y = values_at(view.plot, centres(pieces([view.data[1]], 2)))
        line = drawn_line(view.plot, line_on(frame, view.plot, lesson.colors.model))
        assert line.predict(x) == approx(np.polyval(np.polyfit(x, y, 1), x), abs=1e-6)
        squares = line.errors(x, y) ** 2
        worst = squares.argsort()[-2:]
        assert f" {squares[worst].sum() / squares.sum():.0%} " in readout.text
        assert centres(pieces([view.model[2]], 8)) == approx(view.plot.point(x, y)[worst])


def far_law(frame):
    lesson, plot = frame.scene, frame.scene.far.scatter.plot
    x, y = values_at(plot, crosses(frame, plot))
    line = drawn_line(plot, line_on(frame, plot, lesson.colors.mae))
    assert mc.mae(line.predict(x), y) == approx(mc.fit(x, y, mc.Absolute()).cost)
    assert labels(frame, "MAE line")[0].text.endswith(f"{line.slope:.2f}")
    for lever in labels(frame, "lever"):
        assert_shows(lever, x[-1] - x[:-1].mean())


def law(data):
    laws = {
        "baseline": units_law,
        "units": units_law,
        "same_rows": rows_law,
        "log": log_law,
        "far_x": far_law,
    }
    watch("pitfalls", lambda frame: laws[frame.beat](frame), data, tuple(laws))


def at_rest(beat, look):
    watch("pitfalls", look, beats=(beat,), moving=False)


def test_the_axis_ends_in_feet_and_r_squared_has_not_changed():
    def look(frame):
        _, y = errors_by_the_marks(frame, frame.scene.a.plot)
        assert y * 0.3048 == approx(examples.ten_trees().y)
        areas = [label.text.split() for label in labels(frame) if AREA.fullmatch(label.text)]
        assert [unit for _, unit in areas] == ["m²", "m²", "ft²", "ft²"]
        (shown,) = labels(frame, "R² =")
        for (own, _), (guess, _) in (areas[:2], areas[2:]):
            assert_shows(shown, 1 - float(own) / float(guess))

    at_rest("units", look)


def test_the_better_model_changes_once_the_rows_are_the_same():
    scores = {}

    def look(frame):
        scores[frame.beat] = [read_off(label.text)[0] for label in labels(frame, "MSE =")]

    watch("pitfalls", look, beats=("rows", "same_rows"), moving=False)
    (a, b_on_few), (a_again, b) = scores.values()
    assert 5 * b_on_few < a == a_again < b / 2


def test_the_squares_are_to_scale_and_do_not_overlap():
    def look(frame):
        small, (large,) = (
            pieces([part], 4) for part in (frame.scene.heap.small, frame.scene.heap.large)
        )
        side = np.ptp(large, axis=0)
        assert side[0] == approx(side[1])
        assert np.ptp(small, axis=1) == approx(np.tile(side * 15 / 500, (999, 1)))
        cells = (centres(small) - centres(small)[0]) / (side * 15 / 500)
        assert cells == approx(cells.round())
        assert len(np.unique(cells.round(), axis=0)) == 999
        assert {"999 × 15² = 224,775", "500² = 250,000"} <= {s.text for s in labels(frame)}

    at_rest("huge", look)


def test_each_square_becomes_one_row_of_the_histogram():
    def look(frame):
        heap = frame.scene.heap
        for bar, size, rows in ((heap.small, 15, 999), (heap.large, 500, 1)):
            x, y = values_at(heap.histogram, bar.points[:, :2])
            assert ((x.min() + x.max()) / 2, y.min(), y.max()) == approx((size, 0, rows), abs=1e-6)
        assert f" {250_000 / 474_775:.0%} " in labels(frame, "that one row")[0].text

    at_rest("distribution", look)


def test_the_prices_can_be_read_off_both_scales_and_the_log_evens_the_errors():
    def look(frame):
        lesson, prices = frame.scene, examples.prices().y
        for view, scale in ((lesson.raw, np.asarray), (lesson.logged, np.log)):
            values, heights = marks(frame, view.plot)
            drawn = centres(pieces([view.data[1]], 2))[:, 1]
            assert np.interp(drawn, heights, scale(values)) == approx(scale(prices))
        assert lesson.raw.worst_percent() > 2 * lesson.logged.worst_percent()

    at_rest("log", look)


def test_the_dashed_curve_is_the_line_that_fits_the_logs():
    def look(frame):
        plot, prices = frame.scene.raw.plot, examples.prices()
        _, dashes = shapes(frame, frame.scene.colors.model, Layer.LINE, within=plot.area)
        x, shares = values_at(plot, dashes.points[:, :2])
        fitted = np.polyval(np.polyfit(prices.x, np.log(prices.y), 1), x)
        assert 1000 * shares == approx(np.exp(fitted), rel=2e-3)

    at_rest("ratios", look)


def test_anscombes_four_are_drawn_with_one_line_and_one_mse():
    def look(frame):
        for index, scatter in enumerate(frame.scene.quartet.scatters, start=1):
            data = mc.built_in(f"anscombe-{index}")
            assert values_at(scatter.plot, crosses(frame, scatter.plot)) == approx(
                np.array([data.x, data.y])
            )
            assert_shows(*labels(frame, "MSE ="), mc.fit(data.x, data.y).cost)
            line = drawn_line(scatter.plot, line_on(frame, scatter.plot, frame.scene.colors.model))
            assert (line.slope, line.intercept) == approx((0.5, 3), abs=0.005)
        assert [label.text for label in labels(frame, "hat")] == ["hat(y) = 0.50x + 3.00"]

    at_rest("stories", look)


def test_the_mae_line_ignores_the_far_y_and_goes_through_the_far_x():
    seen = []

    def look(frame):
        far = frame.scene.far
        plot = far.scatter.plot
        point = crosses(frame, plot)[-1]
        assert centres(far.grip.ring.points[None, :, :2])[0] == approx(point)
        line = drawn_line(plot, line_on(frame, plot, frame.scene.colors.mae))
        seen.append((line, *values_at(plot, point)))

    watch("pitfalls", look, beats=("far_y", "far_x"), moving=False)
    (still, x, y), (dragged, far_x, far_y) = seen
    assert (still.slope, still.intercept) == approx((0.5, 2))
    assert y > 2 * still.at(x)
    assert dragged.at(far_x) == approx(far_y)
    assert dragged.slope < still.slope / 4
