"""What `squares` says of its line, read from the picture and worked out again from the rows."""

import numpy as np
from pytest import approx

from mathcore import Dataset
from scenes.kit.shape import Layer
from tests.truth import oracle
from tests.truth.claims import Claims
from tests.watching import assert_shows, drawn_line, pieces, readout, shapes

_X = np.arange(100.0)
ONE_BIG_MISS = Dataset.of(_X, _X + _X * 2 % 5 - 2 + 200 * (_X == 50), name="one big miss")
claims = Claims(
    ONE_BIG_MISS,
    Dataset.of([0.1, 0.2, 0.7], [0.37, 0.44, 0.79], name="a perfect fit but for rounding"),
)


def line_of(frame):
    (shape,) = shapes(frame, frame.scene.colors.model, Layer.LINE)
    return drawn_line(frame.scene.view.plot, shape).predict


def cost_of(frame):
    return oracle.mse(line_of(frame), frame.scene.data.x, frame.scene.data.y)


def least_cost(case):
    x, y = case.data.x, case.data.y
    return oracle.mse(oracle.least_squares(x, y), x, y)


def noise(case):
    """A cost that only rounding explains."""
    return 1e-12 * case.notes["first"]


def sides_of(found):
    return np.ptp(pieces(found, curves=4), axis=1)[:, 1]


def squares_on_the_plot(frame):
    scene = frame.scene
    return sides_of(shapes(frame, scene.colors.mse, Layer.AREA, within=scene.view.plot.area))


def bars_on_the_plot(frame):
    return pieces(shapes(frame, frame.scene.colors.mse, Layer.ERROR), curves=1)


def the_one_error(case):
    """The true value and the prediction at the two ends of the only bar."""
    bars = bars_on_the_plot(case.frame)
    (bar,) = bars[np.ptp(bars[:, :, 1], axis=1) > 1e-9]

    plot = case.frame.scene.view.plot
    row = np.hypot(*(plot.point(case.data.x, case.data.y) - bar[0]).T).argmin()
    x, y = case.data.x[row], case.data.y[row]
    assert bar[[0, -1]] == approx(plot.point(x, [y, line_of(case.frame)(x)]), abs=1e-6)
    return y, line_of(case.frame)(x)


@claims.during("line")
def note_the_first_cost(frame, notes):
    if shapes(frame, frame.scene.colors.model, Layer.TEXT):
        notes["first"] = cost_of(frame)


@claims.at_end_of("line")
def the_line_is_rough(case):
    assert cost_of(case.frame) > 1.4 * least_cost(case)


@claims.about("error")
def error(case):
    actual, predicted = the_one_error(case)
    case.is_number(predicted - actual)
    for key, value in {"actual": actual, "predicted": predicted, "error": case.said}.items():
        assert_shows(readout(case.frame, key), value)


@claims.about("too_low")
def too_low(case):
    actual, predicted = the_one_error(case)
    case.is_true(predicted < actual)


@claims.about("area")
def area(case):
    actual, predicted = the_one_error(case)
    case.is_number((predicted - actual) ** 2)
    (side,) = squares_on_the_plot(case.frame) / case.frame.scene.view.plot.y_scale
    assert_shows(readout(case.frame, "square"), side**2)


@claims.about("drawn")
def drawn(case):
    case.is_number(len(bars_on_the_plot(case.frame)))


@claims.about("sampled")
def sampled(case):
    case.is_true(len(bars_on_the_plot(case.frame)) < len(case.data))


@claims.about("some_hit")
def some_hit(case):
    """Every drawn point gets a square that can be measured, unless the line passes through it."""
    seen = (squares_on_the_plot(case.frame) > 1e-9).sum()
    case.is_true(seen < len(bars_on_the_plot(case.frame)))


@claims.at_end_of("tray")
def the_copies_are_as_small_as_their_note_says(case):
    copies, squares = sides_of([case.frame.scene.tray.copies]), squares_on_the_plot(case.frame)
    percent = 100 * copies.sum() / squares.sum()
    if percent != approx(100):
        assert f"{percent:.0f}" in [run.content for run in readout(case.frame, "shrunk").phrase()]


@claims.at_end_of("merge")
def the_merged_square_keeps_their_area(case):
    scene = case.frame.scene
    width, height = np.ptp(scene.average.pieces.points[:, :2], axis=0)
    case.notes["merged"] = height
    assert width == approx(height)
    assert width * height == approx(np.square(sides_of([scene.tray.copies])).sum())


@claims.about("total")
def total(case):
    case.is_number(cost_of(case.frame) * len(case.data))


@claims.at_end_of("widen")
def the_view_zooms_out_and_takes_in_the_other_rows(case):
    scene = case.frame.scene
    drawn, (whole,) = np.ptp(scene.average.pieces.points[:, 1]), sides_of([scene.average.whole])
    assert drawn < 0.9 * case.notes["merged"], "it does not zoom out"
    in_squares = np.square(squares_on_the_plot(case.frame) / scene.view.plot.y_scale).sum()
    assert (drawn / whole) ** 2 == approx(in_squares / len(case.data) / cost_of(case.frame))


@claims.about("cut")
def cut(case):
    *_, cuts = case.frame.scene.average.sum
    case.is_true(len(cuts.points) == 4 * (len(case.data) - 1))


@claims.about("first_mse")
def first_mse(case):
    case.is_number(case.notes["first"])


@claims.about("best_mse")
def best_mse(case):
    case.is_number(least_cost(case), noise(case))
    assert str(case.facts["best_mse"]) != str(case.facts["first_mse"])


@claims.about("perfect")
def perfect(case):
    miss = least_cost(case) ** 0.5 / (np.abs(case.data.y).max() or 1)
    case.is_true(miss < 1e-15, unless=miss > 1e-11)


@claims.about("mse")
def mse(case):
    case.is_number(cost_of(case.frame))
    assert str(case.facts["mse"]) != str(case.facts["best_mse"])


@claims.during("shrink", "overshoot", "best")
def note_the_square_and_the_slope(frame, notes):
    (side,) = sides_of([frame.scene.average.square])
    notes.setdefault(frame.beat, []).append(
        (side, oracle.slope_of(line_of(frame), frame.scene.data.x))
    )


@claims.at_end_of("shrink", "best")
def the_square_shrinks_until_the_line_is_the_best(case):
    sides, _ = np.transpose(case.notes[case.beat])
    assert np.diff(sides).max() < 1e-6 < sides[0] - sides[-1]
    assert cost_of(case.frame) == approx(least_cost(case), rel=1e-6, abs=noise(case))


@claims.at_end_of("overshoot")
def the_line_tilts_on_the_same_way_and_the_square_grows(case):
    (sides, slopes), (_, before) = (np.transpose(case.notes[b]) for b in ("overshoot", "shrink"))
    assert np.diff(sides).min() > -1e-6
    assert sides[-1] > 1.02 * sides[0]
    assert (slopes[-1] - slopes[0]) * (before[-1] - before[0]) > 0
