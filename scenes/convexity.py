"""Why a line's MSE has no bottom but the lowest, and what a cost without that looks like."""

from functools import partial

import numpy as np
from manim import VGroup, linear

from mathcore import Floats, Line
from mathcore.convexity import BumpyCost, Squeeze
from mathcore.surface import descend
from scenes.kit import paths
from scenes.kit.bowl import ASPECT, FROM_CORNER, Bowl
from scenes.kit.bowl_axes import BowlAxes
from scenes.kit.chord import ChordViews
from scenes.kit.cost_view import CostView
from scenes.kit.derivation import Derivation
from scenes.kit.descent import Descent, hastened
from scenes.kit.lesson import Lesson
from scenes.kit.live import Knob
from scenes.kit.matrices import Stack
from scenes.kit.nudge import Nudge
from scenes.kit.numerals import Numeral
from scenes.kit.shape import Layer, Shape, Style, hide, show
from scenes.kit.squeezing import Squeezing
from scenes.kit.terrain import Terrain

START_ANGLES, START_RADII = np.radians([222, 42, 108, 287]), np.array([0.95, 0.9, 0.85, 0.8])
STEP_SHARE, STEPS = 0.025, 1200  # small enough for the bumps, and enough to agree in every digit


def places(swing: float = 0.0) -> Floats:
    """Where the balls start, in radii of the rim. A `swing` takes the first two on a tour."""
    angles = START_ANGLES + np.sin(2 * np.pi * swing) * np.array([-1.0, 0.8, 0, 0])
    radii = START_RADII - np.array([0.45 * swing, 0.6 * np.sin(np.pi * swing), 0, 0])
    return paths.xy(radii * np.cos(angles), radii * np.sin(angles))


