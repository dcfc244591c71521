"""What `bowl` says of its costs, worked out again from the line that is drawn on the data."""

import numpy as np
from pytest import approx

from mathcore import Dataset
from scenes.kit.shape import Layer
from tests.truth import oracle
from tests.truth.claims import Claims
from tests.truth.lessons.outlier import ONE_HUGE_OUTLIER
from tests.truth.lessons.squares import ONE_BIG_MISS
from tests.watching import centres, drawn_line, pieces, read_off, shapes

_X = np.arange(9.0)
claims = Claims(
    ONE_BIG_MISS,
    ONE_HUGE_OUTLIER,
    Dataset.of(_X / 10, (_X - 4) ** 2 / 10, name="level but for rounding"),
    Dataset.of(_X, _X + 0.01 * np.sin(5 * _X), name="too good a fit to reach in time"),
)


def line_of(frame):
    scene = frame.scene
    (shape,) = shapes(frame, scene.colors.model, Layer.LINE, within=scene.plot.area)
    return drawn_line(scene.plot, shape).predict


def cost_of(frame):
    return oracle.mse(line_of(frame), frame.scene.data.x, frame.scene.data.y)


def least_cost(case):
    x, y = case.data.x, case.data.y
    return oracle.mse(oracle.least_squares(x, y), x, y)


@claims.during("parabola", "height", "ring", "gradient", "step", "descend")
def note_the_line(frame, notes):
    line, x = line_of(frame), frame.scene.data.x
    seen = oracle.slope_of(line, x), line(x.mean()), cost_of(frame)
    notes.setdefault(frame.beat, []).append(seen)


def course_of(case, beat):
    """The slope, the height at the mean of x and the cost in each frame."""
    return np.transpose(case.notes[beat])


def noise(case):
    return 1e-12 * course_of(case, "parabola")[2].max()


@claims.at_end_of("line")
def the_line_misses_and_the_bars_show_where(case):
    assert cost_of(case.frame) > 2 * least_cost(case)
    x, y, plot = case.data.x, case.data.y, case.frame.scene.plot
    squares = (oracle.least_squares(x, y)(x) - y) ** 2
    crosses = centres(pieces(shapes(case.frame, case.frame.scene.colors.data), curves=2))
    if squares.max() > squares.sum() / 2 > 1e-12 * cost_of(case.frame):
        worst = plot.point(x[squares.argmax()], y[squares.argmax()])
        assert np.hypot(*(crosses - worst).T).min() < 1e-6, "most of the cost is not drawn"


def assert_a_parabola(values, costs):
    curve = np.polynomial.Polynomial.fit(values, costs, 2)
    assert curve(values) == approx(costs, abs=1e-6 * costs.max())
    assert costs[values.argmin()] > 2 * costs.min() < costs[values.argmax()]


@claims.at_end_of("parabola")
def only_the_slope_changes_and_the_cost_falls_then_rises(case):
    slopes, heights, costs = course_of(case, "parabola")
    assert heights == approx(case.data.y.mean(), abs=1e-6 * costs.max() ** 0.5)
    assert_a_parabola(slopes, costs)


@claims.at_end_of("height")
def only_the_height_changes_and_gives_another_parabola(case):
    slopes, heights, costs = course_of(case, "height")
    assert np.ptp(slopes) * np.ptp(case.data.x) < 1e-6 * np.ptp(heights)
    assert_a_parabola(heights, costs)


@claims.about("mse")
def mse(case):
    case.is_number(cost_of(case.frame))


@claims.at_end_of("ring")
def different_lines_cost_the_same(case):
    slopes, heights, costs = course_of(case, "ring")[:, -18:]
    assert costs == approx(costs[0], rel=1e-6, abs=0)
    assert min(np.ptp(slopes) * np.ptp(case.data.x), np.ptp(heights)) > 0.1 * costs[0] ** 0.5


@claims.at_end_of("gradient")
def note_the_arrow(case):
    case.notes["arrow"] = case.frame.scene.arrow.points[[0, 4], :2]


@claims.at_end_of("step")
def the_step_is_the_arrow_and_goes_downhill(case):
    _, shadow, _, _ = case.frame.scene.ball
    assert centres(pieces([shadow], 8))[0] == approx(case.notes["arrow"][1], abs=1e-6)
    assert cost_of(case.frame) < 0.9 * course_of(case, "gradient")[2, -1]


@claims.about("first_mse")
def first_mse(case):
    case.is_number(course_of(case, "gradient")[2, -1])


@claims.about("last_mse")
def last_mse(case):
    case.is_number(cost_of(case.frame), noise(case))


@claims.about("best_mse")
def best_mse(case):
    case.is_number(least_cost(case), noise(case))


@claims.about("arrived")
def arrived(case):
    least, rounding = read_off(str(case.facts["best_mse"]))
    case.is_true(abs(cost_of(case.frame) - least) <= rounding)


def stops_on_the_floor(case):
    scene = case.frame.scene
    return scene.bowl.project(scene.descent.stops())


@claims.about("steps")
def steps(case):
    case.is_number(len(stops_on_the_floor(case)) - 1)


@claims.at_end_of("descend")
def the_steps_get_shorter_and_end_at_the_bottom(case):
    lengths = np.hypot(*np.diff(stops_on_the_floor(case), axis=0).T)
    assert np.diff(lengths).max() < 0
    costs = course_of(case, "descend")[2]
    assert np.diff(costs).max() <= noise(case)
    assert costs[-1] - least_cost(case) < 1e-4 * costs[0]


@claims.about("best_slope")
def best_slope(case):
    x, y = case.data.x, case.data.y
    slope, level = oracle.slope_of(oracle.least_squares(x, y), x), noise(case) ** 0.5 / np.ptp(x)
    case.is_number(slope, level / 1000)
    shown, _ = read_off(str(case.facts["best_slope"]))
    assert shown == approx(slope, rel=0.05, abs=level / 1000), "it is rounded out of recognition"
    assert shown == 0 or abs(slope) > level / 1e8, "it is only rounding"
