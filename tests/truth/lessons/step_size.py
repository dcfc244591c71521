"""What `step-size` says, held to plain gradient descent on the rows."""

import numpy as np
from pytest import approx

from mathcore import Dataset
from tests.reading_back import assert_quotes, line_on, numbers_in
from tests.truth import oracle
from tests.truth.claims import Claims
from tests.watching import keyed, readout

Y = [2, 4, 5, 4, 5]
claims = Claims(
    Dataset.of([-1.4, -0.7, 0, 0.7, 1.4], Y, name="standardised already"),
    Dataset.of([-900, -300, 0, 500, 700], Y, name="centred in large units"),
    Dataset.of([-7, -3, 0, 3, 7], Y, name="still around zero when shifted"),
)


def feature(case, stage="raw"):
    """x as the lesson has it at that stage."""
    x = case.data.x
    if stage == "raw":
        return x + case.facts["shift"].value
    return (x - x.mean()) / (x.std() if stage == "scaled" else 1)


def design(x):
    return np.c_[x, np.ones(x.size)]


def elongation(x):
    """How many times as long as it is wide a ring of equal MSE is."""
    return np.linalg.cond(design(x))


def stable_limit(matrix):
    """Two over the Hessian's largest eigenvalue."""
    return len(matrix) / np.linalg.norm(matrix, 2) ** 2


def descent(matrix, y, start, size, steps):
    """The predictions before and after each step, from those at the `start`."""
    path = [start]
    for _ in range(steps):
        gradient = 2 * matrix.T @ (path[-1] - y) / y.size
        path.append(path[-1] - size * matrix @ gradient)
    return np.array(path)


def predictions(case):
    return line_on(case.frame, case.frame.scene.plot).predict(case.data.x)


def misses(case, path):
    """How far each line of a path is from the best, as a share of the first one's distance."""
    x, y = case.data.x, case.data.y
    distances = np.linalg.norm(path - oracle.least_squares(x, y)(x), axis=1)
    return distances / distances[0]


def replayed(case, matrix, label, steps):
    """Descent from the noted start at the size in `label`. It must end on the drawn line."""
    ((size, rounding),) = numbers_in(label)
    slower, path, faster = (
        descent(matrix, case.data.y, case.notes["start"], size + way * rounding, steps)
        for way in (-1, 0, 1)
    )
    slack = np.linalg.norm(faster[-1] - slower[-1]) + 1e-5 * np.linalg.norm(path[1] - path[0])
    assert np.linalg.norm(predictions(case) - path[-1]) <= slack, "the steps are not of that size"
    return path


def trial(case):
    panel = case.frame.scene.panels[case.beat]
    (label,) = [label for label in keyed(case.frame, "size") if label in panel.frame]
    return replayed(case, feature(case, "centred")[:, None], label, case.facts["hops"])


def run(case, stage, steps):
    return replayed(case, design(feature(case, stage)), readout(case.frame, "size"), steps)


def zigzag(case):
    """The path just under the limit, which later words refer to as well."""
    if "zigzag" not in case.notes:
        case.notes["zigzag"] = run(case, "raw", case.facts["steps"])
        case.notes["zigzag's end"] = predictions(case)
    return case.notes["zigzag"]


@claims.at_end_of("rule", "valley")
def note_the_start(case):
    case.notes["start"] = predictions(case)


@claims.about("hops")
def steps_on_each_parabola(case):
    case.is_number(len(case.frame.scene.panels["small"].descent.path) - 1)


@claims.about("steps")
def steps_in_the_valley(case):
    case.is_number(len(case.frame.scene.descents["zigzag"].path) - 1)


@claims.at_end_of("small")
def the_line_is_still_far_off(case):
    assert 2 / 3 < misses(case, trial(case))[-1] < 1


@claims.at_end_of("right")
def shrinking_steps_all_but_reach_the_bottom(case):
    left = misses(case, trial(case))
    assert left[-1] < 0.01 and (np.diff(left, 2) > 0).all()


@claims.at_end_of("large")
def each_step_lands_further_up(case):
    assert (np.diff(misses(case, trial(case))) > 0).all()
    assert_quotes(readout(case.frame, "limit"), stable_limit(feature(case, "centred")[:, None]))


@claims.about("slope_limit")
def limit_for_the_slope_alone(case):
    case.is_number(stable_limit(feature(case, "centred")[:, None]))


@claims.about("shifted")
def x_was_fairly_well_scaled(case):
    case.is_true(elongation(case.data.x) < 3, unless=elongation(case.data.x) > 6)


@claims.about("shift")
def the_shift_is_that_of_the_axis_and_takes_x_off_centre(case):
    if case.facts["shifted"]:
        assert_quotes(readout(case.frame, "raw"), case.said)
        assert feature(case).mean() > max(abs(case.data.x.mean()), case.data.x.std() / 2)
    else:
        assert case.said == 0


