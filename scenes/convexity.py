"""Why a line's MSE has no bottom but the lowest, and what a cost without that looks like."""

from collections.abc import Callable
from functools import partial

import numpy as np
from manim import VGroup, linear

import mathcore
from mathcore import BumpyCost
from scenes.kit.algebra import curvature_proof
from scenes.kit.bowl import ASPECT, FROM_CORNER, Bowl
from scenes.kit.bowl_axes import BowlAxes
from scenes.kit.box import Box
from scenes.kit.chord import ChordViews
from scenes.kit.cost_view import CostView
from scenes.kit.facts import Fact
from scenes.kit.label import Label
from scenes.kit.lesson import Lesson
from scenes.kit.matrices import Stack
from scenes.kit.nudge import FIRST_ANGLE, Nudge
from scenes.kit.shape import dim, hide, show
from scenes.kit.squeezing import Squeezing
from scenes.kit.starts import Starts, places
from scenes.kit.terrain import Terrain

IN_FRONT, NEAR_BOTTOM = np.array([(0.3, -0.5), (-0.1, -0.3)])  # in radii of the rim


class Convexity(Lesson):
    highlight = ("starts", "bottom", "chord")
    poster = "turn"

    def construct(self) -> None:
        self.lay_out()
        self.one_bottom()
        self.matrix_form()
        self.derivatives()
        self.curvature()
        self.bumps()
        self.valley()

    def lay_out(self) -> None:
        # The last valley's floor is the cost of a level line, so the rim must be well above that.
        rise = mathcore.CostSurface.centred(self.data.x, self.data.y).bottom[0]
        # Which note is shown depends on the plot, so the plot keeps room for the longer.
        note = self.phrase("shifts", many=True)
        view = CostView(self, ASPECT, note, least_reach=2 * abs(rise))
        self.view, self.surface, self.plot = view, view.surface, view.plot
        self.bowl = bowl = Bowl(view.surface, view.rim, view.side, self.colors)
        bowl.turn.set(FROM_CORNER)
        self.starts, self.squeezing = Starts(self, view, bowl, places()), Squeezing(self, view)
        self.axes = BowlAxes(bowl, self.phrase, self.theme.font)
        self.terrain = Terrain(bowl, self.squeezing.share)
        self.crosses = self.squeezing.scatter.crosses()
        rest = bowl.theta(NEAR_BOTTOM)
        self.nudge = Nudge(self, view, bowl, self.squeezing, self.starts.theta, rest)
        self.know(balls=len(self.starts.balls))

    def chord_in(self, box: Box, room: float = 0.0) -> ChordViews:
        ends, tints, title = self.starts.thetas, self.starts.tints, self.phrase("side")
        return ChordViews(self.bowl, ends, tints, box, title, self.theme, room)

    def note(self, key: str, color: str, value: Callable[[], Fact] = str) -> Label:
        """A line under the bowl, which ends before the height's axis."""
        side = self.view.side
        at = side.left - 0.45, side.bottom + 0.05
        return self.readout(key, value, at, color, max_width=5.6)

    def one_bottom(self) -> None:
        starts, self.chord = self.starts, self.chord_in(self.view.corner)
        with self.beat("starts"):
            self.play(show(self.plot, self.crosses, self.axes, self.terrain), run_time=0.8)
            for each in zip(starts.balls, starts.lines, starts.costs, strict=True):
                self.play(show(*each), run_time=0.4)
        with self.beat("bottom"):
            tracks = starts.release(self)
        with self.beat("chord"):
            self.play(hide(tracks, starts.balls[2:], starts.lines[2:], starts.costs), run_time=0.4)
            self.play(starts.to(places()), run_time=1.2)
            self.play(show(self.chord), run_time=0.8)
        with self.beat("convex"):
            self.play(starts.thetas.along(lambda share: self.bowl.theta(places(share))), run_time=4)

    def matrix_form(self) -> None:
        starts, self.stack = self.starts, Stack(self, self.view)
        stack, self.errors = self.stack, self.view.scatter.errors(starts.line)
        self.proof = proof = curvature_proof(stack.names, self.view.corner, self.theme)
        names = proof.sources
        with self.beat("rows"):
            spent = self.chord, self.axes, self.terrain, starts.balls[:2], starts.lines[1]
            self.play(hide(*spent), run_time=0.6)
            self.add(stack.crosses)
            self.play(stack.arrived.to(1.0, ease=linear), run_time=1.6)
            self.play(show(stack.given, names["X"], names["y"]), hide(stack.crosses), run_time=0.8)
        with self.beat("errors"):
            self.play(show(stack.worked, proof, self.errors), run_time=0.8)
        with self.beat("norm"):
            self.play(proof.advance(), run_time=2)

    def derivatives(self) -> None:
        bowl, starts, nudge = self.bowl, self.starts, self.nudge
        axes = np.diag(bowl.radii)
        cuts = VGroup(*(bowl.slice(starts.theta, axis, self.colors.mse) for axis in axes))
        cuts.add(*(bowl.tangent(starts.theta, axis) for axis in axes))
        cuts.add(self.note("tilts", self.colors.text))
        with self.beat("gradient"):
            self.play(hide(self.stack, *self.proof.sources.values(), self.errors), run_time=0.4)
            self.play(starts.to(IN_FRONT), run_time=0.4)
            self.play(show(self.axes, self.terrain, starts.balls[0], cuts), run_time=0.6)
            self.play(self.proof.advance(), run_time=2)
        with self.beat("hessian"):
            self.play(starts.to(NEAR_BOTTOM + nudge.v() / bowl.radii), run_time=2.4)
            self.play(self.proof.advance(), run_time=2)
        self.tangent = VGroup(bowl.tangent(starts.theta, nudge.v), self.note("v", self.colors.text))
        with self.beat("direction"):
            self.play(hide(cuts), run_time=0.4)
            self.play(show(nudge.slice, nudge.arrow, self.tangent), run_time=0.6)
            self.play(starts.to(NEAR_BOTTOM), run_time=2)
            self.play(self.proof.advance(), run_time=2)

    def curvature(self) -> None:
        nudge = self.nudge
        self.readout_of_v = self.note("curvature", self.colors.text, nudge.curvature)
        with self.beat("shifts"):
            self.play(self.proof.advance(), hide(self.tangent[0]), run_time=1.6)
            self.play(dim(self.crosses), show(nudge.on_data), run_time=0.8)
        with self.beat("squares"):
            self.play(self.proof.advance(), hide(self.tangent[1]), run_time=1.6)
            self.add(nudge.squares)
            self.play(nudge.opened.to(1.0), show(self.readout_of_v), run_time=1.2)
        with self.beat("turn"):
            self.play(show(nudge.chord), run_time=0.4)
            for angle in (np.pi / 2, np.pi, np.pi + FIRST_ANGLE):
                self.play(nudge.angle.to(angle), run_time=1.6)

    def bumps(self) -> None:
        starts, bumpy = self.starts, partial(BumpyCost, self.surface, self.view.rim)
        box = self.stage.columns(0.02, 0.42).rows(0.08, 0.92)
        self.bumpy_chord = chord = self.chord_in(box, room=0.25)
        with self.beat("bumps"):
            # The data and the axes go, since this cost is not theirs.
            data = self.plot, self.crosses, starts.lines[0], self.axes
            self.play(hide(*data, self.nudge, self.readout_of_v, self.proof), run_time=0.6)
            self.play(starts.to(places()), run_time=0.8)
            self.play(show(starts.balls, chord), run_time=0.4)
            self.play(self.bowl.landscape.along(bumpy), run_time=2.4)
        with self.beat("trapped"):
            tracks = starts.release(self)
            chord.add(names := chord.name_bottoms(self.phrase("local"), self.phrase("global")))
            self.play(hide(tracks), show(names), run_time=0.8)
        self.smoothing = self.bowl.landscape.along(lambda share: bumpy(1 - share))

    def valley(self) -> None:
        starts, nudge, squeezing = self.starts, self.nudge, self.squeezing
        columns = self.note("columns", self.colors.data)
        with self.beat("dependent"):
            self.play(
                hide(self.bumpy_chord, starts.balls).during(0, 0.4), self.smoothing, run_time=1
            )
            self.play(show(self.plot, self.crosses, self.axes, squeezing.matrix), run_time=0.6)
            flattening = self.bowl.landscape.along(lambda _: squeezing.landscape())
            self.play(squeezing.share.to(1.0), flattening, run_time=3)
            self.play(show(columns), starts.to(np.zeros(2)), run_time=0.4)
        with self.beat("level"):
            nudge.angle.set(np.pi / 2)
            self.play(hide(columns), run_time=0.2)
            line = starts.balls[0], starts.lines[0], nudge.arrow, nudge.on_data, self.readout_of_v
            self.play(show(*line, nudge.slice), run_time=0.8)
            self.play(nudge.angle.to(0.0), run_time=3)
        with self.beat("valley"):
            self.play(hide(*line[2:]), starts.to(0.85 * places()), run_time=0.8)
            self.play(show(starts.balls, starts.lines), hide(nudge.slice), run_time=0.4)
            starts.release(self)
            self.play(show(self.note("tied", self.colors.text, starts.cost)), run_time=0.4)
