"""The sizes of the errors as bars, under level lines for MAE and RMSE."""

from collections.abc import Callable

import numpy as np
from manim import Scene, VGroup

from mathcore import Floats, Line, Rows
from mathcore.sharing import AS_GIVEN, LOPSIDED
from scenes.kit import paths
from scenes.kit.axis import Range
from scenes.kit.box import Box
from scenes.kit.label import BODY, measure
from scenes.kit.live import Knob, Live
from scenes.kit.numerals import NumberFormat
from scenes.kit.plot import DASHES, Plot
from scenes.kit.shape import Layer, Shape, Style, hide, show
from scenes.kit.stacking import LABEL_OFFSET, stacked_labels
from scenes.kit.tilt_plot import TiltPlot
from scenes.kit.words import Phrase

TITLE = 0.5
GUTTER = 1.15  # wide enough for the numbers of any range that the axis zooms to


class SizeBars:
    """A bar for each of the `view`'s errors, smallest first. `gathered` brings them from there.

    A sample favours large errors, so each bar is as wide as the rows that it stands for.
    """

    def __init__(self, view: TiltPlot, rows: Rows, phrase: Callable[..., Phrase], box: Box) -> None:
        sharing, theme, colors = view.sharing, view.plot.theme, view.plot.theme.colors
        self._view, self._rows, self.gathered = view, rows, Knob(0.0)
        self.rmse = Live(lambda: sharing.rmse(view.blend()))
        largest = max(sharing.rmse(AS_GIVEN), sharing.rmse(LOPSIDED))
        self.form = form = NumberFormat.for_sizes([sharing.mae, largest])
        widest = measure(phrase("rmse_is", value=form(largest)), theme.font, BODY, bold=True)[0]
        # Level with the data's plot, so that the bars cross none of its labels on their way.
        beside = view.plot.area
        inner = Box(box.left, beside.bottom, box.right - widest - LABEL_OFFSET, beside.top + TITLE)
        self.plot = plot = Plot(
            inner, (0, 1), self._range(AS_GIVEN), (None, phrase("sizes")), theme, gutter=GUTTER
        )
        starts, ends = map(plot.across, sharing.spans(rows))
        self._places, self._widths = (starts + ends) / 2, np.minimum(0.55, 0.6 * (ends - starts))
        self.axes = VGroup(plot.spine, plot.y_marks)
        self.bars = Shape(self._bars, Style(colors.mse, Layer.AREA, 1.5, fill=0.45, sharp=True))
        rmse_name, mae_name = stacked_labels(
            plot,
            [
                (lambda: phrase("rmse_is", value=form(self.rmse())), colors.text),
                (phrase("mae_is", value=form(sharing.mae)), colors.mae),
            ],
            lambda: plot.up([self.rmse(), sharing.mae]),
        )
        self.rmse_level = VGroup(plot.line(lambda: Line(0, self.rmse()), colors.text), rmse_name)
        # Above RMSE's line, so that both show where they coincide.
        dotted = plot.line(Line(0, sharing.mae), colors.mae, DASHES["mae"]).set_z_index(Layer.POINT)
        self.mae_level = VGroup(dotted, mae_name)

    def gaps(self) -> Shape:
        """A line from the top of each bar to the level of MAE."""
        view, plot = self._view, self.plot

        def path() -> Floats:
            tops = paths.xy(self._places, plot.up(view.sharing.sizes(view.blend(), self._rows)))
            return paths.segments(tops, paths.xy(self._places, plot.up(view.sharing.mae)))

        width = min(6.0, 80 / len(self._rows))
        return plot.mark(path, Style(plot.theme.colors.model, Layer.ERROR, width))

    def zoom_for(self, blend: Floats, scene: Scene) -> None:
        """Change the scale to suit the bars of that blend."""
        zoom, marks = self.plot.rescale(self._range(blend))
        scene.play(hide(self.plot.y_marks), run_time=0.2)
        scene.play(zoom, run_time=0.8)
        scene.play(show(marks), run_time=0.2)

    def _range(self, blend: Floats) -> Range:
        sharing = self._view.sharing
        return 0, 1.08 * max(sharing.rmse(blend), sharing.sizes(blend, self._rows).max())

    def _bars(self) -> Floats:
        view, area, share = self._view, self.plot.area, self.gathered()
        points, feet = view.scatter.points(), view.scatter.feet(view.first)
        lengths = np.abs(feet - points)[:, 1]
        heights = view.sharing.sizes(view.blend(), self._rows) * self.plot.y_scale
        start, end = (points + feet) / 2, paths.xy(self._places, area.bottom + heights / 2)
        widths = 0.03 + (self._widths - 0.03) * share
        return paths.rectangles(
            start + (end - start) * share, widths, lengths + (heights - lengths) * share
        )
