"""Arrays, lists and data frame columns as a Dataset."""

import numpy as np
from numpy.typing import ArrayLike

from lossreel.reading.loaded import Loaded
from mathcore import DataError, Dataset
from scenes.kit.errors import InputError


def read_arrays(
    x: ArrayLike | None, y: ArrayLike | None, x_name: str | None, y_name: str | None
) -> Loaded | None:
    if x is None and y is None:
        return None
    if x is None or y is None:
        raise InputError("give both x and y, or neither.")
    # A pandas or Polars column knows its name.
    x_name, y_name = (
        " ".join(str(given or getattr(values, "name", None) or fallback).split())
        for given, values, fallback in ((x_name, x, "x"), (y_name, y, "y"))
    )
    try:
        # scikit-learn keeps a single feature as a column.
        xs, ys = (np.asarray(each) for each in (x, y))
        xs, ys = (each[:, 0] if each.shape[1:] == (1,) else each for each in (xs, ys))
        return Loaded(Dataset.of(xs, ys, x_name=x_name, y_name=y_name), {})
    except (DataError, ValueError) as error:
        raise InputError(str(error)) from error
