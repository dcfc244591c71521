"""The typo and δ are the lesson's choices. The rest follows, in the units of its footnote."""

import numpy as np
from pytest import approx

from mathcore import Dataset, built_in
from scenes.kit.shape import Layer
from tests.reading_back import assert_quotes, line_on, points_on
from tests.truth import oracle
from tests.truth.claims import Claims
from tests.truth.drawn_rows import check_units, in_footnote_units
from tests.watching import labels, readout, shapes

claims = Claims(
    Dataset.of([8, 8, 8, 8, 19], built_in("anscombe-4").y[3:8], name="the last row sets the slope"),
    Dataset.of([0.1, 0.1, 0.1, 0.9], [0.3, 0.3, 0.3, 0.7], name="perfect before and after"),
    Dataset.of([0, 1, 2, 3, 150], [0, 1.4, 1.7, 3, 1], name="the typo lowers the costs"),
    Dataset.of(1.7e9 + np.arange(5) / 10, np.arange(5) * 0.7, name="perfect over timestamps"),
)
NOISE = 1e-5  # in the footnote's units, in which y spans at least 0.3


def rows(case, typo=False):
    """From left to right."""
    x, y = in_footnote_units(case)
    x, y = x[np.lexsort((y, x))], y[np.lexsort((y, x))]
    if typo:
        y[-1] = points_on(case.frame, case.frame.scene.plot)[1][-1]
    return x, y


def costs(case, *, typo=False, refitted=False):
    x, y = rows(case, typo)
    line, delta = oracle.least_squares(*rows(case, refitted)), case.facts["delta"].value
    return {
        "mse": oracle.mse(line, x, y),
        "rmse": oracle.mse(line, x, y) ** 0.5,
        "mae": oracle.mae(line, x, y),
        "huber": oracle.huber(line, x, y, delta),
    }


def before_and_after(case):
    """The MSE, MAE and Huber cost of the best line, without the typo and with it."""
    both = costs(case), costs(case, typo=True, refitted=True)
    return (np.array([each[key] for key in ("mse", "mae", "huber")]) for each in both)


def is_perfect(case):
    return costs(case)["rmse"] < NOISE


def has_label(case, key):
    return key in [label.key for label in labels(case.frame)]


check_units(claims)


@claims.about("predicted", "error")
def the_first_row(case):
    x, y = rows(case)
    predicted = oracle.least_squares(x, y)(x[0])
    case.is_number(predicted if case.name == "predicted" else predicted - y[0], slack=NOISE)


@claims.about("delta")
def the_cutoff_is_in_the_tables_units(case):
    (_, y), given = in_footnote_units(case), case.data.y
    per_unit = np.ptp(y) / np.ptp(given) if np.ptp(y) > NOISE else y[0] / given[0] if y[0] else 1
    case.is_number(case.frame.scene.delta * per_unit)
    assert_quotes(readout(case.frame, "huber_rule"), case.said)


@claims.about("perfect")
def the_line_goes_through_every_point(case):
    _, y = rows(case)
    # The last bit of a timestamp is worth this much of y.
    last_bit = np.ptp(y) * np.spacing(np.abs(case.data.x).max()) / np.ptp(case.data.x)
    case.is_true(costs(case)["rmse"] < 1e-13 + last_bit, unless=not is_perfect(case))
    bars = shapes(case.frame, layer=Layer.AREA)
    assert len(bars) == (0 if case.said else 3)


@claims.about("broken")
def the_last_value_as_mistyped(case):
    case.is_number(rows(case, typo=True)[1][-1], slack=1e-6)


@claims.about("mse_before", "mae_before", "huber_before", "mse_unfitted", "mse_after", "mae_after")
def each_cost(case):
    key, when = case.name.split("_")
    truth = costs(case, typo=when != "before", refitted=when == "after")
    case.is_number(truth[key], slack=NOISE if key == "mae" else NOISE * truth["rmse"])
    if truth["rmse"] < 1e-13:
        assert case.said == 0, "rounding is given as a cost"


@claims.about("absorbed")
def the_line_follows_so_closely_that_the_mse_falls_back(case):
    (before, *_), (after, *_) = before_and_after(case)
    case.is_true(after < 1.2 * before, unless=after > 2 * before + NOISE**2)
    if case.said:
        assert after < 0.1 * costs(case, typo=True)["mse"]


@claims.about("all_grew")
def all_three_costs_are_some_times_what_they_were(case):
    before, after = before_and_after(case)
    plainly = not is_perfect(case) and ((after > 1.5 * before) & (after < 1e4 * before)).all()
    case.is_true(plainly, unless=(after < 1.1 * before).any() or not before.all())


@claims.about("unchanged")
def the_costs_are_still_what_they_were(case):
    before, after = before_and_after(case)
    alike = after == approx(before, rel=0.1, abs=NOISE)
    case.is_true(after == approx(before, rel=1e-9, abs=1e-13), unless=not alike)


@claims.about("comparable")
def a_row_gives_the_factors(case):
    case.is_true(has_label(case, "growth"))


@claims.about("mse_growth", "rmse_growth", "mae_growth")
def each_factor(case):
    # After a perfect fit there is no factor, and the words then quote none.
    if case.facts["comparable"]:
        key = case.name.split("_")[0]
        truth = costs(case, typo=True, refitted=True)[key] / costs(case)[key]
        case.is_number(truth, slack=1e-4 * truth)


@claims.at_end_of("table", "break", "refit")
def the_line_is_the_least_squares_one_and_waits_for_the_refit(case):
    plot, (x, y) = case.frame.scene.plot, rows(case, typo=case.beat != "table")
    assert np.array(points_on(case.frame, plot)) == approx(np.array([x, y]), abs=NOISE)
    best = oracle.least_squares(*rows(case, typo=case.beat == "refit"))
    assert line_on(case.frame, plot).predict(x) == approx(best(x), abs=NOISE * np.ptp([*y, 0]))


@claims.at_end_of("break")
def the_point_moves_far_up_and_the_mse_jumps(case):
    assert rows(case, typo=True)[1][-1] > rows(case)[1].max()
    assert costs(case, typo=True)["mse"] > 5 * costs(case)["mse"]


@claims.at_end_of("refit")
def the_line_swings_toward_that_point(case):
    x, y = rows(case, typo=True)
    old, new = (oracle.least_squares(*rows(case, typo)) for typo in (False, True))
    assert oracle.slope_of(new, x) > oracle.slope_of(old, x)
    assert abs(new(x[-1]) - y[-1]) < 0.9 * abs(old(x[-1]) - y[-1])
