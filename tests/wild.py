"""Seeded datasets of wild scale and shape, for tests and for the layout sweep."""

import numpy as np

from mathcore import Dataset, representative_rows

NAMES = [
    "x",
    "y",
    "Price ($)",
    "a_b*c #1",
    "<b>",
    "Température réelle",
    "Ταχύτητα",
    "Зарплата, руб.",
    "Average weekly household spending on food and drink in euros",
    "W" * 60,
]
X_SHAPES = {
    "even": lambda random, m: np.linspace(0, 1, m),
    "uniform": lambda random, m: random.uniform(0, 1, m),
    "skewed": lambda random, m: random.lognormal(0, 1.3, m),
    "repeated": lambda random, m: np.arange(m) % 3.0,
    "one far out": lambda random, m: np.append(random.uniform(0, 1, m - 1), 40),
    "two values": lambda random, m: np.append(np.zeros(m - 1), 1)[:: random.choice([1, -1])],
}
NOISES = {
    "gaussian": lambda random, x: random.normal(0, 0.3, x.size),
    "faint": lambda random, x: random.normal(0, 10.0 ** -random.integers(2, 7), x.size),
    "none": lambda random, x: 0 * x,
    "drowning": lambda random, x: random.normal(0, 5, x.size),
    "heavy tails": lambda random, x: 0.2 * random.standard_cauchy(x.size),
    "fanning": lambda random, x: random.normal(0, 0.1, x.size) * (x - x.min()),
    "curved": lambda random, x: x**2,
    "whole numbers": lambda random, x: random.integers(0, 3, x.size),
}


def wild_dataset(seed):
    random = np.random.default_rng(seed)

    def pick(options):
        return options[random.integers(len(options))]

    def rescaled(values):
        unit, offset = pick(
            [
                (1, 0),
                (10, 2000),
                (3e7, 1.7e9),
                (60, 1.7e9),
                (3e4, 9e4),
                (1e-6, 0),
                (1e-6, 1),
                (5, -300),
            ]
            + [(10 ** random.uniform(-9, 12), 0)] * 3
        )
        return values * unit + offset

    rows = pick([3, 3, 4, 5, 8, 12, 20, 30, 31, 60, 200, 1000, 5000])
    shape, noise = pick(list(X_SHAPES)), pick(list(NOISES))
    x = X_SHAPES[shape](random, rows)
    standard = (x - x.mean()) / x.std()
    y = pick([1, 1, -1, -1, 0]) * standard + NOISES[noise](random, standard)
    name = f"{rows} rows, {shape} x, {noise} noise"
    return Dataset.of(rescaled(x), rescaled(y), name=name, x_name=pick(NAMES), y_name=pick(NAMES))


def cut_to_fit(data, scene):
    """Rows from end to end of x, few enough for a lesson that limits them to really use them."""
    if data is None or not scene.most_rows or scene.takes(data):
        return data
    rows = representative_rows(data, scene.most_rows)
    return Dataset.of(data.x[rows], data.y[rows], x_name=data.x_name, y_name=data.y_name)
