"""What `convexity` says of the balls, the chords and the squares."""

import numpy as np
from pytest import approx

from mathcore import Dataset, built_in
from scenes.kit.shape import Layer
from tests.reading_back import assert_quotes, numbers_in
from tests.scenes.test_convexity import balls, clearances, lines
from tests.truth import oracle
from tests.truth.claims import Claims
from tests.watching import keyed, pieces, readout, shapes, values_at

claims = Claims(
    # The bar of the row that is far out in x would leave the plot.
    built_in("anscombe-4"),
    Dataset.of([1, 2, 3, 4, 5, 6, 60], [2, 1, 4, 3, 6, 5, 70], name="few rows, one far out"),
)


def cost_of(line, data):
    return oracle.mse(line.predict, data.x, data.y)


def bars(frame):
    """The x of each bar, and the y of its two ends."""
    lesson = frame.scene
    found = shapes(frame, lesson.colors.text, Layer.ERROR, within=lesson.plot.area)
    x, y = values_at(lesson.plot, pieces(found, 1)[:, [0, -1]])
    return x[:, 0], y


@claims.about("balls")
def each_ball_is_a_bad_line(case):
    drawn = lines(case.frame)
    case.is_number(len(balls(case.frame)))
    assert len(drawn) == case.said == 4
    for line, label in zip(drawn, keyed(case.frame, "mse_is"), strict=True):
        assert cost_of(line, case.data) > 2 * oracle.least_mse(case.data.x, case.data.y)
        assert_quotes(label, cost_of(line, case.data))


@claims.about("best_mse")
def least_cost(case):
    case.is_number(oracle.least_mse(case.data.x, case.data.y), oracle.rounding(case.data.y) ** 2)


@claims.about("many")
def some_rows_have_no_bar(case):
    case.is_true(len(bars(case.frame)[0]) < case.data.x.size)


@claims.at_end_of("bottom")
def the_lines_merge_and_every_readout_agrees(case):
    x, plot = case.data.x, case.frame.scene.plot
    drawn = np.array([line.predict(x) for line in lines(case.frame)])
    gaps = np.abs(drawn - oracle.least_squares(x, case.data.y)(x)) * plot.y_scale
    assert len(drawn) == 4 and gaps.max() < 1e-3
    for label in keyed(case.frame, "mse_is"):
        assert str(case.facts["best_mse"]) in label.text


@claims.at_end_of("chord", "convex")
def the_surface_sags_below_the_chord(case):
    assert min(gap[1:-1].min() for gap in clearances(case.frame.scene.chord)) > 0


@claims.during("turn")
def note_the_squares(frame, notes):
    lesson = frame.scene
    (before,), (after,) = lines(frame), lines(frame, lesson.colors.text)
    sides = np.ptp(pieces([lesson.nudge.squares], 4), axis=1) / lesson.plot.y_scale
    seen = before, after, *bars(frame), sides, numbers_in(readout(frame, "curvature"))
    notes.setdefault("turning", []).append(seen)


@claims.at_end_of("turn")
def each_bar_is_a_whole_shift_with_a_square_and_the_curvature_stays_positive(case):
    axis, all_x = case.frame.scene.plot.y_axis, case.data.x
    slack = 1e-5 * (axis.high - axis.low)
    for before, after, x, ends, sides, ((curvature, rounding),) in case.notes["turning"]:
        assert approx(np.array([before.predict(x), after.predict(x)]), rel=0, abs=slack) == ends.T
        assert axis.low - slack <= ends.min() and ends.max() <= axis.high + slack
        assert sides == approx(np.abs(np.diff(ends)) * (1, 1), rel=0, abs=slack)
        areas = (after.predict(all_x) - before.predict(all_x)) ** 2
        assert 0 < curvature == approx(2 * areas.mean(), rel=0, abs=rounding)


@claims.at_end_of("bumps")
def the_chord_still_passes(case):
    assert min(gap[1:-1].min() for gap in clearances(case.frame.scene.bumpy_chord)) > 0


@claims.at_end_of("trapped")
def two_balls_stop_above_the_others_and_their_chord_cuts_under(case):
    lesson = case.frame.scene
    costs, places = lesson.bowl.landscape().cost(lesson.starts.thetas()), balls(case.frame)
    assert costs[:2].min() > costs[2:].max()
    assert places[2] == approx(places[3], abs=0.01)
    assert max(gap.min() for gap in clearances(lesson.bumpy_chord)) < -0.2


@claims.at_end_of("level")
def the_bars_and_the_curvature_vanish(case):
    assert np.abs(np.diff(bars(case.frame)[1])).max() * case.frame.scene.plot.y_scale < 1e-3
    assert numbers_in(readout(case.frame, "curvature"))[0][0] == 0


@claims.at_end_of("valley")
def different_lines_cross_at_one_point_and_tie(case):
    x, y, drawn = case.data.x, case.data.y, lines(case.frame)
    plot = case.frame.scene.plot
    heights = plot.up([line.at(x.mean()) for line in drawn])
    assert heights == approx([plot.up(y.mean())] * 4, abs=1e-3)
    assert np.diff(np.sort([np.diff(plot.ends(line))[0] for line in drawn])).min() > 0.02
    assert_quotes(readout(case.frame, "tied"), y.var())
