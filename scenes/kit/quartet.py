"""Datasets in panels with the same axes, under the least-squares line and MSE that they share."""

from collections.abc import Sequence

from manim import VGroup

import mathcore
from mathcore import Dataset
from scenes.kit.axis import padded
from scenes.kit.equation import Equation
from scenes.kit.label import BODY, LARGE, LEFT
from scenes.kit.lesson import Lesson
from scenes.kit.numerals import number
from scenes.kit.plot import Plot
from scenes.kit.scatter import Scatter
from scenes.kit.words import Phrase

CROWD = 30  # finer crosses than so few rows would get, as some stand in one column
BETWEEN = 0.3


class Quartet:
    """The `fits` all look alike, so that the `stories` come as a surprise."""

    def __init__(
        self, lesson: Lesson, datasets: Sequence[Dataset], names: Sequence[Phrase]
    ) -> None:
        colors, stage, count = lesson.colors, lesson.stage, len(datasets)
        x_range = padded([data.x for data in datasets])
        y_range = padded([data.y for data in datasets], zero=False)
        fits = [mathcore.fit(data.x, data.y) for data in datasets]
        equation = Equation([fits[0].line], datasets[0].x, extent=1.0)(fits[0].line)
        cost, y = lesson.phrase("mse_is", value=number(fits[0].cost)), stage.top - 0.25
        self.numbers = VGroup(
            lesson.label(lesson.phrase("in_all"), (stage.left, y), size=LARGE, anchor=LEFT),
            lesson.label(equation, (stage.left + 4.8, y), colors.model, size=LARGE),
            lesson.label(cost, (stage.left + 8.4, y), colors.mse, size=LARGE, bold=True),
        )
        self.fits, self.stories = VGroup(), VGroup()
        self.scatters: list[Scatter] = []
        row = stage.rows(0.13, 1)._replace(right=stage.right + BETWEEN)
        for index, (data, best, name) in enumerate(zip(datasets, fits, names, strict=True)):
            cell = row.columns(index / count, (index + 1) / count)
            box = cell._replace(right=cell.right - BETWEEN)
            plot = Plot(box, x_range, y_range, ("x", "y"), lesson.theme)
            scatter = Scatter(plot, data.x, data.y, crowd=CROWD)
            at = plot.area.centre[0], plot.area.top + 0.35
            story = lesson.label(name, at, colors.data, size=BODY, max_width=plot.area.width)
            self.fits.add(VGroup(plot, plot.line(best.line, colors.model)))
            self.stories.add(VGroup(scatter.crosses(), scatter.errors(best.line), story))
            self.scatters.append(scatter)
