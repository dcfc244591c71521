"""What `likelihood` says, held to SciPy's densities."""

import numpy as np
from pytest import approx
from scipy import stats

from mathcore import Dataset
from scenes.kit.shape import Layer
from tests.reading_back import assert_quotes, crosses_in, dot_at
from tests.scenes.test_likelihood import drawn_heights, line_in, log_of, log_written
from tests.truth import oracle
from tests.truth.claims import Claims
from tests.watching import keyed, pieces, readout, shapes, values_at

ROWS = np.arange(100.0)
claims = Claims(
    # The line follows the dragged point half of the way, and the two fits are one line.
    Dataset.of([0, 1, 1], [1, 2, 5], name="two rows at one x"),
    Dataset.of([1, 2, 3], [1, 0, 3], name="a low middle row"),
    Dataset.of(ROWS, ROWS + 200 * (ROWS == 50), name="an outlier in the middle"),
    Dataset.of(ROWS, ROWS - 200 * (ROWS == 99), name="an outlier at the end"),
)
PIXEL = 8 / 1080


def sigma(case):
    return case.frame.scene.view.sigma


def model(case):
    return line_in(case.frame, case.frame.scene.colors.model).predict


def log_likelihood(case, line):
    return stats.norm.logpdf(case.data.y, line(case.data.x), sigma(case)).sum()


def bell_count(case):
    """Each bell has one bar."""
    return len(pieces([case.frame.scene.view.bars], 1))


def pixels_between(case, line, other):
    x = case.data.x
    return np.abs(line(x) - other(x)).max() * case.frame.scene.view.plot.y_scale / PIXEL


def outlier(case):
    """The x and y of the ringed point."""
    plot = case.frame.scene.view.plot
    rings = map(dot_at, shapes(case.frame, plot.theme.colors.text, Layer.POINT))
    (ring,) = [ring for ring in rings if ring[0] < plot.area.right]
    return values_at(plot, ring)


def ring_errors(case, plot):
    """Where the Gaussian's ring and Laplace's are on the plot of the two curves."""
    rings = [curve[2] for curve in case.frame.scene.tails.curves]
    assert all(ring in shapes(case.frame) for ring in rings), "a ring is off the plot"
    return [values_at(plot, dot_at(ring))[0] for ring in rings]


@claims.about("sampled")
def some_rows_have_no_bell(case):
    case.is_true(bell_count(case) < case.data.x.size)


@claims.about("drawn")
def number_of_bells(case):
    case.is_number(bell_count(case))


@claims.at_end_of("noise")
def sigma_suits_the_errors_and_the_row_that_costs_most_is_plain_to_see(case):
    x, y, lesson = case.data.x, case.data.y, case.frame.scene
    case.notes["first"] = log_likelihood(case, model(case))
    assert_quotes(readout(case.frame, "noise"), sigma(case))
    squares = (oracle.least_squares(x, y)(x) - y) ** 2
    assert sigma(case) ** 2 > 0.999 * squares.mean()
    if squares.max() > max(squares.sum() / 2, (4 * sigma(case)) ** 2):
        solid = [marks for marks in lesson.view.points if marks.visibility() == 1]
        worst = lesson.view.plot.point(x[squares.argmax()], y[squares.argmax()])
        assert np.hypot(*(crosses_in(solid) - worst).T).min() < 1e-3


@claims.about("first")
def likelihood_of_the_first_line(case):
    assert log_written(str(case.facts[case.name])) == approx(case.notes["first"], abs=0.006)


@claims.about("best")
def likelihood_of_the_best_line(case):
    best = log_likelihood(case, oracle.least_squares(case.data.x, case.data.y))
    assert log_written(str(case.facts[case.name])) == approx(best, abs=0.006)


@claims.about("best_slope")
def slope_of_least_squares(case):
    x, y = case.data.x, case.data.y
    case.is_number(oracle.slope_of(oracle.least_squares(x, y), x), oracle.rounding(y) / np.ptp(x))


