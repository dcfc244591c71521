"""One bell turned upright, and beside it the loss that its log becomes."""

from collections.abc import Callable

import numpy as np
from manim import VGroup

from mathcore import Floats, Line
from scenes.kit import paths
from scenes.kit.axis import Range
from scenes.kit.bells import BELL_FILL, PEAK, BellPlot, height_style
from scenes.kit.box import FRAME, Box
from scenes.kit.graph import Function
from scenes.kit.label import LEFT, Label, Text
from scenes.kit.live import Knob, Live, Varying, now, ramp
from scenes.kit.numerals import NumberFormat
from scenes.kit.plot import DASHES, LINE_WIDTH, Plot
from scenes.kit.powers import from_log
from scenes.kit.shape import Layer, Shape, Style
from scenes.kit.words import Phrase

BELL, LOG, LOSS = 0.0, 1.0, 2.0
READOUT_ROW = 0.5
SECOND_COLUMN = 0.53


class LogPanels:
    """The bell's `heights`, their `logs` and the `losses`, for errors of up to `reach` times σ.

    The last two share a place. `stage` takes a `copy` of the bell from BELL through LOG to LOSS.
    """

    def __init__(
        self, view: BellPlot, reach: float, phrase: Callable[..., Phrase], box: Box
    ) -> None:
        self._view, self._phrase, self._box = view, phrase, box
        self._theme, self.stage, self._reach = view.plot.theme, Knob(BELL), reach * view.sigma
        self._across = self._reach * np.arange(-66, 67) / 66
        room, deepest = box._replace(bottom=box.bottom + READOUT_ROW), reach**2 / 2

        def panel(key: str, start: float, y_range: Range) -> Plot:
            titles, part = (phrase("deviations"), phrase(key)), room.columns(start, start + 0.47)
            x_range = -reach, reach
            return Plot(part, x_range, y_range, titles, self._theme, gutter=0.65, snap_x=False)

        self.heights = panel("heights", 0, (0, 1.04))
        self.logs = panel("logs", SECOND_COLUMN, (-deepest, 0.04 * deepest))
        self.losses = panel("losses", SECOND_COLUMN, (0, 1.04 * deepest))
        self._errors = Live(lambda: view.errors()[np.abs(view.errors()) <= self._reach])
        self.bell = self.turning_bell(1.0)
        self.samples = VGroup(self._stems(BELL, self.heights), self._crosses(BELL))
        curve = Shape(
            lambda: paths.polyline(self._on(view.gaussian.drop, self._across, self.stage())),
            Style(self._theme.colors.mse, Layer.LINE, LINE_WIDTH, rounded=True),
        )
        self.copy = VGroup(curve, self._crosses(self.stage))
        self.whole = VGroup(self.heights, self.bell, self.samples, self.losses, self.copy)

    def turning_bell(self, upright: Varying[float]) -> Shape:
        """The bell, on its way between the middle row on the data's line (0) and its panel (1)."""
        view, home = self._view, self.heights.point(0, 0)
        shape = paths.xy(self._across / view.sigma, view.gaussian.share_of_peak(self._across))
        small, large = (
            paths.xy(view.sigma * view.plot.y_scale, PEAK),
            self.heights.point(1, 1) - home,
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

    def mean_loss(self) -> VGroup:
        """Each drawn row's loss as a bar, and the mean over all rows as a level."""
        view, blue = self._view, self._theme.colors.model
        mean = float(view.gaussian.drop([view.surface.mse(view.line()) ** 0.5])[0])
        return VGroup(
            self._stems(LOSS, self.losses),
            self.losses.line(Line(0, mean), blue, (0.12, 0.08)),
            self._under(self._phrase("mean_loss"), SECOND_COLUMN, blue),
        )

    def laplace_curves(self) -> VGroup:
        """The bell and the loss as they become Laplace's, and the names of both kinds of noise."""
        colors, (x, top) = self._theme.colors, (self.losses.area.centre[0], self.losses.area.top)

        def curve(stage: float) -> Shape:
            return Shape(
                lambda: paths.dashed(self._on(self._view.drop, self._across, stage), DASHES["mae"]),
                Style(colors.mae, Layer.LINE, LINE_WIDTH),
            )

        return VGroup(
            curve(BELL),
            curve(LOSS),
            Label(self._phrase("gaussian"), (x, top - 0.3), self._theme.font, colors.mse),
            Label(self._phrase("laplace"), (x, top - 0.7), self._theme.font, colors.mae),
        )

    def outlier_marks(self) -> VGroup:
        """A ring around the middle row in each panel, with its value underneath."""
        view, color = self._view, self._theme.colors.text
        error = Live(lambda: view.errors()[[view.middle]])
        drop = Live(lambda: float(view.drop(error())[0]))

        def rings() -> Floats:
            inside = error()[np.abs(error()) <= self._reach]
            return paths.circles([self._on(view.drop, inside, each) for each in (BELL, LOSS)], 0.14)

        def height() -> Phrase:
            return self._phrase("outlier_is", value=from_log(-drop()))

        def loss() -> Phrase:
            return self._phrase("outlier_is", value=NumberFormat(2)(drop()))

        return VGroup(
            Shape(rings, Style(color, Layer.POINT, 2.4)),
            self._under(height, 0, color),
            self._under(loss, SECOND_COLUMN, color),
        )

    def _under(self, text: Varying[Text], start: float, color: str) -> Label:
        at = self._box.left + start * self._box.width, self._box.bottom + 0.12
        return Label(text, at, self._theme.font, color, anchor=LEFT)

    def _on(self, drop: Function, errors: Floats, stage: float) -> Floats:
        """Where errors lie on a curve at some stage, on screen."""
        if not errors.size:
            return paths.NOTHING
        across, drops = errors / self._view.sigma, drop(errors)
        places = (
            self.heights.point(across, np.exp(-drops)),
            self.logs.point(across, -drops),
            self.losses.point(across, drops),
        )
        shares = (1 - np.abs(stage - np.array([BELL, LOG, LOSS]))).clip(min=0)
        return np.tensordot(shares, places, 1)

    def _crosses(self, stage: Varying[float]) -> Shape:
        return Shape(
            lambda: paths.crosses(self._on(self._view.drop, self._errors(), now(stage)), 0.07),
            Style(self._theme.colors.data, Layer.POINT, 4),
        )

    def _stems(self, stage: float, plot: Plot) -> Shape:
        def path() -> Floats:
            tops = self._on(self._view.drop, self._errors(), stage)
            return paths.segments(paths.xy(tops[:, 0], plot.area.bottom), tops)

        return plot.mark(path, height_style(self._theme))
