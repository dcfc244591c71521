"""Errors become squares, and the cost is the average square."""

import numpy as np
from manim import VGroup, linear

import mathcore
from scenes.kit import paths
from scenes.kit.axis import padded
from scenes.kit.equation import Equation
from scenes.kit.formula import Formula
from scenes.kit.label import BODY, BOTTOM_RIGHT, LARGE, LEFT, TOP, Label, measure
from scenes.kit.lesson import Lesson
from scenes.kit.live import Knob, Live
from scenes.kit.numerals import NumberFormat, number
from scenes.kit.plot import Plot
from scenes.kit.scatter import MOST_POINTS, Scatter, staggered
from scenes.kit.shape import Layer, Shape, Style, dim, hide, show
from scenes.kit.squares import ErrorSquares
from scenes.kit.tray import Average, Tray

ALL_SQUARES_UP_TO = 30
SAMPLED_SQUARES = 18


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
        data, font = self.data, self.theme.font
        self.surface = mathcore.CostSurface.centred(data.x, data.y)
        self.guess = mathcore.rough_line(data.x, data.y)
        self.best = self.surface.line(self.surface.bottom)
        self.too_far = self.guess.toward(self.best, 1.65)
        visited = self.guess, self.too_far, self.best
        self.line = Knob(self.guess)
        self.cost = Live(lambda: self.surface.mse(self.line()))
        costs = np.array([self.surface.mse(line) for line in visited])
        self.area, self.length = NumberFormat.for_sizes(costs), NumberFormat.for_sizes(costs**0.5)
        self.know(
            first_mse=self.area(costs[0]), best_mse=self.area(costs[-1]), perfect=not costs[-1]
        )

        count = len(data) if len(data) <= ALL_SQUARES_UP_TO else SAMPLED_SQUARES
        self.rows = mathcore.representative_rows(data, count)
        others = np.setdiff1d(mathcore.representative_rows(data, MOST_POINTS), self.rows)
        others = others if count < len(data) else others[:0]
        self.declare_sample(count, "squares_sampled")
        x, y = data.x[self.rows], data.y[self.rows]
        heights = np.concatenate([y, data.y[others], *(line.predict(x) for line in visited)])
        largest = max(np.abs(line.errors(x, y)).max() for line in visited)
        # The plot is tall enough for the biggest square, and the average one, to fit across.
        y_range = padded(heights, at_least=max(2 * largest, 3.6 * costs[0] ** 0.5))
        self.equation = Equation(visited, data.x)
        note_width = max(measure(self.equation(line), font, BODY)[0] for line in visited)
        titles = data.x_name, data.y_name
        box, self.side = self.stage.columns(0, 0.535), self.stage.columns(0.585, 1)
        self.plot = Plot(
            box,
            padded(x, 0.1),
            y_range,
            titles,
            self.theme,
            note_width=note_width,
            square_grid=True,
        )
        self.scatter = Scatter(self.plot, x, y)
        self.others = Scatter(self.plot, data.x[others], data.y[others], crowd=1000)
        self.squares = ErrorSquares(self.scatter, self.line, visited)
        text, pink = self.colors.text, self.colors.mse
        terms = {
            "name": ('"MSE" = thick', text),
            "divide": ("1/m thin", text),
            "sum": ("sum_i thin", text),
            "error": ("(hat(y)_i - y_i)", pink),
            "power": ("#hide[)]^2", pink),
        }
        self.formula = Formula(terms, (self.side.left, self.side.top - 0.7), font)

    def one_square(self) -> None:
        shown, drawn = Knob(0.0), Knob(0.0)
        blue, pink = self.colors.model, self.colors.mse
        self.points = VGroup(self.scatter.crosses(shown), self.others.crosses(shown, opacity=0.4))
        equation = self.label(
            lambda: self.equation(self.line()),
            self.plot.note_at,
            blue,
            size=BODY,
            anchor=BOTTOM_RIGHT,
            max_width=self.plot.area.width,
        )
        with self.beat("line"):
            self.play(show(self.plot), run_time=0.6)
            self.add(self.points, self.plot.line(self.line, blue, drawn=drawn))
            self.play(shown.to(1.0), run_time=1)
            self.play(drawn.to(1.0), show(equation).during(0.4, 1), run_time=1)

        errors = self.data.errors(self.guess)[self.rows]
        self.example = np.arange(len(errors)) == np.argmax(np.abs(errors))
        error = float(errors[self.example][0])
        self.know(error=number(error), area=number(error**2), too_low=error < 0)
        self.grown, self.opened = Knob(np.zeros(len(errors))), Knob(np.zeros(len(errors)))
        left, middle = self.side.left, self.side.centre[1]
        self.worked = VGroup(
            self.label(self.phrase("error"), (left, middle + 0.9), pink, size=LARGE, anchor=LEFT),
            self.label(self.phrase("square"), (left, middle), pink, size=LARGE, anchor=LEFT),
        )
        self.add(self.scatter.errors(self.line, self.grown), self.squares.shapes(self.opened))
        with self.beat("error"):
            self.play(self.grown.to(1.0 * self.example), run_time=1)
            self.play(show(self.formula.terms["error"], self.worked[0]), run_time=0.6)
        with self.beat("square"):
            self.play(self.opened.to(1.0 * self.example), run_time=1.2)
            self.play(show(self.formula.terms["power"], self.worked[1]), run_time=0.6)

    def every_square(self) -> None:
        def in_turn(share: float) -> mathcore.Floats:
            return np.maximum(self.example, staggered(share, len(self.rows)))

        with self.beat("all"):
            self.play(self.grown.along(in_turn), hide(self.worked).during(0, 0.5), run_time=1.2)
            self.play(self.opened.along(in_turn), run_time=1.6)

        areas = Live(lambda: mathcore.Squared()(self.data.errors(self.line())[self.rows]))
        each = NumberFormat(self.area.decimals, self.area.exponent, self.area.grouped)
        widest = each((self.squares.largest.max() / self.plot.y_scale) ** 2)
        shelf, self.floor = self.side.rows(0.21, 0.53), self.side.rows(0.59, 0.99)
        width = measure(widest, self.theme.font)[0] + 0.1
        self.tray = Tray(self.squares, shelf, width, self.floor.height)
        muted = self.colors.muted

        def caption(index: int) -> Label:
            at = self.tray.slots[index] - (0, 0.15)
            return self.label(lambda: each(areas()[index]), at, muted, anchor=TOP)

        captions = VGroup(*map(caption, range(len(self.rows) if self.tray.captioned else 0)))
        if self.tray.scale < 1:
            note = self.phrase("shrunk", percent=round(100 * self.tray.scale))
            at = shelf.left, shelf.bottom + (-0.17 if self.tray.captioned else 0.15)
            captions.add(self.label(note, at, muted, anchor=LEFT))
        self.copies = VGroup(self.tray.shape(self.colors.mse), captions)
        with self.beat("tray"):
            self.add(self.copies[0])
            self.play(self.tray.gathered.to(1.0, ease=linear), run_time=2)
            self.play(show(captions), run_time=0.4)

    def average_square(self) -> None:
        pink, floor, rows = self.colors.mse, self.floor, len(self.data)
        side = Live(lambda: self.cost() ** 0.5 * self.plot.y_scale)
        self.average = average = Average(self.tray, floor, rows, side, pink)
        left, middle = floor.left + average.sum_side + 0.3, floor.centre[1]
        room = {"anchor": LEFT, "max_width": floor.right + 0.3 - left}
        self.know(total=number(rows * self.cost()))
        total = self.label(self.phrase("total"), (left, middle + 0.3), pink, size=BODY, **room)
        divided = self.label(self.phrase("divided"), (left, middle - 0.35), size=BODY, **room)
        naming = show(self.formula.terms["sum"], total)
        with self.beat("merge"):
            self.add(average.sum)
            self.play(hide(self.copies[1]), dim(self.copies[0]), run_time=0.4)
            self.play(average.merged.to(1.0, ease=linear), run_time=2.4)
            if not self.facts["sampled"]:
                self.play(naming, run_time=0.6)
        if self.facts["sampled"]:
            with self.beat("widen"):
                self.play(average.widened.to(1.0), run_time=2)
                self.play(naming, run_time=0.6)
        with self.beat("divide"):
            self.play(average.evened.to(1.0), run_time=1.4)
            self.play(show(average.square, self.formula.terms["divide"], divided), run_time=0.6)

        left = floor.left + side() + 0.35
        room = {"anchor": LEFT, "max_width": floor.right + 0.3 - left}
        under = average.base - (0, 0.16)
        self.readouts = VGroup(
            self.label(
                lambda: self.phrase("mse_area", value=self.area(self.cost())),
                (left, under[1] + 0.56),
                pink,
                size=LARGE,
                bold=True,
                **room,
            ),
            self.label(
                lambda: self.phrase("rmse_side", value=self.length(self.cost() ** 0.5)),
                (left, under[1]),
                size=BODY,
                **room,
            ),
        )
        self.ruler = Shape(
            lambda: paths.segments(under, under + (side(), 0)),
            Style(self.colors.text, Layer.LINE, 3),
        )
        with self.beat("average", rmse=self.length(self.cost() ** 0.5)):
            self.play(hide(average.sum, total, divided), run_time=0.6)
            self.play(average.squared.to(1.0), run_time=1.6)
            self.play(show(self.readouts[0], self.formula.terms["name"]), run_time=0.6)
            self.play(show(self.ruler, self.readouts[1], self.copies), run_time=0.6)

    def improve_the_line(self) -> None:
        with self.beat("shrink"):
            self.play(self.line.to(self.best), run_time=4)
        with self.beat("overshoot", mse=self.area(self.surface.mse(self.too_far))):
            self.play(self.line.to(self.too_far), run_time=2)
        with self.beat("best"):
            self.play(self.line.to(self.best), run_time=1.6)
