import numpy as np
import pytest
from pytest import approx
from sklearn import linear_model

import mathcore as mc
from mathcore import examples
from scenes.recap import LOSSES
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

TREES = examples.five_trees()
QUESTIONS = "rmse", "constant", "stuck", "gap"


def trees_on(frame, plot):
    return values_at(plot, centres(pieces([frame.scene.crosses], 2)))


def dot_of(plot, graph):
    return values_at(plot, centres(pieces([graph[1]], 8))[0])


def rmse_law(frame):
    root = frame.scene.root
    x, y = trees_on(frame, root.view.plot)
    line = drawn_line(root.view.plot, root.view.model[0])
    errors = line.errors(x, y)
    mse, gradient = np.mean(errors**2), np.mean(2 * errors * (x - x.mean()))
    for key, value in (("MSE =", mse), ("RMSE =", mse**0.5)):
        for readout in labels(frame, key):
            assert readout.text.rstrip(" m²").endswith(f" {value:.2f}")
    graphs = [*zip(root.costs.plots, root.costs.graphs, strict=True), *root.gradients]
    values = mse, mse**0.5, gradient, gradient / (2 * mse**0.5)
    for (plot, graph), value in zip(graphs, values, strict=True):
        if graph[1] in shapes(frame):
            assert dot_of(plot, graph) == approx((line.slope, value), abs=1e-6)


def bowl_law(frame):
    bottoms = frame.scene.bottoms
    plot, surface = bottoms.view.plot, bottoms.view.surface
    x, y = trees_on(frame, plot)
    starts = bottoms.starts
    for ball, shape, readout in zip(starts.balls, starts.lines, starts.costs, strict=True):
        line = drawn_line(plot, shape)
        mse = mc.mse(line.predict(x), y)
        above_its_line = bottoms.bowl.project(surface.theta(line), mse)
        assert centres(pieces([ball[-1]], 8))[0] == approx(above_its_line, abs=1e-6)
        assert_shows(readout, mse)


def gap_law(frame):
    view, sizes = frame.scene.gap, frame.scene.sizes
    if sizes.bars in shapes(frame):
        crosses = centres(pieces(shapes(frame, frame.scene.colors.data), 2))
        errors = drawn_line(view.plot, view.model[0]).errors(*values_at(view.plot, crosses))
        heights = np.ptp(pieces([sizes.bars], 4), axis=1)[:, 1] / sizes.plot.y_scale
        assert heights == approx(np.abs(errors))
        assert_shows(*labels(frame, "MAE ="), heights.mean())
        assert_shows(*labels(frame, "RMSE ="), np.sqrt(np.mean(heights**2)))


def law(data):
    laws = {
        "rmse_answer": rmse_law,
        "rmse_gradient": rmse_law,
        "stuck_descent": bowl_law,
        "gap_answer": gap_law,
    }
    watch("recap", lambda frame: laws[frame.beat](frame), data, tuple(laws))


def at_rest(look, *beats):
    return watch("recap", look, beats=beats, moving=False)


def large_pictures(frame):
    """For each loss: the ends of its line and its crosses, on screen, and the picture's details."""
    for loss, (gist, details) in zip(
        LOSSES.values(), frame.scene.table.rows[-1].pictures, strict=True
    ):
        yield loss, gist[-1].points[[0, -1], :2], centres(pieces([details[0]], 2)), details


def test_each_level_line_stops_at_the_best_constant_for_its_loss():
    def look(frame):
        values = examples.skewed_values()
        for loss, line, crosses, details in large_pictures(frame):
            drawn = np.polyval(np.polyfit(crosses[:, 1], values, 1), line[:, 1])
            assert drawn == approx(loss.best_constant(values))
            assert details[-1].text.endswith(f" {drawn[0]:.2f}")

    at_rest(look, "target")


def test_each_line_is_the_best_for_its_loss_and_the_pulls_differ():
    pulls = []

    def look(frame):
        eleven = mc.built_in("eleven")
        for loss, line, crosses, details in large_pictures(frame):
            across = np.polyfit(crosses[:, 0], eleven.x, 1)
            up = np.polyfit(crosses[:-1, 1], eleven.y[:-1], 1)
            best = mc.fit(eleven.x, np.polyval(up, crosses[:, 1]), loss).line
            drawn = np.polyval(up, line[:, 1])
            assert drawn == approx(best.predict(np.polyval(across, line[:, 0])), abs=1e-6)
            assert details[-1].text.endswith(f" {best.slope:.2f}")
            pulls.append(np.ptp(details[2].points[:, 1]) * up[0])

    at_rest(look, "outlier")
    squared, absolute, huber = pulls
    assert absolute < huber == approx(3)
    assert squared > 2 * huber


