"""The lesson's lines are its own choice, so they are read from the picture."""

import numpy as np
from pytest import approx

from mathcore import Dataset
from scenes.kit.shape import Layer
from tests.reading_back import arrow_ends, assert_quotes, bar_heights, dot_at, line_on, numbers_in
from tests.truth import oracle
from tests.truth.claims import Claims
from tests.truth.drawn_rows import (
    assert_no_large_miss_is_hidden,
    check_sample,
    curve_of,
    marked_rows,
)
from tests.watching import readout, shapes, values_at

_HUNDRED = np.arange(100.0)
claims = Claims(
    Dataset.of(_HUNDRED, _HUNDRED + 200 * (_HUNDRED == 50), name="one miss among a hundred"),
    Dataset.of([0, 0, 1, 1], [1, 1, 3, 3], name="errors of one size"),
    Dataset.of(np.arange(-10.0, 1), 3 - np.arange(-10.0, 1), name="falling toward x = 0"),
    Dataset.of(1.7e9 + np.arange(6.0) ** 2, [3] * 6, name="level over timestamps"),
    Dataset.of([-304, -303, -301, -300], [2, 1, 4, 5], name="x far below zero"),
)


def plot_of(case):
    return case.frame.scene.view.plot


def errors_now(case):
    """Of every row against the drawn line. They are kept by beat, for later checks."""
    errors = line_on(case.frame, plot_of(case)).predict(case.data.x) - case.data.y
    return case.notes.setdefault(case.beat, errors)


def marked(case):
    return marked_rows(case.frame, plot_of(case), case.data.x, case.data.y)


def least_mse(case):
    x, y = case.data.x, case.data.y
    return oracle.mse(oracle.least_squares(x, y), x, y)


def bad_mse(case):
    return np.mean(case.notes["both"] ** 2)


check_sample(claims, marked)


@claims.about("uneven")
def big_misses_stand_far_above_small_ones(case):
    squares = errors_now(case)[marked(case)] ** 2
    case.is_true(squares.max() > 5 * squares.min(), unless=squares.max() < 3 * squares.min())


@claims.about("bad_mse")
def the_bad_lines_average_square(case):
    case.is_number(bad_mse(case))


@claims.about("least_mse", "least_j")
def the_lowest_costs(case):
    share = 0.5 if case.name == "least_j" else 1
    case.is_number(share * least_mse(case), slack=1e-14 * bad_mse(case))


@claims.at_end_of("points")
def the_marked_rows_show_the_cost(case):
    assert_no_large_miss_is_hidden(marked(case), case.data.x, case.data.y)


@claims.at_end_of("line", "both")
def the_sliders_give_the_line_by_its_equation(case):
    model = readout(case.frame, "model")
    shift = sum(number for number, _ in numbers_in(model))
    origin = shift if "−" in model.text else -shift
    line = line_on(case.frame, plot_of(case))
    assert_quotes(readout(case.frame, "w"), line.slope)
    assert_quotes(readout(case.frame, "b"), line.at(origin))
    assert shift >= 0, "the equation subtracts a negative number"


@claims.at_end_of("arrows", "both")
def arrows_point_up_where_the_line_is_too_high(case):
    plot, pink = plot_of(case), case.frame.scene.colors.mse
    tails, tips = arrow_ends(shapes(case.frame, pink, Layer.ERROR, within=plot.area))
    rises = errors_now(case)[marked(case)] * plot.y_scale
    assert tips - tails == approx(rises[np.abs(rises) > 1e-3], abs=1e-4)


@claims.at_end_of("w")
def some_errors_change_more_than_others(case):
    changes = np.abs(errors_now(case) - case.notes["arrows"])
    assert changes.max() > 1.1 * changes.min()


@claims.at_end_of("b")
def all_errors_change_alike(case):
    changes = errors_now(case) - case.notes["w"]
    assert changes[0] != 0 and changes == approx(changes[0], rel=1e-4)


@claims.at_end_of("b", "both")
def both_sliders_move(case):
    _, *sliders = case.frame.scene.controls
    handles = np.array([dot_at(handle)[0] for *_, handle in sliders])
    before = case.notes.setdefault("handles", handles)
    assert case.beat == "b" or np.abs(handles - before).min() > 0.2


@claims.at_end_of("both")
def the_line_is_plainly_bad_both_ways(case):
    assert bad_mse(case) > 1.5 * least_mse(case)
    drawn = errors_now(case)[marked(case)]
    assert drawn.min() < 0 < drawn.max()


@claims.at_end_of("cancel")
def the_errors_add_up_to_zero(case):
    errors = errors_now(case)
    assert errors.mean() == approx(0, abs=1e-5 * errors.std())
    assert_quotes(readout(case.frame, "total"), 0)
    tails, tips = arrow_ends(shapes(case.frame, layer=Layer.ERROR, within=None))
    assert np.roll(tails, -1) == approx(tips, abs=5e-3)


@claims.at_end_of("average", "halve")
def the_level_is_the_average_of_all_the_squares_or_half_of_it(case):
    bars, squares = case.frame.scene.ledger.bars, errors_now(case) ** 2
    unit = bar_heights(bars).max() / squares[marked(case)].max()
    assert bar_heights(bars) == approx(unit * squares[marked(case)], abs=1e-4)
    (level,) = shapes(case.frame, layer=Layer.LINE, within=None)
    share = 0.5 if case.beat == "halve" else 1
    assert level.get_y() - bars.get_bottom()[1] == approx(unit * share * squares.mean(), abs=1e-4)


@claims.at_end_of("same")
def the_halved_curve_is_lowest_at_the_same_slope(case):
    graph, colors, x, y = case.frame.scene.graph, case.frame.scene.colors, case.data.x, case.data.y
    for color, share in ((colors.mse, 1), (colors.text, 0.5)):
        (curve,) = shapes(case.frame, color, Layer.LINE, within=graph.area)
        slopes, costs = curve_of(graph, curve)
        # With the best b for a slope, the MSE is the variance of what that slope leaves.
        left = [np.var(y - slope * (x - x.mean())) for slope in slopes]
        assert costs == approx(share * np.array(left), abs=1e-5 * max(left))
        best = oracle.slope_of(oracle.least_squares(x, y), x)
        assert slopes[costs.argmin()] == approx(best, abs=1e-5 * np.ptp(slopes))


@claims.at_end_of("minimise")
def it_ends_on_the_least_squares_line(case):
    x, y, graph = case.data.x, case.data.y, case.frame.scene.graph
    best = oracle.least_squares(x, y)(x) - y
    assert errors_now(case) == approx(best, abs=1e-5 * bad_mse(case) ** 0.5)
    (dot,) = shapes(case.frame, case.frame.scene.colors.text, Layer.POINT, within=graph.area)
    _, cost = values_at(graph, dot_at(dot))
    assert cost == approx(least_mse(case) / 2, abs=1e-6 * bad_mse(case))
