"""The drawn rows look like all the rows, and show where the cost comes from."""

import numpy as np
import pytest
from pytest import approx

import mathcore as mc
from tests.truth import oracle
from tests.truth.datasets import everyday_dataset

every_count = pytest.mark.parametrize("count", [3, 4, 5, 8, 14, 40, 60, 200])


def squares_of(data):
    return (oracle.least_squares(data.x, data.y)(data.x) - data.y) ** 2


def with_outliers(seed, rows, outliers):
    random = np.random.default_rng(seed)
    x = random.uniform(0, 10, rows)
    y = 2 * x + random.normal(0, 1, rows)
    far = random.choice(rows, outliers, replace=False)
    y[far] += random.choice([-1, 1], outliers) * random.uniform(300, 400, outliers)
    return mc.Dataset.of(x, y), set(far)


@every_count
def test_a_sample_is_so_many_different_rows_from_end_to_end_in_any_order(count):
    for data in map(everyday_dataset, range(44)):
        rows = mc.representative_rows(data, count)
        assert len(set(rows)) == len(rows) == min(count, len(data))
        assert (np.diff(data.x[rows]) >= 0).all()
        assert (data.x[rows[0]], data.x[rows[-1]]) == (data.x.min(), data.x.max())
        flipped = mc.Dataset.of(data.x[::-1], data.y[::-1])
        assert np.array_equal(flipped.y[mc.representative_rows(flipped, count)], data.y[rows])


@every_count
def test_the_few_rows_that_make_the_cost_are_all_drawn(count):
    for seed in range(20):
        outliers = 1 + seed % min(count // 2, 7)
        data, far = with_outliers(seed, 201 + 100 * seed, outliers)
        assert far <= set(mc.representative_rows(data, count))


@pytest.mark.parametrize("count", [4, 5, 8, 14])
def test_a_row_that_makes_most_of_the_cost_is_drawn_from_barely_more_rows(count):
    for wrong in range(2, count):
        x = np.arange(count + 2.0)
        data = mc.Dataset.of(x, x + 50 * (x == wrong))
        assert squares_of(data)[wrong] > squares_of(data).sum() / 2
        assert wrong in mc.representative_rows(data, count)


@every_count
def test_a_sample_never_looks_like_a_much_better_fit(count):
    noisy = [data for data in map(everyday_dataset, range(110)) if "none" not in data.name]
    for data in noisy:
        squares = squares_of(data)
        drawn = squares[mc.representative_rows(data, count)]
        assert drawn.mean() >= squares.mean() / 2.01 - 1e-20 * data.y.max() ** 2, data.name


@pytest.mark.parametrize("count", [14, 40, 60, 200])
@pytest.mark.parametrize("share", [0.03, 0.08, 0.2])
def test_a_crowd_of_outliers_is_drawn_as_a_minority(count, share):
    for seed in range(5):
        data, far = with_outliers(seed, 5000, int(share * 5000))
        assert 0 < len(far.intersection(mc.representative_rows(data, count))) <= 0.45 * count


@pytest.mark.parametrize(("rows", "count"), [(3000, 40), (200, 60), (600, 200)])
def test_a_sample_of_ordinary_data_has_their_spread(rows, count):
    for seed in range(20):
        data, _ = with_outliers(seed, rows, 0)
        drawn = mc.representative_rows(data, count)
        assert squares_of(data)[drawn].mean() ** 0.5 == approx(1, rel=0.27)
        assert np.median(data.x[drawn]) == approx(np.median(data.x), abs=0.6)


def test_a_long_tail_is_drawn_as_a_tail_and_not_as_a_second_cluster():
    random = np.random.default_rng(0)
    x, noise = random.uniform(0, 10, 100_000), random.lognormal(0, 1, 100_000)
    drawn = noise[mc.representative_rows(mc.Dataset.of(x, x + noise), 200)]
    counts, _ = np.histogram(drawn, [0, 5, 20, np.inf])
    assert counts[0] > 170 > counts[1] > counts[2] > 0
    assert drawn.max() == noise.max()


def test_one_outlier_too_many_for_the_room_does_not_hide_the_others():
    data, far = with_outliers(0, 1000, 8)
    assert len(far.intersection(mc.representative_rows(data, 14))) == 7