@claims.at_end_of("valley")
def the_valley_is_narrow(case):
    assert elongation(feature(case)) > 4.9


@claims.at_end_of("valley", "centre", "scale")
def the_map_names_the_best_line_and_the_limit_of_its_feature(case):
    stage = {"valley": "raw", "centre": "centred", "scale": "scaled"}[case.beat]
    x = feature(case, stage)
    best = oracle.least_squares(x, case.data.y)
    assert_quotes(readout(case.frame, "limit"), stable_limit(design(x)))
    slack = oracle.rounding(case.data.y) / np.ptp(x)
    for way, value, error in (
        ("up", oracle.slope_of(best, x), slack),
        ("across", best(0), slack * np.abs(x).max()),
    ):
        ((shown, rounding),) = numbers_in(readout(case.frame, f"{stage}_{way}"))
        assert abs(shown - value) <= rounding + error, f"{shown} is not {value}"


@claims.about("limit")
def limit_for_both_parameters(case):
    case.is_number(stable_limit(design(feature(case))))


@claims.at_end_of("unstable")
def just_above_the_limit_the_ball_climbs(case):
    ((size, _),) = numbers_in(readout(case.frame, "size"))
    assert 1 < size / stable_limit(design(feature(case))) < 1.15
    steps = len(case.frame.scene.descents["unstable"].path) - 1
    assert (np.diff(misses(case, run(case, "raw", steps))) > 0).all()


@claims.at_end_of("zigzag")
def just_below_the_limit_the_ball_bounces_and_does_not_arrive(case):
    ((size, _),) = numbers_in(readout(case.frame, "size"))
    assert 0.9 < size / stable_limit(design(feature(case))) < 1
    left, moves = misses(case, zigzag(case)), np.diff(zigzag(case), axis=0)
    assert (np.diff(left) < 0).all() and left[-1] > 0.15
    assert ((moves[1:] * moves[:-1]).sum(axis=1) < 0).all()


@claims.about("stalled")
def it_hardly_moves_along_the_valley(case):
    x, path = case.data.x, zigzag(case)
    gentle = np.linalg.svd(design(feature(case)), full_matrices=False)[0][:, 1]
    first, last = (path[[0, -1]] - oracle.least_squares(x, case.data.y)(x)) @ gentle
    case.is_true(last / first > 0.99, unless=last / first < 0.95)


@claims.about("zigzag_mse")
def cost_after_the_zigzag(case):
    zigzag(case)
    case.is_number(np.mean((case.notes["zigzag's end"] - case.data.y) ** 2))


@claims.about("centred_already")
def the_mean_is_near_zero(case):
    off_centre = abs(feature(case).mean()) / case.data.x.std()
    case.is_true(off_centre < 0.02, unless=off_centre > 0.2)


@claims.about("still_narrow")
def centred_rings_are_narrow(case):
    shape = elongation(feature(case, "centred"))
    case.is_true(shape > 6, unless=shape < 3)


@claims.about("round_already")
def the_deviation_is_close_to_one(case):
    distance = abs(case.data.x.std() - 1)
    case.is_true(distance < 0.03, unless=distance > 0.15)


@claims.at_end_of("scale")
def the_rings_are_circles_and_the_line_is_the_same(case):
    lesson = case.frame.scene
    steps = lesson.map.point(lesson.surface.bottom + lesson.view.reach * np.eye(2))
    first, second = steps - lesson.map.point(lesson.surface.bottom)
    assert np.abs(first) == approx(np.abs(second[::-1]), abs=1e-4)
    assert misses(case, np.array([case.notes["start"], predictions(case)]))[1] == approx(1)


@claims.at_end_of("straight")
def descent_heads_straight_down_and_beats_the_zigzag(case):
    path = run(case, "scaled", case.facts["steps"])
    left, moves = misses(case, path), np.linalg.norm(np.diff(path, axis=0), axis=1)
    assert moves.sum() == approx(np.linalg.norm(path[-1] - path[0]), rel=1e-5, abs=0)
    assert left[5] < 0.02 and (left[1:] < misses(case, zigzag(case))[1:]).all()


@claims.about("best_mse")
def least_cost(case):
    case.is_number(oracle.least_mse(case.data.x, case.data.y), oracle.rounding(case.data.y) ** 2)


@claims.at_end_of("leap")
def it_lands_on_the_best_line(case):
    x, y = feature(case, "scaled"), case.data.y
    assert misses(case, np.array([case.notes["start"], predictions(case)]))[1] < 1e-5
    assert str(case.facts["best_mse"]) in readout(case.frame, "mse_is").text
    shown, rounding = np.array(numbers_in(readout(case.frame, "answer"))).T
    assert (np.abs(shown - np.polyfit(x, y, 1)) <= rounding + oracle.rounding(y)).all()
