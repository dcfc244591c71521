"""A Dataset as it was read, with an account of the rows that were left out."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from mathcore import DataError, Dataset, Floats
from mathcore.dates import as_dates
from scenes.kit.errors import InputError

Mark = Literal["point", "comma"]


@dataclass(frozen=True)
class Loaded:
    """`left_out` gives the numbers of the skipped rows under each reason.

    `remarks` are what else a user should know of the reading.
    """

    data: Dataset
    left_out: dict[str, list[int]]
    remarks: tuple[str, ...] = ()

    @classmethod
    def of(
        cls,
        x: Floats,
        y: Floats,
        numbers: ArrayLike,
        left_out: dict[str, list[int]],
        **described: Any,
    ) -> "Loaded":
        """Skips the rows in which x or y is NaN. `numbers` are the rows' numbers."""
        gaps = np.isnan(x) | np.isnan(y)
        left_out = {"with a missing value": np.asarray(numbers)[gaps].tolist(), **left_out}
        try:
            return cls(Dataset.of(x[~gaps], y[~gaps], **described), left_out)
        except DataError as error:
            skips = f" ({_describe_skips(left_out)})" if any(left_out.values()) else ""
            raise InputError(f"{error}{skips}") from error

    @property
    def skipped(self) -> int:
        return sum(map(len, self.left_out.values()))

    def account(self) -> str:
        """One line on what was read."""
        data = self.data
        line = f"{data.name}: {len(data):,} rows of {data.y_name} against {data.x_name}"
        if data.x_is_date:
            first, last = as_dates([data.x.min(), data.x.max()]).astype("datetime64[D]")
            line += f", in years from {first} to {last}"
        skips = [_describe_skips(self.left_out)] if self.skipped else []
        return "; ".join([line, *skips, *self.remarks])


def _describe_skips(left_out: dict[str, list[int]]) -> str:
    def part(reason: str, rows: list[int]) -> str:
        listed = ", ".join(map(str, rows[:6])) + (", …" if len(rows) > 6 else "")
        return f"{len(rows):,} {reason} (row{'s' * (len(rows) > 1)} {listed})"

    return "skipped " + " and ".join(part(*entry) for entry in left_out.items() if entry[1])
