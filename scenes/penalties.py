"""What each loss charges for an error, and how hard that pulls."""

from collections.abc import Callable

import numpy as np
from manim import VGroup, linear

import mathcore
from mathcore import Floats, Loss
from scenes.catalog import MOST_ROWS
from scenes.kit import paths
from scenes.kit.gauge import gauge
from scenes.kit.label import BODY, BOTTOM_RIGHT, LARGE, LEFT, RIGHT, TOP
from scenes.kit.lesson import Lesson
from scenes.kit.live import Knob, Live
from scenes.kit.misses import Misses
from scenes.kit.numerals import NumberFormat, Numeral, as_given
from scenes.kit.plot import DASHES, Plot
from scenes.kit.shape import Layer, Style, dim, hide, show
from scenes.kit.slider import slider
from scenes.kit.stacking import stacked_labels

ONE_BIG, MANY_SMALL = np.array([10.0]), np.ones(10)
REACH, EXAMPLE, FIRST_DELTA, LAST_DELTA = 3.2, 3.0, 1.0, 2.0
KEYS = ("mse", "mae", "huber")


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
        self.misses = misses = Misses(
            (ONE_BIG, MANY_SMALL), self.stage.rows(0.03, 0.76), self.colors
        )

        self.know(big=as_given(ONE_BIG[0]), count=len(MANY_SMALL), small=as_given(MANY_SMALL[0]))

        def under(key: str, drop: float, loss: Loss, color: str, **options: float) -> VGroup:
            totals = (as_given(float(loss(errors).sum())) for errors in (ONE_BIG, MANY_SMALL))
            return VGroup(
                self.label(
                    self.phrase(f"{key}_{side}", total=total),
                    (x, misses.floor - drop),
                    color,
                    anchor=TOP,
                    **options,
                )
                for side, total, x in zip("ab", totals, misses.middles, strict=True)
            )

        names = under("name", 0.25, mathcore.Absolute(), self.colors.text, size=BODY)
        absolute = under(
            "absolute", 0.9, mathcore.Absolute(), self.colors.mae, size=LARGE, bold=True
        )
        squared = under("squared", 0.9, mathcore.Squared(), self.colors.mse, size=LARGE, bold=True)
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

    def loss(self, key: str) -> Loss:
        return (
            mathcore.Huber(self.dial())
            if key == "huber"
            else {"mse": mathcore.Squared(), "mae": mathcore.Absolute()}[key]
        )

    def graph(
        self,
        plot: Plot,
        key: str,
        height: Callable[[Loss, Floats], Floats],
        end: Callable[[], float],
    ) -> VGroup:
        """A function of the error from the left to `end`, with a dot at the present error."""
        color = getattr(self.colors, key)
        errors = np.unique(np.append(np.linspace(-REACH, REACH, 129), (-1e-9, 1e-9)))

        def points() -> Floats:
            drawn = np.append(errors[errors < end()], end())
            return paths.xy(drawn, height(self.loss(key), drawn))

        def dot() -> Floats:
            error = np.array([self.error()])
            return paths.xy(error, height(self.loss(key), error))

        return VGroup(plot.curve(points, color, DASHES[key]), plot.dot(dot, color, 0.1))

    def three_curves(self) -> None:
        self.error, self.dial = Knob(0.5), Knob(FIRST_DELTA)
        titles = self.phrase("error_axis"), self.phrase("loss")
        box, self.side = self.stage.columns(0, 0.41), self.stage.columns(0.58, 1)
        self.plot = plot = Plot(
            box, (-REACH, REACH), (0, REACH**2), titles, self.theme, snap_x=False
        )
        entries = [(self.phrase(key), getattr(self.colors, key)) for key in KEYS]
        names = stacked_labels(
            plot, entries, lambda: plot.up([self.loss(key)([REACH])[0] for key in KEYS])
        )
        readout = self.readout(
            "error_is",
            lambda: NumberFormat(2)(self.error()),
            (self.side.left, self.side.top - 0.25),
        )
        self.handle = slider(readout, self.error, (-REACH, REACH), self.side.right, self.colors)

        def inside() -> Floats:
            width = float(np.ptp(plot.across((0, 2 * self.dial()))))
            return paths.rectangles(plot.area.centre, width, plot.area.height)

        self.band = plot.mark(inside, Style(self.colors.huber, Layer.GRID, fill=0.13))
        self.curves: dict[str, VGroup] = {}
        self.meters: dict[str, VGroup] = {}
        for row, (key, name) in enumerate(zip(KEYS, names, strict=True)):
            drawn = Knob(-REACH)
            self.curves[key] = VGroup(self.graph(plot, key, lambda loss, e: loss(e), drawn), name)
            self.meters[key] = self.meter(key, self.side.top - 1.75 - 1.15 * row)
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
        self.know(**{f"{key}_loss": as_given(float(self.loss(key)([EXAMPLE])[0])) for key in KEYS})
        with self.beat("slide"):
            self.play(show(rule), run_time=0.4)
            self.play(self.error.to(EXAMPLE), run_time=3)

    def meter(self, key: str, y: float) -> VGroup:
        """A loss's formula and its value at the present error, over a bar as long."""
        side, color = self.side, getattr(self.colors, key)
        value = Live(lambda: float(self.loss(key)([self.error()])[0]))

        track = side._replace(top=y - 0.36, bottom=y - 0.56)
        return VGroup(
            self.label(self.phrase(f"{key}_rule"), (side.left, y), color, anchor=LEFT),
            self.label(
                lambda: NumberFormat(2)(value()),
                (side.right, y),
                color,
                size=BODY,
                bold=True,
                anchor=RIGHT,
            ),
            gauge(track, lambda: value() / REACH**2, color, self.colors),
        )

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
            loss, error, ends = self.loss("mae"), self.error(), np.array([-1.0, 1.0])
            return paths.xy(error + ends, loss([error]) + ends * loss.gradient([error]))

        def slope() -> Numeral:
            return as_given(float(self.loss("mae").gradient([self.error()])[0]))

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
        graphs = [
            self.graph(panel, key, lambda loss, e: loss.gradient(e), self.error) for key in KEYS
        ]
        entries = [(self.phrase(f"{key}_pull"), getattr(self.colors, key)) for key in KEYS]
        names = stacked_labels(
            panel, entries, lambda: panel.up([self.loss(key).gradient([REACH])[0] for key in KEYS])
        )
        with self.beat("pull"):
            self.play(hide(self.controls, self.touching), show(*self.curves.values()), run_time=0.6)
            self.play(show(panel), self.error.to(-REACH), run_time=0.8)
            self.play(show(*graphs), run_time=0.4)
            self.play(self.error.to(REACH, ease=linear), run_time=4)
            self.play(show(*names), run_time=0.6)
