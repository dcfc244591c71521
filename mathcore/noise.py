"""How likely errors are under Gaussian or Laplace noise.

Likelihoods are given as natural logs, since a product of a thousand densities underflows.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from math import floor, isfinite, log, pi, sqrt
from typing import ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike

from mathcore.checks import DataError, Floats, as_positive
from mathcore.losses import Absolute, Loss, Squared


@dataclass(frozen=True)
class Noise(ABC):
    """A density of errors whose log is a constant minus a multiple of `loss`."""

    scale: float
    loss: ClassVar[Loss]

    def __post_init__(self) -> None:
        as_positive(self.scale, "the noise's scale")

    @classmethod
    def fitted(cls, errors: ArrayLike, at_least: float = 0.0) -> Self:
        """The noise under which these errors are most likely, with a scale of `at_least`."""
        scale = max(cls._best_scale(cls.loss.cost(errors)), at_least)
        if scale == 0:
            raise DataError(
                "the fit is perfect, so its likelihood grows without limit as the noise narrows; "
                "give the scale a floor with at_least"
            )
        return cls(scale)

    @property
    @abstractmethod
    def peak(self) -> float:
        """The density at an error of zero."""

    @abstractmethod
    def _drop_for(self, losses: Floats) -> Floats: ...

    @staticmethod
    @abstractmethod
    def _best_scale(cost: float) -> float: ...

    def drop(self, errors: ArrayLike) -> Floats:
        """How far each error's log density lies below the peak's."""
        return self._drop_for(self.loss(errors))

    def share_of_peak(self, errors: ArrayLike) -> Floats:
        return np.exp(-self.drop(errors))

    def density(self, errors: ArrayLike) -> Floats:
        return np.exp(self.log_density(errors))

    def log_density(self, errors: ArrayLike) -> Floats:
        return log(self.peak) - self.drop(errors)

    def log_likelihood(self, errors: ArrayLike) -> float:
        """The log of the product of the errors' densities."""
        return float(self.log_density(errors).sum())

    def log_likelihood_at(self, costs: ArrayLike, rows: int) -> Floats:
        """The same from the mean `loss` of so many rows alone, for each of `costs`."""
        means = np.asarray(costs, dtype=np.float64)
        if rows < 1 or not (np.isfinite(means) & (means >= 0)).all():
            raise DataError("a likelihood needs at least one row, and finite costs of 0 or more")
        return rows * (log(self.peak) - self._drop_for(means))


class Gaussian(Noise):
    """exp(−e²/2σ²)/(σ√2π), where σ is the scale. Its most likely line has the least MSE."""

    loss = Squared()

    @property
    def peak(self) -> float:
        return 1 / (self.scale * sqrt(2 * pi))

    def _drop_for(self, losses: Floats) -> Floats:
        return losses / self.scale / self.scale / 2

    @staticmethod
    def _best_scale(cost: float) -> float:
        return sqrt(cost)


class Laplace(Noise):
    """exp(−|e|/s)/2s, where s is the scale. Its most likely line has the least MAE."""

    loss = Absolute()

    @classmethod
    def as_wide_as(cls, other: Gaussian) -> Self:
        """The one with the same standard deviation."""
        return cls(other.scale / sqrt(2))

    @property
    def peak(self) -> float:
        return 1 / (2 * self.scale)

    def _drop_for(self, losses: Floats) -> Floats:
        return losses / self.scale

    @staticmethod
    def _best_scale(cost: float) -> float:
        return cost


def scientific(natural_log: float, digits: int = 3) -> tuple[float, int]:
    """The rounded mantissa and the power of ten of a number that is known only by its log."""
    if not isfinite(natural_log):
        raise DataError(f"the log must be finite, not {natural_log:g}")
    decades = natural_log / log(10)
    power = floor(decades)
    mantissa = round(10 ** (decades - power), digits - 1)
    return (1.0, power + 1) if mantissa == 10 else (mantissa, power)
