"""How far the values are dragged is the lesson's choice, so it is read from the picture."""

from itertools import combinations

import numpy as np
from pytest import approx

from mathcore import Dataset
from tests.reading_back import assert_quotes, crosses_in, dot_at, numbers_in
from tests.truth import oracle
from tests.truth.claims import Claims
from tests.truth.drawn_rows import check_sample, rows_at
from tests.watching import drawn_line, read_off, readout, values_at

_MANY = np.arange(200.0)
claims = Claims(
    Dataset.of(_MANY, _MANY % 7 / 50 + 900 * (_MANY == 80), name="one huge value among 200"),
    Dataset.of(range(10), [5, 5, 4, 5, 5, 5, 3, 5, 5, 5], name="most values tie"),
    Dataset.of(range(5), [1, 2, 3, 4, 50], name="a flat bottom at 80%"),
    Dataset.of(range(2000), np.random.default_rng(0).lognormal(size=2000), name="a long tail"),
)
SHARES = 0.8, 0.5, 0.2


def quantile(y, share):
    return np.quantile(y, share, method="averaged_inverted_cdf")


def slack(case):
    return 1e-11 * (np.abs(case.data.y).max() or 1)


def along(case, points):
    return values_at(case.frame.scene.view.strip, points)[0]


def drawn_values(case):
    """Kept by beat, since the crosses move and then leave the number line."""
    return case.notes.setdefault(case.beat, along(case, crosses_in([case.frame.scene.crosses])))


def marker(case, parts):
    """The value under a curve's dot, and the dot's height on screen."""
    dot = dot_at(parts[1][1])
    return along(case, dot), dot[1]


def dragged(case):
    """All the values at the end of the drag."""
    drawn_values(case)
    y = np.sort(case.data.y)
    y[-case.facts["dragged"] :] += case.notes["drag"][-1] - case.notes["values"][-1]
    return y


def has_flat_bottom(case, share):
    """By the gap between the two values that tie for the least cost, if two do."""
    y = case.data.y
    low, high = (np.quantile(y, share + way, method="inverted_cdf") for way in (-1e-9, 1e-9))
    case.is_true(high - low > 0.05 * np.ptp(y) + slack(case), unless=high - low <= slack(case))


def lines_of(case):
    scatter = case.frame.scene.scatter
    return [drawn_line(scatter.plot, shape) for shape in scatter.lines if len(shape.points)]


def apart(case, one, other):
    """The widest gap on screen between two lines."""
    plot = case.frame.scene.scatter.plot
    return np.abs(plot.ends(one) - plot.ends(other)).max()


check_sample(claims, drawn_values)


@claims.about("mean")
def the_mean(case):
    case.is_number(case.data.y.mean(), slack(case))


@claims.about("median")
def the_median(case):
    case.is_number(np.median(case.data.y), slack(case))


@claims.about("flat", "tilted_flat")
def the_bottom_is_flat(case):
    has_flat_bottom(case, 0.5 if case.name == "flat" else 0.8)


@claims.about("group")
def several_values_are_dragged(case):
    case.is_true(case.facts["dragged"] > 1)


@claims.about("dragged")
def the_largest_values_move_and_no_others(case):
    moved = dragged(case)
    assert all(np.isclose(value, moved, 1e-6, slack(case)).any() for value in case.notes["drag"])
    if case.beat == "drag":
        case.notes["drift"] = marker(case, case.frame.scene.mean)[0] - case.data.y.mean()
    # The mean moves by the share of the values that did.
    case.is_number(moved.size * case.notes["drift"] / (moved[-1] - case.data.y.max()), slack=1e-3)


@claims.about("far_mean")
def the_mean_after_the_drag(case):
    case.is_number(dragged(case).mean(), slack(case))
    assert str(case.facts["far_mean"]) != str(case.facts["mean"])


@claims.about("below", "above")
def the_values_on_each_side(case):
    y = case.data.y if case.name == "below" else -case.data.y
    case.is_number(np.sum(y < np.median(y)))


@claims.about("ratio")
def too_low_costs_so_many_times_as_much(case):
    (low, _), (high, _) = (numbers_in(readout(case.frame, k))[0] for k in ("too_low", "too_high"))
    case.is_number(low / high)


