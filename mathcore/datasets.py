"""Named points: the built-in datasets and seeded synthetic ones."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from mathcore.checks import DataError, Floats, Rows, as_points
from mathcore.line import Line
from mathcore.scales import default_delta

FEWEST_ROWS = 3
LARGEST_DATUM = 1e60  # leaves room for the errors of bad lines, and for dragging
LONGEST_NAME = 200  # characters; names go into axis titles, captions and messages


@dataclass(frozen=True, eq=False)
class Dataset:
    """Checked, read-only points. Build one with `Dataset.of`."""

    x: Floats
    y: Floats
    name: str
    x_name: str
    y_name: str
    delta: float | None  # Huber's δ, where the data come with one
    x_is_date: bool = False  # x is then in decimal years

    @classmethod
    def of(
        cls,
        x: ArrayLike,
        y: ArrayLike,
        *,
        name: str = "data",
        x_name: str = "x",
        y_name: str = "y",
        delta: float | None = None,
        x_is_date: bool = False,
    ) -> "Dataset":
        x_name, y_name = _cut(x_name), _cut(y_name)
        if (rows := np.size(x)) < FEWEST_ROWS:
            raise DataError(f"at least {FEWEST_ROWS} rows are needed, but there are only {rows}")
        xs, ys = (column.copy() for column in as_points(x, y, (x_name, y_name)))
        for title, column in ((x_name, xs), (y_name, ys)):
            if np.abs(column).max() > LARGEST_DATUM:
                raise DataError(f"{title} has values beyond ±{LARGEST_DATUM:g}; rescale it")
        if np.ptp(xs) < 1e-12 * np.abs(xs).max():
            raise DataError(f"{x_name} varies only past its twelfth digit; subtract a constant")
        xs.flags.writeable = ys.flags.writeable = False
        return cls(xs, ys, name, x_name, y_name, delta, x_is_date)

    def __len__(self) -> int:
        return self.x.size

    def huber_delta(self) -> float:
        """The data's own δ, or else the default for these points."""
        return self.delta or default_delta(self.x, self.y)

    def errors(self, line: Line) -> Floats:
        return line.errors(self.x, self.y)

    @cached_property
    def left_to_right(self) -> Rows:
        """Row numbers by x, then y, so that nothing built on them depends on the file's order."""
        return np.lexsort((self.y, self.x))


def _cut(name: str) -> str:
    return name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1].rstrip() + "…"


# F. J. Anscombe, "Graphs in Statistical Analysis", The American Statistician 27 (1973).
_ANSCOMBE_X = (10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5)
_BUILT_IN = {
    "five": (range(1, 6), (2, 4, 5, 4, 5), 1.0),
    "five-broken": (range(1, 6), (2, 4, 5, 4, 25), 1.0),
    "eleven": (range(1, 12), (2.9, 3.0, 2.9, 3.0, 4.9, 6.0, 5.1, 7.0, 6.5, 6.0, 7.7), 3.0),
    "anscombe-1": (
        _ANSCOMBE_X,
        (8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68),
        1.0,
    ),
    "anscombe-2": (
        _ANSCOMBE_X,
        (9.14, 8.14, 8.74, 8.77, 9.26, 8.10, 6.13, 3.10, 9.13, 7.26, 4.74),
        1.0,
    ),
    "anscombe-3": (
        _ANSCOMBE_X,
        (7.46, 6.77, 12.74, 7.11, 7.81, 8.84, 6.08, 5.39, 8.15, 6.42, 5.73),
        1.0,
    ),
    "anscombe-4": (
        (8, 8, 8, 8, 8, 8, 8, 19, 8, 8, 8),
        (6.58, 5.76, 7.71, 8.84, 8.47, 7.04, 5.25, 12.50, 5.56, 7.91, 6.89),
        1.0,
    ),
}
BUILT_IN_NAMES = tuple(_BUILT_IN)


def built_in(name: str) -> Dataset:
    if name not in _BUILT_IN:
        raise DataError(f"no built-in dataset is called {name!r}: {', '.join(BUILT_IN_NAMES)}")
    x, y, delta = _BUILT_IN[name]
    return Dataset.of(np.array(x), np.array(y), name=name, delta=delta)


def synthetic(seed: int, rows: int = 8) -> Dataset:
    """Noisy points around a rising line, with x from 1 to 11. A seed always gives the same ones."""
    if seed < 0:
        raise DataError(f"the seed must be 0 or more, not {seed}")
    random = np.random.default_rng(seed)
    x = 1 + 10 * (np.arange(rows) + random.uniform(0.15, 0.85, rows)) / rows
    truth = Line(random.uniform(0.4, 0.8), random.uniform(1.5, 3.0))
    y = truth.predict(x) + random.normal(0, 0.8, rows)
    return Dataset.of(x.round(2), y.round(2), name=f"seed {seed}")
