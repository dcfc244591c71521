"""The best single number is the mean, the median or a quantile, depending on the loss."""

from collections.abc import Callable
from dataclasses import replace
from itertools import combinations

import numpy as np
from manim import VGroup

import mathcore
from mathcore import Floats, Pinball
from scenes.kit import paths
from scenes.kit.axis import padded
from scenes.kit.grip import MARGIN, Grip
from scenes.kit.label import LEFT, SMALL, TOP, Label
from scenes.kit.lesson import Lesson
from scenes.kit.live import Knob, Live
from scenes.kit.number_line import CostGraph, NumberLine
from scenes.kit.numerals import NumberFormat, as_given
from scenes.kit.plot import DASHES, Dashes, Plot
from scenes.kit.quantile_plot import QuantilePlot
from scenes.kit.scatter import arrow_style, free_crosses
from scenes.kit.shape import Shape, dim, hide, show

MOST_VALUES = 21
QUANTILES = 0.8, 0.5, 0.2
VISIBLE_FLAT = 0.01  # of the values' range


class MeanMedian(Lesson):
    default_data = "eleven"
    highlight = ("drag", "back")
    poster = "drag"

    def construct(self) -> None:
        self.find_out()
        self.lay_out()
        self.two_bottoms()
        self.drag_a_value()
        self.tilt_the_v()
        self.quantile_lines()

    def find_out(self) -> None:
        data, rows = self.data, len(self.data)
        order = np.lexsort((data.x, data.y))
        self.ranks = ranks = mathcore.ConstantCosts(data.y).representative_ranks(MOST_VALUES)
        self.rows, ordered = order[ranks], data.y[order]
        self.declare_sample(len(ranks), "values_sampled")
        # One value in hundreds would not move the mean visibly, so then the top tenth goes.
        dragged = 1 if rows <= 15 else round(rows / 10)
        held = np.arange(rows) >= rows - dragged
        self.held, self.lift, self.quantile = held[ranks], Knob(0.0), Knob(0.5)
        self.costs = costs = Live(lambda: mathcore.ConstantCosts(ordered + held * self.lift()))
        self.best = Live(lambda: Pinball(self.quantile()).best_constant(costs().values))
        size, median = mathcore.spread(data.y), self.best()
        self.ends = padded([*ordered[ranks], costs().mean], 0.04, at_least=2 * size, zero=False)
        self.top = 1.5 * (self.ends[1] - self.ends[0])
        self.far = far = mathcore.ConstantCosts(ordered + held * self.top)
        self.level = Pinball(QUANTILES[0]).best_constant(data.y)
        # An outlier widens the spread, but the digits must still tell the quantiles apart.
        extent = float(np.clip(10 * (self.level - median) or size, size / 1000, size))
        self.place = place = NumberFormat.for_positions([*self.ends, far.mean], extent=extent)
        self.know(mean=place(costs().mean), far_mean=place(far.mean), median=place(median))
        self.know(below=int((data.y < median).sum()), above=int((data.y > median).sum()))
        self.know(level_with=int((data.y == median).sum()))
        self.know(flat=self.has_flat_bottom(0.5), tilted_flat=self.has_flat_bottom(QUANTILES[0]))
        self.know(group=dragged > 1, dragged=dragged, percent=round(100 * QUANTILES[0]))

    def has_flat_bottom(self, quantile: float) -> bool:
        low, high = Pinball(quantile).best_constants(self.data.y)
        return high - low > VISIBLE_FLAT * (self.ends[1] - self.ends[0])

    def lay_out(self) -> None:
        costs, far = self.costs, self.far
        limits = padded([self.ends[0], self.ends[1] + self.top], 0.03, zero=False)
        self.view = view = NumberLine(
            self.stage, limits, lambda: costs().values[self.ranks], self.data.y_name, self.theme
        )
        # The two costs have different units, so each is scaled to fill the panel.
        squared = max(1.05 * costs().squared(self.ends).max(), 1.4 * float(far.squared(far.mean)))
        absolute = max(
            1.05 * costs().absolute(self.ends).max(), 2.1 * float(far.absolute(far.mean))
        )
        self.squared = CostGraph(view, lambda c: costs().squared(c), squared, self.colors.mse)
        self.tilted = CostGraph(
            view,
            lambda c: 2 * costs().pinball(c, Pinball(self.quantile())),
            absolute,
            self.colors.mae,
        )

    def verdict(self, key: str, value: Callable[[], float], share: float, color: str) -> VGroup:
        form = replace(self.place, whole_digits=0)
        return self.view.verdict(
            self.phrase(f"{key}_lead"), lambda: self.phrase(key, value=form(value())), share, color
        )

    def two_bottoms(self) -> None:
        view, blue = self.view, self.colors.model
        self.flown, self.targets = Knob(0.0), Knob(view.points())

        def places() -> Floats:
            return view.points() + (self.targets() - view.points()) * self.flown()

        self.constant = constant = Knob(self.ends[0])
        at = view.aside.left, view.strip.area.centre[1]
        readout = self.readout(
            "guess", lambda: self.place(constant()), at, blue, max_width=view.aside.width
        )
        guess = VGroup(view.guess(constant), readout)
        self.crosses = free_crosses(places, self.colors.data, view.weight)
        self.axes = view.axes(self.phrase("cost"))
        with self.beat("values"):
            self.play(show(view.strip, self.crosses), run_time=0.8)
            self.play(show(guess), run_time=0.6)

        def sweep(
            key: str, graph: CostGraph, best: Callable[[], float], share: float, dashes: Dashes
        ) -> VGroup:
            verdict = self.verdict(key, best, share, graph.color)
            return graph.sweep(
                self, constant, self.ends[1], best, dashes, axes=self.axes, verdict=verdict
            )

        with self.beat("mean"):
            self.mean = sweep("mean", self.squared, lambda: self.costs().mean, 0.12, None)
        with self.beat("median"):
            self.play(dim(self.mean), constant.to(self.ends[0]), run_time=0.8)
            self.median = sweep("median", self.tilted, self.best, 0.55, DASHES["mae"])
            self.play(hide(guess), show(self.mean), run_time=0.4)

    def drag_a_value(self) -> None:
        view, colors, start = self.view, self.colors, self.costs().mean

        def drift() -> Floats:
            ends = paths.xy(view.strip.across((start, self.costs().mean)), view.panel.bottom + 0.2)
            return paths.arrows(*ends)

        ring = Grip(lambda: view.points()[self.held], colors, MARGIN * view.weight).ring
        grip = VGroup(ring, Shape(drift, arrow_style(colors.mse)))
        at = view.aside.left, view.aside.top - 0.55 * view.aside.height - 1.05
        sides = self.label(
            self.phrase("sides"), at, colors.mae, anchor=LEFT, max_width=view.aside.width
        )
        self.median.add(sides)
        with self.beat("drag"):
            self.play(show(grip), run_time=0.4)
            self.play(self.lift.to(self.top), run_time=3.6)
        with self.beat("back"):
            self.play(self.lift.to(0.0), run_time=2)
            self.play(hide(grip), show(sides), run_time=0.4)

    def tilt_the_v(self) -> None:
        aside, teal, target = self.view.aside, self.colors.mae, QUANTILES[0]
        box, errors = aside.rows(0.02, 0.45).columns(0, 0.92), np.array([-1.0, 0, 1])
        v = Plot(box, (-1, 1), (0, 1.7), (None, None), self.theme, snap_x=False)
        prices = Live(lambda: 2 * Pinball(self.quantile())(errors))

        def price(key: str, side: int) -> Label:
            at = box.centre[0] + errors[side] * box.width / 4, box.bottom - 0.15
            return self.readout(
                key, lambda: NumberFormat(1)(prices()[side]), at, size=SMALL, anchor=TOP
            )

        self.v = VGroup(
            v.spine,
            v.curve(lambda: paths.xy(errors, prices()), teal),
            price("too_low", 0),
            price("too_high", 2),
        )
        with self.beat("prices"):
            self.play(hide(self.mean, self.median[2:]), run_time=0.6)
            self.play(show(self.v), run_time=0.6)
        level, ratio = self.place(self.level), round(target / (1 - target), 9)
        self.know(ratio=as_given(ratio), covered=int((self.data.y <= self.level).sum()))
        at = aside.left, aside.top - 0.72 * aside.height - 1.05
        covered = self.label(self.phrase("covered"), at, teal, anchor=LEFT, max_width=aside.width)
        self.v.add(self.verdict("quantile", self.best, 0.72, teal), covered)
        with self.beat("tilt", level=level, moved=level.text != self.place(self.best()).text):
            self.play(self.quantile.to(target), run_time=3)
            self.play(show(self.v), run_time=0.6)

    def quantile_lines(self) -> None:
        self.scatter = scatter = QuantilePlot(
            self.data,
            self.rows,
            QUANTILES,
            lambda p: self.phrase("line_name", percent=p),
            self.stage,
            self.theme,
        )
        with self.beat("scatter"):
            self.play(hide(self.v, self.median[:2], self.axes, self.view.strip), run_time=0.6)
            self.targets.set(scatter.points)
            self.play(self.flown.to(1.0), run_time=1.8)
            self.play(show(scatter.plot, scatter.others, scatter.lines[0]), run_time=0.6)
        with self.beat("line", stays_level=scatter.look_alike(scatter.line(), scatter.fits[0])):
            self.play(scatter.line.to(scatter.fits[0]), run_time=2)
            self.play(show(scatter.names[0]), run_time=0.4)
        overlap = any(scatter.look_alike(*pair) for pair in combinations(scatter.fits, 2))
        with self.beat("lines", overlap=overlap):
            for line, name in zip(scatter.lines[1:], scatter.names[1:], strict=True):
                self.play(show(line, name), run_time=0.8)
