"""Gaussian and Laplace noise on one large plot: whole, close up at a tail, and as losses."""

from collections.abc import Callable

import numpy as np
from manim import VGroup

from mathcore import Floats, Laplace, Noise
from scenes.kit import paths
from scenes.kit.axis import Range
from scenes.kit.bells import BELL_FILL, BellPlot
from scenes.kit.box import Box
from scenes.kit.label import BODY, LEFT, Label
from scenes.kit.live import Knob, ramp
from scenes.kit.numerals import NumberFormat
from scenes.kit.plot import LINE_WIDTH, Plot
from scenes.kit.powers import from_log
from scenes.kit.shape import Layer, Shape, Style
from scenes.kit.words import Phrase

TAIL_START = 3.0  # in standard deviations
GUTTER = 1.3  # wide enough for any numbers, so that the three plots share one area
ROW = 0.5
_ALONG = np.linspace(0, 1, 133)


class TailPanel:
    """Three plots in one place. `zoomed` takes the curves to the tail, and `logged` to losses.

    `curves`, and the outlier's `heights` and `charges`, have the Gaussian's first.
    The two kinds of noise have the same standard deviation, so that only their shapes differ.
    """

    def __init__(self, view: BellPlot, phrase: Callable[..., Phrase], box: Box) -> None:
        self._view, self._phrase, self._box = view, phrase, box
        self._theme, self.zoomed, self.logged = view.plot.theme, Knob(0.0), Knob(0.0)
        laplace = Laplace.as_wide_as(view.gaussian)
        # Room for the outlier's ring as it is dragged, and as the MAE line leaves it.
        dragged = view.dragged
        left_behind = dragged.distance_from(dragged.robust.line) / view.sigma
        self._reach = reach = max(dragged.far + 0.5, left_behind + 0.2) * view.sigma
        self._kept: Knob[Floats | None] = Knob(None)

        def panel(key: str, x_range: Range, y_range: Range) -> Plot:
            titles = phrase("error_rule"), phrase(key)
            return Plot(box, x_range, y_range, titles, self._theme, gutter=GUTTER, snap_x=False)

        near = -TAIL_START * view.sigma
        self.whole = panel("heights", (-reach, reach), (0, 1.04 * laplace.peak))
        self.tail = panel("tail", (-reach, near), (0, float(laplace.density([near])[0])))
        lowest, highest = -laplace.log_density([0])[0], -view.gaussian.log_density([reach])[0]
        self.losses = panel("losses", (-reach, reach), (lowest - 0.5, highest))
        colors = self._theme.colors
        kinds = ("gaussian", view.gaussian, colors.mse), ("laplace", laplace, colors.mae)
        self.curves = [self._curve(noise, color) for _, noise, color in kinds]
        self.heights = VGroup(self._height(*kind, row) for row, kind in enumerate(kinds))
        self.charges = VGroup(self._charge(*kind, row) for row, kind in enumerate(kinds))

    def keep_gaussian(self) -> None:
        """From now on, the Gaussian measures the outlier from where the line is at present."""
        self._kept.set(self._outlier(self._view.gaussian))

    def _outlier(self, noise: Noise) -> Floats:
        """The outlier's error, as an array of one."""
        view, kept = self._view, self._kept()
        return kept if noise is view.gaussian and kept is not None else view.errors()[[view.middle]]

    def _curve(self, noise: Noise, color: str) -> VGroup:
        """The noise's curve, filled while it is a density, with a ring where the outlier is."""
        area = self.whole.area

        def points() -> Floats:
            return self._on(noise, np.interp(_ALONG, (0, 1), self._window()))

        def line() -> Floats:
            return paths.between_heights(paths.polyline(points()), area.bottom, area.top)

        def under() -> Floats:
            x, y = points().T
            outline = np.vstack((paths.xy(x, y.clip(max=area.top)), area.corners[[1, 0]]))
            return paths.polygons(outline)

        def ring() -> Floats:
            low, high = self._window()
            at = self._on(noise, self._outlier(noise))
            inside = low <= self._outlier(noise)[0] <= high and at[0, 1] <= area.top
            return paths.circles(at, 0.13) if inside else paths.NOTHING

        return VGroup(
            Shape(line, Style(color, Layer.LINE, LINE_WIDTH, rounded=True)),
            Shape(
                under,
                Style(color, Layer.AREA, fill=BELL_FILL),
                opacity=lambda: 1 - ramp(self.logged(), 0, 0.3),
            ),
            Shape(ring, Style(self._theme.colors.text, Layer.POINT, 3)),
        )

    def _height(self, key: str, noise: Noise, color: str, row: int) -> Label:
        """The outlier's density under that noise, in one of two rows above the plot."""

        def text() -> Phrase:
            return self._phrase(f"{key}_height", value=from_log(self._log_height(noise)))

        at = self._box.left, self._box.top + ROW * (2 - row)
        font, width = self._theme.font, self._box.width
        return Label(text, at, font, color, size=BODY, anchor=LEFT, max_width=width)

    def _charge(self, key: str, noise: Noise, color: str, row: int) -> Label:
        """The outlier's loss under that noise, in one of two rows inside the parabola."""

        def text() -> Phrase:
            return self._phrase(f"{key}_loss", value=NumberFormat(2)(-self._log_height(noise)))

        area = self.losses.area
        at = area.centre[0], area.top - 0.8 * ROW * (row + 0.5)
        return Label(text, at, self._theme.font, color)

    def _log_height(self, noise: Noise) -> float:
        return float(noise.log_density(self._outlier(noise))[0])

    def _window(self) -> Range:
        """The errors that the plot now spans."""
        ends = self.whole.x_axis.high, self.tail.x_axis.high
        return -self._reach, float(np.interp(self.zoomed(), (0, 1), ends))

    def _on(self, noise: Noise, errors: Floats) -> Floats:
        """Where errors lie on that noise's curve, on screen."""
        area, (low, high) = self.whole.area, self._window()
        # Magnifying by a constant factor looks like a steady zoom.
        zoom = (self.tail.y_scale / self.whole.y_scale) ** self.zoomed()
        y = area.bottom + noise.density(errors) * self.whole.y_scale * zoom
        y += (self.losses.up(-noise.log_density(errors)) - y) * self.logged()
        return paths.xy(area.left + area.width * (errors - low) / (high - low), y)
