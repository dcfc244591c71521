import numpy as np
import pytest
from pytest import approx
from sklearn import linear_model

import mathcore as mc
from mathcore import examples
from scenes.recap import LOSSES
from tests.reading_back import assert_quotes, bar_heights, crosses_in, dot_at
from tests.watching import Readouts, drawn_line, readout, shapes, values_at, watch

TREES = examples.five_trees()
QUESTIONS = "rmse", "constant", "stuck", "gap"


def trees_on(frame, plot):
    return values_at(plot, crosses_in([frame.scene.crosses]))


def rmse_law(data):
    dots_seen = set()

    def look(frame):
        root = frame.scene.root
        x, y = trees_on(frame, root.view.plot)
        line = drawn_line(root.view.plot, root.view.model[0])
        errors = line.errors(x, y)
        mse, gradient = np.mean(errors**2), np.mean(2 * errors * (x - x.mean()))
        for key, value in (("mse_in_units", mse), ("rmse_in_units", mse**0.5)):
            for label in readouts.on(frame, key):
                assert_quotes(label, value)
        graphs = [*zip(root.costs.plots, root.costs.graphs, strict=True), *root.gradients]
        values = mse, mse**0.5, gradient, gradient / (2 * mse**0.5)
        for (plot, graph), value in zip(graphs, values, strict=True):
            if (dot := graph[1]) in shapes(frame):
                assert values_at(plot, dot_at(dot)) == approx((line.slope, value), abs=1e-6)
                dots_seen.add(dot)

    with Readouts("mse_in_units", "rmse_in_units") as readouts:
        watch("recap", look, data, ("rmse_answer", "rmse_gradient"))
    assert len(dots_seen) == 4


def bowl_law(data):
    def look(frame):
        bottoms = frame.scene.bottoms
        plot, surface, starts = bottoms.view.plot, bottoms.view.surface, bottoms.starts
        x, y = trees_on(frame, plot)
        assert len(starts.balls) == 2
        for ball, shape, label in zip(starts.balls, starts.lines, starts.costs, strict=True):
            line = drawn_line(plot, shape)
            mse = mc.mse(line.predict(x), y)
            above_its_line = bottoms.bowl.project(surface.theta(line), mse)
            assert dot_at(ball[-1]) == approx(above_its_line, abs=1e-6)
            assert_quotes(label, mse)

    watch("recap", look, data, ("stuck_descent",))


def gap_law(data):
    rmses = []

    def look(frame):
        view, sizes = frame.scene.gap, frame.scene.sizes
        if sizes.bars in shapes(frame):
            crosses = crosses_in(shapes(frame, frame.scene.colors.data))
            errors = drawn_line(view.plot, view.model[0]).errors(*values_at(view.plot, crosses))
            assert bar_heights(sizes.bars) / sizes.plot.y_scale == approx(np.abs(errors))
            rmses.append(np.sqrt(np.mean(errors**2)))
            assert_quotes(readout(frame, "mae_is"), np.abs(errors).mean())
            assert_quotes(readout(frame, "rmse_is"), rmses[-1])

    watch("recap", look, data, ("gap_answer",))
    # From equal errors to the question's figure.
    assert (rmses[0], rmses[-1]) == approx((12, 40))


def law(data):
    for each in (rmse_law, bowl_law, gap_law):
        each(data)


def at_rest(look, *beats):
    return watch("recap", look, beats=beats, moving=False)


def large_pictures(frame):
    """For each loss: the ends of its line and its crosses, on screen, and the picture's details."""
    for loss, (gist, details) in zip(
        LOSSES.values(), frame.scene.table.rows[-1].pictures, strict=True
    ):
        yield loss, gist[-1].points[[0, -1], :2], crosses_in([details[0]]), details


def test_each_level_line_stops_at_the_best_constant_for_its_loss():
    def look(frame):
        values = examples.skewed_values()
        for loss, line, crosses, details in large_pictures(frame):
            drawn = np.polyval(np.polyfit(crosses[:, 1], values, 1), line[:, 1])
            assert drawn == approx(loss.best_constant(values))
            assert_quotes(details[-1], drawn[0])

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
            assert_quotes(details[-1], mc.fit(eleven.x, eleven.y, loss).slope, best.slope)
            pulls.append(np.ptp(details[2].points[:, 1]) * up[0])

    at_rest(look, "outlier")
    squared, absolute, huber = pulls
    assert absolute < huber == approx(3)
    assert squared > 2 * huber


def test_each_picture_is_large_before_it_shrinks_into_the_table():
    widths = []

    def look(frame):
        row = frame.scene.table.rows[-1]
        drawn = row.icons if frame.beat == "classes" else row.pictures[0].gist
        assert drawn[0] in shapes(frame)
        widths.append(drawn[0].width)

    at_rest(look, "smoothness", "target", "outlier", "solving", "classes")
    *large, filed = widths
    assert min(large) > 3
    assert filed < 1


def test_the_classes_on_screen_do_what_the_table_says():
    code = []
    at_rest(lambda f: code.extend(readout(f, f"class_{key}").text for key in LOSSES), "classes")
    data = mc.built_in("five-broken")
    rows = data.x[:, None], data.y
    squared, absolute, huber = (eval(text, vars(linear_model).copy()) for text in code)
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
        drawn, _ = values_at(view.strip, crosses_in([lesson.crosses]))
        assert drawn == approx(TREES.y)
        curve, marker, _ = lesson.median
        corners = curve.points[::4, :2]
        constants, _ = values_at(view.strip, corners)
        costs = np.abs(constants[:, None] - drawn).mean(axis=1)
        heights = corners[:, 1] - view.panel.bottom
        assert heights / heights[0] == approx(costs / costs[0])
        dot = dot_at(marker[1])
        assert dot == approx((view.strip.across(np.median(drawn)), corners[:, 1].min()))
        assert_quotes(readout(frame, "median"), np.median(drawn))
        assert_quotes(readout(frame, "sides"), 2, 2)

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
        one, other = bottoms.starts.lines
        for shape in (one, other):
            drawn = drawn_line(bottoms.view.plot, shape).predict(TREES.x)
            assert drawn == approx(np.polyval(np.polyfit(TREES.x, TREES.y, 1), TREES.x), abs=0.01)

    at_rest(look, "stuck_descent")
