"""Losses of one error e = ŷ − y, each with its gradient and its best constant prediction."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from mathcore.checks import DataError, Floats, as_positive, as_vector
from mathcore.roots import EPSILON, crossing


class Loss(ABC):
    @abstractmethod
    def __call__(self, errors: ArrayLike) -> Floats:
        """The loss of each error."""

    @abstractmethod
    def gradient(self, errors: ArrayLike) -> Floats:
        """The derivative of each loss with respect to its prediction; 0 at a corner."""

    @abstractmethod
    def best_constants(self, y: ArrayLike) -> tuple[float, float]:
        """The lowest and highest constant predictions of least cost."""

    def best_constant(self, y: ArrayLike) -> float:
        """The constant prediction of least cost; the midpoint when several tie."""
        low, high = self.best_constants(y)
        return (low + high) / 2

    def cost(self, errors: ArrayLike) -> float:
        """The mean loss."""
        return float(self(errors).mean())


@dataclass(frozen=True)
class Squared(Loss):
    """e². Its cost is MSE and its best constant the mean."""

    def __call__(self, errors: ArrayLike) -> Floats:
        return np.square(as_vector(errors, "errors"))

    def gradient(self, errors: ArrayLike) -> Floats:
        return 2 * as_vector(errors, "errors")

    def best_constants(self, y: ArrayLike) -> tuple[float, float]:
        mean = float(as_vector(y, "y").mean())
        return mean, mean


@dataclass(frozen=True)
class Absolute(Loss):
    """|e|. Its cost is MAE and its best constant the median."""

    def __call__(self, errors: ArrayLike) -> Floats:
        return np.abs(as_vector(errors, "errors"))

    def gradient(self, errors: ArrayLike) -> Floats:
        return np.sign(as_vector(errors, "errors"))

    def best_constants(self, y: ArrayLike) -> tuple[float, float]:
        return Pinball(0.5).best_constants(y)


@dataclass(frozen=True)
class Pinball(Loss):
    """τ·|e| for predicting too low, (1 − τ)·|e| for too high. Its best constant is a quantile."""

    quantile: float

    def __post_init__(self) -> None:
        if not 0 < self.quantile < 1:
            raise DataError(f"the quantile must lie between 0 and 1, not {self.quantile:g}")

    def __call__(self, errors: ArrayLike) -> Floats:
        return self.gradient(errors) * as_vector(errors, "errors")

    def gradient(self, errors: ArrayLike) -> Floats:
        error = as_vector(errors, "errors")
        return (1 - self.quantile) * (error > 0) - self.quantile * (error < 0)

    def rows_below(self, rows: int) -> float:
        """τ·m, made whole where it is meant to be: 0.07 × 100 is not 7 in floats."""
        count = self.quantile * rows
        whole = round(count)
        return whole if whole < rows and abs(count - whole) <= 4 * EPSILON * count else count

    def best_constants(self, y: ArrayLike) -> tuple[float, float]:
        values = as_vector(y, "y")
        count = self.rows_below(values.size)
        rank = int(count)
        split = np.partition(values, rank)
        return float(split[:rank].max() if rank == count else split[rank]), float(split[rank])


@dataclass(frozen=True)
class Huber(Loss):
    """½e² inside δ, and δ·(|e| − ½δ) beyond it."""

    delta: float

    def __post_init__(self) -> None:
        as_positive(self.delta, "δ")

    def __call__(self, errors: ArrayLike) -> Floats:
        pull = self.gradient(errors)
        return pull * (as_vector(errors, "errors") - pull / 2)

    def gradient(self, errors: ArrayLike) -> Floats:
        return as_vector(errors, "errors").clip(-self.delta, self.delta)

    def best_constants(self, y: ArrayLike) -> tuple[float, float]:
        values = as_vector(y, "y")
        low, high = Absolute().best_constants(values)
        if high - low >= 2 * self.delta:
            return low + self.delta, high - self.delta
        best = self.balance(values, start=(low + high) / 2)
        return best, best

    def balance(self, values: Floats, start: float) -> float:
        """A constant at which the values' pulls cancel, searched for from `start`."""

        def pull_and_rate(constant: float) -> tuple[float, float]:
            errors = constant - values
            pulls = errors.clip(-self.delta, self.delta)
            return float(pulls.sum()), float(np.count_nonzero(pulls == errors))

        scale = min(self.delta, float(np.ptp(values)))
        if scale == 0:
            return float(values[0])
        return crossing(pull_and_rate, 0, start=start, reach=scale, tolerance=1e-13 * scale)
