"""Errors become squares, and the cost is the average square."""

import numpy as np
from manim import VGroup, linear

import mathcore
from scenes.kit.average import Average
from scenes.kit.formula import Formula
from scenes.kit.label import BODY, LEFT
from scenes.kit.lesson import Lesson
from scenes.kit.live import Knob, Live
from scenes.kit.numerals import NumberFormat, number
from scenes.kit.scatter import staggered
from scenes.kit.shape import dim, hide, show
from scenes.kit.squares import SquaresPlot, rows_with_squares
from scenes.kit.tray import Tray


class Squares(Lesson):
    highlight = ("shrink", "overshoot", "best")
    poster = "average"

    def construct(self) -> None:
        self.lay_out()
        self.one_square()
        self.every_square()
        self.average_square()
        self.improve_the_line()

    def lay_out(self) -> None:
        data, colors = self.data, self.colors
        self.surface = surface = mathcore.CostSurface.centred(data.x, data.y)
        guess, self.best = mathcore.rough_line(data.x, data.y), surface.line(surface.bottom)
        self.too_far = mathcore.Line(
            guess.toward(self.best, 1.6).slope, self.best.height, surface.pivot
        )
        visited = guess, self.too_far, self.best
        self.line = Knob(guess)
        self.cost = Live(lambda: surface.mse(self.line()))
        costs = np.array([surface.mse(guess), surface.mse(self.too_far), surface.least])
        self.area, self.length = NumberFormat.for_sizes(costs), NumberFormat.for_sizes(costs**0.5)
        self.know(first_mse=self.area(costs[0]), best_mse=self.area(costs[2]), perfect=not costs[2])

        self.rows = rows_with_squares(data)
        self.declare_sample(len(self.rows), "squares_sampled")
        box, self.side = self.stage.columns(0, 0.53), self.stage.columns(0.575, 1.005)
        self.view = SquaresPlot(data, self.rows, self.line, visited, box, self.theme)
        terms = {
            "name": ('"MSE" = thick', colors.text),
            "divide": ("1/m thin", colors.text),
            "sum": ("sum_i thin", colors.text),
            "error": ("(hat(y)_i - y_i)", colors.mse),
            "power": ("zws^2", colors.mse),
        }
        self.terms = Formula(terms, (self.side.left, self.side.top - 0.65), self.theme.font).terms

    def one_square(self) -> None:
        view, plot, colors = self.view, self.view.plot, self.colors
        with self.beat("line"):
            view.introduce_points(self)
            view.introduce_line(self)

        worst = int(np.argmax(np.abs(view.errors())))
        x, y, error = (
            self.data.x[self.rows[worst]],
            self.data.y[self.rows[worst]],
            view.errors()[worst],
        )
        height = NumberFormat.for_positions([y, y + error])
        self.know(predicted=height(y + error), actual=height(y), too_low=bool(error < 0))
        self.know(error=number(error), area=number(error**2))
        lines = {
            "predicted": colors.model,
            "actual": colors.data,
            "error": colors.mse,
            "square": colors.mse,
        }
        predicted, actual, gap, square = (
            self.label(
                self.phrase(key),
                (self.side.left, self.side.top - 2 - 0.7 * row),
                color,
                size=BODY,
                anchor=LEFT,
                max_width=self.side.width,
            )
            for row, (key, color) in enumerate(lines.items())
        )
        foot = plot.dot((x, y + error), colors.model)
        self.worked = VGroup(predicted, actual, gap, square, foot)
        self.example = 1.0 * (np.arange(len(self.rows)) == worst)
        self.grown, self.opened = Knob(0 * self.example), Knob(0 * self.example)
        self.add(view.scatter.errors(self.line, self.grown), view.squares(self.opened))
        with self.beat("error"):
            self.play(self.grown.to(self.example), run_time=1)
            self.play(show(foot, predicted, actual), run_time=0.6)
            self.play(show(self.terms["error"], gap), run_time=0.6)
        with self.beat("square"):
            self.play(self.opened.to(self.example), run_time=1.2)
            self.play(show(self.terms["power"], square), run_time=0.6)

    def every_square(self) -> None:
        def in_turn(share: float) -> mathcore.Floats:
            return staggered(share, len(self.rows)).clip(min=self.example)

        noise = mathcore.rounding_noise(self.data.x, self.data.y)
        with self.beat("all", some_hit=bool(np.abs(self.view.errors()).min() <= noise)):
            self.play(self.grown.along(in_turn), hide(self.worked).during(0, 0.5), run_time=1.2)
            self.play(self.opened.along(in_turn), run_time=1.6)

        self.floor = self.side.rows(0.6, 1)
        self.tray = Tray(self.view, self.side.rows(0.22, 0.53), self.area, self.floor.height)
        self.captions = self.tray.captions(lambda percent: self.phrase("shrunk", percent=percent))
        with self.beat("tray"):
            self.add(self.tray.copies)
            self.play(self.tray.gathered.to(1.0, ease=linear), run_time=2)
            self.play(show(self.captions), run_time=0.4)

    def average_square(self) -> None:
        rmse = Live(lambda: float(np.sqrt(self.cost())))
        rows, scale = len(self.data), self.view.plot.y_scale
        # Shrunken copies beside an average at full size would mislead, so they do not stay.
        keeps_tray = self.tray.scale == 1 and not self.facts["sampled"]
        tray = [self.tray.copies, self.captions]
        home = self.floor.centre[1] - 0.1 if keeps_tray else self.side.centre[1] - 0.5
        self.average = average = Average(
            self.tray, self.floor, home, rows, lambda: rmse() * scale, self.theme
        )
        self.know(total=number(rows * self.cost()))
        total, division = average.sum_labels(self.phrase("total"), self.phrase("division"))
        with self.beat("merge"):
            self.add(average.sum)
            self.play(hide(self.captions), dim(self.tray.copies), run_time=0.4)
            self.play(average.merged.to(1.0, ease=linear), run_time=2.4)
            naming = () if self.facts["sampled"] else (self.terms["sum"], total)
            self.play(show(self.captions, *naming), run_time=0.6)
        if self.facts["sampled"]:
            with self.beat("widen"):
                self.play(average.widened.to(1.0), run_time=2)
                self.play(show(self.terms["sum"], total), run_time=0.6)
        with self.beat("divide", cut=average.shows_cuts):
            self.play(average.evened.to(1.0), run_time=1.4)
            self.play(show(average.square, self.terms["divide"], division), run_time=0.6)

        area, side = average.readouts(
            self.phrase("average", rescaled=not keeps_tray),
            lambda: self.phrase("mse_area", value=self.area(self.cost())),
            lambda: self.phrase("rmse_side", value=self.length(rmse())),
        )
        with self.beat("average", rmse=self.length(rmse())):
            self.play(
                hide(average.sum, total, division, *([] if keeps_tray else tray)), run_time=0.6
            )
            self.play(average.squared.to(1.0), run_time=1.6)
            self.play(show(area, self.terms["name"]), run_time=0.6)
            self.play(show(side, *(tray if keeps_tray else [])), run_time=0.6)

    def improve_the_line(self) -> None:
        with self.beat("shrink"):
            self.play(self.line.to(self.best), run_time=3.2)
        with self.beat("overshoot", mse=self.area(self.surface.mse(self.too_far))):
            self.play(self.line.to(self.too_far), run_time=1.6)
        with self.beat("best"):
            self.play(self.line.to(self.best), run_time=1.2)
