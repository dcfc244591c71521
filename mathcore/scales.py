"""Natural sizes of a dataset, from which defaults derive."""

from collections.abc import Sequence
from math import copysign, floor, log10, pi, sqrt

import numpy as np
from numpy.typing import ArrayLike

from mathcore.checks import as_points, as_vector
from mathcore.fits import fit
from mathcore.line import Line
from mathcore.losses import Absolute
from mathcore.roots import EPSILON

HUBER_DEVIATIONS = 1.345  # 95% as efficient as least squares under Gaussian noise
DEVIATION_PER_MAD = 1.4826
DEVIATION_PER_MEAN_ERROR = sqrt(pi / 2)


def round_like(value: float, size: float, digits: int) -> float:
    """Round `value` at the place that leaves `size` with that many significant digits."""
    return round(value, digits - 1 - floor(log10(abs(size))))


def spread(values: ArrayLike) -> float:
    """The standard deviation; for constant values a quarter of their size, or 1 for zeros."""
    vector = as_vector(values, "values")
    if np.ptp(vector) > 1e3 * EPSILON * np.abs(vector).max():
        return float(vector.std())
    return abs(float(vector[0])) / 4 or 1.0


def robust_spread(values: ArrayLike) -> float:
    """A standard deviation from the MAD, which no outlier inflates. 0 if most values are equal."""
    vector = as_vector(values, "values")
    return DEVIATION_PER_MAD * float(np.median(np.abs(vector - np.median(vector))))


def widest_gap(lines: Sequence[Line], x: ArrayLike) -> float:
    """The most that the predictions of these lines differ by, over the range of x."""
    ends = np.min(x), np.max(x)
    return float(np.ptp([line.predict(ends) for line in lines], axis=0).max())


def lines_nearly_agree(lines: Sequence[Line], x: ArrayLike, y: ArrayLike) -> bool:
    """Whether their slopes are alike, and they stay close beside the spread of most of y."""
    xs, ys = as_points(x, y)
    slopes = np.array([line.slope for line in lines])
    tilt = np.ptp(slopes) * np.ptp(xs)
    alike = np.ptp(slopes) <= 0.2 * np.abs(slopes).max() or tilt <= rounding_noise(xs, ys)
    return bool(alike and widest_gap(lines, xs) <= 0.3 * robust_spread(ys))


def rounding_noise(x: ArrayLike, y: ArrayLike) -> float:
    """The size of error that rounding alone can leave in a perfect fit."""
    xs, ys = as_points(x, y)
    through_x = np.abs(xs).max() * (np.ptp(ys) / np.ptp(xs))
    return 16 * EPSILON * float(np.abs(ys).max() + through_x)


def default_delta(x: ArrayLike, y: ArrayLike) -> float:
    """Huber's δ: 1.345 robust standard deviations of the MAE fit's errors, to two digits.

    The deviation is 1.4826 × MAD. Where most errors are equal, so that MAD is 0, it is √(π/2) ×
    their mean size; and for a perfect fit it is a tenth of the `spread` of y.
    """
    errors = fit(x, y, Absolute()).line.errors(x, y)
    estimates = (
        robust_spread(errors),
        DEVIATION_PER_MEAN_ERROR * float(np.abs(errors).mean()),
    )
    noise = rounding_noise(x, y)
    deviation = next((size for size in estimates if size > noise), spread(y) / 10)
    delta = HUBER_DEVIATIONS * deviation
    return round_like(delta, delta, digits=2)


def visible_miss(x: ArrayLike, y: ArrayLike) -> float:
    """How far off a line must be to look wrong, both beside the scatter and on the whole plot."""
    return max(1.3 * sqrt(fit(x, y).cost), 0.35 * spread(y))


def rough_line(x: ArrayLike, y: ArrayLike) -> Line:
    """A plausible first guess with round numbers: plainly too flat and a little too low."""
    xs, ys = as_points(x, y)
    best, miss, middle = fit(xs, ys).line, visible_miss(xs, ys), float(xs.mean())
    tilt = 0.8 * miss / float(xs.std())
    slope = round_like(best.slope - copysign(tilt, best.slope), tilt, digits=1)
    return Line(slope, round_like(best.at(middle) - 0.65 * miss, miss / 2, digits=1), middle)


def gross_error(y: ArrayLike) -> float:
    """A round amount by which a value could be mistyped: about eighteen standard deviations."""
    size = 18 * spread(y)
    return round_like(size, size, digits=1)
