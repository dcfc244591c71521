"""From the options that choose data to the data themselves."""

import os.path
from pathlib import Path

import mathcore
from lossreel.options import Options
from lossreel.reading.loaded import Loaded
from lossreel.user_paths import user_path
from mathcore.checks import SMALLEST_SPREAD
from mathcore.datasets import LARGEST_DATUM
from scenes.kit.errors import InputError, unknown


def choose_delta(delta: float | None) -> float | None:
    if delta is not None and not SMALLEST_SPREAD <= delta <= LARGEST_DATUM:
        raise InputError(
            f"--delta must be a positive number from {SMALLEST_SPREAD:g} to {LARGEST_DATUM:g}, "
            f"in the units of y, not {delta:g}."
        )
    return delta


def choose_data(options: Options) -> Loaded | None:
    """None leaves each lesson its own data."""
    source, seed = options.data, options.seed
    x, y = (None if column is None else str(column) for column in (options.x, options.y))
    missing = None if options.missing is None else str(options.missing)
    described = x, y, options.decimal, missing, options.encoding
    if source is not None and seed is not None:
        raise InputError("--seed makes up a dataset, so it cannot go with --data. Use one of them.")
    if source is not None and (source not in mathcore.BUILT_IN_NAMES or Path(source).is_file()):
        path = user_path(source)
        # pathlib would raise on a name that is too long.
        if not os.path.exists(path) and path.name == path.stem == source:  # noqa: PTH110
            raise unknown("file or dataset", source, mathcore.BUILT_IN_NAMES)
        from lossreel.reading.files import read_file  # its libraries take a while to import

        return read_file(path, *described)
    if any(each is not None for each in described):
        raise InputError(
            "--x, --y, --decimal, --missing and --encoding describe a data file, "
            "and none was given."
        )
    if source is not None:
        return Loaded(mathcore.built_in(source), {})
    if seed is not None and seed < 0:
        raise InputError(f"--seed must be 0 or more, not {seed}.")
    return None if seed is None else Loaded(mathcore.synthetic(seed), {})
