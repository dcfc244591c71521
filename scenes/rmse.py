"""What the square root changes: the units and the gradient, but not the best line."""

import numpy as np
from manim import VGroup

import mathcore
from mathcore import Floats
from mathcore.sharing import AS_GIVEN, EVEN, LOPSIDED
from scenes.kit import paths
from scenes.kit.bowl import ASPECT, FROM_CORNER
from scenes.kit.cone import Cone
from scenes.kit.cost_panel import MSE, NEAR_BOTTOM, RMSE, START, CostPanel
from scenes.kit.label import BODY, measure
from scenes.kit.lesson import Lesson
from scenes.kit.live import Knob, Tween
from scenes.kit.numerals import NumberFormat, number
from scenes.kit.shape import dim, hide, show
from scenes.kit.size_bars import SizeBars
from scenes.kit.size_triangle import SizeTriangle
from scenes.kit.tilt_plot import TiltPlot
from scenes.kit.unit_square import UnitSquare

MOST_POINTS = 40
BALL_RING = 0.6  # of the cone's radius
FAR_SMALLER = 0.4  # of the RMSE; half of all Gaussian errors are over 0.67 of it
NO_SPREAD = 0.02  # of the MAE: less leaves the triangle flat to the eye


class Rmse(Lesson):
    highlight = ("settle", "overshoot")
    poster = "overshoot"

    def construct(self) -> None:
        self.lay_out()
        self.units()
        self.same_bottom()
        self.two_gradients()
        self.fixed_steps()
        self.both_parameters()
        self.against_mae()

    def lay_out(self) -> None:
        """RMSE keeps the right half. The data and MSE take turns in the left."""
        self.rows = mathcore.representative_rows(self.data, MOST_POINTS)
        self.declare_sample(len(self.rows))
        stage, colors, phrase = self.stage, self.colors, self.phrase
        note = max(measure(phrase(key), self.theme.font, BODY)[0] for key in ("band", "pinned"))
        self.view = view = TiltPlot(self.data, self.rows, stage.columns(0, 0.38), self.theme, note)
        self.points = VGroup(view.plot, view.scatter.crosses())
        left, self.right = stage.columns(0, 0.47), stage.columns(0.53, 1)
        self.mse = CostPanel(view, MSE, Knob(view.best.slope), colors.mse, phrase, left)
        self.rmse = CostPanel(view, RMSE, view.slope, colors.text, phrase, self.right)
        tilt, slope = view.tilt(), view.best.slope
        best_slope = NumberFormat.for_positions([slope], extent=2 * view.reach)(slope)
        self.know(best_slope=best_slope, bound=number(tilt.x_spread), perfect=not tilt.least)
        self.know(tight=view.tight)

    def units(self) -> None:
        view = self.view
        self.square = square = UnitSquare(view, self.phrase, self.right)
        with self.beat("area"):
            self.play(show(self.points, view.model), run_time=0.8)
            self.play(show(square.square), run_time=0.8)
            self.play(square.enlarged.to(1.0), run_time=1.6)
            self.play(show(square.area_name), run_time=0.6)
        rmse = float(self.rmse.value(view.first.slope))
        untypical = view.sharing.most_are_under(FAR_SMALLER * rmse)
        with self.beat("side", rmse=number(rmse), untypical=untypical):
            self.play(show(square.side, square.side_name), run_time=1)
            self.add(square.copy)
            self.play(square.returned.to(1.0), run_time=1.6)
            self.play(show(square.band), run_time=0.8)

    def same_bottom(self) -> None:
        view, mse, rmse, squared = self.view, self.mse, self.rmse, Knob(0.0)
        pin = VGroup(view.pin(), view.note(self.phrase("pinned"), self.colors.model))
        values = VGroup(mse.value_readout(), rmse.value_readout())
        lowest, last = VGroup(mse.lowest(), rmse.lowest()), view.slope_at(1)
        with self.beat("turn"):
            self.play(hide(self.square.whole), run_time=0.4)
            self.play(show(pin), view.slope.to(view.slope_at(-1)), run_time=0.8)
            self.play(show(rmse, values[1]), run_time=0.6)
            self.play(view.slope.to(last), rmse.swept.to(last), run_time=3.2)
            self.play(view.slope.to(view.best.slope), show(lowest[1]).during(0.6, 1), run_time=1.4)
        copy = mse.curve_from(rmse, squared)
        mse.swept.set(last)
        with self.beat("bottom"):
            self.play(hide(self.points, view.model, pin, rmse.plot.y_marks), run_time=0.5)
            self.add(copy)
            self.play(squared.to(1.0), run_time=2)
            self.play(show(mse, values[0], rmse.plot.y_marks), run_time=0.6)
            self.remove(copy)
            self.play(show(lowest[0]), run_time=0.6)
        self.bottoms = VGroup(values, lowest)

    def two_gradients(self) -> None:
        view, mse, rmse = self.view, self.mse, self.rmse
        gradients = mse.gradient_readout(), rmse.gradient_readout()
        formulas, arrows = (mse.formula(), rmse.formula()), (mse.arrows(), rmse.arrows())

        def slide_down(index: int, panel: CostPanel) -> None:
            self.play(panel.slope.to(view.slope_at(START)), run_time=0.8)
            self.play(show(formulas[index], arrows[index], gradients[index]), run_time=0.6)
            self.play(formulas[index].advance(), run_time=1.4)
            self.play(panel.slope.to(view.slope_at(NEAR_BOTTOM)), run_time=3.2)

        with self.beat("linear"):
            self.play(hide(self.bottoms), dim(rmse), run_time=0.4)
            slide_down(0, mse)
        with self.beat("divided"):
            self.play(show(rmse), run_time=0.4)
            slide_down(1, rmse)
        with self.beat("perfect"):
            self.play(hide(mse, formulas[0], arrows[0], gradients[0]), run_time=0.5)
            self.play(show(self.points, view.model), run_time=0.8)
            self.play(view.scattered.to(0.0), run_time=3.2)
        self.pulls = VGroup(formulas[1], arrows[1], gradients[1])

    def fixed_steps(self) -> None:
        view, mse, rmse = self.view, self.mse, self.rmse
        self.descents, start = VGroup(mse.descent(), rmse.descent()), view.slope_at(START)
        mse.slope.set(start)
        with self.beat("settle"):
            self.play(hide(self.points, view.model, self.pulls), run_time=0.4)
            self.play(show(mse, self.descents), rmse.slope.to(start), run_time=0.6)
            self.play(mse.descend(), run_time=4)
        with self.beat("overshoot"):
            self.play(rmse.descend(), run_time=5.2)

    def both_parameters(self) -> None:
        view, data, rmse = self.view, self.data, self.rmse
        surface = mathcore.CostSurface.centred(data.x, data.y, aspect=ASPECT)
        rim, box = float(rmse.value(view.slope_at(1))), self.stage.columns(0.41, 1.01)
        self.cone = cone = Cone(surface, rim, self.phrase, box, self.theme)
        moved, angle = Knob(0.0), Knob(0.0)
        cut = cone.cut_from(rmse.on_curve([view.slope_at(share) for share in (-1, 0, 1)]), moved)

        def place() -> Floats:
            return BALL_RING * paths.xy(np.cos(angle()), np.sin(angle()))

        def circle(share: float) -> None:
            angle.set(2 * np.pi * share)
            line = surface.line(cone.frame.theta(place()))
            view.slope.set(line.slope)
            view.lift.set(line.height - view.best.height)

        ball = cone.ball(place)
        with self.beat("cone"):
            self.add(cut)
            self.play(hide(self.mse, rmse, self.descents), run_time=0.4)
            self.play(moved.to(1.0), Tween(lambda _: circle(0)), run_time=0.6)
            self.play(show(self.points, view.model, cone.axes, cone.body, ball), run_time=0.6)
            self.play(cone.turn.to(FROM_CORNER), run_time=1.6)
            self.play(Tween(circle), run_time=3.2)
            steepness = cone.steepness(self.phrase("steepness"))
            self.play(show(steepness), run_time=0.6)
        self.solid = VGroup(cone.axes, cone.body, cut, ball, steepness)

    def against_mae(self) -> None:
        view, sharing, stage = self.view, self.view.sharing, self.stage
        self.sizes = sizes = SizeBars(view, self.rows, self.phrase, stage.columns(0.41, 1.01))
        rmse, mae = sizes.form(sizes.rmse()), sizes.form(sharing.mae)
        with self.beat("sizes", rmse=rmse, mae=mae, alike=str(rmse) == str(mae)):
            self.play(hide(self.solid), run_time=0.4)
            back = view.scattered.to(1.0), view.slope.to(view.first.slope), view.lift.to(0.0)
            self.play(*back, run_time=1)
            self.add(sizes.bars)
            self.play(sizes.gathered.to(1.0), run_time=1.4)
            self.play(show(sizes.axes, sizes.mae_level), run_time=0.6)
            self.play(show(sizes.rmse_level), run_time=0.6)
        box = stage.columns(0, 0.38)
        self.triangle = SizeTriangle(sharing, view.blend, sizes.form, self.phrase, box, self.theme)
        self.know(equal=sharing.spread(AS_GIVEN) < NO_SPREAD * sharing.mae)
        with self.beat("triangle"):
            self.play(hide(self.points, view.model), show(sizes.gaps()), run_time=0.8)
            self.play(show(self.triangle.legs), run_time=1.2)
            self.play(show(self.triangle.long_side), run_time=1.2)
        with self.beat("even"):
            self.play(view.blend.to(EVEN), run_time=2.4)
        ratio = number(sharing.rmse(LOPSIDED) / sharing.mae)
        with self.beat("lopsided", ratio=ratio, few=sharing.few, several=sharing.few > 1):
            sizes.zoom_for(LOPSIDED, self)
            self.play(view.blend.to(LOPSIDED), run_time=2.8)
