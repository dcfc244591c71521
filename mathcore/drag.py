"""What each fit does while the rightmost rows are dragged straight up."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mathcore.checks import Floats, Rows
from mathcore.datasets import Dataset
from mathcore.fits import Fit, fit
from mathcore.line import Line
from mathcore.losses import Huber, Loss, Squared
from mathcore.scales import rounding_noise, spread

# How far the least-squares line's right end moves per unit of lift.
VISIBLE_LEVERAGE = 0.12
GROUP_LEVERAGE = 0.22
# Among many rows, one that is far out in x has the leverage but would not be a fair example.
MOST_ROWS_FOR_ONE = 50
GROUP_SHARE = 0.04


@dataclass(frozen=True, eq=False)
class Drag:
    """Raising `rows` of `data` together, by any lift from 0 to `top`."""

    data: Dataset
    rows: Rows
    top: float

    @classmethod
    def visible(cls, data: Dataset, delta: float) -> "Drag":
        """The last point, or as many as it takes to move a line, lifted well clear of the rest."""
        from_right = data.left_to_right[::-1]
        centred = data.x[from_right] - data.x.mean()
        leverage = np.cumsum(1 / len(data) + centred * centred[0] / np.square(centred).sum())
        count = 1
        if leverage[0] < VISIBLE_LEVERAGE or len(data) > MOST_ROWS_FOR_ONE:
            count = max(
                int(np.argmax(leverage >= GROUP_LEVERAGE)) + 1, round(GROUP_SHARE * len(data))
            )
        rows = from_right[:count][::-1]
        # Rows that start below the line have that much farther to go.
        depth = max(0.0, float(data.errors(fit(data.x, data.y).line)[rows].mean()))
        size = spread(data.y)
        # Far enough for Huber to let go, unless δ is so large that the data would be a smear.
        top = max(10 * size if count == 1 else 8 * size, min(4 * delta, 20 * size))
        return cls(data, rows, top + depth)

    @cached_property
    def start_height(self) -> float:
        """The mean y of the dragged rows before any lift."""
        return float(self.data.y[self.rows].mean())

    def y(self, lift: float) -> Floats:
        lifted = self.data.y.copy()
        lifted[self.rows] += lift
        return lifted


class Response:
    """One loss's exact best line at every lift of a drag."""

    def __init__(self, drag: Drag, loss: Loss) -> None:
        self.drag, self.loss = drag, loss
        self._fits: dict[float, Fit] = {}
        self._noise = 1e-9 * drag.top + rounding_noise(drag.data.x, drag.y(drag.top))
        self.first, self.last = self._fit(0.0), self._fit(drag.top)
        self.stop = self._find_stop()
        """The lift beyond which the line never moves again; None if that is not by the top."""

    @property
    def slope_gain(self) -> float:
        """The slope gained per unit of lift over the whole drag; constant for least squares."""
        return (self.last.slope - self.first.slope) / self.drag.top

    def line(self, lift: float) -> Line:
        if isinstance(self.loss, Squared):  # least squares is linear in y
            return self.first.line.toward(self.last.line, lift / self.drag.top)
        if self.stop is not None and lift >= self.stop:
            return self.last.line
        # The guess depends on the lift alone, so that the last bit does not depend on the order.
        guess = self.first.line.toward(self.last.line, lift / (self.stop or self.drag.top))
        return self._fit(lift, near=guess.slope).line

    def moved_by(self, lift: float) -> bool:
        """Whether the line at this lift differs from the first one."""
        return not self._same(self.line(lift), self.first.line)

    def _fit(self, lift: float, near: float | None = None) -> Fit:
        if lift not in self._fits:
            self._fits[lift] = fit(self.drag.data.x, self.drag.y(lift), self.loss, near=near)
        return self._fits[lift]

    def _same(self, line: Line, other: Line) -> bool:
        ends = self.drag.data.x.min(), self.drag.data.x.max()
        return bool(np.abs(line.predict(ends) - other.predict(ends)).max() <= self._noise)

    def _is_final(self, lift: float) -> bool:
        return self._same(self._fit(lift, self.last.slope).line, self.last.line)

    def _find_stop(self) -> float | None:
        drag = self.drag
        if isinstance(self.loss, Squared):
            return None
        # A row's pull is capped once it is above the line, by δ for Huber.
        margin = self.loss.delta if isinstance(self.loss, Huber) else 0.0
        errors = self.last.line.errors(drag.data.x[drag.rows], drag.data.y[drag.rows])
        low, high = max(float(errors.max()) + margin, 0.0), drag.top
        if low >= high - self._noise or not self._is_final(2 * high):
            return None
        if self._is_final(low):
            return low if low > self._noise else 0.0
        # Where lines tie, the rows must clear every one of them, not only the middle one.
        while high - low > self._noise:
            middle = (low + high) / 2
            low, high = (low, middle) if self._is_final(middle) else (middle, high)
        return high
