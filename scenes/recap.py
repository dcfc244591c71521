"""Which loss to use when, and four questions answered by the course's pictures."""

from functools import partial

import numpy as np
from manim import VGroup

import mathcore
from mathcore import examples
from mathcore.sharing import AS_GIVEN, EVEN
from scenes.catalog import MOST_ROWS
from scenes.kit.answers import FalseBottoms, RootOrSquare
from scenes.kit.axis import padded
from scenes.kit.box import Box
from scenes.kit.comparison import Comparison
from scenes.kit.grip import rings
from scenes.kit.label import BODY, HEADING, LEFT, Label
from scenes.kit.lesson import Lesson
from scenes.kit.live import Knob
from scenes.kit.number_line import CostGraph, NumberLine
from scenes.kit.numerals import as_given
from scenes.kit.plot import DASHES
from scenes.kit.scatter import free_crosses, titled
from scenes.kit.shape import dim, hide, show
from scenes.kit.size_bars import SizeBars
from scenes.kit.tilt_plot import TiltPlot
from scenes.kit.traits import Traits

ROWS = {
    "smoothness": Traits.smoothness,
    "target": Traits.target,
    "outlier": Traits.outlier,
    "solving": Traits.solving,
}
LOSSES = {"mse": mathcore.Squared(), "mae": mathcore.Absolute(), "huber": mathcore.Huber(3.0)}
MAE, RMSE, PAIRS = 12, 40, 20


