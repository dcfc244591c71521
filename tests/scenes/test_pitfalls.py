import numpy as np
from pytest import approx
from sklearn.metrics import r2_score

import mathcore as mc
from mathcore import examples
from scenes.kit.shape import Layer
from tests.reading_back import (
    assert_quotes,
    crosses_in,
    equation_on,
    line_on,
    numbers_in,
    points_on,
)
from tests.watching import (
    Readouts,
    centres,
    keyed,
    labels,
    pieces,
    readout,
    shapes,
    values_at,
    watch,
)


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
    (x, y), line = points_on(frame, plot), line_on(frame, plot)
    per_unit = np.ptp(values) / np.ptp(heights) * plot.y_scale
    return line.errors(x, y) * per_unit, y * per_unit


def units_law(frame, readouts):
    baseline = frame.scene.baseline
    errors, y = errors_by_the_marks(frame, frame.scene.a.plot)
    squares = [(baseline.own, np.mean(errors**2))]
    if frame.beat == "units" or readouts.on(frame, "mean_mse"):
        squares.append((baseline.guess, y.var()))
    for (square, mse), label in zip(squares, keyed(frame, "area"), strict=True):
        assert_quotes(label, mse)
        (width, height), corner = np.ptp(square[0].points[:, :2], axis=0), square[0].points[0]
        tile = square[1].points[0, 0] - corner[0]
        assert (width / tile) ** 2 == approx(mse) == (height / tile) ** 2
    for label in readouts.on(frame, "r_squared"):
        assert_quotes(label, r2_score(y, y + errors))


def rows_law(frame, readouts):
    lesson = frame.scene
    for view, label in zip((lesson.a, lesson.b), readouts.on(frame, "mse_is"), strict=True):
        shade_starts = view.shade.path()[:, 0].min()
        scored = view.plot.across(points_on(frame, view.plot)[0]) < shade_starts
        assert_quotes(label, np.mean(errors_by_the_marks(frame, view.plot)[0][scored] ** 2))


def log_law(frame, readouts):
    lesson = frame.scene
    views = [view for view in (lesson.raw, lesson.logged) if view.plot.spine in shapes(frame)]
    # The log scale must be met, so the law cannot pass without having seen the second plot.
    if readouts.on(frame, "log_scale"):
        assert len(views) == 2
    for view, label in zip(views, keyed(frame, "worst_share"), strict=True):
        (x, y), line = points_on(frame, view.plot), line_on(frame, view.plot)
        assert line.predict(x) == approx(np.polyval(np.polyfit(x, y, 1), x), abs=1e-6)
        squares = line.errors(x, y) ** 2
        worst = squares.argsort()[-2:]
        assert_quotes(label, 2, len(x), 100 * squares[worst].sum() / squares.sum())
        assert centres(pieces([view.model[2]], 8)) == approx(view.plot.point(x, y)[worst])


def far_law(frame, readouts):
    lesson, plot = frame.scene, frame.scene.far.scatter.plot
    (x, y), line = points_on(frame, plot), line_on(frame, plot, lesson.colors.mae)
    assert mc.mae(line.predict(x), y) == approx(mc.fit(x, y, mc.Absolute()).cost)
    assert_quotes(readout(frame, "mae_slope"), line.slope)
    for lever in readouts.on(frame, "lever"):
        assert_quotes(lever, x[-1] - x[:-1].mean())


def law(data):
    laws = {
        "baseline": units_law,
        "units": units_law,
        "same_rows": rows_law,
        "log": log_law,
        "far_x": far_law,
    }
    with Readouts("mean_mse", "r_squared", "mse_is", "log_scale", "lever") as readouts:
        watch("pitfalls", lambda frame: laws[frame.beat](frame, readouts), data, tuple(laws))


def at_rest(beat, look):
    watch("pitfalls", look, beats=(beat,), moving=False)


def test_the_axis_ends_in_feet_and_r_squared_has_not_changed():
    def look(frame):
        _, y = errors_by_the_marks(frame, frame.scene.a.plot)
        assert y * 0.3048 == approx(examples.ten_trees().y)
        amounts = keyed(frame, "amount")
        assert [label.text.split()[-1] for label in amounts] == ["m²", "m²", "ft²", "ft²"]
        areas = [numbers_in(label)[0][0] for label in amounts]
        for own, guess in (areas[:2], areas[2:]):
            assert_quotes(readout(frame, "r_squared"), 1 - own / guess)

    at_rest("units", look)


def test_the_better_model_changes_once_the_rows_are_the_same():
    scores = {}

    def look(frame):
        scores[frame.beat] = [numbers_in(label)[0][0] for label in keyed(frame, "mse_is")]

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
        assert_quotes(readout(frame, "many_area"), 999, 15, 224_775)
        assert_quotes(readout(frame, "huge_area"), 500, 250_000)

    at_rest("huge", look)


def test_each_square_becomes_one_row_of_the_histogram():
    def look(frame):
        heap = frame.scene.heap
        for bar, size, rows in ((heap.small, 15, 999), (heap.large, 500, 1)):
            x, y = values_at(heap.histogram, bar.points[:, :2])
            assert ((x.min() + x.max()) / 2, y.min(), y.max()) == approx((size, 0, rows), abs=1e-6)
        assert_quotes(readout(frame, "tail"), 100 * 250_000 / 474_775)

    at_rest("distribution", look)


def test_the_prices_can_be_read_off_both_scales_and_the_log_evens_the_errors():
    def look(frame):
        lesson, prices = frame.scene, examples.prices().y
        for view, scale in ((lesson.raw, np.asarray), (lesson.logged, np.log)):
            values, heights = marks(frame, view.plot)
            drawn = crosses_in([view.data[1]])[:, 1]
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
        for index, scatter in zip(range(1, 5), frame.scene.quartet.scatters, strict=True):
            data = mc.built_in(f"anscombe-{index}")
            assert points_on(frame, scatter.plot) == approx(np.array([data.x, data.y]))
            assert_quotes(readout(frame, "mse_is"), mc.fit(data.x, data.y).cost)
            line = line_on(frame, scatter.plot)
            assert (line.slope, line.intercept) == approx((0.5, 3), abs=0.005)
        assert equation_on(frame) == "hat(y) = 0.50x + 3.00"

    at_rest("stories", look)


def test_the_mae_line_ignores_the_far_y_and_goes_through_the_far_x():
    seen = []

    def look(frame):
        far = frame.scene.far
        plot = far.scatter.plot
        x, y = points_on(frame, plot)
        assert centres(far.grip.ring.points[None, :, :2])[0] == approx(plot.point(x, y)[-1])
        seen.append((line_on(frame, plot, frame.scene.colors.mae), x[-1], y[-1]))

    watch("pitfalls", look, beats=("far_y", "far_x"), moving=False)
    (still, x, y), (dragged, far_x, far_y) = seen
    assert (still.slope, still.intercept) == approx((0.5, 2))
    assert y > 2 * still.at(x)
    assert dragged.at(far_x) == approx(far_y)
    assert dragged.slope < still.slope / 4
