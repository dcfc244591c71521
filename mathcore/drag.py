"""What each fit does while the rightmost rows are dragged straight up."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mathcore.checks import Floats, Rows
from mathcore.datasets import Dataset
from mathcore.fits import Fit, fit
from mathcore.line import Line
from mathcore.losses import Huber, Loss, Squared
from mathcore.scales import rounding_noise, spread, widest_gap

# How far the least-squares line's right end moves per unit of lift.
VISIBLE_LEVERAGE = 0.12
GROUP_LEVERAGE = 0.22
# Among many rows, one that is far out in x has the leverage but would not be a fair example.
MOST_ROWS_FOR_ONE = 50
GROUP_SHARE = 0.04
# Rows that the line follows more closely than this could take almost for ever to catch it.
CLOSEST_FOLLOWING = 0.9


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
        # Rows that start below the line have farther to go, the more so as it rises with them.
        depth = max(0.0, float(data.errors(fit(data.x, data.y).line)[rows].mean()))
        following = count / len(data) + centred[:count].sum() ** 2 / count / (centred @ centred)
        depth /= 1 - min(float(following), CLOSEST_FOLLOWING)
        size = spread(data.y)
        # An outlier that is already there sets the plot's scale, and must not dwarf the drag.
        clear = max(10 * size if count == 1 else 8 * size, float(np.ptp(data.y)))
        # Far enough for Huber to let go, unless δ is so large that the data would be a smear.
        return cls(data, rows, max(clear, min(4 * delta, 20 * size)) + depth)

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

    def travel(self, lift: float) -> float:
        """The farthest that any prediction has moved by this lift."""
        return widest_gap((self.line(lift), self.first.line), self.drag.data.x)

    def pull(self, lift: float) -> float:
        """How hard the dragged rows pull the line up: the mean of −∂loss/∂ŷ over them."""
        return -float(self.loss.gradient(self._errors(self.line(lift), lift)).mean())

    @cached_property
    def pulls_up_from(self) -> float:
        """The lift from which the pull is not downward; the top if there is none before it."""
        if self.pull(0.0) >= 0:
            return 0.0
        top = self.drag.top
        return _first_where(lambda lift: self.pull(lift) >= 0, 0.0, top, top / 1000)

    @property
    def capped(self) -> bool:
        """Whether at the top every dragged row pulls up as hard as this loss lets it."""
        if isinstance(self.loss, Squared):
            return False
        return bool(self._errors(self.last.line, self.drag.top).max() < -self._margin)

    @property
    def _margin(self) -> float:
        """How far above the line a row's pull stops growing, if it ever does."""
        return self.loss.delta if isinstance(self.loss, Huber) else 0.0

    def _errors(self, line: Line, lift: float) -> Floats:
        """Those of the dragged rows. One that is on the line but for rounding has none."""
        data, rows = self.drag.data, self.drag.rows
        errors = line.errors(data.x[rows], data.y[rows] + lift)
        return np.where(np.abs(errors) > self._noise, errors, 0.0)

    def _fit(self, lift: float, near: float | None = None) -> Fit:
        if lift not in self._fits:
            self._fits[lift] = fit(self.drag.data.x, self.drag.y(lift), self.loss, near=near)
        return self._fits[lift]

    def _same(self, line: Line, other: Line) -> bool:
        return widest_gap((line, other), self.drag.data.x) <= self._noise

    def _is_final(self, lift: float) -> bool:
        return self._same(self._fit(lift, self.last.slope).line, self.last.line)

    def _find_stop(self) -> float | None:
        if isinstance(self.loss, Squared):
            return None
        top = self.drag.top
        # From this lift on, no row's pull on the last line changes.
        clear = max(float(self._errors(self.last.line, 0.0).max()) + self._margin, 0.0)
        if not self._is_final(max(clear, top) + top):
            return None
        if self._is_final(0.0):
            return 0.0
        stop = clear
        # Where lines tie it stops later, and where other rows hold it in place it stops sooner.
        if not self._is_final(clear) or self._is_final(max(clear - 1e-4 * top, 0.0)):
            stop = _first_where(self._is_final, 0.0, top, self._noise)
        return stop if stop < top - self._noise else None


def _first_where(holds: Callable[[float], bool], low: float, high: float, within: float) -> float:
    """Where something that is false at `low` comes to hold for good, or else `high`."""
    while high - low > within:
        middle = (low + high) / 2
        low, high = (low, middle) if holds(middle) else (middle, high)
    return high
