"""Which loss to use when, and four questions answered by the course's pictures."""

import numpy as np
from manim import VGroup, linear

import mathcore
from mathcore import examples
from scenes.catalog import MOST_ROWS
from scenes.kit.average import Average
from scenes.kit.axis import padded
from scenes.kit.bowl import ASPECT, FROM_CORNER, Bowl
from scenes.kit.bowl_axes import BowlAxes
from scenes.kit.box import Box
from scenes.kit.comparison import Comparison
from scenes.kit.gap import Gap
from scenes.kit.label import HEADING, Label
from scenes.kit.lesson import Lesson
from scenes.kit.live import Knob, Live
from scenes.kit.number_line import CostGraph, NumberLine
from scenes.kit.numerals import NumberFormat, as_given
from scenes.kit.plot import DASHES, Plot
from scenes.kit.rollers import Rollers
from scenes.kit.scatter import free_crosses, titled
from scenes.kit.shape import dim, hide, show
from scenes.kit.squares import SquaresPlot
from scenes.kit.thumbnails import Thumbnail
from scenes.kit.tray import Tray

COLUMNS = {
    "smoothness": Thumbnail.smoothness,
    "target": Thumbnail.target,
    "outlier": Thumbnail.outlier,
    "solving": Thumbnail.solving,
}
LOSSES = {"mse": mathcore.Squared(), "mae": mathcore.Absolute(), "huber": mathcore.Huber(2.0)}
MAE, RMSE, ERRORS = 12, 40, 20


