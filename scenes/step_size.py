"""How long a step should be, why raw x leaves no good choice, and the answer that takes none."""

import numpy as np
from manim import VGroup

from mathcore.conditioning import NARROW, Valley, closed_form
from scenes.kit.cost_view import CostView
from scenes.kit.derivation import Derivation
from scenes.kit.descent import Descent
from scenes.kit.history import History
from scenes.kit.hop_panel import HopPanel
from scenes.kit.label import BODY, LEFT
from scenes.kit.lesson import Lesson
from scenes.kit.live import Knob, Live
from scenes.kit.numerals import as_given, number
from scenes.kit.shape import dim, hide, show
from scenes.kit.valley_map import ValleyMap

# Step sizes are shares of the largest stable one, and distances are shares of the rim's.
TRIALS = {"small": 0.025, "right": 0.3, "large": 1.05}
HOPS, HOP_START = 6, 0.55
RAW_SHARE, STEPS = 0.96, 20
STALLING = 40  # from this elongation, all those steps cover under a twentieth of the valley
START = np.array([0.6, -0.78])  # across the valley and along it


class StepSize(Lesson):
    highlight = ("small", "right", "large")
    poster = "large"

    def construct(self) -> None:
        self.lay_out()
        self.three_sizes()
        self.plan_descents()
        self.raw_valley()
        self.standardise()
        self.solve()

    def lay_out(self) -> None:
        self.view = view = CostView(self)
        self.surface, self.plot = surface, _ = view.surface, view.plot
        self.theta = Knob(surface.bottom - (HOP_START * view.reach, 0))
        self.line = Live(lambda: surface.line(self.theta()))
        self.panels: dict[str, HopPanel] = {}
        for index, (name, share) in enumerate(TRIALS.items()):
            path = surface.descend(self.theta(), share * surface.largest_stable_step, HOPS)
            size = self.phrase("size", value=number(share * surface.largest_stable_slope_step))
            box = view.side.columns(index / 3, (index + 0.93) / 3)
            descent = Descent(surface, path, self.theta)
            self.panels[name] = HopPanel(self, view, descent, box, (self.phrase(name), size))
        self.know(hops=HOPS, steps=STEPS, slope_limit=number(surface.largest_stable_slope_step))

    def three_sizes(self) -> None:
        view, start, corner = self.view, self.theta(), self.view.corner
        at = corner.left + 0.1, corner.centre[1]
        rule = self.label(self.phrase("rule"), at, size=BODY, anchor=LEFT, max_width=corner.width)
        line = self.plot.line(self.line, self.colors.model), view.scatter.errors(self.line)
        with self.beat("rule"):
            self.play(show(self.plot, view.scatter.crosses(), *line), run_time=0.8)
            self.play(show(rule), run_time=0.6)
            self.play(show(*(panel.frame for panel in self.panels.values())), run_time=0.8)

        descents = {name: panel.descent for name, panel in self.panels.items()}
        self.history = history = History(self, descents, view.rim, corner)
        for name, panel in self.panels.items():
            with self.beat(name):
                if name == "small":
                    swap = hide(rule).during(0, 0.5), show(history.plot).during(0.5, 1)
                    self.play(*swap, run_time=0.4)
                else:
                    self.play(self.theta.to(start), run_time=0.4)
                self.add(panel.trail, history.curves[name], panel.cost)
                self.play(panel.descent.to(HOPS), run_time=3 if name == "large" else 1.6)
                self.play(show(panel.verdict, history.names[name]), run_time=0.2)

    def plan_descents(self) -> None:
        """One start, descended with x as it came and with x standardised."""
        surface, given = self.surface, Valley.of(self.data.x)
        shift = given.narrowing_shift()
        self.raw = raw = given.shifted(shift)
        offset = self.view.reach * START @ raw.offsets
        self.start = surface.bottom + offset
        zigzag = surface.bottom + raw.descend(offset, RAW_SHARE * raw.largest_stable_step, STEPS)
        straight = surface.descend(self.start, TRIALS["right"] * surface.largest_stable_step, STEPS)
        self.descents = {
            "zigzag": Descent(surface, zigzag, self.theta),
            "straight": Descent(surface, straight, self.theta),
        }
        self.know(shifted=bool(shift), shift=as_given(shift), limit=number(raw.largest_stable_step))
        self.know(zigzag_mse=self.view.cost_at(zigzag[-1]))
        self.know(stalled=raw.elongation > STALLING, still_narrow=raw.centred().elongation > NARROW)
        self.map = ValleyMap(self, self.view, raw, zigzag)
        self.trails = {name: self.map.trail(each.stops) for name, each in self.descents.items()}

    def run(self, name: str, seconds: float) -> None:
        self.play(
            show(self.history.plot, self.history.curves[name], self.trails[name]), run_time=0.4
        )
        self.play(self.descents[name].to(STEPS, lambda t: 0.3 * t + 0.7 * t**3), run_time=seconds)
        self.play(show(self.history.names[name]), run_time=0.4)

    def raw_valley(self) -> None:
        self.feature, self.ball = Knob("raw"), self.map.ball(self.theta)
        title = self.map.title(lambda: self.phrase(self.feature()))
        with self.beat("valley"):
            trials = VGroup(self.history, *self.panels.values())
            self.play(hide(trials), self.theta.to(self.start), run_time=0.8)
            self.play(show(self.map, self.ball, title), run_time=0.8)
        self.history = History(self, self.descents, self.view.rim, self.view.corner)
        with self.beat("zigzag"):
            self.run("zigzag", seconds=6)

    def standardise(self) -> None:
        with self.beat("centre"):
            self.play(dim(self.trails["zigzag"]), self.theta.to(self.start), run_time=0.8)
            self.feature.set("centred")
            self.play(self.map.valley.along(self.raw.centred), run_time=3)
        with self.beat("scale"):
            self.feature.set("scaled")
            self.play(self.map.valley.along(self.raw.centred().scaled), run_time=2.6)
        with self.beat("straight"):
            self.run("straight", seconds=3.6)

    def solve(self) -> None:
        algebra = Derivation(self.view.corner, 3, self.theme)
        back = self.map.valley.along(lambda share: self.raw.centred(1 - share).scaled(1 - share))
        with self.beat("level"):
            spent = self.history, self.trails["straight"]
            self.play(hide(*spent), self.theta.to(self.start), run_time=0.8)
            self.feature.set("raw")
            self.play(back, run_time=1.6)
            algebra.below(self, "2/m XT ( X theta - y ) = 0")
        with self.beat("solve"):
            algebra.below(self, "XT X theta =' XT' y")
            algebra.below(self, "theta' = ( XT X )-1 XT' y")
        best = self.surface.theta(closed_form(self.data.x, self.data.y))
        leap = Descent(self.surface, np.array([self.start, best]), self.theta)
        with self.beat("leap"):
            self.add(self.map.trail(leap.stops))
            self.play(leap.to(1), run_time=1.2)