class Convexity(Lesson):
    highlight = ("starts", "bottom", "chord")
    poster = "turn"

    def construct(self) -> None:
        self.lay_out()
        self.one_bottom()
        self.matrix_form()
        self.curvature()
        self.bumps()
        self.valley()

    def lay_out(self) -> None:
        self.view = view = CostView(self, ASPECT, note=self.phrase("shifts"))
        self.surface, self.plot = view.surface, view.plot
        self.bowl = bowl = Bowl(view.surface, view.rim, view.side, self.colors)
        bowl.turn.set(FROM_CORNER)
        self.scenery = VGroup(BowlAxes(bowl, self.phrase, self.theme.font), Terrain(bowl))
        self.starts = bowl.theta(places())
        self.thetas = Knob(self.starts)
        self.balls, self.lines = VGroup(), VGroup()
        for index in range(len(self.starts)):
            self.balls.add(bowl.ball(partial(self.theta, index)))
            self.lines.add(view.plot.line(partial(self.line, index), self.colors.model))
        self.crosses = view.scatter.crosses()
        self.chord = ChordViews(bowl, self.thetas, view.corner, self.phrase("side"), self.theme)
        self.know(balls=len(self.starts))

    def theta(self, index: int = 0) -> Floats:
        return np.asarray(self.thetas()[index])

    def line(self, index: int = 0) -> Line:
        return self.surface.line(self.theta(index))

    def mse(self, index: int) -> Numeral:
        return self.view.cost_at(self.theta(index))

    def release(self) -> None:
        """Let every ball descend the present landscape, leaving a track."""
        landscape, step_size = self.bowl.landscape(), STEP_SHARE * self.surface.largest_stable_step
        path = descend(landscape, self.starts, step_size, STEPS)
        descent = Descent(landscape, hastened(path), self.thetas)
        self.tracks = Shape(
            lambda: paths.join(*map(self.bowl.route, descent.stops().swapaxes(0, 1))),
            Style(self.colors.model, Layer.LINE, 3.2, rounded=True),
        )
        self.add(self.tracks)
        self.play(descent.roll(), run_time=4)

    def one_bottom(self) -> None:
        view, costs = self.view, VGroup()
        with self.beat("starts"):
            self.play(show(self.plot, self.crosses, self.scenery), run_time=0.8)
            for index, pair in enumerate(zip(self.balls, self.lines, strict=True)):
                at = view.corner.left + 0.4, view.corner.top - 0.45 - 0.55 * index
                costs.add(self.readout("mse_is", partial(self.mse, index), at, self.colors.mse))
                self.play(show(*pair, costs[-1]), run_time=0.4)
        with self.beat("bottom"):
            self.release()
        with self.beat("chord"):
            self.play(hide(self.tracks, self.balls[2:], self.lines[2:], costs), run_time=0.4)
            self.play(self.thetas.to(self.starts), run_time=1.2)
            self.play(show(self.chord), run_time=0.8)
        with self.beat("convex"):
            self.play(self.thetas.along(lambda share: self.bowl.theta(places(share))), run_time=5)

    def matrix_form(self) -> None:
        view = self.view
        self.algebra = algebra = Derivation(view.corner, 4, self.theme, indent=1.35)
        self.errors = view.scatter.errors(self.line)
        stack = Stack(view.scatter, view.y, len(self.data), view.side, self.theme)
        names = algebra.scatter(stack.names)
        with self.beat("rows"):
            self.play(hide(self.chord, self.scenery, self.balls[:2], self.lines[1]), run_time=0.6)
            self.add(stack.crosses)
            self.play(stack.arrived.to(1.0, ease=linear), run_time=1.6)
            self.play(show(stack.given, names[0], names[2]), hide(stack.crosses), run_time=0.8)
        with self.beat("errors"):
            self.play(show(stack.worked, names[1], names[3], self.errors), run_time=0.8)
        with self.beat("norm"):
            algebra.below(self, "MSE = 1/m | X theta - y |2")
        self.matrices = VGroup(stack, names)

    def curvature(self) -> None:
        bowl, algebra = self.bowl, self.algebra
        uphill = 0.5 * self.surface.gradient(self.theta())
        gradient = bowl.arrow(self.theta, uphill, self.colors.text)
        cuts = VGroup(*(bowl.slice(self.theta, axis, self.colors.mse) for axis in np.eye(2)))
        with self.beat("gradient"):
            self.play(hide(self.matrices), run_time=0.4)
            self.play(show(self.scenery, self.balls[0]), run_time=0.6)
            algebra.below(self, "gradient = 2/m XT ( X theta - y )")
            self.play(show(gradient), run_time=0.6)
        with self.beat("hessian"):
            algebra.rewrite(self, "H = 2/m XT X")
            self.play(hide(gradient, self.errors), show(cuts), run_time=0.6)
            self.play(self.thetas.to(bowl.theta(np.tile((-0.2, -0.15), (4, 1)))), run_time=2)

        self.nudge = nudge = Nudge(self, self.view, bowl, self.theta)
        with self.beat("direction"):
            self.play(hide(cuts), show(nudge.on_bowl), run_time=0.8)
            algebra.below(self, "vT' H v' = 2/m vT XT X v")
        with self.beat("shifts"):
            algebra.below(self, "= 2/m ( X' v'' )T X v")
            self.play(show(nudge.on_data), run_time=0.8)
        with self.beat("turn"):
            algebra.rewrite(self, "= 2/m | X v |2 >=0")
            self.play(nudge.angle.to(nudge.angle() + 2 * np.pi), run_time=5)

    def bumps(self) -> None:
        bumpy = partial(BumpyCost, self.surface, self.view.rim)
        with self.beat("bumps"):
            self.play(hide(self.nudge, self.algebra), self.thetas.to(self.starts), run_time=0.8)
            self.play(show(self.balls, self.lines), run_time=0.4)
            self.play(self.bowl.landscape.along(bumpy), run_time=2.4)
        with self.beat("trapped"):
            self.release()
            self.play(show(self.chord), run_time=0.8)
        self.smoothing = self.bowl.landscape.along(lambda share: bumpy(1 - share))

    def valley(self) -> None:
        self.squeezing = squeezing = Squeezing(self, self.view)
        with self.beat("dependent"):
            self.play(hide(self.chord, self.tracks), run_time=0.4)
            reset = self.smoothing, self.thetas.to(self.starts)
            self.play(*reset, show(squeezing.matrix), run_time=1.2)
            self.remove(self.crosses)
            self.add(squeezing.crosses)
            flattening = self.bowl.landscape.along(lambda s: Squeeze(self.surface, s).surface)
            self.play(squeezing.share.to(1.0), flattening, run_time=3)
        with self.beat("valley"):
            self.release()
            self.play(show(squeezing.floor(self.bowl)), run_time=0.8)
