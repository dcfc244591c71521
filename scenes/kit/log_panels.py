"""One bell turned upright, and beside it the loss that its log becomes."""

from collections.abc import Callable

import numpy as np
from manim import VGroup

from mathcore import Floats
from scenes.kit import paths
from scenes.kit.axis import Range
from scenes.kit.bells import BELL_FILL, PEAK, TAIL, BellPlot, height_style
from scenes.kit.box import FRAME, Box
from scenes.kit.label import BOTTOM, TOP, Label
from scenes.kit.live import Knob, Live, Varying, now, ramp
from scenes.kit.plot import LINE_WIDTH, Plot
from scenes.kit.shape import Layer, Shape, Style
from scenes.kit.words import Phrase

BELL, LOG, LOSS = 0.0, 1.0, 2.0
LABEL_ROOM = 0.19  # of a curve's height
SECOND_COLUMN = 0.53


class LogPanels:
    """The bell's `heights`, their `logs` and the `losses`, with `levels` at their peaks.

    The last two share a place. `stage` takes a `copy` of the bell from BELL through LOG to LOSS.
    """

    def __init__(self, view: BellPlot, phrase: Callable[..., Phrase], box: Box) -> None:
        self._view, self._phrase, self._box = view, phrase, box
        self._theme, self.stage, reach = view.plot.theme, Knob(BELL), TAIL * view.sigma
        self._across = reach * np.arange(-66, 67) / 66
        peak, (top, bottom) = view.gaussian.peak, view.gaussian.log_density([0, reach])
        margin = LABEL_ROOM * (top - bottom)

        def panel(key: str, start: float, y_range: Range) -> Plot:
            titles, part = (phrase("error"), phrase(key)), box.columns(start, start + 0.47)
            return Plot(part, (-reach, reach), y_range, titles, self._theme, snap_x=False)

        self.heights = panel("heights", 0, (0, (1 + LABEL_ROOM) * peak))
        self.logs = panel("logs", SECOND_COLUMN, (bottom, top + margin))
        self.losses = panel("losses", SECOND_COLUMN, (-top - margin, -bottom))
        self._errors = Live(lambda: view.errors()[np.abs(view.errors()) <= reach])
        self.bell = self.turning_bell(1.0)
        self.samples = VGroup(self._stems(BELL, self.heights.area.bottom), self._crosses(BELL))
        curve = Shape(
            lambda: paths.polyline(self._on(self._across, self.stage())),
            Style(self._theme.colors.mse, Layer.LINE, LINE_WIDTH, rounded=True),
        )
        self.copy = VGroup(curve, self._crosses(self.stage))
        self.loss_bars = self._stems(LOSS, float(self.losses.up(-top)))
        self.levels = VGroup(
            self._level(self.heights, peak, "peak", BOTTOM),
            self._level(self.logs, top, "log_peak", BOTTOM),
            self._level(self.losses, -top, "least_loss", TOP),
        )
        self.whole = VGroup(self.heights, self.bell, self.samples, self.losses, self.copy)
        self.whole.add(self.loss_bars, self.levels[0], self.levels[2])

    def turning_bell(self, upright: Varying[float]) -> Shape:
        """The bell, on its way between the middle row on the data's line (0) and its panel (1)."""
        view, home = self._view, self.heights.point(0, 0)
        shape = paths.xy(self._across / view.sigma, view.gaussian.share_of_peak(self._across))
        small, large = (
            paths.xy(view.sigma * view.plot.y_scale, PEAK),
            self.heights.point(view.sigma, view.gaussian.peak) - home,
        )
        foot, area = view.scatter.feet(view.line())[view.middle], view.plot.area

        def path() -> Floats:
            share = now(upright)
            angle = np.pi / 2 * (ramp(share, 0.3, 1) - 1)
            rotation = [[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]]
            turned = shape * (small + (large - small) * share**3) @ rotation
            x, y = (turned + foot + (home - foot) * share).T
            # Over the data it is cut off at the plot's edges, as the standing bells are.
            floor = np.interp(x, (area.right + 0.4, self._box.left), (area.bottom, FRAME.bottom))
            return paths.polygons(paths.xy(x.clip(min=area.left), y.clip(floor, area.top)))

        return Shape(path, Style(self._theme.colors.mse, Layer.AREA, 3, fill=BELL_FILL))

    def _level(self, plot: Plot, value: float, key: str, anchor: tuple[int, int]) -> VGroup:
        """A dashed line at a curve's turning point, named on the side away from the curve."""
        area, y, color = plot.area, float(plot.up(value)), self._theme.colors.muted
        dashes = paths.dashed(paths.xy((area.left, area.right), y), (0.1, 0.08))
        at = area.centre[0], y - 0.17 * anchor[1]
        return VGroup(
            plot.mark(dashes, Style(color, Layer.AXES, 2.5)),
            Label(self._phrase(key), at, self._theme.font, self._theme.colors.text, anchor=anchor),
        )

    def _on(self, errors: Floats, stage: float) -> Floats:
        """Where errors lie on the curve at some stage, on screen."""
        if not errors.size:
            return paths.NOTHING
        logs = self._view.gaussian.log_density(errors)
        places = (
            self.heights.point(errors, np.exp(logs)),
            self.logs.point(errors, logs),
            self.losses.point(errors, -logs),
        )
        shares = (1 - np.abs(stage - np.array([BELL, LOG, LOSS]))).clip(min=0)
        return np.tensordot(shares, places, 1)

    def _crosses(self, stage: Varying[float]) -> Shape:
        return Shape(
            lambda: paths.crosses(self._on(self._errors(), now(stage)), 0.07),
            Style(self._theme.colors.data, Layer.POINT, 4),
        )

    def _stems(self, stage: float, floor: float) -> Shape:
        def path() -> Floats:
            tops = self._on(self._errors(), stage)
            return paths.segments(paths.xy(tops[:, 0], floor), tops)

        return Shape(path, height_style(self._theme))
