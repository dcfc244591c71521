"""The mathematics of regression costs, in numpy alone. Errors are e = ŷ − y throughout."""

from mathcore.checks import DataError, Floats, Rows
from mathcore.constants import ConstantCosts
from mathcore.datasets import BUILT_IN_NAMES, Dataset, built_in, synthetic
from mathcore.drag import Drag, Response
from mathcore.fits import Fit, fit
from mathcore.line import Line
from mathcore.losses import Absolute, Huber, Loss, Pinball, Squared
from mathcore.metrics import errors, half_mse, mae, mse, r_squared, rmse, share_within
from mathcore.sampling import representative_rows
from mathcore.scales import (
    default_delta,
    gross_error,
    rough_line,
    round_like,
    rounding_noise,
    spread,
    visible_miss,
)
from mathcore.surface import CostSurface

__all__ = [
    "BUILT_IN_NAMES",
    "Absolute",
    "ConstantCosts",
    "CostSurface",
    "DataError",
    "Dataset",
    "Drag",
    "Fit",
    "Floats",
    "Huber",
    "Line",
    "Loss",
    "Pinball",
    "Response",
    "Rows",
    "Squared",
    "built_in",
    "default_delta",
    "errors",
    "fit",
    "gross_error",
    "half_mse",
    "mae",
    "mse",
    "r_squared",
    "representative_rows",
    "rmse",
    "rough_line",
    "round_like",
    "rounding_noise",
    "share_within",
    "spread",
    "synthetic",
    "visible_miss",
]
