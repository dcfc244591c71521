"""What the square root changes: the units and the gradient, but not the best line."""

import numpy as np
from manim import VGroup

import mathcore
from mathcore.metrics import steepest_rmse
from mathcore.sharing import EVEN, LOPSIDED
from mathcore.tilt import descend_slope
from scenes.kit.gradient_panels import GradientPanel, gradient_formulas
from scenes.kit.graph import Function
from scenes.kit.hops import Hops, solid
from scenes.kit.label import LARGE, LEFT
from scenes.kit.lesson import Lesson
from scenes.kit.live import Knob
from scenes.kit.numerals import NumberFormat, Numeral, number
from scenes.kit.shape import dim, hide, show
from scenes.kit.size_bars import SizeBars
from scenes.kit.slope_panels import Quantity, SlopePanels, slopes_around
from scenes.kit.tilt_plot import TiltPlot
from scenes.kit.unit_square import UnitSquare

MOST_POINTS = 40
STEPS = 8
START, AFTER_ONE_STEP = -0.9, -0.34  # shares of the sweep: both descents open with this step


class Rmse(Lesson):
    highlight = ("settle", "overshoot")
    poster = "overshoot"

    def construct(self) -> None:
        self.rows = mathcore.representative_rows(self.data, MOST_POINTS)
        self.declare_sample(len(self.rows))
        self.view = TiltPlot(self.data, self.rows, self.stage.columns(0, 0.3), self.theme)
        self.middle, self.right = self.stage.columns(0.345, 0.65), self.stage.columns(0.69, 1.01)
        self.units()
        self.same_bottom()
        self.two_gradients()
        self.perfect_fit()
        self.fixed_steps()
        self.against_mae()

    def cost_readout(self, key: str, cost: Function, drop: float, color: str) -> VGroup:
        view, left, y = self.view, self.right.left, self.right.top - drop
        visited = np.array([view.first.slope, view.best.slope, view.slope_at(1)])
        form = NumberFormat.for_sizes(cost(visited))

        def value() -> Numeral:
            return form(float(cost(np.array(view.slope()))))

        strong = {"size": LARGE, "bold": True, "max_width": self.right.width}
        return VGroup(
            self.readout(f"{key}_is", value, (left, y), color, **strong),
            self.label(self.phrase(f"{key}_unit"), (left, y - 0.6), color, anchor=LEFT),
        )

    def units(self) -> None:
        view, colors = self.view, self.colors
        area = self.cost_readout("mse", view.mse, 1.4, colors.mse)
        side = self.cost_readout("rmse", view.rmse, 3.9, colors.text)
        rmse, box = float(view.tilt().rmse(view.first.slope)), self.middle.rows(0.16, 0.86)
        self.square = square = UnitSquare(
            rmse, self.data.y_name, self.phrase("square"), box, self.theme
        )
        with self.beat("area"):
            self.play(show(view.plot, view.scatter.crosses()), run_time=0.6)
            self.play(show(view.model), run_time=0.8)
            self.play(show(square, area), run_time=0.8)
        copy = square.side_on(view.plot, view.first, view.best.pivot)
        band = view.plot.band(view.first, rmse, colors.muted)
        with self.beat("side", rmse=number(rmse)):
            self.play(show(square.side, side), hide(square.numbers), run_time=0.8)
            self.add(copy)
            self.play(square.carried.to(1.0), run_time=1.6)
            self.play(show(band, square.numbers), run_time=0.8)
        self.opening, self.readouts = VGroup(square, square.side, copy, band), VGroup(area, side)

    def same_bottom(self) -> None:
        view, title = self.view, self.phrase("slope_w")
        quantities = (
            Quantity(self.phrase("mse"), view.mse, self.colors.mse),
            Quantity(self.phrase("rmse"), view.rmse, self.colors.text),
        )
        slopes = slopes_around(view.best.slope, view.reach)
        self.costs = SlopePanels(quantities, slopes, view.slope, title, self.middle, self.theme)
        self.rule = self.costs.best_rule()
        self.know(best_slope=NumberFormat.for_positions(slopes)(view.best.slope))
        with self.beat("bottom"):
            self.play(hide(self.opening), view.slope.to(slopes[0]), run_time=0.8)
            self.play(show(self.costs), run_time=0.6)
            self.play(*self.costs.sweep(), run_time=3.4)
            self.play(view.slope.to(view.best.slope), show(self.rule).during(0.6, 1), run_time=1.4)

    def two_gradients(self) -> None:
        view, costs, tilt = self.view, self.costs, self.view.tilt
        beside = self.phrase, self.right

        def corner() -> float | None:
            return None if tilt().least else costs.best

        self.panels = upper, lower = (
            GradientPanel(costs, 0, lambda w: tilt().mse_gradient(w), *beside),
            GradientPanel(costs, 1, lambda w: tilt().rmse_gradient(w), *beside, jump=corner),
        )
        formulas, tangents = gradient_formulas(upper, lower), (upper.tangent(), lower.tangent())
        self.know(bound=number(tilt().x_spread), perfect=not tilt().least)
        limits = lower.limits(tilt().x_spread)

        def trace(index: int, *leaving: VGroup) -> None:
            self.play(hide(*leaving), view.slope.to(view.slope_at(-1)), run_time=0.8)
            self.play(show(self.panels[index], formulas[index], tangents[index]), run_time=0.6)
            self.play(formulas[index].advance(), run_time=1.4)
            self.play(*self.panels[index].sweep(), run_time=3)

        with self.beat("linear"):
            trace(0, self.readouts, self.rule)
        with self.beat("divided"):
            trace(1)
            self.play(show(limits), run_time=0.6)
        self.gradients, self.tangents = VGroup(upper, lower, *formulas, limits), VGroup(*tangents)

    def perfect_fit(self) -> None:
        view, opened = self.view, Knob(0.0)
        with self.beat("perfect"):
            self.play(view.slope.to(view.slope_at(0.15)), run_time=1.2)
            self.play(view.scattered.to(0.0), run_time=3)
        self.solids = VGroup(solid(self.costs, index, opened) for index in range(2))
        with self.beat("cone", steepest=number(steepest_rmse(self.data.x))):
            self.play(hide(self.tangents), dim(self.gradients), show(self.solids), run_time=0.6)
            self.play(opened.to(1.0), run_time=1.4)

    def fixed_steps(self) -> None:
        view, tilt = self.view, self.view.tilt()
        start, second = view.slope_at(START), view.slope_at(AFTER_ONE_STEP)
        self.hops = settling, bouncing = [
            Hops(self.costs, index, descend_slope(gradient, start, second, STEPS))
            for index, gradient in enumerate((tilt.mse_gradient, tilt.rmse_gradient))
        ]
        with self.beat("settle"):
            self.play(hide(self.solids), show(self.gradients), view.slope.to(start), run_time=0.8)
            self.add(settling)
            self.play(settling.walk(), run_time=3.6)
        with self.beat("overshoot"):
            self.play(view.slope.to(start), run_time=0.8)
            self.add(bouncing)
            self.play(bouncing.walk(), run_time=4.8)

    def against_mae(self) -> None:
        view, sharing, box = self.view, self.view.sharing, self.stage.columns(0.33, 1.01)
        self.sizes = sizes = SizeBars(view, self.rows, self.phrase, box)
        rmse, mae = sizes.form(sizes.rmse()), sizes.form(sharing.mae)
        with self.beat("sizes", rmse=rmse, mae=mae, alike=str(rmse) == str(mae)):
            self.play(hide(self.costs, self.gradients, *self.hops), run_time=0.6)
            self.play(view.scattered.to(1.0), view.slope.to(view.first.slope), run_time=1)
            self.add(sizes.bars)
            self.play(sizes.gathered.to(1.0), run_time=1.4)
            self.play(show(sizes.axes, sizes.mae_level), run_time=0.6)
            self.play(show(sizes.rmse_level), run_time=0.6)
        with self.beat("even"):
            self.play(view.blend.to(EVEN), run_time=2.4)
        ratio = number(sharing.rmse(LOPSIDED) / sharing.mae)
        with self.beat("lopsided", ratio=ratio, several=sharing.few > 1):
            sizes.zoom_for(LOPSIDED, self)
            self.play(view.blend.to(LOPSIDED), run_time=2.8)