@claims.during("slide")
def note_the_product(frame, notes):
    notes.setdefault("products", []).append(log_of(frame.scene.ledger.product[-3]))


@claims.at_end_of("slide")
def the_product_rises_until_no_line_can_do_better(case):
    logs = case.notes["products"]
    best = log_likelihood(case, oracle.least_squares(case.data.x, case.data.y))
    assert (np.diff(logs) >= 0).all() and logs[-1] > logs[0] + 1
    assert [logs[0], logs[-1]] == approx([case.notes["first"], best], abs=0.006)


@claims.at_end_of("upright", "mse")
def every_point_with_a_bell_has_a_stem_at_its_error(case):
    lesson = case.frame.scene
    errors = (model(case)(case.data.x) - case.data.y)[lesson.rows]
    stems = values_at(lesson.panels.heights, pieces([lesson.panels.samples[0]], 1)[:, -1])[0]
    assert stems / sigma(case) == approx(errors / sigma(case), abs=1e-4)
    assert np.abs(stems).max() <= lesson.panels.heights.x_axis.high


@claims.about("far")
def the_point_is_dragged_up_so_many_sigma(case):
    x, y = outlier(case)
    case.is_number((y - model(case)(x)) / sigma(case), slack=1e-4)
    assert np.min(drawn_heights(case.frame) - case.data.y) > -1e-4 * sigma(case)
    assert np.max(drawn_heights(case.frame) - case.data.y) > sigma(case)


@claims.about("rarity")
def the_bell_is_about_so_many_times_lower(case):
    assert case.said == approx(stats.norm.pdf(0) / stats.norm.pdf(case.facts["far"]), rel=0.05)


@claims.about("moves")
def the_line_moves_toward_the_outlier_far_enough_to_see(case):
    x, at = case.data.x, outlier(case)[0]
    before, after = (oracle.least_squares(x, y) for y in (case.data.y, drawn_heights(case.frame)))
    assert pixels_between(case, model(case), after) < 0.1 and after(at) > before(at)
    move = pixels_between(case, before, after)
    case.is_true(move > 10, unless=move < 5)
    assert not case.said or keyed(case.frame, "before")


@claims.at_end_of("heavy")
def the_outlier_is_in_the_tail_and_is_less_of_a_surprise_to_laplace(case):
    x, y = outlier(case)
    error = model(case)(x) - y
    assert ring_errors(case, case.frame.scene.tails.tail) == approx([error] * 2, rel=1e-4, abs=0)
    gaussian, laplace = (readout(case.frame, key) for key in ("gaussian_height", "laplace_height"))
    assert log_of(laplace) > log_of(gaussian) + np.log(2)


@claims.about("tied")
def many_lines_have_the_least_mae(case):
    # The heights on screen are too coarse to show an exact tie.
    width = oracle.mae_tie_width(case.data.x, case.frame.scene.view.dragged.y)
    case.is_true(width > 1e-6, unless=width < 1e-11)


@claims.about("overlap")
def the_two_lines_cannot_be_told_apart(case):
    colors = case.frame.scene.colors
    lines = (line_in(case.frame, color).predict for color in (colors.mse, colors.mae))
    gap = pixels_between(case, *lines)
    case.is_true(gap < 5, unless=gap > 10)


@claims.at_end_of("mae")
def each_line_is_its_noises_best_and_has_its_own_ring(case):
    lesson, x, y = case.frame.scene, case.data.x, drawn_heights(case.frame)
    solid, dotted = (line_in(case.frame, c).predict for c in (lesson.colors.mse, lesson.colors.mae))
    assert pixels_between(case, solid, oracle.least_squares(x, y)) < 0.1
    least = oracle.mae(oracle.least_pinball(x, y), x, y)
    assert oracle.mae(dotted, x, y) == approx(least, rel=1e-4, abs=0)
    at, height = outlier(case)
    errors = np.array([solid(at), dotted(at)]) - height
    rings = np.array(ring_errors(case, lesson.tails.losses))
    assert rings / sigma(case) == approx(errors / sigma(case), abs=1e-4)