class Recap(Lesson):
    most_rows = MOST_ROWS["recap"]
    highlight = ("target", "outlier")
    poster = "outlier"

    def construct(self) -> None:
        self.data = titled(examples.five_trees(), self.phrase("age"), self.phrase("metres"))
        self.which_loss_when()
        self.why_report_rmse()
        self.which_constant()
        self.can_descent_get_stuck()
        self.what_the_gap_says()

    def question_mark(self, box: Box) -> Label:
        """Holds the place where the answer will be."""
        return self.label(self.phrase("unknown"), box.centre, self.colors.muted, size=4 * HEADING)

    def carry_points(self, target: mathcore.Floats) -> None:
        """The same rows serve three questions, so they stay while the rest of a picture goes."""
        self.play(hide(self.leaving), show(self.crosses), run_time=0.4)
        self.play(self.points.to(target), run_time=1)

    def file_last_row(self) -> None:
        for row in self.table.rows[-1:]:
            self.add(row.icons)
            self.play(hide(row.large, row.verdicts), run_time=0.2)
            self.play(row.filed.to(1.0), run_time=0.8)
            self.play(show(row.cells), run_time=0.2)

    def which_loss_when(self) -> None:
        self.table = table = Comparison(self, LOSSES)
        for name, draw in ROWS.items():
            with self.beat(name):
                self.file_last_row()
                row = table.add_row(name, draw)
                self.play(show(table.names, row.large), run_time=0.4)
                self.play(row.played.to(1.0), run_time=2.4)
                self.play(show(row.verdicts), run_time=0.4)
        classes, advice, (shapes, *others) = table.classes(), table.advice(), table.rows
        with self.beat("classes"):
            self.file_last_row()
            for cell in classes:
                self.play(show(cell), run_time=0.6)
        with self.beat("when"):
            filed = (VGroup(row.icons, row.cells) for row in others)
            self.play(hide(shapes.cells, *filed, *classes), run_time=0.4)
            self.play(shapes.filed.to(0.0), run_time=1)
            for line in advice:
                self.play(show(line), run_time=0.8)
        self.leaving = VGroup(table.names, shapes.icons, *advice)

    def why_report_rmse(self) -> None:
        self.root = root = RootOrSquare(self)
        view, costs, mark = root.view, root.costs, self.question_mark(self.stage.columns(0.35, 1))
        self.points = Knob(view.scatter.points())
        self.crosses = free_crosses(self.points, self.colors.data)
        picture = VGroup(view.plot, view.model)
        view.slope.set(float(costs.slopes[0]))
        with self.beat("rmse_question"):
            self.play(hide(self.leaving), run_time=0.4)
            self.play(show(picture, self.crosses, mark), run_time=0.8)
        with self.beat("rmse_answer"):
            self.play(hide(mark), run_time=0.2)
            self.play(show(costs, root.readouts), run_time=0.4)
            self.play(*costs.sweep(), run_time=2.4)
            self.play(view.slope.to(view.best.slope), run_time=1)
            self.play(show(root.best), run_time=0.6)
        with self.beat("rmse_gradient"):
            self.play(hide(root.readouts, root.best), dim(picture, self.crosses), run_time=0.4)
            self.play(show(root.gradients), view.slope.to(costs.slopes[0]), run_time=0.8)
            self.play(view.slope.to(view.best.slope), run_time=2)
        self.leaving = VGroup(picture, costs, root.gradients)

    def which_constant(self) -> None:
        teal, costs = self.colors.mae, mathcore.ConstantCosts(self.data.y)
        low, high = padded(costs.values, 0.1, zero=False)
        median = mathcore.Absolute().best_constant(costs.values)
        self.know(median=as_given(median), each_side=int((costs.values < median).sum()))
        self.number_line = view = NumberLine(
            self.stage, (low, high), lambda: costs.values, self.data.y_name, self.theme, wide=False
        )
        constant, mark = Knob(low), self.question_mark(view.panel)
        guess, axes = view.guess(constant), view.axes(self.phrase("cost"))
        with self.beat("constant_question"):
            self.carry_points(view.points()[np.argsort(np.argsort(self.data.y))])
            self.play(show(view.strip, guess, mark), run_time=0.6)

        absolute = CostGraph(view, costs.absolute, 1.05 * costs.absolute([low, high]).max(), teal)
        verdict = view.verdict(self.phrase("median_lead"), self.phrase("median"), 0.4, teal)
        at, room = (view.aside.left, view.strip.area.centre[1]), view.aside.width
        sides = self.label(self.phrase("sides"), at, size=BODY, anchor=LEFT, max_width=room)
        with self.beat("constant_answer"):
            self.play(hide(mark), run_time=0.2)
            self.median = absolute.sweep(
                self, constant, high, lambda: median, DASHES["mae"], axes=axes, verdict=verdict
            )
            self.play(show(sides), run_time=0.4)
        self.leaving = VGroup(view.strip, guess, axes, self.median, sides)

    def can_descent_get_stuck(self) -> None:
        self.bottoms = bottoms = FalseBottoms(self)
        bowl, view = bottoms.bowl, bottoms.view
        bumpy = partial(mathcore.BumpyCost, view.surface, view.rim)
        bowl.landscape.set(bumpy(1.0))
        with self.beat("stuck_question"):
            self.carry_points(view.scatter.points())
            self.play(show(bottoms, bottoms.made_up), run_time=0.6)
            self.play(bottoms.starts.descent().roll(), run_time=2)
        with self.beat("stuck_answer"):
            self.play(hide(bottoms.made_up), run_time=0.2)
            self.play(show(bottoms.chord), run_time=0.6)
            self.play(bowl.landscape.along(lambda share: bumpy(1 - share)), run_time=2.6)
        with self.beat("stuck_descent"):
            self.play(hide(bottoms.chord), run_time=0.4)
            self.play(show(bottoms.starts.costs), run_time=0.4)
            self.play(bottoms.starts.descent().roll(), run_time=2.6)
        self.leaving = VGroup(bottoms, bottoms.starts.costs, self.crosses)

    def what_the_gap_says(self) -> None:
        data = examples.fit_with(MAE, RMSE, PAIRS)
        self.know(mae=MAE, rmse=RMSE)
        rows, box = data.left_to_right, self.stage.columns(0.33, 1.01)
        self.gap = view = TiltPlot(data, rows, self.stage.columns(0, 0.3), self.theme)
        self.sizes = sizes = SizeBars(view, rows, self.phrase, box)
        sizes.gathered.set(1.0)
        mark = self.question_mark(sizes.plot.area.rows(0, 0.7))
        worst = view.scatter.points()[np.abs(data.errors(view.best)) > RMSE]
        with self.beat("gap_question"):
            self.play(hide(self.leaving), run_time=0.4)
            levels = sizes.axes, sizes.mae_level, sizes.rmse_level
            self.play(show(view.plot, view.model[0], *levels, mark), run_time=0.8)
        with self.beat("gap_answer"):
            self.play(hide(mark), view.blend.to(EVEN), run_time=0.8)
            self.play(show(sizes.bars, view.scatter.crosses(), view.model), run_time=0.6)
            self.wait(1.2)
            self.play(view.blend.to(AS_GIVEN), run_time=3.4)
            self.play(show(rings(worst, self.colors)), run_time=0.4)