@claims.about("percent")
def those_prices_pick_this_quantile(case):
    ratio = case.facts["ratio"].value
    case.is_number(100 * ratio / (ratio + 1))


@claims.about("level")
def the_quantile(case):
    case.is_number(quantile(case.data.y, 0.8), slack(case))


@claims.about("moved")
def the_bottom_moves_up_from_the_median(case):
    y = case.data.y
    gap = quantile(y, 0.8) - np.median(y)
    level, median = (read_off(str(case.facts[name]))[0] for name in ("level", "median"))
    case.is_true(gap > 1e-4 * y.std() + slack(case), unless=level <= median)


@claims.about("stays_level")
def the_best_line_is_all_but_the_level_one(case):
    gap = apart(case, case.notes["level line"], lines_of(case)[0])
    case.is_true(gap < 0.02, unless=gap > 0.1)


@claims.about("overlap")
def two_lines_cannot_be_told_apart(case):
    gap = min(apart(case, *pair) for pair in combinations(lines_of(case), 2))
    case.is_true(gap < 0.02, unless=gap > 0.1)


@claims.at_end_of("values")
def the_drawn_values_show_the_squared_cost(case):
    values, y = drawn_values(case), case.data.y
    assert np.mean((values - y.mean()) ** 2) >= y.var() / 2 - slack(case) ** 2


@claims.at_end_of("median", "drag", "back")
def each_curve_is_lowest_at_its_marker(case):
    lesson, y = case.frame.scene, dragged(case) if case.beat == "drag" else case.data.y
    for parts, best in ((lesson.mean, y.mean()), (lesson.median, np.median(case.data.y))):
        value, height = marker(case, parts)
        assert value == approx(best, abs=slack(case))
        assert height <= parts[0].points[:, 1].min() + 1e-6


@claims.at_end_of("median", "drag")
def both_costs_rise(case):
    lesson = case.frame.scene
    heights = np.array([marker(case, parts)[1] for parts in (lesson.mean, lesson.median)])
    before = case.notes.setdefault("bottoms", heights)
    assert case.beat == "median" or (heights > before + 0.05).all()


@claims.at_end_of("back")
def the_note_counts_every_value(case):
    y = case.data.y
    below, at, above = (np.sum(side(y, np.median(y))) for side in (np.less, np.equal, np.greater))
    assert_quotes(readout(case.frame, "sides"), *([below, at, above] if at else [below, above]))


@claims.at_end_of("tilt")
def the_tilted_curve_is_lowest_at_the_quantile(case):
    parts, y = case.frame.scene.median, case.data.y
    value, height = marker(case, parts)
    assert value == approx(quantile(y, 0.8), abs=slack(case))
    assert height <= parts[0].points[:, 1].min() + 1e-6
    assert_quotes(readout(case.frame, "covered"), np.sum(y <= quantile(y, 0.8)), y.size)


@claims.at_end_of("scatter")
def the_guess_is_a_level_line_among_the_same_rows(case):
    plot, x, y = case.frame.scene.scatter.plot, case.data.x, case.data.y
    rows = rows_at(plot, crosses_in([case.frame.scene.crosses]), x, y)
    assert y[rows] == approx(case.notes["values"], abs=2e-3 / plot.y_scale)
    line = case.notes["level line"] = lines_of(case)[0]
    assert line.predict(x) == approx(quantile(y, 0.8), abs=1e-6 / plot.y_scale)


@claims.at_end_of("line")
def most_points_lie_on_or_below_the_line(case):
    lesson, line = case.frame.scene, lines_of(case)[0]
    plot, crosses = lesson.scatter.plot, crosses_in([lesson.crosses, lesson.scatter.others])

    def share(x, y):
        return np.mean(y <= line.predict(x) + 1e-6 / plot.y_scale)

    assert share(case.data.x, case.data.y) >= 0.8
    assert share(*values_at(plot, crosses)) >= 0.75, "the drawn points say otherwise"


@claims.at_end_of("lines")
def each_line_is_the_best_for_its_prices(case):
    x, y, unit = case.data.x, case.data.y, 1 / case.frame.scene.scatter.plot.y_scale
    for line, share in zip(lines_of(case), SHARES, strict=True):
        least = oracle.pinball(oracle.least_pinball(x, y, share), x, y, share)
        assert oracle.pinball(line.predict, x, y, share) == approx(least, abs=1e-6 * unit)
