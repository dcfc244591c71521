"""Pictures from earlier lessons, put together again to answer a question."""

import numpy as np
from manim import VGroup

from scenes.kit.axis import padded
from scenes.kit.bowl import ASPECT, FROM_CORNER, Bowl
from scenes.kit.bowl_axes import BowlAxes
from scenes.kit.chord import ChordViews
from scenes.kit.cost_view import CostView
from scenes.kit.graph import Function, graph
from scenes.kit.label import BODY, LARGE, LEFT, Label
from scenes.kit.lesson import Lesson
from scenes.kit.numerals import NumberFormat
from scenes.kit.plot import Plot
from scenes.kit.slope_panels import Quantity, SlopePanels, slopes_around
from scenes.kit.starts import Starts
from scenes.kit.terrain import Terrain
from scenes.kit.tilt_plot import TiltPlot

STARTS = np.array([(-0.7, -0.62), (0.68, 0.6)])  # in radii of the rim, each above a false bottom


class RootOrSquare:
    """MSE over RMSE against the slope. Beside them go their `readouts` or their `gradients`."""

    def __init__(self, lesson: Lesson) -> None:
        self._lesson, data, stage, colors = lesson, lesson.data, lesson.stage, lesson.colors
        self.view = view = TiltPlot(data, data.left_to_right, stage.columns(0, 0.3), lesson.theme)
        tilt = view.tilt()
        quantities = (
            Quantity(lesson.phrase("mse"), tilt.mse, colors.mse),
            Quantity(lesson.phrase("rmse"), tilt.rmse, colors.text),
        )
        slopes, title = slopes_around(view.best.slope, view.reach), lesson.phrase("slope")
        box, self._side = stage.columns(0.345, 0.65), stage.columns(0.7, 1.01)
        self.costs = SlopePanels(quantities, slopes, view.slope, title, box, lesson.theme)
        band = view.plot.band(view.best, float(tilt.rmse(view.best.slope)), colors.muted)
        values, meanings = zip(self._readout(0, "mse"), self._readout(1, "rmse"), strict=True)
        self.readouts, self.best = VGroup(*values), VGroup(self.costs.best_rule(), band, *meanings)
        self.gradients = VGroup(
            self._gradient(0, "mse", tilt.mse_gradient),
            self._gradient(1, "rmse", tilt.rmse_gradient),
        )

    def _readout(self, index: int, key: str) -> tuple[Label, Label]:
        lesson, (_, cost, color) = self._lesson, self.costs.quantities[index]
        x, y = self._side.left, self.costs.plots[index].area.centre[1]
        return (
            lesson.readout(
                f"{key}_in_units",
                lambda: NumberFormat(2)(float(cost(np.array(self.view.slope())))),
                (x, y + 0.3),
                color,
                size=LARGE,
                bold=True,
            ),
            lesson.label(lesson.phrase(f"{key}_means"), (x, y - 0.4), color, anchor=LEFT),
        )

    def _gradient(self, index: int, key: str, gradient: Function) -> VGroup:
        lesson, costs = self._lesson, self.costs
        beside, slopes = costs.plots[index].area, costs.slopes
        box = self._side._replace(bottom=beside.bottom, top=beside.top + 0.5)
        heights, titles = padded(gradient(slopes), 0.1), (None, lesson.phrase(f"{key}_gradient"))
        plot = Plot(box, costs.range, heights, titles, lesson.theme, gutter=0.7, snap_x=False)
        return VGroup(
            plot, graph(plot, gradient, slopes, costs.slope, costs.quantities[index].color)
        )


class FalseBottoms(VGroup):
    """Two balls on whatever landscape the `bowl` is given, and their two lines on the data."""

    def __init__(self, lesson: Lesson) -> None:
        self.view = view = CostView(lesson, ASPECT)
        self.bowl = bowl = Bowl(view.surface, view.rim, view.side, lesson.colors)
        bowl.turn.set(FROM_CORNER)
        self.starts = starts = Starts(lesson, view, bowl, STARTS)
        self.made_up = lesson.label(lesson.phrase("made_up"), view.corner.centre, size=BODY)
        title = lesson.phrase("side")
        self.chord = ChordViews(bowl, starts.thetas, starts.tints, view.corner, title, lesson.theme)
        axes = BowlAxes(bowl, lesson.phrase, lesson.theme.font, cost="any_cost")
        super().__init__(view.plot, axes, Terrain(bowl, lambda: 0.0), starts.balls, starts.lines)
