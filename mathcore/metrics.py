"""Costs of predictions against targets. Every mean divides by m."""

from math import sqrt

import numpy as np
from numpy.typing import ArrayLike

from mathcore.checks import DataError, Floats, as_matched, as_vector
from mathcore.losses import Absolute, Squared


def errors(predictions: ArrayLike, targets: ArrayLike) -> Floats:
    """e = ŷ − y: positive where the prediction is too high."""
    predicted, actual = as_matched(predictions, targets, ("predictions", "targets"))
    return predicted - actual


def mse(predictions: ArrayLike, targets: ArrayLike) -> float:
    return Squared().cost(errors(predictions, targets))


def half_mse(predictions: ArrayLike, targets: ArrayLike) -> float:
    """J = ½·MSE, which has the same minimum and a tidier derivative."""
    return mse(predictions, targets) / 2


def rmse(predictions: ArrayLike, targets: ArrayLike) -> float:
    return sqrt(mse(predictions, targets))


def mse_gradient(predictions: ArrayLike, targets: ArrayLike) -> Floats:
    """The derivative of MSE with respect to each prediction: 2e/m."""
    error = errors(predictions, targets)
    return Squared().gradient(error) / error.size


def rmse_gradient(predictions: ArrayLike, targets: ArrayLike) -> Floats:
    """MSE's gradient over 2·RMSE. Its length is 1/√m, except at a perfect fit, where it is 0."""
    error = errors(predictions, targets)
    if not error.any():
        return np.zeros(error.size)
    # Only the errors' direction counts, and the squares of tiny ones would underflow.
    direction = error / np.abs(error).max()
    gradient: Floats = direction / (error.size * sqrt(Squared().cost(direction)))
    return gradient


def steepest_rmse(x: ArrayLike) -> float:
    """The most that the length of RMSE's gradient in (w, b) can be, whatever the targets.

    That gradient is Xᵀe/(√m·‖e‖), so the bound is X's largest singular value over √m.
    """
    inputs = as_vector(x, "x")
    design = np.column_stack((inputs, np.ones(inputs.size)))
    return float(np.linalg.norm(design, ord=2)) / sqrt(inputs.size)


def mae(predictions: ArrayLike, targets: ArrayLike) -> float:
    return Absolute().cost(errors(predictions, targets))


def share_within(predictions: ArrayLike, targets: ArrayLike, tolerance: float) -> float:
    """The share of predictions that miss by at most `tolerance` times their target's size."""
    allowed = tolerance * np.abs(as_vector(targets, "targets"))
    # A miss of exactly 5% on paper can be a hair over in binary.
    return float(np.mean(np.abs(errors(predictions, targets)) <= allowed * (1 + 1e-12)))


def r_squared(predictions: ArrayLike, targets: ArrayLike) -> float:
    """The share of the targets' variance that the predictions explain."""
    actual = as_vector(targets, "targets")
    if np.ptp(actual) == 0:
        raise DataError("the targets are constant, so R² is undefined")
    return 1 - mse(predictions, actual) / float(actual.var())
