"""Every line is one point on a bowl, and gradient descent walks to the bottom."""

import numpy as np
from manim import VGroup

from mathcore import Floats
from scenes.kit import paths
from scenes.kit.bowl import ASPECT, FROM_ABOVE, FROM_CORNER, RINGS, Bowl
from scenes.kit.bowl_axes import BowlAxes
from scenes.kit.cost_view import CostView
from scenes.kit.descent import Descent
from scenes.kit.label import BODY, LARGE, LEFT, TOP_RIGHT
from scenes.kit.lesson import Lesson
from scenes.kit.live import Knob, Live
from scenes.kit.numerals import NumberFormat, number
from scenes.kit.plot import Plot
from scenes.kit.shape import Layer, Shape, Style, hide, show
from scenes.kit.words import Phrase

STEPS = 20
STEP_SHARE = 0.26  # of the largest stable step: quick, and it never crosses the valley
START_RING, START_ANGLE = RINGS[-2], np.radians(238)


class BowlLesson(Lesson):
    highlight = ("step", "descend")
    poster = "descend"

    def construct(self) -> None:
        self.lay_out()
        self.one_parameter()
        self.two_parameters()
        self.descend()

    def lay_out(self) -> None:
        view = CostView(self, ASPECT)
        self.surface, self.cost, self.corner = view.surface, view.cost, view.corner
        self.plot, self.scatter = view.plot, view.scatter
        self.bowl = Bowl(view.surface, view.rim, view.side, self.colors)
        self.theta = Knob(self.bowl.theta((-1, 0)))
        self.line = Live(lambda: self.surface.line(self.theta()))
        self.know(steps=STEPS)

    def on_ring(self, angle: float) -> Floats:
        return self.surface.level_ellipse(float(self.bowl.ring_cost(START_RING)), angle)

    def cost_phrase(self) -> Phrase:
        return self.phrase("mse_is", value=self.cost(float(self.surface.cost(self.theta()))))

    def one_parameter(self) -> None:
        bowl, surface, colors, corner = self.bowl, self.surface, self.colors, self.corner
        extremes = [surface.line(bowl.theta((way, way))) for way in (-1, 1)]
        slope = NumberFormat.for_positions([line.slope for line in extremes])
        height = NumberFormat.for_positions([line.height for line in extremes])
        room = {"anchor": LEFT, "max_width": corner.width, "size": BODY}
        self.know(best_slope=number(surface.line(surface.bottom).slope))
        self.readouts = VGroup(
            self.label(
                lambda: self.phrase("slope_is", value=slope(self.line().slope)),
                (corner.left + 0.4, corner.top - 0.5),
                colors.model,
                **room,
            ),
            self.label(
                lambda: self.phrase("height_is", value=height(self.line().height)),
                (corner.left + 0.4, corner.top - 1.1),
                colors.model,
                **room,
            ),
            self.label(
                self.cost_phrase,
                (corner.left + 0.4, corner.top - 1.85),
                colors.mse,
                **room | {"size": LARGE, "bold": True},
            ),
        )
        self.pivot = self.plot.dot(lambda: (surface.pivot, self.theta()[1]), colors.model)
        line = self.plot.line(self.line, colors.model)
        with self.beat("line"):
            self.play(show(self.plot, self.scatter.crosses()), run_time=0.8)
            self.play(show(line, self.pivot, self.readouts[0]), run_time=0.6)
            self.play(show(self.scatter.errors(self.line), self.readouts[2]), run_time=0.6)

        self.ball = bowl.ball(self.theta)
        start, end = self.theta(), bowl.theta((1, 0))
        swept = Knob(start)
        self.cuts = VGroup(bowl.cut(start, swept))
        with self.beat("parabola"):
            self.play(show(BowlAxes(bowl, self.phrase, self.theme.font), self.ball), run_time=0.8)
            self.add(self.cuts)
            self.play(self.theta.to(end), swept.to(end), run_time=4)
            self.play(self.theta.to(surface.bottom), run_time=1.4)

    def two_parameters(self) -> None:
        bowl, bottom = self.bowl, self.surface.bottom
        with self.beat("height"):
            self.play(
                bowl.turn.to(FROM_CORNER), show(self.readouts[1]).during(0.6, 1), run_time=1.6
            )
            for way in (1, -1):
                swept, end = Knob(bottom), bowl.theta((0, way))
                self.add(self.cuts.add(bowl.cut(bottom, swept))[-1])
                self.play(self.theta.to(end), swept.to(end), run_time=1.2)
                self.play(self.theta.to(bottom), run_time=0.8)
        with self.beat("bowl"):
            self.add(bowl.body())
            self.play(bowl.risen.to(1.0), run_time=2.4)
            self.play(hide(self.cuts), run_time=0.6)

        ring = Shape(
            paths.join(
                *(bowl.rings(np.array([START_RING]), lifted=lifted) for lifted in (True, False))
            ),
            Style(self.colors.text, Layer.ERROR, 2.6),
        )
        around = self.theta.along(lambda share: self.on_ring(START_ANGLE + 2 * np.pi * share))
        with self.beat("ring", mse=self.cost(float(bowl.ring_cost(START_RING)))):
            self.play(
                self.theta.to(self.on_ring(START_ANGLE)), show(ring).during(0.5, 1), run_time=1.2
            )
            self.play(around, run_time=4)

        step_size = STEP_SHARE * self.surface.largest_stable_step
        path = self.surface.descend(self.theta(), step_size, STEPS)
        self.descent = Descent(self.surface, path, self.theta)
        self.costs = self.surface.cost(path)
        first, last = self.cost(self.costs[0]), self.cost(self.costs[-1])
        self.know(first_mse=first, last_mse=last, arrived=str(last) == str(self.facts["best_mse"]))
        titles = self.phrase("step"), self.phrase("mse")
        self.curve = curve = Plot(
            self.corner, (0, STEPS), (0, 1.08 * self.costs[0]), titles, self.theme
        )
        readout = self.label(
            self.cost_phrase,
            (curve.area.right - 0.1, curve.area.top - 0.08),
            self.colors.mse,
            size=BODY,
            bold=True,
            anchor=TOP_RIGHT,
        )
        pointing = Knob(0.0)
        self.arrow = bowl.arrow(path[0], lambda: (path[1] - path[0]) * pointing(), self.colors.text)
        with self.beat("gradient"):
            self.play(hide(ring, self.readouts, self.pivot), run_time=0.4)
            self.play(show(curve, self.descent.curve(curve), readout), run_time=0.6)
            self.add(self.arrow)
            self.play(pointing.to(1.0), run_time=0.8)

    def descend(self) -> None:
        with self.beat("step", mse=self.cost(self.costs[1])):
            self.add(self.bowl.trail(self.descent.stops))
            self.play(self.descent.to(1), run_time=2)
        with self.beat("descend"):
            self.play(hide(self.arrow), run_time=0.4)
            self.play(self.descent.to(STEPS, pace=lambda t: 0.3 * t + 0.7 * t**4), run_time=6)
        with self.beat("above"):
            self.play(self.bowl.turn.to(FROM_ABOVE), run_time=2.6)
