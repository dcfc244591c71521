"""Copies of the error arrows, added head to tail and then squared into bars."""

import numpy as np
from manim import VGroup

import mathcore
from mathcore import Floats
from scenes.kit import paths
from scenes.kit.box import Box
from scenes.kit.facts import Numeral
from scenes.kit.fit_plot import FitPlot
from scenes.kit.label import TOP, Label, measure
from scenes.kit.live import Knob, Varying, now, ramp
from scenes.kit.numerals import NumberFormat
from scenes.kit.scatter import arrow_style, staggered
from scenes.kit.shape import Layer, Shape, Style
from scenes.kit.squares import square_style

CAPTION_ROOM = 0.45


class Ledger:
    """One column of `box` for each drawn error. Its knobs turn in order:

    `chained`: each arrow flies in and starts where the one before ended.
    `grounded`: all go back to one level, and the negative ones turn over.
    `squared`: each becomes a bar as tall as its square, in a unit that fits `tallest` too.

    `rest` is the sum of the errors that are not drawn, if there are any.
    """

    def __init__(self, source: FitPlot, box: Box, rest: float | None, tallest: float) -> None:
        self.chained, self.grounded, self.squared = Knob(0.0), Knob(0.0), Knob(0.0)
        self._theme, self._box = source.plot.theme, box
        self._errors, self._starts = source.errors(), source.scatter.points()
        self._from_scale, self._floor = source.plot.y_scale, box.bottom + CAPTION_ROOM
        columns = len(self._errors) + (rest is not None)
        self._step = box.width / columns
        self._x = box.left + self._step * (np.arange(len(self._errors)) + 0.5)
        height, running = box.top - self._floor, np.append(0, self._errors.cumsum())
        reached = np.append(running, self._errors)
        self._scale = min(self._from_scale, height / float(np.ptp(reached)))
        self._zero = self._floor + height / 2 - self._scale * (reached.max() + reached.min()) / 2
        self._running = self._zero + self._scale * running
        self._squares = mathcore.Squared()(self._errors)
        self._unit = height / max(self._squares.max(), tallest)
        colors = self._theme.colors
        self.arrows = Shape(self._arrows, arrow_style(colors.mse), opacity=self._arrows_opacity)
        self.bars = Shape(self._bars, square_style(colors.mse, 0.35), opacity=self._bars_opacity)
        self.baseline = Shape(self._baseline, Style(colors.muted, Layer.AXES, 1.8))
        self.links = VGroup(Shape(self._links(rest), Style(colors.muted, Layer.AXES, 1.8)))
        if rest is not None:
            x, start = box.right - self._step / 2, self._running[-1]
            closing = paths.arrows((x, start), (x, start + rest * self._scale))
            self.links.add(Shape(closing, arrow_style(colors.muted)))

    def captions(self, squared: bool) -> VGroup:
        """Each column's value, if there is room for them all."""
        values, font = self._squares if squared else self._errors, self._theme.font
        texts = list(map(NumberFormat.for_sizes(np.abs(values).max()), values))
        if max(measure(text, font)[0] for text in texts) + 0.1 > self._step:
            return VGroup()
        return VGroup(
            Label(
                Numeral(text.value, str(text)),
                (x, self._floor - 0.18),
                font,
                self._theme.colors.muted,
                anchor=TOP,
            )
            for text, x in zip(texts, self._x, strict=True)
        )

    def level(self, value: Varying[float], color: str) -> Shape:
        """A line across the bars at the height of `value`."""

        def path() -> Floats:
            y = self._floor + self._unit * now(value)
            return paths.segments((self._box.left, y), (self._box.right, y))

        return Shape(path, Style(color, Layer.LINE, 4))

    def _lengths(self) -> Floats:
        upright = np.abs(self._errors) * self._scale
        return upright + (self._squares * self._unit - upright) * self.squared()

    def _arrows(self) -> Floats:
        share = staggered(self.chained(), len(self._x), spread=0.75)
        down, turned = ramp(self.grounded(), 0, 0.5), ramp(self.grounded(), 0.5, 1)
        bases = self._running[:-1] + (self._zero - self._running[:-1]) * down
        homes = paths.xy(self._x, bases + (self._floor - self._zero) * turned)
        tails = self._starts + (homes - self._starts) * share[:, None]
        signed = self._errors * (self._from_scale + (self._scale - self._from_scale) * share)
        rises = signed + (self._lengths() - signed) * turned
        return paths.arrows(tails[share > 0], (tails + paths.xy(0, rises))[share > 0])

    def _bars(self) -> Floats:
        heights, width = self._lengths(), min(0.62 * self._step, 0.7) * self._bars_opacity()
        return paths.rectangles(paths.xy(self._x, self._floor + heights / 2), width, heights)

    def _bars_opacity(self) -> float:
        return ramp(self.squared(), 0, 0.4)

    def _arrows_opacity(self) -> float:
        return 1 - self._bars_opacity()

    def _baseline(self) -> Floats:
        y = self._zero + (self._floor - self._zero) * ramp(self.grounded(), 0.5, 1)
        return paths.segments((self._box.left, y), (self._box.right, y))

    def _links(self, rest: float | None) -> Floats:
        """Dotted steps from each arrow's head to the next one's tail."""
        steps = zip(self._x, self._running[1 : None if rest is not None else -1], strict=False)
        return paths.join(
            *(paths.dashed(paths.xy((x, x + self._step), y), (0.04, 0.06)) for x, y in steps)
        )
