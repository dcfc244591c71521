"""What counts as usable input, and the error raised when it is not."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Rows = NDArray[np.intp]

# Squares of values and ratios of spreads must stay well inside float64.
LARGEST_VALUE = 1e100
SMALLEST_SPREAD = 1e-60


class DataError(ValueError):
    """The input cannot give a meaningful answer. The message names the cause."""


def as_vector(values: ArrayLike, name: str) -> Floats:
    """Return `values` as a non-empty, finite, one-dimensional float array."""
    try:
        vector = np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise DataError(f"{name} must hold numbers only: {error!s:.120}") from error
    if vector is not values and _has_gaps(values):
        raise DataError(f"{name} has masked values or NaT; leave those rows out")
    if vector.ndim != 1:
        raise DataError(f"{name} must be one-dimensional, but has shape {vector.shape}")
    if vector.size == 0:
        raise DataError(f"{name} is empty")
    usable = np.abs(vector) <= LARGEST_VALUE
    if not usable.all():
        index = int(np.argmin(usable))
        raise DataError(
            f"{name} must be finite and within ±{LARGEST_VALUE:g}, "
            f"but value {index + 1} is {vector[index]:g}"
        )
    return vector


def _has_gaps(values: ArrayLike) -> bool:
    """Whether there are gaps that a conversion to float would turn into ordinary numbers."""
    if np.ma.is_masked(values):
        return True
    array = np.asarray(values)
    return array.dtype.kind in "mM" and bool(np.isnat(array).any())


def as_matched(
    first: ArrayLike, second: ArrayLike, names: tuple[str, str]
) -> tuple[Floats, Floats]:
    """Return two vectors of the same length."""
    one, other = as_vector(first, names[0]), as_vector(second, names[1])
    if one.size != other.size:
        raise DataError(f"{names[0]} has {one.size} values but {names[1]} has {other.size}")
    return one, other


def as_points(
    x: ArrayLike, y: ArrayLike, names: tuple[str, str] = ("x", "y")
) -> tuple[Floats, Floats]:
    """Return points through which a line can be fitted."""
    xs, ys = as_matched(x, y, names)
    spreads = float(np.ptp(xs)), float(np.ptp(ys))
    if spreads[0] == 0:
        raise DataError(f"{names[0]} is constant (always {xs[0]:g}), so no slope can be fitted")
    for name, spread in zip(names, spreads, strict=True):
        if 0 < spread < SMALLEST_SPREAD:
            raise DataError(f"{name} varies by less than {SMALLEST_SPREAD:g}; rescale it")
    return xs, ys


def as_positive(value: float, name: str) -> float:
    if not 0 < value < np.inf:
        raise DataError(f"{name} must be a positive, finite number, not {value:g}")
    return float(value)
