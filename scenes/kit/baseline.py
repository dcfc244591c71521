"""A line's average square inside that of always guessing the mean: the picture of R²."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from manim import VGroup

import mathcore
from mathcore import Floats
from scenes.kit import paths
from scenes.kit.average import SOLID_FILL
from scenes.kit.box import Box
from scenes.kit.label import BODY, LEFT, Label
from scenes.kit.lesson import Lesson
from scenes.kit.live import Varying, now
from scenes.kit.numerals import number
from scenes.kit.scatter import arrow_style
from scenes.kit.scoring import ScoredPlot
from scenes.kit.shape import Layer, Shape, Style
from scenes.kit.squares import square_style
from scenes.kit.words import Phrase

LARGEST_SIDE = 3.2
FORMULA_DROP = 1.65


class Baseline(VGroup):
    """`own` follows the line in `view`, and `guess` is the mean's. Tiles are unit squares."""

    def __init__(self, lesson: Lesson, view: ScoredPlot, box: Box) -> None:
        self._lesson, self._view, self._box = lesson, view, box
        y, colors = view.data.y, lesson.colors
        self._variance = mathcore.mse(np.full(len(y), y.mean()), y)
        self._corner = paths.xy(box.left, box.top - 0.75 - LARGEST_SIDE)
        self.own = self._square(view.mse, square_style(colors.mse, SOLID_FILL))
        self.guess = self._square(
            self._guess_mse, replace(square_style(colors.muted), layer=Layer.AXES)
        )
        left, top, bottom = box.left, box.top - 0.3, self._corner[1] - 0.42
        name = lesson.label(lesson.phrase("line_mse"), (left, bottom), colors.mse, anchor=LEFT)
        self.own.add(
            lesson.label(partial(self._in_unit, "tiles"), (left, top), colors.muted, anchor=LEFT),
            name,
            self._area(view.mse, (name.ink[1, 0] + 0.15, bottom), colors.mse),
        )
        left += LARGEST_SIDE + 0.25
        self.guess.add(
            view.plot.line(mathcore.Line(0, float(y.mean())), colors.muted, (0.1, 0.12)),
            lesson.label(lesson.phrase("mean_mse"), (left, top - 0.8), colors.muted, anchor=LEFT),
            self._area(self._guess_mse, (left, top - 1.5), colors.muted),
        )
        super().__init__(self.own, self.guess)

    def r_squared(self) -> float:
        data = self._view.data
        return mathcore.r_squared(self._view.line().predict(data.x), data.y)

    def working(self) -> VGroup:
        """R² as a share of the larger square, and its value in front of the fractions."""
        lesson, (x, y) = self._lesson, self._corner + LARGEST_SIDE * np.array([1, 0.3])
        result = lesson.phrase("r_squared", value=number(self.r_squared()))
        line = VGroup(
            lesson.label(result, self._corner - (0, FORMULA_DROP), size=BODY, anchor=LEFT),
            lesson.label(lesson.phrase("removed"), (x + 0.25, y - 0.35), anchor=LEFT),
            Shape(
                paths.arrows((x + 0.6, y + 0.2), (x - 0.7, y + 0.8)),
                arrow_style(lesson.colors.text),
            ),
        )
        self.add(line)
        return line

    def fraction(self, place: int) -> VGroup:
        """One minus the ratio of the two areas as they are now, each in its square's colour."""
        lesson, colors = self._lesson, self._lesson.colors
        left, y = self._corner + paths.xy(1.42 + 2.5 * place, -FORMULA_DROP)
        x, write = left + 1.6, partial(lesson.label, size=BODY)
        term = VGroup(
            write(lesson.phrase("one_minus"), (left, y), anchor=LEFT),
            write(self._in_unit("amount", self._view.mse), (x, y + 0.3), colors.mse),
            write(self._in_unit("amount", self._guess_mse), (x, y - 0.3), colors.muted),
            Shape(paths.segments((x - 0.7, y), (x + 0.7, y)), Style(colors.text, Layer.LINE, 2.4)),
        )
        self.add(term)
        return term

    def _guess_mse(self) -> float:
        return self._variance * self._view.unit.count() ** 2

    def _in_unit(self, key: str, area: Varying[float] = 1.0) -> Phrase:
        changed = self._view.unit.changed()
        return self._lesson.phrase(
            key, value=number(now(area)), before=changed == 0, after=changed == 1
        )

    def _area(self, area: Callable[[], float], at: tuple[float, float], color: str) -> Label:
        text = partial(self._in_unit, "area", area)
        return self._lesson.label(text, at, color, size=BODY, bold=True, anchor=LEFT)

    def _square(self, area: Callable[[], float], style: Style) -> VGroup:
        corner = self._corner

        def tile() -> float:
            return float(LARGEST_SIDE / np.sqrt(self._guess_mse()))

        def side() -> float:
            return float(tile() * np.sqrt(area()))

        def ruling() -> Floats:
            marks = np.arange(tile(), side(), tile())
            starts = np.vstack((paths.xy(marks, 0), paths.xy(0, marks)))
            ends = np.vstack((paths.xy(marks, side()), paths.xy(side(), marks)))
            return paths.segments(corner + starts, corner + ends)

        def outline() -> Floats:
            return paths.rectangles(corner + side() / 2, side(), side())

        tiles = Shape(ruling, replace(style, fill=0), opacity=style.fill + 0.3)
        return VGroup(Shape(outline, style), tiles)