def test_each_picture_is_large_before_it_shrinks_into_the_table():
    widths = []

    def look(frame):
        for row in frame.scene.table.rows[-1:]:
            drawn = row.icons if frame.beat == "classes" else row.pictures[0].gist
            assert drawn[0] in shapes(frame)
            widths.append(drawn[0].width)

    at_rest(look, "smoothness", "target", "outlier", "solving", "classes")
    *large, filed = widths
    assert min(large) > 3
    assert filed < 1


def test_the_classes_on_screen_do_what_the_table_says():
    code = {}

    def look(frame):
        for label in labels(frame):
            if "Regress" in label.text:
                code[label.style.color] = label.text

    at_rest(look, "classes")
    data = mc.built_in("five-broken")
    rows = data.x[:, None], data.y
    squared, absolute, huber = (eval(text, vars(linear_model).copy()) for text in code.values())
    assert squared.fit(*rows).coef_ == approx([mc.fit(data.x, data.y).slope])
    assert mc.mae(absolute.fit(*rows).predict(rows[0]), data.y) == approx(4.0)
    assert type(absolute)().fit(*rows).coef_ == approx([0], abs=1e-9)
    scale = huber.fit(*rows).scale_
    assert huber.coef_ == approx([mc.fit(data.x, data.y, mc.Huber(1.35 * scale)).slope], abs=0.01)
    assert huber.fit(rows[0], 10 * data.y).scale_ == approx(10 * scale, rel=0.05)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("rmse", lambda lesson: lesson.root.costs.graphs[0][0]),
        ("constant", lambda lesson: lesson.median[0]),
        ("stuck", lambda lesson: lesson.bottoms.chord.on_bowl[-1]),
        ("gap", lambda lesson: lesson.sizes.bars),
    ],
    ids=QUESTIONS,
)
def test_a_question_pauses_and_the_next_beat_answers_it(question, answer):
    seen, beats = [], (f"{question}_question", f"{question}_answer")
    timeline = at_rest(lambda frame: seen.append((frame.scene, shapes(frame))), *beats)
    (lesson, asked), (_, answered) = seen
    assert answer(lesson) in answered
    assert answer(lesson) not in asked
    pauses = {cue.beat.name: cue.beat.pause for cue in timeline.cues}
    assert [pauses[beat] for beat in beats] == [3, 0]
    assert " ".join(beats) in " ".join(pauses)


def test_the_absolute_cost_is_drawn_lowest_at_the_median():
    def look(frame):
        lesson, view = frame.scene, frame.scene.number_line
        drawn, _ = values_at(view.strip, centres(pieces([lesson.crosses], 2)))
        assert drawn == approx(TREES.y)
        curve, marker, verdict = lesson.median
        corners = curve.points[::4, :2]
        constants, _ = values_at(view.strip, corners)
        costs = np.abs(constants[:, None] - drawn).mean(axis=1)
        heights = corners[:, 1] - view.panel.bottom
        assert heights / heights[0] == approx(costs / costs[0])
        dot = centres(pieces([marker[1]], 8))[0]
        assert dot == approx((view.strip.across(np.median(drawn)), corners[:, 1].min()))
        assert_shows(verdict[1], np.median(drawn))
        assert labels(frame, "2 values below it and 2 above")

    at_rest(look, "constant_answer")


def test_the_surface_is_above_the_chord_only_until_it_is_the_true_mse():
    ridges = []

    def look(frame):
        *_, surface, chord = frame.scene.bottoms.chord.from_side
        x, y = surface.path().T
        ridges.append((y - np.interp(x, *chord.path().T)).max())

    watch("recap", look, beats=("stuck_answer",))
    assert ridges[0] > 0.2
    assert ridges[-1] < 1e-9


def test_every_ball_ends_on_the_least_squares_line():
    def look(frame):
        bottoms = frame.scene.bottoms
        for shape in bottoms.starts.lines:
            drawn = drawn_line(bottoms.view.plot, shape).predict(TREES.x)
            assert drawn == approx(np.polyval(np.polyfit(TREES.x, TREES.y, 1), TREES.x), abs=0.01)

    at_rest(look, "stuck_descent")


def test_the_last_answer_goes_from_equal_errors_to_the_questions_figures():
    shown = []

    def look(frame):
        if frame.scene.sizes.bars in shapes(frame):
            shown.append(labels(frame, "RMSE =")[0].text)

    watch("recap", look, beats=("gap_answer",))
    assert (shown[0], shown[-1]) == ("RMSE = 12.00", "RMSE = 40.00")
