"""Why squares: under Gaussian noise, the most likely line is the one with the least MSE."""

import numpy as np
from manim import VGroup, linear

import mathcore
from mathcore import Floats
from mathcore.tilt import Tilt
from scenes.kit.bells import BellPlot, noise_of, rows_with_bells
from scenes.kit.formula import Formula
from scenes.kit.height_ledger import HeightLedger
from scenes.kit.label import BODY, BOTTOM_RIGHT, LEFT, measure
from scenes.kit.lesson import Lesson
from scenes.kit.likelihood_formula import likelihood_formula
from scenes.kit.live import Knob
from scenes.kit.log_panels import LOG, LOSS, LogPanels
from scenes.kit.numerals import NumberFormat, number
from scenes.kit.plot import DASHES
from scenes.kit.powers import from_log
from scenes.kit.scatter import staggered
from scenes.kit.shape import dim, hide, show
from scenes.kit.slope_panels import Quantity, SlopePanels, slopes_around
from scenes.kit.stacking import stacked_labels
from scenes.kit.tail_panel import TailPanel

SWEEP = 1.6  # how far the line is turned, as its miss in standard deviations


class Likelihood(Lesson):
    highlight = ("height", "product", "slide")
    poster = "slide"

    def construct(self) -> None:
        noise = noise_of(self.data)
        self.rows = rows_with_bells(self.data, noise)
        self.declare_sample(len(self.rows), "bells_sampled")
        room = measure(self.phrase("one_of_many"), self.theme.font)[0]
        box = self.stage.columns(0, 0.41)
        self.view = BellPlot(self.data, self.rows, noise, box, self.theme, room)
        side = self.stage.columns(0.5, 1.01)
        self.formula_at = side.left, side.top - 0.55
        self.formula = likelihood_formula(self.formula_at, self.theme)
        self.side = side._replace(top=side.top - 1.3)
        self.panels = LogPanels(self.view, self.phrase, self.side)
        self.middle_only = 1.0 * (np.arange(len(self.rows)) == self.view.middle)
        self.bells()
        self.multiply()
        self.take_logs()
        self.same_line()
        self.thin_tails()
        self.heavy_tails()

    def in_turn(self, share: float) -> Floats:
        """Progress for each bell: the middle one is done already, and the others follow."""
        return staggered(share, len(self.rows)).clip(min=self.middle_only)

    def bells(self) -> None:
        view, panels, side, colors = self.view, self.panels, self.side, self.colors
        terms = {
            "error": ("e thick", colors.mse),
            "equals": ("= thick", colors.text),
            "predicted": ("hat(y) med", colors.model),
            "minus": ("- med", colors.text),
            "actual": ("y", colors.data),
        }
        definition = Formula(terms, self.formula_at, self.theme.font)
        width = self.label(
            self.phrase("noise", sigma=number(view.sigma)),
            (side.centre[0] + 0.2, side.top - 1.5),
            colors.mse,
            size=BODY,
            anchor=LEFT,
            max_width=side.width / 2,
        )
        errors = view.scatter.errors(view.line)
        with self.beat("noise"):
            self.play(show(view.plot, view.points), run_time=0.6)
            self.play(show(view.model, errors, definition), run_time=0.8)
            self.play(show(panels.heights, panels.bell, width), run_time=0.8)
        upright = Knob(1.0)
        copy = panels.turning_bell(upright)
        with self.beat("bells"):
            self.play(hide(panels.heights, errors), run_time=0.3)
            self.add(copy)
            self.play(upright.to(0.0), run_time=1.8)
            self.remove(copy)
            view.grown.set(self.middle_only)
            self.add(view.bells)
            self.play(view.grown.along(self.in_turn), show(panels.heights), run_time=1.4)
        self.opening = VGroup(definition, width, panels.heights, panels.bell)

    def multiply(self) -> None:
        view = self.view
        self.ledger = ledger = HeightLedger(view, len(self.data), self.phrase, self.side)
        best = ledger.log_likelihood(view.surface.least)
        self.know(first=from_log(ledger.total()), best=from_log(best))
        with self.beat("height"):
            self.add(view.bars, ledger.bars)
            self.play(view.measured.to(np.ones(len(self.rows))), hide(self.opening), run_time=1.2)
            self.play(ledger.gathered.to(1.0, ease=linear), run_time=1.8)
            self.play(show(ledger.heights), run_time=0.6)
        with self.beat("product"):
            self.play(show(ledger.product, self.formula), run_time=0.8)
        with self.beat("slide"):
            self.play(*view.move_to(view.best), show(ledger.was).during(0.2, 0.35), run_time=4.4)

    def take_logs(self) -> None:
        ledger, formula, panels, upright = self.ledger, self.formula, self.panels, Knob(0.0)
        with self.beat("sum"):
            self.play(formula.advance(), hide(ledger.was).during(0, 0.3), run_time=1.6)
            self.play(show(ledger.sum), run_time=0.8)
        copy = panels.turning_bell(upright)
        with self.beat("upright"):
            self.play(hide(ledger.bars, ledger.heights, ledger.product, ledger.sum), run_time=0.5)
            self.add(copy)
            self.play(upright.to(1.0), run_time=1.6)
            self.play(show(panels.heights, panels.bell, panels.samples), hide(copy), run_time=0.6)
            self.play(formula.advance(), show(panels.levels[0]).during(0.7, 1), run_time=1.6)
        with self.beat("parabola"):
            self.add(panels.copy)
            self.play(panels.stage.to(LOG), formula.advance(), run_time=2.4)
            self.play(show(panels.logs, panels.levels[1]), run_time=0.6)
        with self.beat("flip"):
            self.play(hide(panels.logs, panels.levels[1]), run_time=0.3)
            self.play(panels.stage.to(LOSS), formula.advance(), run_time=1.8)
            self.play(show(panels.losses, panels.levels[2]), run_time=0.4)
        with self.beat("mse"):
            self.play(formula.advance(), show(panels.loss_bars), run_time=2)
            self.wait(0.8)
            self.play(formula.advance(), run_time=2)

    def same_line(self) -> None:
        view, rows, tilt = self.view, len(self.data), Tilt.of(self.data.x, self.data.y)

        def likelihood(slopes: Floats) -> Floats:
            logs = view.gaussian.log_likelihood_at(tilt.mse(slopes), rows)
            return np.exp(logs - view.gaussian.log_likelihood_at(tilt.least, rows))

        quantities = (
            Quantity(self.phrase("relative"), likelihood, self.colors.text),
            Quantity(self.phrase("mse"), tilt.mse, self.colors.mse),
        )
        slopes = slopes_around(view.best.slope, SWEEP * view.sigma / tilt.x_spread)
        title, box = self.phrase("slope_w"), self.side.columns(0, 0.95)
        self.costs = SlopePanels(quantities, slopes, view.slope, title, box, self.theme)
        self.rule = self.costs.best_rule()
        self.know(best_slope=NumberFormat.for_positions(slopes)(view.best.slope))
        with self.beat("peak"):
            self.play(hide(self.panels.whole), view.slope.to(slopes[0]), run_time=0.8)
            self.play(show(self.costs), run_time=0.6)
            self.play(*self.costs.sweep(), run_time=3.4)
            self.play(view.slope.to(view.best.slope), show(self.rule).during(0.6, 1), run_time=1.4)

    def thin_tails(self) -> None:
        view, dragged = self.view, self.view.dragged
        self.tails = tails = TailPanel(view, self.phrase, self.side.columns(0, 0.97))
        rarity = 1 / float(view.gaussian.share_of_peak([dragged.far * view.sigma])[0])
        rounded = int(mathcore.round_like(rarity, rarity, 2))
        with self.beat("tails", far=dragged.far, rarity=rounded):
            self.play(hide(self.costs, self.rule, self.formula), run_time=0.5)
            self.play(
                show(tails.whole, tails.curves[0], tails.heights[0], view.ring()), run_time=0.6
            )
            self.play(view.lift.to(dragged.lift), run_time=3.2)
        moves = view.looks_apart(dragged.chasing, view.best)
        self.before = view.ghost(view.best, self.phrase("before")) if moves else VGroup()
        with self.beat("chase", moves=moves):
            self.play(show(self.before), dim(view.bells, view.bars), run_time=0.6)
            self.play(*view.move_to(dragged.chasing), run_time=2)

    def heavy_tails(self) -> None:
        view, tails, plot, colors = self.view, self.tails, self.view.plot, self.colors
        with self.beat("laplace"):
            self.play(hide(view.bells, view.bars, self.before), run_time=0.6)
            self.play(show(tails.curves[1], tails.heights[1]), run_time=1)
        with self.beat("heavy"):
            self.play(hide(tails.whole), run_time=0.3)
            self.play(tails.zoomed.to(1.0), run_time=2.6)
            self.play(show(tails.tail), run_time=0.4)
        with self.beat("vee"):
            self.play(hide(tails.tail, tails.heights), run_time=0.3)
            self.play(tails.zoomed.to(0.0), self.formula.advance(), run_time=1.4)
            self.play(tails.logged.to(1.0), show(self.formula), run_time=1.8)
            self.play(show(tails.losses, tails.charges), run_time=0.4)
        chasing, robust = view.dragged.chasing, view.dragged.robust
        names = stacked_labels(
            plot,
            [(self.phrase("mse"), colors.mse), (self.phrase("mae"), colors.mae)],
            lambda: [plot.ends(line)[1] for line in (chasing, robust.line)],
        )
        if not robust.unique:
            tie = self.phrase("one_of_many")
            names.append(self.label(tie, plot.note_at, colors.mae, anchor=BOTTOM_RIGHT))
        tails.keep_gaussian()
        overlap = not view.looks_apart(chasing, robust.line)
        with self.beat("mae", tied=not robust.unique, overlap=overlap):
            self.play(self.formula.advance(), run_time=1.6)
            self.play(show(plot.line(chasing, colors.mse)), run_time=0.4)
            self.play(*view.move_to(robust.line), run_time=2)
            dotted = plot.line(robust.line, colors.mae, DASHES["mae"])
            self.play(hide(view.model), show(dotted, *names), run_time=0.6)
