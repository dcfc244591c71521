"""Seeded datasets of everyday size, with the outliers, skew and ties that real data have."""

import numpy as np

from mathcore import Dataset

X_SHAPES = {
    "even": lambda random, m: np.arange(1.0, m + 1),
    "uniform": lambda random, m: random.uniform(0, 10, m).round(2),
    "skewed": lambda random, m: random.lognormal(1, 1, m).round(2),
    "tied": lambda random, m: np.arange(m) % 4 + 1.0,
    "years": lambda random, m: 1950.0 + np.arange(m) * 70 / m,
}


def _with_outliers(random, x, count, size):
    noise = random.normal(0, 0.3, x.size)
    noise[random.choice(x.size, count, replace=False)] += size * random.choice([-1, 1])
    return noise


NOISES = {
    "gaussian": lambda random, x: random.normal(0, 0.4, x.size),
    "one huge outlier": lambda random, x: _with_outliers(random, x, 1, 300),
    "some outliers": lambda random, x: _with_outliers(random, x, 1 + x.size // 10, 6),
    "skewed": lambda random, x: random.lognormal(-1, 1.3, x.size),
    "ties": lambda random, x: random.normal(0, 0.7, x.size),
    "heavy tails": lambda random, x: 0.2 * random.standard_cauchy(x.size),
    "curved": lambda random, x: random.choice([-0.5, 0.5]) * x**2,
    "drowning": lambda random, x: random.normal(0, 4, x.size),
    "fanning": lambda random, x: random.normal(0, 0.3, x.size) * (x - x.min()),
    "none": lambda random, x: 0 * x,
    "low last row": lambda random, x: random.normal(0, 0.3, x.size) - 5 * (x == x.max()),
}


def everyday_dataset(seed):
    """Successive seeds go through every kind of noise."""
    random = np.random.default_rng(seed)
    noise = list(NOISES)[seed % len(NOISES)]
    shape, rows = random.choice(list(X_SHAPES)), random.choice([3, 5, 8, 14, 30, 75, 200, 600])
    x = X_SHAPES[shape](random, rows)
    standard = (x - x.mean()) / x.std()
    y = random.choice([1, 1, -1, 0]) * standard + NOISES[noise](random, standard)
    if noise == "ties":
        y = y.round()
    unit, offset = [(1, 5), (1, 0), (20, 300), (9000, 60000)][random.integers(4)]
    return Dataset.of(x, y * unit + offset, name=f"{rows} rows, {shape} x, {noise}")
