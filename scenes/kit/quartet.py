"""Datasets in panels with the same axes, each with its least-squares line and that line's MSE."""

from collections.abc import Sequence

import numpy as np
from manim import VGroup

import mathcore
from mathcore import Dataset
from scenes.kit.axis import padded
from scenes.kit.equation import Equation
from scenes.kit.label import BODY, LEFT
from scenes.kit.lesson import Lesson
from scenes.kit.numerals import number
from scenes.kit.scatter import Scatter
from scenes.kit.sketch import Sketch
from scenes.kit.words import Phrase

NOTES_WIDTH = 2.55
CROWD = 20  # finer crosses than so few rows would get, as some stand in one column


class Quartet:
    """Two panels to a row. The `fits` all look alike, so that the `stories` come as a surprise."""

    def __init__(
        self, lesson: Lesson, datasets: Sequence[Dataset], names: Sequence[Phrase]
    ) -> None:
        colors = lesson.colors
        x_range = padded([data.x for data in datasets], zero=False)
        y_range = padded([data.y for data in datasets], 0.1, zero=False)
        self.fits, self.stories = VGroup(), VGroup()
        self.scatters: list[Scatter] = []
        for index, (data, name) in enumerate(zip(datasets, names, strict=True)):
            row, column = np.multiply(divmod(index, 2), 0.53)
            cell = lesson.stage.rows(row, row + 0.46).columns(column, column + 0.48)
            box = cell._replace(right=cell.right - NOTES_WIDTH)
            plot = Sketch(box, x_range, y_range, lesson.theme)
            best, scatter = mathcore.fit(data.x, data.y), Scatter(plot, data.x, data.y, crowd=CROWD)
            x, y = box.right + 0.2, box.centre[1]
            equation = Equation([best.line], data.x, extent=1.0)(best.line)
            cost = lesson.phrase("mse_is", value=number(best.cost))
            self.fits.add(
                VGroup(
                    plot,
                    plot.line(best.line, colors.model),
                    lesson.label(equation, (x, y + 0.6), colors.model, anchor=LEFT),
                    lesson.label(cost, (x, y), colors.mse, size=BODY, bold=True, anchor=LEFT),
                )
            )
            story = lesson.label(name, (x, y - 0.6), colors.data, anchor=LEFT)
            self.stories.add(VGroup(scatter.crosses(), scatter.errors(best.line), story))
            self.scatters.append(scatter)
