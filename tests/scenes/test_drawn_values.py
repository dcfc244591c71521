"""For every lesson, what is drawn equals what mathcore gives for the drawn state.

Each law reads the state back from the picture, and works the values out afresh from the rows.
"""

import numpy as np
import pytest
from pytest import approx

import mathcore as mc
from scenes.catalog import LESSONS
from scenes.kit.shape import Layer
from tests.scenes import (
    test_bowl,
    test_convexity,
    test_likelihood,
    test_outlier,
    test_pitfalls,
    test_recap,
    test_rmse,
    test_squares,
    test_step_size,
)
from tests.watching import (
    DATASETS,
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


def model_line(frame, plot):
    (shape,) = shapes(frame, frame.scene.colors.model, Layer.LINE, within=plot.area)
    return drawn_line(plot, shape)


def assert_column(cells, values):
    for label, value in zip(cells, values, strict=True):
        assert_shows(label, value)


def errors_law(data):
    def look(frame):
        lesson, plot = frame.scene, frame.scene.view.plot
        line, data = model_line(frame, plot), lesson.data
        errors = data.errors(line)
        arrows = pieces(shapes(frame, lesson.colors.mse, Layer.ERROR, within=plot.area), 4)
        rises = errors[lesson.rows] * plot.y_scale
        assert arrows[:, -1, 1] - arrows[:, 0, 1] == approx(rises[np.abs(rises) > 1e-3], abs=1e-6)
        for readout in labels(frame, "slope w ="):
            assert_shows(readout, line.slope)
        if labels(frame, "sum of") or labels(frame, "sum with"):
            chain = pieces(shapes(frame, layer=Layer.ERROR, within=None), 4)
            assert chain[1:, 0, 1] == approx(chain[:-1, -1, 1], abs=2e-3)
            assert chain[-1, -1, 1] == approx(chain[0, 0, 1], abs=2e-3)
            assert errors.mean() == approx(0, abs=1e-6 * errors.std())
        for readout in labels(frame, "MSE ="):
            assert_shows(readout, mc.Squared().cost(errors))
            heights = np.ptp(pieces([lesson.ledger.bars], 4)[..., 1], axis=1)
            squares = errors[lesson.rows] ** 2
            assert heights / heights.max() == approx(squares / squares.max(), abs=1e-6)
        for readout in labels(frame, "J ="):
            assert_shows(readout, mc.half_mse(line.predict(data.x), data.y))

    watch("errors", look, data, ("w", "b", "both", "cancel", "average", "halve", "minimise"))


def pipeline_law(data):
    def look(frame):
        lesson, data = frame.scene, frame.scene.shown
        line, stations = model_line(frame, lesson.model.plot), lesson.circuit.stations
        rows, predictions = (
            mc.representative_rows(lesson.data, len(stations["error"][0])),
            line.predict(data.x),
        )
        errors = mc.errors(predictions, data.y)
        columns = data.x, predictions, data.y, errors, errors**2
        for station, values in zip(stations.values(), columns, strict=True):
            assert_column(station[0], values[rows])
        assert_shows(lesson.circuit.cost_readout, mc.mse(predictions, data.y))
        gradient = lesson.gradient
        shown = [read_off(run.content.strip()) for run in gradient.phrase() if run.kind == "digits"]
        exact = 2 * np.mean(errors * (data.x - data.x.mean())), 2 * errors.mean()
        assert all(abs(a - b) <= slack for (a, slack), b in zip(shown, exact, strict=True))
        for start, metric in (("RMSE =", mc.rmse), ("MAE =", mc.mae), ("R² =", mc.r_squared)):
            for readout in labels(frame, start):
                assert_shows(readout, metric(predictions, data.y))
        for readout in labels(frame, "within"):
            near = np.abs(errors) * lesson.unit.size <= 0.05 * np.abs(lesson.data.y)
            assert readout.text.endswith(f" {near.mean():.0%}")

    watch("pipeline", look, data, ("step", "train", "differ"))


def by_hand_law(data):
    def look(frame):
        lesson, plot = frame.scene, frame.scene.plot
        x, y = values_at(plot, centres(pieces(shapes(frame, lesson.colors.data, Layer.POINT), 2)))
        predictions = model_line(frame, plot).predict(x)
        errors = mc.errors(predictions, y)
        losses = [loss(errors) for loss in lesson.losses.values()]
        for cells, values in zip(
            lesson.sheet.cells, (x, predictions, y, errors, *losses), strict=True
        ):
            assert_column(cells, values)
        for name, reduce in (("sum", np.sum), ("mean", np.mean)):
            level = labels(frame, name)[0].ink[0, 1]
            row = [s for s in labels(frame) if abs(s.ink[0, 1] - level) < 0.1 and s.ink[0, 0] > 2]
            assert_column(row, map(reduce, losses))

    few = data and mc.Dataset.of(data.x[:8], data.y[:8])
    watch("by-hand", look, few, ("break", "refit"))


def penalties_law(data):
    def look(frame):
        lesson = frame.scene
        losses = {"mse": mc.Squared(), "mae": mc.Absolute(), "huber": mc.Huber(lesson.dial())}
        plot = lesson.panel if frame.beat == "pull" and hasattr(lesson, "panel") else lesson.plot
        for key, loss in losses.items():
            color, height = (
                getattr(lesson.colors, key),
                loss if plot is lesson.plot else loss.gradient,
            )
            for dot in shapes(frame, color, Layer.POINT, within=plot.area):
                error, value = values_at(plot, centres(pieces([dot], 8))[0])
                assert (error, value) == approx((lesson.error(), height([lesson.error()])[0]))
            for curve in shapes(frame, color, Layer.LINE, within=plot.area):
                errors, values = values_at(plot, curve.points[::4, :2])
                away = np.abs(errors) > 1e-6
                assert values[away] == approx(height(errors)[away], abs=0.01)
            assert_shows(lesson.meters[key][1], loss([lesson.error()])[0])

    watch("penalties", look, data, ("slide", "dial", "corner", "pull"))


def mean_median_law(data):
    def look(frame):
        lesson, strip = frame.scene, frame.scene.view.strip
        drawn, _ = values_at(strip, centres(pieces([lesson.crosses], 2)))
        y = np.sort(lesson.data.y)
        y[-lesson.facts["dragged"] :] += drawn[-1] - lesson.data.y[lesson.rows[-1]]
        tilt = mc.Pinball(lesson.quantile())
        cases = [(lesson.median, tilt, "median =")]
        cases += [(lesson.mean, mc.Squared(), "mean =")] * (frame.beat != "tilt")
        for parts, loss, start in cases:
            best = loss.best_constant(y)
            dot = centres(pieces([parts[1][1]], 8))[0]
            assert dot[0] == approx(strip.across(best), abs=1e-6)
            for readout in labels(frame, start):
                assert_shows(readout, best)
            constants, _ = values_at(strip, parts[0].points[4::4, :2])
            heights = parts[0].points[4::4, 1] - lesson.view.panel.bottom
            costs = np.array([loss.cost(constant - y) for constant in constants])
            scale = (dot[1] - lesson.view.panel.bottom) / loss.cost(best - y)
            assert heights == approx(scale * costs, abs=0.01)

    watch("mean-median", look, data, ("drag", "back", "tilt"))

    def look_at_lines(frame):
        lesson, plot = frame.scene, frame.scene.scatter.plot
        for shape, quantile in zip(lesson.scatter.lines, (0.8, 0.5, 0.2), strict=True):
            cost = mc.Pinball(quantile).cost(lesson.data.errors(drawn_line(plot, shape)))
            least = mc.fit(lesson.data.x, lesson.data.y, mc.Pinball(quantile)).cost
            assert cost == approx(least, rel=1e-6, abs=0)

    watch("mean-median", look_at_lines, data, ("lines",), moving=False)


LAWS = {
    "errors": errors_law,
    "squares": test_squares.average_square_law,
    "pipeline": pipeline_law,
    "by-hand": by_hand_law,
    "bowl": test_bowl.one_state_law,
    "convexity": test_convexity.law,
    "step-size": test_step_size.law,
    "rmse": test_rmse.law,
    "penalties": penalties_law,
    "outlier": test_outlier.fits_law,
    "mean-median": mean_median_law,
    "likelihood": test_likelihood.law,
    "pitfalls": test_pitfalls.law,
    "recap": test_recap.law,
}


@pytest.mark.parametrize("data", DATASETS.values(), ids=DATASETS)
@pytest.mark.parametrize("lesson", LESSONS)
def test_drawn_values_equal_mathcores(lesson, data):
    LAWS[lesson](data)


@pytest.mark.parametrize(
    ("lesson", "beat", "shown"),
    [
        ("by-hand", "means", ["2.40", "3.20", "1.20", "0.48", "0.64", "0.24"]),
        ("by-hand", "refit", ["25.00", "30.88", "4.64"]),
        ("penalties", "tie", ["total length = 10"]),
        ("penalties", "squares", ["total area = 100", "total area = 10"]),
        ("penalties", "slide", ["9.00", "3.00", "2.50"]),
        ("errors", "minimise", ["J = 0.24", "hat(y) = 0.60x + 2.20"]),
        ("pipeline", "differ", ["MAE = 0.60"]),
    ],
)
def test_the_course_figures_are_on_screen(lesson, beat, shown):
    texts = []
    watch(lesson, lambda f: texts.extend(s.text for s in labels(f)), beats=(beat,), moving=False)
    assert set(shown) <= set(texts)
