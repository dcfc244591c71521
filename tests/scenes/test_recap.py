import numpy as np
import pytest
from pytest import approx
from sklearn import linear_model

import mathcore as mc
from mathcore import examples
from scenes.kit.shape import Layer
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


def average_square_law(frame):
    lesson, plot = frame.scene, frame.scene.view.plot
    (line,) = shapes(frame, lesson.colors.model, Layer.LINE)
    x, y = values_at(plot, centres(pieces([lesson.crosses], 2)))
    mse = mc.mse(drawn_line(plot, line).predict(x), y)
    for area, side in zip(labels(frame, "area"), labels(frame, "side"), strict=True):
        sides = np.ptp(lesson.average.square.points[:, :2], axis=0) / plot.y_scale
        assert sides == approx([mse**0.5] * 2)
        assert area.text.endswith(f" {mse:.2f} m²")
        assert side.text.endswith(f" {mse**0.5:.2f} m")


def bowl_law(frame):
    lesson = frame.scene
    x, y = values_at(lesson.plot, centres(pieces([lesson.crosses], 2)))
    for ball, shape in zip(lesson.rollers.balls, lesson.rollers.lines, strict=True):
        line = drawn_line(lesson.plot, shape)
        above_its_line = lesson.bowl.project(lesson.surface.theta(line), mc.mse(line.predict(x), y))
        assert centres(pieces([ball[-1]], 8))[0] == approx(above_its_line, abs=1e-6)


def gap_law(frame):
    squares = frame.scene.gap.squares
    if squares in shapes(frame):
        widths, heights = np.ptp(pieces([squares], 4), axis=1).T
        assert widths == approx(heights)
        sizes = widths * 12 / widths.mean()
        assert_shows(*labels(frame, "MAE"), 12)
        assert_shows(*labels(frame, "RMSE"), np.sqrt(np.mean(sizes**2)))
        assert labels(frame, "19 errors")[0].text.endswith(f" {sizes[0]:.1f}")
        assert labels(frame, "one error")[0].text.endswith(f" {sizes[-1]:.1f}")


def law(data):
    laws = {"rmse_answer": average_square_law, "stuck_answer": bowl_law, "gap_answer": gap_law}
    watch("recap", lambda frame: laws[frame.beat](frame), data, tuple(laws))


def at_rest(look, *beats):
    return watch("recap", look, beats=beats, moving=False)


def cell(frame, key, column):
    """One small picture's mark in the loss's colour, and its crosses."""
    mark = sorted(
        shapes(frame, getattr(frame.scene.colors, key), Layer.LINE), key=lambda s: s.within.left
    )[column]
    found = shapes(frame, frame.scene.colors.data, within=mark.within)
    return mark.points[:, :2], centres(pieces(found, 2))


def test_each_small_picture_shows_the_best_constant_and_line_for_its_loss():
    def look(frame):
        for key, loss in LOSSES.items():
            values = examples.skewed_values()
            mark, crosses = cell(frame, key, 1)
            constant = np.interp(mark[0, 0], crosses[:, 0], values)
            assert constant == approx(loss.best_constant(values))

            mark, crosses = cell(frame, key, 2)
            x, y = crosses.T
            eleven = mc.built_in("eleven").y
            per_unit = (y[7] - y[0]) / (eleven[7] - eleven[0])
            drawn = np.polyval(np.polyfit(*mark.T, 1), x)
            assert drawn / per_unit == approx(mc.fit(x, y / per_unit, loss).line.predict(x))

    at_rest(look, "outlier")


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
        ("rmse", lambda lesson: lesson.average.square),
        ("constant", lambda lesson: lesson.median[0]),
        ("stuck", lambda lesson: lesson.rollers.trails[0][2]),
        ("gap", lambda lesson: lesson.gap.squares),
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
        for parts, loss, best in ((lesson.median, np.abs, 6), (lesson.mean, np.square, 8)):
            curve = parts[0].points[::4, :2]
            constants, _ = values_at(view.strip, curve)
            costs = loss(constants[:, None] - drawn).mean(axis=1)
            heights = curve[:, 1] - view.panel.bottom
            assert heights / heights[0] == approx(costs / costs[0])
            dot = centres(pieces([parts[1][1]], 8))[0]
            assert dot == approx((view.strip.across(best), curve[:, 1].min()), abs=2e-3)
            assert_shows(parts[2][1], best)

    at_rest(look, "constant_answer")


def test_every_ball_ends_on_the_least_squares_line():
    def look(frame):
        lesson = frame.scene
        for shape in lesson.rollers.lines:
            drawn = drawn_line(lesson.plot, shape).predict(TREES.x)
            assert drawn == approx(np.polyval(np.polyfit(TREES.x, TREES.y, 1), TREES.x), abs=0.01)

    at_rest(look, "stuck_answer")


def test_the_last_answer_goes_from_equal_errors_to_the_questions_figures():
    shown = []

    def look(frame):
        if labels(frame, "one error"):
            shown.append(labels(frame, "RMSE")[0].text)

    watch("recap", look, beats=("gap_answer",))
    assert (shown[0], shown[-1]) == ("RMSE = 12", "RMSE = 40")