class Recap(Lesson):
    most_rows = MOST_ROWS["recap"]
    highlight = ("solving", "classes", "when")
    poster = "when"

    def construct(self) -> None:
        self.data = titled(examples.five_trees(), self.phrase("age"), self.phrase("metres"))
        self.surface = mathcore.CostSurface.centred(self.data.x, self.data.y, aspect=ASPECT)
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
        self.play(hide(self.leaving), run_time=0.4)
        self.play(self.points.to(target), run_time=1)

    def which_loss_when(self) -> None:
        self.table = table = Comparison(self, LOSSES)
        columns = VGroup()
        for index, (name, draw) in enumerate(COLUMNS.items()):
            played = Knob(0.0)
            pictures, words = table.pictures(index, name, draw, played)
            with self.beat(name):
                self.play(dim(*columns[-1:]), show(table.names, pictures), run_time=0.6)
                self.play(played.to(1.0), run_time=2.6)
                self.play(show(words), run_time=0.4)
            columns.add(VGroup(pictures, words))
        classes, advice = table.classes(), table.advice()
        with self.beat("classes"):
            self.play(dim(columns[-1]), run_time=0.4)
            for cell in classes:
                self.play(show(cell), run_time=0.6)
        with self.beat("when"):
            self.play(show(columns), run_time=0.6)
            for line in advice:
                self.play(show(line), run_time=0.6)
        self.leaving = VGroup(table.names, columns, *classes, *advice)

    def why_report_rmse(self) -> None:
        data, surface = self.data, self.surface
        visited = mathcore.rough_line(data.x, data.y), surface.line(surface.bottom)
        box, side = self.stage.columns(0, 0.5), self.stage.columns(0.545, 1.005)
        line = Knob(visited[0])
        self.view = view = SquaresPlot(data, data.left_to_right, line, visited, box, self.theme)
        self.points = Knob(view.scatter.points())
        self.crosses = free_crosses(self.points, self.colors.data)
        plot, mark = view.plot, self.question_mark(side)
        model = plot.line(line, self.colors.model), view.scatter.errors(line)
        picture = VGroup(plot, *model, view.squares(lambda: np.ones(len(data))))
        with self.beat("rmse_question"):
            self.play(hide(self.leaving), run_time=0.4)
            self.play(show(picture, self.crosses, mark), run_time=0.8)

        form, floor = NumberFormat(2), side.rows(0.5, 1)
        mse, rmse = Live(lambda: surface.mse(line())), Live(lambda: float(np.sqrt(mse())))
        tray = Tray(view, side.rows(0, 0.43), form, floor.height)
        self.average = average = Average(
            tray, floor, floor.centre[1], len(data), lambda: rmse() * plot.y_scale, self.theme
        )
        readouts = average.readouts(
            self.phrase("average"),
            lambda: self.phrase("mse_area", value=form(mse())),
            lambda: self.phrase("rmse_side", value=form(rmse())),
        )
        with self.beat("rmse_answer"):
            self.add(tray.copies, average.sum)
            self.play(hide(mark).during(0, 0.2), tray.gathered.to(1.0, ease=linear), run_time=1.4)
            self.play(average.merged.to(1.0, ease=linear), run_time=1.4)
            self.play(average.evened.to(1.0), show(average.square).during(0.6, 1), run_time=0.8)
            self.play(hide(average.sum).during(0, 0.4), average.squared.to(1.0), run_time=1)
            self.play(show(*readouts), run_time=0.4)
            self.play(line.to(visited[1]), run_time=2.4)
        self.leaving = VGroup(picture, tray.copies, average.square, *readouts)

    def which_constant(self) -> None:
        colors, costs = self.colors, mathcore.ConstantCosts(self.data.y)
        low, high = padded(costs.values, 0.1, zero=False)
        median = mathcore.Absolute().best_constant(costs.values)
        self.know(mean=as_given(costs.mean), median=as_given(median))
        self.number_line = view = NumberLine(
            self.stage, (low, 2 * high - low), lambda: costs.values, self.data.y_name, self.theme
        )
        constant, mark = Knob(low), self.question_mark(view.panel)
        guess, axes = view.guess(constant), view.axes(self.phrase("cost"))
        with self.beat("constant_question"):
            self.carry_points(view.points()[np.argsort(np.argsort(self.data.y))])
            self.play(show(view.strip, guess, mark), run_time=0.6)

        top = 1.05 * costs.absolute([low, high]).max()
        absolute = CostGraph(view, costs.absolute, top, colors.mae)
        squared = CostGraph(view, costs.squared, costs.squared([low, high]).max(), colors.mse)
        verdict = view.verdict(self.phrase("median_lead"), self.phrase("median"), 0.12, colors.mae)
        self.mean = VGroup(
            squared.curve(),
            squared.marker(lambda: costs.mean, colors.mse),
            view.verdict(self.phrase("mean_lead"), self.phrase("mean"), 0.55, colors.mse),
        )
        with self.beat("constant_answer"):
            self.play(hide(mark), run_time=0.4)
            self.median = absolute.sweep(
                self, constant, high, lambda: median, DASHES["mae"], axes=axes, verdict=verdict
            )
            self.play(hide(guess), show(self.mean), run_time=0.6)
        self.leaving = VGroup(view.strip, axes, self.median, self.mean)

    def can_descent_get_stuck(self) -> None:
        data, surface, colors = self.data, self.surface, self.colors
        rim = surface.least + (2 * mathcore.visible_miss(data.x, data.y)) ** 2
        self.bowl = bowl = Bowl(surface, rim, self.stage.columns(0.41, 1.01), colors)
        bowl.turn.set(FROM_CORNER)
        box, titles = self.stage.columns(0, 0.365).rows(0.1, 0.9), (data.x_name, data.y_name)
        self.plot = plot = Plot(box, padded(data.x), padded(data.y, 0.4), titles, self.theme)
        self.rollers = rollers = Rollers(bowl, plot)
        axes, body = BowlAxes(bowl, self.phrase, self.theme.font), bowl.body()
        picture = VGroup(plot, axes, rollers.balls, rollers.lines)
        with self.beat("stuck_question"):
            self.carry_points(plot.point(data.x, data.y))
            self.play(show(picture), run_time=0.8)
        with self.beat("stuck_answer"):
            self.add(body, rollers.trails)
            self.play(bowl.risen.to(1.0), run_time=1.8)
            self.play(*rollers.descend(), run_time=4.4)
        self.leaving = VGroup(picture, self.crosses, body, rollers.trails)

    def what_the_gap_says(self) -> None:
        uneven, even = (examples.errors_with(MAE, rmse, ERRORS) for rmse in (RMSE, MAE))
        self.know(mae=MAE, rmse=RMSE, others=ERRORS - 1)
        sizes = Knob(uneven)
        self.gap = gap = Gap(self, sizes)
        mark = self.question_mark(self.stage.columns(0.6, 1))
        with self.beat("gap_question"):
            self.play(hide(self.leaving), run_time=0.4)
            self.play(show(gap.meters, mark), run_time=0.8)
        with self.beat("gap_answer"):
            self.play(hide(mark), sizes.to(even), run_time=1)
            self.play(show(gap.errors), run_time=0.6)
            self.wait(1.2)
            self.play(sizes.to(uneven), run_time=3.6)
