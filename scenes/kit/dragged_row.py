"""One row dragged into the tail of its bell, and the lines that each kind of noise then picks."""

from math import ceil

import numpy as np

import mathcore
from mathcore import Dataset, Line

FAR = 5  # standard deviations to which the row is dragged, at least


class DraggedRow:
    """A `lift` takes `row` to `far` times `sigma` above the `best` line, and makes the targets `y`.

    That is far enough to leave it `tail` times `sigma` above the line that is `chasing` it.
    """

    def __init__(self, data: Dataset, row: int, best: Line, sigma: float, tail: float) -> None:
        self._x, self._row = float(data.x[row]), row
        chosen = (np.arange(len(data)) == row).astype(np.float64)
        # Least squares is linear in y, so its line follows the row by this share of any lift.
        leverage = mathcore.fit(data.x, chosen).line.at(self._x)
        error = best.at(self._x) - float(data.y[row])
        self.far = max(FAR, ceil((tail + leverage * error / sigma) / (1 - leverage)))
        self.lift = self.far * sigma + error
        self.y = data.y + self.lift * chosen
        self.chasing = mathcore.fit(data.x, self.y).line
        self.robust = mathcore.fit(data.x, self.y, mathcore.Absolute())

    def distance_from(self, line: Line) -> float:
        return abs(line.at(self._x) - float(self.y[self._row]))
