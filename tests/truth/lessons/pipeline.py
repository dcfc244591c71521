"""The lesson's lines are read from its model box, and scored in the units of its footnote."""

import numpy as np
from pytest import approx
from sklearn import metrics

from mathcore import Dataset
from tests.reading_back import assert_column, assert_quotes, dot_at, line_on, numbers_in
from tests.truth import oracle
from tests.truth.claims import Claims
from tests.truth.drawn_rows import (
    assert_no_large_miss_is_hidden,
    check_sample,
    check_units,
    in_footnote_units,
    marked_rows,
)
from tests.watching import keyed, readout, values_at

_MANY = np.arange(600.0)
claims = Claims(
    Dataset.of(_MANY, 100 + _MANY / 60 + 150 * (_MANY == 200), name="one miss among 600"),
    Dataset.of(_MANY, _MANY / 600 + 3.5 * (_MANY == 200), name="an MAE far below the RMSE"),
    Dataset.of([1, 2, 3, 4], [0.1] * 4, name="constant y"),
)
NOISE = 1e-9  # in the footnote's units, in which y spans at least 0.3
EXTREME_SHARES = {"0": (0, 0), "<1": (1e-9, 1), ">99": (99, 100 - 1e-9), "100": (100, 100)}


def plot_of(case):
    return case.frame.scene.model.plot


def line_at(case, beat):
    """The line that this beat, or an earlier one, ended on."""
    return case.notes.setdefault(beat, line_on(case.frame, plot_of(case))).predict


def score(case, cost, beat):
    return cost(line_at(case, beat), *in_footnote_units(case))


def lanes(case):
    return marked_rows(case.frame, plot_of(case), *in_footnote_units(case))


def parameters(case, beat):
    """The slope, and the height at the mean of x."""
    (x, _), line = in_footnote_units(case), line_at(case, beat)
    return np.array([oracle.slope_of(line, x), line(x.mean())])


def gradient(case, beat):
    """By central differences, which are exact for a quadratic."""
    (x, y), theta = in_footnote_units(case), parameters(case, beat)

    def cost(slope, height):
        return oracle.mse(lambda at: slope * (at - x.mean()) + height, x, y)

    return np.array([(cost(*theta + step) - cost(*theta - step)) / 2 for step in np.eye(2)])


check_sample(claims, lanes)
check_units(claims)


@claims.about("first_mse", "mse", "last_mse")
def the_cost_of_each_line(case):
    beat = {"first_mse": "predict", "mse": "step", "last_mse": "train"}[case.name]
    truth = score(case, oracle.mse, beat)
    case.is_number(truth, slack=NOISE * truth**0.5)


@claims.about("mae_before", "mae_after")
def the_mae_of_each_line(case):
    beat = "train" if case.name == "mae_before" else "differ"
    case.is_number(score(case, oracle.mae, beat), slack=NOISE)


@claims.about("percent")
def the_tolerance_is_the_one_on_screen(case):
    case.is_number(numbers_in(readout(case.frame, "within"))[0][0])


@claims.about("trade")
def a_better_mae_has_a_higher_cost(case):
    old, new = (score(case, oracle.mae, beat) for beat in ("train", "differ"))
    higher = score(case, oracle.mse, "differ") > score(case, oracle.mse, "train")
    little = old - new < max(0.015 * old, 1e-5 * score(case, oracle.mae, "predict"))
    case.is_true(not little, unless=not (higher and new < old))
    if case.said:
        assert str(case.facts["mae_before"]) != str(case.facts["mae_after"])


@claims.at_end_of("predict")
def the_dot_marks_the_mean_of_x(case):
    x, y = in_footnote_units(case)
    across, up = values_at(plot_of(case), dot_at(case.frame.scene.model.dot))
    assert (across, up) == approx((x.mean(), line_at(case, "predict")(x.mean())))
    assert_no_large_miss_is_hidden(lanes(case), x, y)


