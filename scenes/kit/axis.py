"""The range, ticks and tick labels of one axis, for values of any size."""

from dataclasses import dataclass, replace

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from mathcore import Floats
from scenes.kit.numerals import MINUS, NumberFormat, as_given, magnitude, times_ten_to

Range = tuple[float, float]
NEAR_ZERO = 0.38
SNAP = 0.12  # of the range: how far an end may move out to meet a tick


def padded(
    values: ArrayLike, margin: float = 0.06, at_least: float = 0.0, zero: bool = True
) -> Range:
    """A range with room around `values`, at least so wide, reaching to `zero` when that is near."""
    array = np.asarray(values, dtype=np.float64)
    low, high = float(array.min()), float(array.max())
    start, end = low - margin * (high - low), high + margin * (high - low)
    if zero and 0 < start <= NEAR_ZERO * end:
        start = 0.0
    if zero and NEAR_ZERO * start <= end < 0:
        end = 0.0
    short = max(0.0, at_least - (end - start))
    below = min(short / 2, start) if start >= 0 else short / 2
    return start - below, end + short - below


@dataclass(frozen=True, eq=False)
class Axis:
    """`suffix` belongs after the axis's title: it holds what was taken out of long tick labels."""

    low: float
    high: float
    ticks: Floats
    labels: tuple[str, ...]
    suffix: str

    @classmethod
    def over(cls, low: float, high: float, most_steps: int, *, snap: bool = True) -> "Axis":
        """Round ticks across a range. With `snap`, an end moves out to a tick that is near."""
        span = high - low
        locator = MaxNLocator(most_steps, steps=[1, 2, 5, 10], min_n_ticks=2)
        # The locator gives up on ranges that are tiny or far from zero, so show it neither.
        unit = 10.0 ** magnitude(span)
        step = unit * float(np.diff(locator.tick_values(0, span / unit))[0])
        while np.floor(high / step + 1e-6) - np.ceil(low / step - 1e-6) < 1:
            step /= 2.5 if round(step / 10.0 ** magnitude(step)) == 5 else 2
        below, above = np.floor(low / step + 1e-6) * step, np.ceil(high / step - 1e-6) * step
        if snap:
            # A margin that dips past zero is no reason to show a tick there.
            below = low if round(below / step) == -1 and low > -0.7 * step else below
            above = high if round(above / step) == 1 and high < 0.7 * step else above
            low = below if low - below <= SNAP * span else low
            high = above if above - high <= SNAP * span else high
        ticks = np.arange(np.ceil(low / step - 1e-6), np.floor(high / step + 1e-6) + 1) * step
        return cls(float(low), float(high), ticks, *_tick_labels(ticks, step))

    @property
    def step_share(self) -> float:
        """The least distance between ticks, as a share of the axis."""
        return float(np.diff(self.ticks).min()) / (self.high - self.low)

    def thinned(self) -> "Axis":
        """The same axis with every other tick: zero among them, if that leaves two."""
        first = int(np.argmin(np.abs(self.ticks))) % 2 if len(self.ticks) > 3 else 0
        keep = slice(first, None, 2)
        return replace(self, ticks=self.ticks[keep], labels=self.labels[keep])

    def share(self, values: ArrayLike) -> Floats:
        """How far along the axis each value lies, from 0 to 1."""
        return (np.asarray(values, dtype=np.float64) - self.low) / (self.high - self.low)


def _tick_labels(ticks: Floats, step: float) -> tuple[tuple[str, ...], str]:
    place, suffix = magnitude(step), ""
    if magnitude(np.abs(ticks).max()) - place >= 5:
        offset = round(float(ticks[0]), -(place + 2))
        ticks = ticks - offset
        suffix = f" {MINUS if offset > 0 else '+'} {as_given(abs(offset))}"
    lead = magnitude(np.abs(ticks).max())
    exponent = 0 if lead < 6 and place >= -3 else 3 * (lead // 3)
    if exponent:
        suffix += f" ({times_ten_to(exponent)})"
    form = NumberFormat(max(0, exponent - place), grouped=lead - exponent >= 4)
    return tuple(form(tick / 10.0**exponent).text for tick in ticks), suffix
