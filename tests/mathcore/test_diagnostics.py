import numpy as np
import pytest
from pytest import approx
from scipy.optimize import minimize_scalar

import mathcore as mc
from mathcore.diagnostics import share_of_worst, slope_costs, slope_guesses, worst_rows

LOSSES = mc.Squared(), mc.Absolute(), mc.Huber(0.5)


def test_the_worst_errors_are_the_largest_of_either_sign():
    shares = [share_of_worst([1, -4, 2, 2], count) for count in (1, 2, 4)]
    assert shares == approx([16 / 25, 20 / 25, 1])
    assert sorted(worst_rows([3, -4, 2, -1], 2)) == [0, 1]


@pytest.mark.parametrize(
    ("errors", "count", "cause"), [([1, 2], 0, "worst 0"), ([1, 2], 3, "of 2"), ([0, 0], 1, "zero")]
)
def test_a_meaningless_share_is_refused(errors, count, cause):
    with pytest.raises(mc.DataError, match=cause):
        share_of_worst(errors, count)


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("slope", [-1.0, 0.5, 3.0])
def test_a_slope_costs_what_scipy_finds_over_all_intercepts(loss, slope):
    data = mc.synthetic(4, rows=9)
    oracle = minimize_scalar(lambda b: loss.cost(slope * data.x + b - data.y), tol=1e-12)
    assert slope_costs(data.x, data.y, loss, [slope]) == approx([oracle.fun])


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("seed", range(3))
def test_each_guess_moves_downhill_and_half_as_far(loss, seed):
    data = mc.synthetic(seed, rows=9)
    guesses = slope_guesses(data.x, data.y, loss, (-3, 5), 12)
    moves = np.diff(guesses)
    assert np.abs(moves) == approx(8 / 2 ** np.arange(1, 13))
    here, onward = (
        slope_costs(data.x, data.y, loss, guesses[:-1] + nudge * moves) for nudge in (0, 1e-4)
    )
    assert (onward < here).all()


def test_a_search_must_start_around_the_best_slope():
    with pytest.raises(mc.DataError, match="not between"):
        slope_guesses([1, 2, 3], [1, 2, 3], mc.Absolute(), (2, 3), 4)
