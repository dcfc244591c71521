from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import optimize

import mathcore as mc
from mathcore.convexity import BumpyCost, Chord, Squeeze, design_matrix
from mathcore.surface import descend

seeds = st.integers(0, 10_000)
pairs = st.tuples(st.floats(-9, 9), st.floats(-9, 9)).map(np.array)
FIVE = mc.built_in("five")
RAW = mc.CostSurface.of(FIVE.x, FIVE.y)


def surface_of(seed):
    data = mc.synthetic(seed)
    return data, mc.CostSurface.of(data.x, data.y, pivot=seed % 7, unit=1 + seed % 3)


def test_the_hessian_of_five_is_two_over_m_times_xtx():
    matrix = design_matrix(FIVE.x)
    assert 2 / 5 * matrix.T @ matrix == approx(np.array([[22, 6], [6, 2]]))
    assert np.square(matrix @ (0.6, 2.2) - FIVE.y).sum() / 5 == approx(0.48)


@given(seeds, pairs, pairs)
def test_curvature_is_the_second_difference_and_a_sum_of_squares(seed, theta, v):
    data = mc.synthetic(seed)
    matrix, curvature = design_matrix(data.x), mc.CostSurface.of(data.x, data.y).curvature(v)
    before, here, after = (mc.mse(matrix @ (theta + t * v), data.y) for t in (-1, 0, 1))
    assert curvature == approx(before - 2 * here + after, abs=1e-8)
    assert curvature == approx(2 * np.square(matrix @ v).mean())


@given(seeds, pairs, pairs)
def test_a_chord_clears_the_bowl_by_what_its_curvature_says(seed, start, end):
    data, surface = surface_of(seed)
    chord, shares = Chord.between(surface, start, end, 9), np.linspace(0, 1, 9)
    assert chord.costs == approx(
        [mc.mse(surface.line(t).predict(data.x), data.y) for t in chord.thetas]
    )
    sag = surface.curvature(end - start) / 2 * shares * (1 - shares)
    assert chord.clearance == approx(sag, abs=1e-8)


@given(seeds, pairs, st.floats(0, 1))
def test_the_bumpy_gradient_is_that_of_its_cost(seed, place, strength):
    _, surface = surface_of(seed)
    bumpy = BumpyCost(surface, surface.least + 4, strength)
    theta = surface.bottom + place / 9 @ surface.level_axes(bumpy.rim)
    assert bumpy.gradient(theta) == approx(optimize.approx_fprime(theta, bumpy.cost), abs=1e-3)
    assert bumpy.cost(theta) > surface.least - 1e-12
    assert BumpyCost(surface, bumpy.rim, 0).cost(theta) == approx(surface.cost(theta))


def test_the_bumpy_cost_has_three_bottoms_and_a_chord_under_it():
    surface = mc.CostSurface.centred(FIVE.x, FIVE.y)
    bumpy = BumpyCost(surface, rim=4)
    starts = surface.level_ellipse(3, np.linspace(0, 2 * np.pi, 24))
    ends = descend(bumpy, starts, 0.01, 2000)[-1]
    bottoms = np.unique(ends.round(3), axis=0)
    assert len(bottoms) == 3
    for bottom in bottoms:
        found = optimize.minimize(bumpy.cost, bottom + 0.05, method="Nelder-Mead")
        assert found.x == approx(bottom, abs=2e-3)
    assert bumpy.cost(bottoms).argmin() == 1
    assert Chord.between(bumpy, bottoms[0], bottoms[2]).clearance.min() < -0.5


@given(seeds, pairs, st.sampled_from([0, 0.4, 0.9, 1]))
def test_a_squeezed_surface_is_the_mse_of_the_squeezed_points(seed, theta, share):
    data, surface = surface_of(seed)
    squeeze = Squeeze(surface, share)
    x = surface.pivot + squeeze.feature(data.x)
    assert np.ptp(x) == approx((1 - share) * np.ptp(data.x))

    def cost(theta):
        return mc.mse(surface.line(theta).predict(x), data.y)

    assert squeeze.cost(theta) == approx(cost(theta))
    differences = [(cost(theta + step) - cost(theta - step)) / 2 for step in np.eye(2)]
    assert squeeze.gradient(theta) == approx(differences, abs=1e-8)
    second = cost(2 * theta) - 2 * cost(theta) + cost(0 * theta)
    assert squeeze.curvature(theta) == approx(second, abs=1e-7)


def test_dependent_columns_leave_a_level_valley_at_the_variance_of_y():
    squeeze = Squeeze(mc.CostSurface.centred(FIVE.x, FIVE.y), 1)
    assert np.linalg.matrix_rank(design_matrix(squeeze.feature(FIVE.x))) == 1
    assert squeeze.curvature((1, 0)) == 0
    ends = descend(squeeze, [(0, 0), (2, 5)], 0.1, 200)[-1]
    assert squeeze.cost(ends) == approx([1.2, 1.2])
    assert ends == approx(np.array([(0, 4), (2, 4)]))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Chord.between(RAW, (0, 0), (1, 1), 1), "two ends"),
        (lambda: Chord.between(RAW, (0, np.nan), (1, 1)), "finite"),
        (lambda: BumpyCost(RAW, rim=0.1), "above the least"),
        (lambda: BumpyCost(RAW, rim=1, strength=2), "from 0 to 1"),
        (lambda: Squeeze(RAW, -0.1), "from 0 to 1"),
        (lambda: replace(RAW, hessian=np.ones((2, 2))).level_axes(1), "flat valley"),
        (lambda: descend(RAW, (1, 2, 3), 0.01, 5), "two parameters"),
        (lambda: descend(RAW, "ab", 0.01, 5), "numbers only"),
    ],
)
def test_unusable_input_is_refused(call, message):
    with pytest.raises(mc.DataError, match=message):
        call()
