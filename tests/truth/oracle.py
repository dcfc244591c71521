"""Fits and costs from numpy and SciPy alone, so that no mistake of mathcore's can hide."""

import numpy as np
from scipy import optimize, sparse


def least_squares(x, y):
    """A function of x."""
    return np.polynomial.Polynomial.fit(x, y, 1)


def slope_of(line, x):
    return (line(x.max()) - line(x.min())) / np.ptp(x)


def mse(line, x, y):
    return np.mean((line(x) - y) ** 2)


def least_mse(x, y):
    return mse(least_squares(x, y), x, y)


def rounding(y):
    """An error smaller than this may be no more than rounding."""
    return 1e-10 * np.abs(y).max()


def pinball(line, x, y, quantile=0.5):
    residuals = y - line(x)
    return np.mean(np.maximum(quantile * residuals, (quantile - 1) * residuals))


def mae(line, x, y):
    return np.mean(np.abs(line(x) - y))


def huber(line, x, y, delta):
    size = np.abs(line(x) - y)
    return np.mean(np.where(size <= delta, size**2 / 2, delta * (size - delta / 2)))


def _standard(x, y):
    """The data on unit scales, and a way back from a height and slope on those."""
    middle, scale = np.median(y), np.std(y) or 1.0

    def line(height, slope):
        return lambda at: middle + scale * (height + slope * (at - x.mean()) / x.std())

    return (x - x.mean()) / x.std(), (y - middle) / scale, scale, line


def least_pinball(x, y, quantile=0.5, lean=(0, 0)):
    """One best line, as a linear programme. Others may tie, so compare costs and not slopes.

    A slight `lean`, a charge on the height and on the slope, picks among those that tie.
    """
    u, v, _, line = _standard(x, y)
    ones = sparse.eye(x.size)
    result = optimize.linprog(
        np.r_[lean, np.full(x.size, quantile), np.full(x.size, 1 - quantile)],
        A_eq=sparse.hstack([np.c_[np.ones(x.size), u], ones, -ones]),
        b_eq=v,
        bounds=[(None, None)] * 2 + [(0, None)] * (2 * x.size),
    )
    return line(*result.x[:2])


def mae_tie_width(x, y):
    """How far apart two lines with the least MAE can be, in standard deviations of y."""
    one, other = (least_pinball(x, y, lean=(way, np.e * way)) for way in (1e-6, -1e-6))
    return np.abs(one(x) - other(x)).max() / (np.std(y) or 1.0)


def least_huber(x, y, delta):
    """One best line. Others may tie."""
    u, v, scale, line = _standard(x, y)
    start = least_pinball(u, v)
    result = optimize.least_squares(
        lambda p: p[0] + p[1] * u - v,
        [start(0), start(1) - start(0)],
        jac=lambda p: np.c_[np.ones(x.size), u],
        loss="huber",
        f_scale=delta / scale,
        ftol=1e-15,
        xtol=1e-15,
        gtol=1e-15,
    )
    return line(*result.x)
