"""A Dataset as it was read, with an account of the rows that were left out."""

from dataclasses import dataclass
from typing import Literal

from mathcore import Dataset

Mark = Literal["point", "comma"]


@dataclass(frozen=True)
class Loaded:
    """`left_out` gives the numbers of the skipped rows under each reason."""

    data: Dataset
    left_out: dict[str, list[int]]

    @property
    def skipped(self) -> int:
        return sum(map(len, self.left_out.values()))

    def account(self) -> str:
        """One line on what was read."""
        data = self.data
        line = f"{data.name}: {len(data):,} rows of {data.y_name} against {data.x_name}"
        return f"{line}; {describe_skips(self.left_out)}" if self.skipped else line


def describe_skips(left_out: dict[str, list[int]]) -> str:
    def part(reason: str, rows: list[int]) -> str:
        listed = ", ".join(map(str, rows[:6])) + (", …" if len(rows) > 6 else "")
        return f"{len(rows):,} {reason} (row{'s' * (len(rows) > 1)} {listed})"

    return "skipped " + " and ".join(part(*entry) for entry in left_out.items() if entry[1])
