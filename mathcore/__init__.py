"""The mathematics of regression costs, in numpy alone. Errors are e = ŷ − y throughout."""

from mathcore.checks import DataError, Floats, Rows
from mathcore.conditioning import Valley, closed_form, standardised
from mathcore.constants import ConstantCosts
from mathcore.convexity import BumpyCost, Chord, design_matrix
from mathcore.datasets import BUILT_IN_NAMES, Dataset, built_in, synthetic
from mathcore.drag import Drag, Response
from mathcore.fits import Fit, fit
from mathcore.line import Line
from mathcore.losses import Absolute, Huber, Loss, Pinball, Squared
from mathcore.metrics import (
    errors,
    half_mse,
    mae,
    mse,
    mse_gradient,
    r_squared,
    rmse,
    rmse_gradient,
    share_within,
    steepest_rmse,
)
from mathcore.noise import Gaussian, Laplace, Noise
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
from mathcore.surface import CostSurface, descend

__all__ = [
    "BUILT_IN_NAMES",
    "Absolute",
    "BumpyCost",
    "Chord",
    "ConstantCosts",
    "CostSurface",
    "DataError",
    "Dataset",
    "Drag",
    "Fit",
    "Floats",
    "Gaussian",
    "Huber",
    "Laplace",
    "Line",
    "Loss",
    "Noise",
    "Pinball",
    "Response",
    "Rows",
    "Squared",
    "Valley",
    "built_in",
    "closed_form",
    "default_delta",
    "descend",
    "design_matrix",
    "errors",
    "fit",
    "gross_error",
    "half_mse",
    "mae",
    "mse",
    "mse_gradient",
    "r_squared",
    "representative_rows",
    "rmse",
    "rmse_gradient",
    "rough_line",
    "round_like",
    "rounding_noise",
    "share_within",
    "spread",
    "standardised",
    "steepest_rmse",
    "synthetic",
    "visible_miss",
]
