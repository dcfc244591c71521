"""The exact MAE fit against scikit-learn's linear program."""

from functools import partial
from timeit import repeat

import numpy as np
from sklearn.linear_model import QuantileRegressor

import mathcore
from benchmarks.timing import print_table

if __name__ == "__main__":
    random, table = np.random.default_rng(5), []
    x = random.normal(0, 3, 10_000)
    shapes = {
        "Gaussian": (x, 2 * x + random.normal(0, 1, x.size)),
        "Cauchy": (x, 2 * x + random.standard_cauchy(x.size)),
        "Whole numbers": (x.round(), (x / 2 + random.normal(0, 1, x.size)).round()),
    }
    for name, (x, y) in shapes.items():
        fit, oracle = partial(mathcore.fit, x, y, mathcore.Absolute()), QuantileRegressor(alpha=0)
        ours = np.median(repeat(fit, number=1, repeat=21))
        theirs = np.median(repeat(partial(oracle.fit, x[:, None], y), number=1, repeat=3))
        assert fit().cost <= mathcore.mae(oracle.predict(x[:, None]), y) * (1 + 1e-12)
        table.append([name, f"{ours * 1e3:.2f}", f"{theirs * 1e3:.0f}", f"{theirs / ours:.0f}×"])
    print_table(["10,000 rows", "mathcore, ms", "QuantileRegressor, ms", "Speed"], table)