@claims.at_end_of("cost", "train", "differ")
def the_lanes_account_for_the_cost(case):
    circuit, rows, (x, y) = case.frame.scene.circuit, case.frame.scene.rows, in_footnote_units(case)
    losses = (line_at(case, case.beat)(x) - y) ** 2
    assert_column(circuit.stations["loss"][0], losses[rows])
    assert_quotes(circuit.cost_readout, losses.mean())
    if len(rows) < x.size:
        assert_quotes(readout(case.frame, "more"), x.size - len(rows))
        assert_quotes(circuit.rest_readout, np.delete(losses, rows).mean())


@claims.at_end_of("gradient")
def the_gradient_is_how_fast_the_cost_rises(case):
    assert_quotes(readout(case.frame, "gradient"), *gradient(case, "gradient"))


@claims.at_end_of("step")
def each_parameter_steps_the_opposite_way_to_a_lower_cost(case):
    steps = parameters(case, "step") - parameters(case, "gradient")
    assert (steps * gradient(case, "gradient") < 0).all()
    assert score(case, oracle.mse, "step") < 0.9 * score(case, oracle.mse, "gradient")


@claims.at_end_of("train")
def the_gradient_fades_and_the_line_settles(case):
    assert (np.abs(gradient(case, "train")) < 1e-3 * np.abs(gradient(case, "gradient"))).all()
    x, y = in_footnote_units(case)
    least, first = oracle.mse(oracle.least_squares(x, y), x, y), score(case, oracle.mse, "predict")
    assert score(case, oracle.mse, "train") == approx(least, abs=1e-6 * first)


@claims.at_end_of("metrics", "differ")
def the_metrics_are_those_of_all_the_rows(case):
    x, y = in_footnote_units(case)
    predictions = line_at(case, case.beat)(x)
    assert_quotes(readout(case.frame, "rmse"), metrics.root_mean_squared_error(y, predictions))
    assert_quotes(readout(case.frame, "mae"), metrics.mean_absolute_error(y, predictions))
    explained = [metrics.r2_score(y, predictions)] if np.ptp(y) > NOISE else []
    assert_quotes(readout(case.frame, "r_squared"), *explained)


@claims.at_end_of("metrics", "differ")
def the_near_hits_are_counted_in_the_datas_own_units(case):
    (x, y), given = in_footnote_units(case), case.data.y
    per_unit = np.ptp(given) / np.ptp(y) if np.ptp(y) > NOISE else 0
    misses = np.abs(line_at(case, case.beat)(x) - y) * per_unit
    # A miss of exactly 5% may count either way, and a constant y is missed by next to nothing.
    margins, slack = 0.05 * np.abs(given) - misses, 1e-7 * np.abs(given).max()
    low, high = 100 * np.mean(margins > slack), 100 * np.mean(margins >= -slack)
    shown = readout(case.frame, "within").phrase()[-1].content.rstrip("%")
    least, most = EXTREME_SHARES.get(shown) or (int(shown) - 0.501, int(shown) + 0.501)
    assert low <= most and least <= high, f"{shown}% is not {low}%"


@claims.at_end_of("train", "differ")
def a_higher_cost_and_a_slope_can_be_seen(case):
    cost = case.frame.scene.circuit.cost_readout.text
    before = case.notes.setdefault("cost on screen", cost)
    rise = score(case, oracle.mse, case.beat) - score(case, oracle.mse, "train")
    if case.facts.get("trade") and rise > 1e-5 * max(1, 10 * score(case, oracle.mse, "train")):
        assert cost != before
    slope, (x, _) = parameters(case, case.beat)[0], in_footnote_units(case)
    if abs(slope) * np.ptp(x) > 0.05:
        assert numbers_in(readout(case.frame, "slope_is"))[0][0] != 0


@claims.at_end_of("differ")
def the_line_has_the_best_mae_and_the_old_values_stay(case):
    x, y = in_footnote_units(case)
    least = oracle.mae(oracle.least_pinball(x, y), x, y)
    assert score(case, oracle.mae, "differ") == approx(least, rel=1e-6, abs=100 * NOISE)
    rmse, mae, *_ = keyed(case.frame, "was")
    assert_quotes(rmse, score(case, oracle.mse, "train") ** 0.5)
    assert_quotes(mae, score(case, oracle.mae, "train"))
