"""How long a step should be, why raw x leaves no good choice, and the answer that takes none."""

import numpy as np
from manim import VGroup

from mathcore import Valley, closed_form
from mathcore.conditioning import NARROW
from scenes.kit.algebra import normal_equations
from scenes.kit.cost_view import CostView
from scenes.kit.descent import Descent, size_numeral
from scenes.kit.feature_axis import FeatureAxis, Rescaling
from scenes.kit.history import History
from scenes.kit.hop_panel import HopPanel
from scenes.kit.label import BODY, BOTTOM, LARGE, LEFT
from scenes.kit.lesson import Lesson
from scenes.kit.live import Knob, Live
from scenes.kit.numerals import as_given
from scenes.kit.shape import hide, show
from scenes.kit.valley_map import ValleyMap

# Step sizes are shares of the largest stable one, and distances are shares of the rim's.
TRIALS = {"small": 0.025, "right": 0.3, "large": 1.06}
HOPS, HOP_START = 6, 0.5
RUNS = {"unstable": 1.1, "zigzag": 0.96, "straight": 0.3}
STEPS, UNSTABLE_STEPS = 20, 5
STALLING = 40  # from this elongation, all those steps cover under a twentieth of the valley
CENTRED = 0.1  # a mean of fewer deviations than this is too small to see subtracted
ROUND = 1.1  # rings of a smaller elongation look like circles
START = np.array([0.42, -0.66])  # across the valley and along it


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
        self.view = view = CostView(self, whole_errors=True)
        self.surface, self.plot = surface, _ = view.surface, view.plot
        self.theta = Knob(surface.bottom - (HOP_START * view.reach, 0))
        self.line = Live(lambda: surface.line(self.theta()))
        self.panels: dict[str, HopPanel] = {}
        for index, (name, share) in enumerate(TRIALS.items()):
            path = surface.descend(self.theta(), share * surface.largest_stable_step, HOPS)
            size = self.phrase(
                "size", value=size_numeral(share * surface.largest_stable_slope_step)
            )
            box = view.side.columns((index + 0.06) / 3, (index + 0.98) / 3)
            descent = Descent(surface, path, self.theta)
            self.panels[name] = HopPanel(self, view, descent, box, (self.phrase(name), size))
        self.know(
            hops=HOPS, steps=STEPS, slope_limit=size_numeral(surface.largest_stable_slope_step)
        )

    def three_sizes(self) -> None:
        view, start, corner = self.view, self.theta(), self.view.corner
        panels, left = self.panels.values(), corner.left + 0.1
        rule, key, limit = (
            self.label(
                text, (left, corner.top - drop), size=size, anchor=LEFT, max_width=corner.width
            )
            for text, drop, size in (
                (self.phrase("rule"), 0.5, LARGE),
                (self.phrase("key"), 1.4, BODY),
                (self.phrase("limit", value=self.facts["slope_limit"]), 2.35, BODY),
            )
        )
        at = view.side.left, view.side.centre[1]
        axis = self.label(self.phrase("mse"), at, self.colors.muted, anchor=BOTTOM, angle=np.pi / 2)
        self.trials = VGroup(rule, key, limit, axis, *panels)
        line = self.plot.line(self.line, self.colors.model), view.scatter.errors(self.line)
        with self.beat("rule"):
            self.play(show(self.plot, view.scatter.crosses(), *line), run_time=0.8)
            self.play(show(axis, *(panel.frame for panel in panels)), run_time=0.8)
            self.play(show(rule, key, *(panel.tangent for panel in panels)), run_time=0.8)
        for name, panel in self.panels.items():
            with self.beat(name):
                if name != "small":
                    self.play(self.theta.to(start), run_time=0.4)
                self.add(panel.trail, panel.counter)
                seconds = {"small": 1.4, "right": 2.4, "large": 3.6}[name]
                self.play(panel.descent.to(HOPS, lambda t: (t + t**3) / 2), run_time=seconds)
                self.remove(panel.counter)
                self.play(show(panel.verdict, *[limit] * (name == "large")), run_time=0.2)

    def plan_descents(self) -> None:
        """One start, descended with x as it came and with x standardised."""
        surface, view, given = self.surface, self.view, Valley.of(self.data.x)
        shift = given.narrowing_shift()
        self.rescaling = Rescaling(given.shifted(shift))
        raw, centred, scaled = self.rescaling.valleys
        offset = view.reach * START @ raw.offsets
        self.start, self.descents, sizes = surface.bottom + offset, {}, {}
        for (name, share), valley in zip(RUNS.items(), (raw, raw, scaled), strict=True):
            sizes[name] = size = share * valley.largest_stable_step
            path = valley.descend(offset, size, UNSTABLE_STEPS if share > 1 else STEPS)
            self.descents[name] = Descent(surface, surface.bottom + path, self.theta)
        self.know(
            shifted=bool(shift), shift=as_given(shift), limit=size_numeral(raw.largest_stable_step)
        )
        self.know(zigzag_mse=view.cost_at(self.descents["zigzag"].path[-1]))
        self.know(stalled=raw.elongation > STALLING, still_narrow=centred.elongation > NARROW)
        self.know(
            centred_already=abs(raw.mean) < CENTRED * raw.deviation,
            round_already=centred.elongation < ROUND,
        )
        route = np.vstack([each.path for each in self.descents.values()])
        self.map = ValleyMap(self, view, self.rescaling, route)
        self.trails = {name: self.map.trail(each.stops) for name, each in self.descents.items()}
        for name, trail in self.trails.items():
            trail.add(self.map.title(self.phrase("size", value=size_numeral(sizes[name]))))
        compared = {name: self.descents[name] for name in ("zigzag", "straight")}
        self.history = History(self, compared, float(surface.cost(self.start)), view.corner)

    def restart(self, spent: VGroup) -> None:
        self.play(hide(spent).during(0, 0.5), self.theta.to(self.start), run_time=0.8)

    def run(self, name: str, seconds: float) -> None:
        history = self.history
        self.play(show(history.plot, history.curves[name], self.trails[name]), run_time=0.4)
        self.play(self.descents[name].to(STEPS, lambda t: 0.3 * t + 0.7 * t**3), run_time=seconds)
        self.play(show(history.names[name]), run_time=0.4)

    def raw_valley(self) -> None:
        self.ball = self.map.ball(self.theta)
        self.axis = FeatureAxis(self, self.view, self.rescaling, self.line)
        with self.beat("valley"):
            self.restart(VGroup(self.trials, self.axis.replaced))
            self.play(show(self.map, self.ball, self.axis), run_time=0.8)
        with self.beat("unstable"):
            self.play(show(self.trails["unstable"]), run_time=0.4)
            self.play(self.descents["unstable"].to(UNSTABLE_STEPS), run_time=3)
        with self.beat("zigzag"):
            self.restart(self.trails["unstable"])
            self.run("zigzag", seconds=5)

    def standardise(self) -> None:
        with self.beat("centre"):
            self.restart(self.trails["zigzag"])
            self.play(self.rescaling.stage.to(1.0), run_time=3.6)
        with self.beat("scale"):
            self.play(self.rescaling.stage.to(2.0), run_time=3)
        with self.beat("straight"):
            self.run("straight", seconds=3.6)

    def solve(self) -> None:
        algebra = normal_equations(self.view.corner, self.theme)
        with self.beat("level"):
            self.restart(VGroup(self.history, self.trails["straight"], self.map.limit))
            self.play(show(algebra, self.map.level_lines()), run_time=0.8)
        with self.beat("solve"):
            self.play(algebra.advance(), run_time=2)
            self.play(algebra.advance(), run_time=2)
        with self.beat("leap"):
            # It visits nothing on the way, so it does not slide.
            self.play(hide(self.ball), run_time=0.4)
            self.theta.set(self.surface.theta(closed_form(self.data.x, self.data.y)))
            self.play(show(self.ball, self.map.answer()), run_time=0.4)
