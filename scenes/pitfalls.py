"""Six ways in which one averaged number misleads."""

import numpy as np
from manim import VGroup, linear

import mathcore
from mathcore import diagnostics, examples
from scenes.catalog import MOST_ROWS
from scenes.kit.baseline import Baseline
from scenes.kit.heap import Heap
from scenes.kit.label import BOTTOM_RIGHT
from scenes.kit.lesson import Lesson
from scenes.kit.live import Knob
from scenes.kit.numerals import NumberFormat, as_given, number
from scenes.kit.plot import Plot
from scenes.kit.quartet import Quartet
from scenes.kit.refits import Refits
from scenes.kit.scatter import free_crosses, titled
from scenes.kit.scoring import ScoredPlot, UnitChange
from scenes.kit.shape import dim, hide, show
from scenes.kit.skew_plot import SkewPlot

YOUNG_TREES, WORST_PRICES = 4, 2
ANSCOMBE = [f"anscombe-{index}" for index in range(1, 5)]
FAR_UP, FAR_ACROSS = np.array([0, 11.0]), np.array([23.0, 0])
WIDEST, TALLEST = 36, 20


class Pitfalls(Lesson):
    default_data = "eleven"
    most_rows = MOST_ROWS["pitfalls"]
    highlight = ("baseline", "units")
    poster = "units"

    def construct(self) -> None:
        self.halves = self.stage.columns(0, 0.48), self.stage.columns(0.52, 1)
        self.change_the_units()
        self.compare_on_the_same_rows()
        self.one_huge_error()
        self.take_the_log()
        self.same_fit_four_stories()
        self.far_out_x()

    def change_the_units(self) -> None:
        self.trees = trees = titled(examples.ten_trees(), self.phrase("age"), self.phrase("metres"))
        first, second = examples.tree_models()
        flat = mathcore.Line(0, float(trees.y.mean()))
        unit = UnitChange(examples.FEET_PER_METRE, (self.phrase("metres"), self.phrase("feet")))
        self.a, self.b = a, _ = [
            ScoredPlot(trees, line, (flat, second, first), unit, box, self.theme)
            for line, box in zip((first, second), self.halves, strict=True)
        ]
        self.baseline = baseline = Baseline(self, a, self.halves[1])
        self.know(metres_mse=number(a.mse()), r_squared=number(baseline.r_squared()))
        self.know(percent=round(100 * baseline.r_squared()))
        with self.beat("score"):
            self.play(show(a.points), run_time=0.8)
            self.play(show(a.model), run_time=0.6)
            self.play(show(baseline.own), run_time=0.6)
        with self.beat("baseline"):
            self.play(a.line.to(flat), run_time=1.6)
            self.play(show(baseline.guess), run_time=0.6)
            self.play(a.line.to(first), run_time=1.6)
            self.play(show(baseline.working(), baseline.fraction(0)), run_time=0.6)
        self.know(feet_mse=number(a.mse() * unit.factor**2))
        with self.beat("units"):
            self.play(unit.changed.to(1.0), run_time=3)
            self.play(show(baseline.fraction(1)), run_time=0.6)

    def compare_on_the_same_rows(self) -> None:
        a, b = self.a, self.b
        b.edge.set(float(self.trees.x[YOUNG_TREES - 1 : YOUNG_TREES + 1].mean()))
        claims, rows = zip(
            a.score(self.phrase, "model_a"), b.score(self.phrase, "model_b"), strict=True
        )
        with self.beat("scores"):
            self.play(hide(self.baseline), run_time=0.6)
            self.play(show(b.plot, b.model[0], *claims), run_time=0.8)
        with self.beat("rows", young=YOUNG_TREES):
            self.play(show(b.points, b.model, *rows), run_time=0.8)
        with self.beat("same_rows"):
            self.play(b.edge.to(b.plot.x_axis.high), run_time=3)
        self.leaving = VGroup(a.points, a.model, b.points, b.model, *claims, *rows)

    def one_huge_error(self) -> None:
        sizes = examples.one_huge_error()
        squares, rmse = mathcore.Squared()(sizes), mathcore.Squared().cost(sizes) ** 0.5
        self.know(count=len(sizes) - 1, small=as_given(sizes[0]), large=as_given(sizes[-1]))
        self.know(many_total=as_given(squares[:-1].sum()), huge_total=as_given(squares[-1]))
        self.know(rmse=number(rmse), share=round(100 * diagnostics.share_of_worst(sizes, 1)))
        self.heap = heap = Heap(self, sizes)
        many, huge = heap.caption("many", 0), heap.caption("huge", 1)
        with self.beat("many"):
            self.play(hide(self.leaving), run_time=0.4)
            self.add(heap.small)
            self.play(heap.laid.to(1.0, ease=linear), run_time=2)
            self.play(show(many), run_time=0.4)
        with self.beat("huge"):
            self.add(heap.large)
            self.play(heap.grown.to(1.0), run_time=2)
            self.play(show(huge), run_time=0.4)
        notes = heap.notes()
        with self.beat("distribution"):
            self.play(hide(many, huge), run_time=0.4)
            self.play(heap.counted.to(1.0, ease=linear), run_time=2.4)
            self.play(show(heap.histogram, notes), run_time=0.6)
        self.leaving = VGroup(heap.small, heap.large, heap.histogram, notes)

    def take_the_log(self) -> None:
        prices = titled(examples.prices(), self.phrase("quality"), self.phrase("price"))
        self.know(worst=WORST_PRICES, prices=len(prices))
        self.raw, self.logged = raw, logged = [
            SkewPlot(self, prices, WORST_PRICES, box) for box in self.halves
        ]
        with self.beat("skew", percent=raw.worst_percent()):
            self.play(hide(self.leaving), run_time=0.4)
            self.play(show(raw.data), run_time=0.8)
            self.play(show(raw.model), run_time=0.8)
        with self.beat("log"):
            self.play(show(logged.data, logged.model), run_time=0.6)
            self.play(logged.logged.to(1.0), run_time=3.4)
        curve = raw.log_fit(self, prices)
        with self.beat("ratios"):
            self.play(dim(raw.model), show(curve), run_time=1)
        self.leaving = VGroup(raw.data, raw.model, logged.data, logged.model, curve)

    def same_fit_four_stories(self) -> None:
        sets = [mathcore.built_in(name) for name in ANSCOMBE]
        self.quartet = quartet = Quartet(self, sets, [self.phrase(name) for name in ANSCOMBE])
        with self.beat("same_fit", mse=number(mathcore.fit(sets[0].x, sets[0].y).cost)):
            self.play(hide(self.leaving), run_time=0.4)
            for fit in quartet.fits:
                self.play(show(fit), run_time=0.4)
            self.play(show(quartet.numbers), run_time=0.4)
        with self.beat("stories"):
            for story in quartet.stories:
                self.play(show(story), run_time=1)

    def far_out_x(self) -> None:
        quartet, teal, shift = self.quartet, self.colors.mae, Knob(np.zeros(2))
        plot = Plot(self.stage, (0, WIDEST), (0, TALLEST), ("x", "y"), self.theme, snap_x=False)
        self.far = far = Refits(plot, self.data, mathcore.Absolute(), shift)
        slope = self.readout(
            "mae_slope",
            lambda: NumberFormat(2)(far.line().slope),
            plot.note_at,
            teal,
            anchor=BOTTOM_RIGHT,
        )
        last = quartet.scatters[-1].points()
        points = Knob(last[np.argsort(last[:, 1])])
        carried = free_crosses(points, self.colors.data)
        with self.beat("far_y"):
            self.add(carried)
            self.play(hide(quartet.numbers, quartet.fits, quartet.stories), run_time=0.4)
            self.play(points.to(far.scatter.points()), run_time=1)
            self.remove(carried).add(far.scatter.crosses())
            fit = plot.line(far.line, teal), slope
            self.play(show(plot, far.grip.ring, far.grip.track, *fit), run_time=0.6)
            self.play(shift.to(FAR_UP), run_time=2)
        with self.beat("far_x"):
            self.play(shift.to(np.zeros(2)), run_time=0.8)
            self.play(show(far.lever(self)), run_time=0.6)
            before = show(far.named_before(self)).during(0.3, 0.45)
            self.play(shift.to(FAR_ACROSS), before, run_time=4.4)
