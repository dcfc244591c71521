"""From the errors of a line to the cost J(w, b)."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from manim import VGroup, linear

import mathcore
from mathcore import Floats, Line
from scenes.kit import paths
from scenes.kit.axis import padded
from scenes.kit.equation import origin_of
from scenes.kit.fit_plot import FitPlot
from scenes.kit.formula import Formula
from scenes.kit.label import BODY, LARGE, LEFT, Label, measure
from scenes.kit.ledger import Ledger
from scenes.kit.lesson import Lesson
from scenes.kit.live import Knob
from scenes.kit.numerals import NumberFormat, as_given, number
from scenes.kit.plot import Plot
from scenes.kit.shape import dim, hide, show
from scenes.kit.slider import slider
from scenes.kit.stacking import LABEL_OFFSET, stacked_labels

MOST_ARROWS = 14


class Errors(Lesson):
    highlight = ("cancel", "square")
    poster = "cancel"

    def construct(self) -> None:
        self.lay_out()
        self.the_model()
        self.the_cost()
        self.the_minimum()

    def lay_out(self) -> None:
        data, text, pink = self.data, self.colors.text, self.colors.mse
        self.surface = surface = mathcore.CostSurface.centred(data.x, data.y)
        self.best, guess = surface.line(surface.bottom), mathcore.rough_line(data.x, data.y)
        miss = mathcore.visible_miss(data.x, data.y)
        # Any line through the centre of the data has errors that add up to zero.
        tilt = np.copysign(1.3 * miss, self.best.slope) / surface.unit
        self.bad = Line(
            mathcore.round_like(self.best.slope - tilt, tilt, 1), self.best.height, surface.pivot
        )
        origin = origin_of(data.x)
        steeper = 2.6 * miss / np.abs(data.x - origin).max()
        self.tilted = Line(guess.slope + np.copysign(steeper, tilt), guess.at(origin), origin)
        # Away from the bad line's b, so that reaching that line plainly takes both dials.
        shift = np.copysign(1.5 * miss, self.tilted.height - self.bad.at(origin))
        self.shifted = replace(self.tilted, height=self.tilted.height + shift)
        self.visited = guess, self.tilted, self.shifted, self.bad, self.best
        self.line = Knob(guess)
        self.rows = mathcore.representative_rows(data, MOST_ARROWS)
        self.declare_sample(len(self.rows), "arrows_sampled")
        self.side = self.stage.columns(0.575, 1.005)
        self.view = FitPlot(
            data, self.rows, self.line, self.visited, self.stage.columns(0, 0.53), self.theme
        )
        self.cost = NumberFormat.for_sizes(
            [surface.mse(self.bad), surface.least, surface.least / 2]
        )
        self.know(far=bool(origin), origin=as_given(origin))
        self.know(far_below=origin < 0, distance=as_given(abs(origin)))
        self.know(bad_mse=self.cost(surface.mse(self.bad)))
        self.know(least_j=self.cost(surface.least / 2), least_mse=self.cost(surface.least))

        tail = {
            "sum": ("sum_i thin", text),
            "error": ("(hat(y)_i - y_i)", pink),
            "power": ("zws^2", pink),
        }
        heads = {
            "mean": {"mean": ('"MSE" = 1/m thin', text)},
            "half": {"half": ("J(w, b) = 1/(2m) thin", text)},
        }
        self.terms: dict[str, Label] = {}
        for head in heads.values():
            at = self.side.right - 0.1, self.side.top - 0.65
            self.terms |= Formula(head | tail, at, self.theme.font, from_right=True).terms

    def the_model(self) -> None:
        view, side, blue = self.view, self.side, self.colors.model
        with self.beat("points"):
            view.introduce_points(self)

        def dial(key: str, value: Callable[[Line], float], form: NumberFormat, y: float) -> VGroup:
            readout = self.readout(
                key, lambda: form(value(self.line())), (side.left, y), blue, max_width=side.width
            )
            limits = padded([value(line) for line in self.visited], zero=False)
            return slider(
                readout, lambda: value(self.line()), limits, side.right - 0.3, self.colors
            )

        at = side.left, side.top - 2
        model = self.label(
            self.phrase("model"), at, blue, size=LARGE, anchor=LEFT, max_width=side.width
        )
        w = dial("w", lambda line: line.slope, view.form.slope, side.top - 3)
        b = dial("b", lambda line: line.at(view.form.origin), view.form.height, side.top - 4.3)
        self.controls = VGroup(model, w, b)
        with self.beat("line"):
            view.introduce_line(self)
            self.play(show(self.controls), run_time=0.6)
        with self.beat("arrows"):
            grown = Knob(0.0)
            self.add(view.scatter.arrows(self.line, grown))
            self.play(grown.to(1.0, ease=linear), run_time=1.4)
            self.play(show(self.terms["error"]), run_time=0.6)
        with self.beat("w"):
            self.play(dim(b), self.line.to(self.tilted), run_time=2)
        with self.beat("b"):
            self.play(dim(w), show(b), run_time=0.4)
            self.play(self.line.to(self.shifted), run_time=1.6)
        with self.beat("both"):
            self.play(show(w), run_time=0.4)
            self.play(self.line.to(self.bad), run_time=2)

    def the_cost(self) -> None:
        side, terms, mse = self.side, self.terms, self.surface.mse(self.bad)
        errors = self.data.errors(self.bad)
        rest = float(np.delete(errors, self.rows).sum()) if self.facts["sampled"] else None
        self.ledger = ledger = Ledger(self.view, side.rows(0.26, 0.86), rest, tallest=mse)
        at = side.left, side.bottom + 0.3
        # Rounding leaves something of zero, both in the data and in the line's predictions.
        x, heights = self.data.x, (self.data.y, self.bad.predict(self.data.x))
        noise = len(errors) * sum(mathcore.rounding_noise(x, y) for y in heights)
        self.know(total=number(errors.sum() if abs(errors.sum()) > noise else 0))
        sizes = np.abs(errors[self.rows])
        self.know(uneven=bool(sizes.max() > 2 * sizes.min()))
        total = self.label(
            self.phrase("total"), at, size=BODY, anchor=LEFT, max_width=side.width, bold=True
        )
        signed, squares = ledger.captions(squared=False), ledger.captions(squared=True)
        with self.beat("cancel"):
            self.play(hide(self.controls), run_time=0.4)
            self.add(ledger.arrows)
            self.play(
                show(ledger.baseline).during(0, 0.2), ledger.chained.to(1.0, linear), run_time=3
            )
            self.play(show(ledger.links, signed, total, terms["sum"]), run_time=0.6)
        with self.beat("square"):
            self.play(hide(ledger.links, signed, total), run_time=0.4)
            self.play(ledger.grounded.to(1.0), run_time=1.8)
            self.add(ledger.bars)
            self.play(
                ledger.squared.to(1.0), show(terms["power"], squares).during(0.5, 1), run_time=1.4
            )

        level = Knob(0.0)
        mean, half = (
            self.readout(
                key, lambda: self.cost(level()), at, color, max_width=side.width, bold=True
            )
            for key, color in (("mse_is", self.colors.mse), ("j_is", self.colors.text))
        )
        mean_level, half_level = (
            ledger.level(level, self.colors.mse),
            ledger.level(level, self.colors.text),
        )
        with self.beat("average"):
            self.play(show(mean_level), level.to(mse), run_time=1.2)
            self.play(show(mean, terms["mean"]), run_time=0.6)
        with self.beat("halve"):
            self.play(hide(mean, terms["mean"], mean_level), show(half_level), run_time=0.4)
            self.play(level.to(mse / 2), show(terms["half"]), run_time=1.2)
            self.play(show(half), run_time=0.4)
        self.panel = VGroup(ledger.bars, ledger.baseline, squares, half, half_level)

    def the_minimum(self) -> None:
        surface, side, colors = self.surface, self.side, self.colors
        slopes = self.best.slope + (self.bad.slope - self.best.slope) * np.linspace(-1.1, 1.1, 61)
        costs = surface.cost(paths.xy(slopes * surface.unit, self.best.height))
        names = [(self.phrase("mse"), colors.mse), (self.phrase("j"), colors.text)]
        room = measure(names[0][0], self.theme.font, BODY, bold=True)[0] + LABEL_OFFSET
        box = side.rows(0.24, 0.88)._replace(right=side.right - room)
        titles = self.phrase("slope_w"), self.phrase("cost")
        self.graph = graph = Plot(
            box, padded(slopes, 0, zero=False), (0, costs.max()), titles, self.theme, snap_x=False
        )
        share = Knob(1.0)

        def both() -> Floats:
            return np.multiply(surface.mse(self.line()), (1, share()))

        mse, half = (
            VGroup(
                graph.curve(lambda: paths.xy(slopes, costs), colors.mse),
                graph.dot(lambda: (self.line().slope, both()[0]), colors.mse, 0.1),
            ),
            VGroup(
                graph.curve(lambda: paths.xy(slopes, costs * share()), colors.text),
                graph.dot(lambda: (self.line().slope, both()[1]), colors.text, 0.1),
            ),
        )
        labels = stacked_labels(
            graph, names, lambda: graph.up(costs.max() * np.array([1, share()]))
        )
        bottom = graph.curve(
            paths.xy(self.best.slope, (0, costs.max())), colors.muted, (0.04, 0.07), 2.5
        )
        at = side.left, side.bottom + 0.3
        tidy = self.label(self.phrase("derivative"), at, size=BODY, anchor=LEFT)
        with self.beat("same"):
            self.play(hide(self.panel), run_time=0.4)
            self.play(show(graph, mse, labels[0]), run_time=0.6)
            self.play(show(half, labels[1]).during(0, 0.3), share.to(0.5), run_time=1.6)
            self.play(show(bottom, tidy), run_time=0.6)
        j = self.readout("j_is", lambda: self.cost(both()[1]), at, bold=True, max_width=side.width)
        with self.beat("minimise"):
            self.play(hide(tidy).during(0, 0.5), show(j).during(0.5, 1), run_time=0.6)
            self.play(self.line.to(self.best), run_time=3)
