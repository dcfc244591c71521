"""What each loss charges for an error, and how hard that pulls."""

import numpy as np
from manim import VGroup, linear

import mathcore
from mathcore import Floats, Loss
from scenes.catalog import MOST_ROWS
from scenes.kit import paths
from scenes.kit.facts import Numeral
from scenes.kit.label import BODY, BOTTOM_RIGHT, LARGE, TOP
from scenes.kit.lesson import Lesson
from scenes.kit.live import Knob
from scenes.kit.misses import Misses
from scenes.kit.numerals import NumberFormat, as_given
from scenes.kit.plot import Plot
from scenes.kit.shape import dim, hide, show
from scenes.kit.slider import slider
from scenes.kit.three_losses import KEYS, ThreeLosses
from scenes.kit.words import Phrase

ONE_BIG, MANY_SMALL = np.array([10.0]), np.ones(10)
REACH, EXAMPLE, FIRST_DELTA, LAST_DELTA = 3.2, 3.0, 1.0, 2.0


class Penalties(Lesson):
    most_rows = MOST_ROWS["penalties"]
    highlight = ("slide", "dial")
    poster = "slide"

    def construct(self) -> None:
        self.two_models()
        self.three_curves()
        self.dial_and_corner()
        self.pulls()

    def two_models(self) -> None:
        colors = self.colors
        misses = Misses((ONE_BIG, MANY_SMALL), self.stage.rows(0.03, 0.76), colors)
        self.know(big=as_given(ONE_BIG[0]), count=len(MANY_SMALL), small=as_given(MANY_SMALL[0]))

        def totals(key: str, loss: Loss) -> list[Phrase]:
            sums = (float(loss(errors).sum()) for errors in (ONE_BIG, MANY_SMALL))
            return [self.phrase(key, total=as_given(total)) for total in sums]

        def under(texts: list[Phrase], drop: float, color: str, **options: float) -> VGroup:
            return VGroup(
                self.label(text, (x, misses.floor - drop), color, anchor=TOP, **options)
                for text, x in zip(texts, misses.middles, strict=True)
            )

        strong = {"size": LARGE, "bold": True}
        names = under([self.phrase("name_a"), self.phrase("name_b")], 0.25, colors.text, size=BODY)
        absolute = under(totals("length", mathcore.Absolute()), 0.9, colors.mae, **strong)
        squared = under(totals("area", mathcore.Squared()), 0.9, colors.mse, **strong)
        big, small = (as_given(float(mathcore.Squared()(e).sum())) for e in (ONE_BIG, MANY_SMALL))
        with self.beat("misses"):
            self.add(misses)
            self.play(misses.grown.to(1.0), show(names), run_time=1.4)
        with self.beat("tie"):
            self.play(misses.stacked.to(1.0, ease=linear), run_time=2)
            self.play(show(absolute), run_time=0.6)
        with self.beat("squares", big_total=big, small_total=small):
            self.play(hide(absolute), run_time=0.4)
            self.play(misses.opened.to(1.0), run_time=1.8)
            self.play(show(squared), run_time=0.6)
        self.opening = VGroup(misses, names, squared)

    def three_curves(self) -> None:
        self.error, self.dial = Knob(0.5), Knob(FIRST_DELTA)
        self.losses = losses = ThreeLosses(self.error, self.dial, REACH, self.theme)
        titles = self.phrase("error_axis"), self.phrase("loss")
        box, self.side = self.stage.columns(0, 0.41), self.stage.columns(0.58, 1)
        self.plot = plot = Plot(
            box, (-REACH, REACH), (0, REACH**2), titles, self.theme, snap_x=False
        )
        names = losses.names(plot, self.phrase)
        readout = self.readout(
            "error_is",
            lambda: NumberFormat(2)(self.error()),
            (self.side.left, self.side.top - 0.25),
        )
        self.handle = slider(readout, self.error, (-REACH, REACH), self.side.right, self.colors)
        self.band = losses.band(plot)
        self.curves: dict[str, VGroup] = {}
        self.meters: dict[str, VGroup] = {}
        for row, (key, name) in enumerate(zip(KEYS, names, strict=True)):
            drawn = Knob(-REACH)
            self.curves[key] = VGroup(losses.curve(plot, key, drawn), name)
            place = self.side._replace(top=self.side.top - 1.75 - 1.15 * row)
            self.meters[key] = losses.meter(key, self.phrase(f"{key}_rule"), place)
            with self.beat(key, delta=as_given(FIRST_DELTA)):
                if not row:
                    self.play(hide(self.opening), run_time=0.6)
                    self.play(show(plot, self.handle), run_time=0.6)
                self.add(self.curves[key][0][0])
                self.play(drawn.to(REACH), show(*[self.band] * (key == "huber")), run_time=1.6)
                self.play(show(name, self.meters[key], self.curves[key][0][1]), run_time=0.6)

        rule = plot.curve(
            lambda: paths.xy(self.error(), (0, REACH**2)), self.colors.muted, (0.04, 0.07), 2.5
        )
        self.know(example=as_given(EXAMPLE))
        self.know(**{f"{key}_loss": as_given(float(losses[key]([EXAMPLE])[0])) for key in KEYS})
        with self.beat("slide"):
            self.play(show(rule), run_time=0.4)
            self.play(self.error.to(EXAMPLE), run_time=3)

    def dial_and_corner(self) -> None:
        plot, side, colors = self.plot, self.side, self.colors
        readout = self.readout(
            "delta_is",
            lambda: NumberFormat(2)(self.dial()),
            (side.left, side.bottom + 1.1),
            colors.huber,
        )
        dial = slider(readout, self.dial, (0, REACH), side.right, colors)

        with self.beat("dial"):
            self.play(show(dial), run_time=0.4)
            for delta, seconds in ((0.3, 1.2), (EXAMPLE, 2.4), (LAST_DELTA, 1.2)):
                self.play(self.dial.to(delta), run_time=seconds)
        self.controls = VGroup(dial, self.handle, *self.meters.values())

        def tangent() -> Floats:
            loss, error, ends = self.losses["mae"], self.error(), np.array([-1.0, 1.0])
            return paths.xy(error + ends, loss([error]) + ends * loss.gradient([error]))

        def slope() -> Numeral:
            return as_given(float(self.losses["mae"].gradient([self.error()])[0]))

        touching = VGroup(
            plot.curve(tangent, colors.text, width=4),
            self.readout("slope_is", slope, plot.note_at, anchor=BOTTOM_RIGHT),
        )
        others = (
            self.curves["mse"],
            self.curves["huber"],
            self.meters["mse"],
            self.meters["huber"],
            dial,
        )
        with self.beat("corner"):
            self.play(dim(*others), hide(self.band), self.error.to(2.0), run_time=0.8)
            self.play(show(touching), run_time=0.4)
            self.play(self.error.to(-2.0), run_time=3)
        self.touching = touching

    def pulls(self) -> None:
        titles = self.phrase("error_axis"), self.phrase("pull")
        box, top = self.stage.columns(0.55, 0.885), 2 * REACH
        self.panel = panel = Plot(
            box, (-REACH, REACH), (-top, top), titles, self.theme, snap_x=False
        )
        graphs = [self.losses.pull(panel, key) for key in KEYS]
        names = self.losses.names(panel, lambda key: self.phrase(f"{key}_pull"), of_pulls=True)
        with self.beat("pull"):
            self.play(hide(self.controls, self.touching), show(*self.curves.values()), run_time=0.6)
            self.play(show(panel), self.error.to(-REACH), run_time=0.8)
            self.play(show(*graphs), run_time=0.4)
            self.play(self.error.to(REACH, ease=linear), run_time=4)
            self.play(show(*names), run_time=0.6)
