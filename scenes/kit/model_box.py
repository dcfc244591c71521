"""The model as a box in a diagram: a small picture of its line, over its parameters."""

from collections.abc import Callable, Sequence

import numpy as np
from manim import VGroup

from mathcore import Dataset, Line, Rows
from scenes.kit import paths
from scenes.kit.axis import padded
from scenes.kit.box import Box
from scenes.kit.fit_plot import background_rows
from scenes.kit.label import Label, Text
from scenes.kit.plot import Plot
from scenes.kit.scatter import Scatter
from scenes.kit.shape import Layer, Shape, Style
from scenes.kit.theme import Theme


class ModelBox(VGroup):
    """`line` stays between those in `visited`, which share its pivot. A dot marks that.

    `rows` are drawn with their errors, over a faint sample of the others that the line answers to.
    """

    def __init__(
        self,
        box: Box,
        data: Dataset,
        rows: Rows,
        line: Callable[[], Line],
        visited: Sequence[Line],
        readouts: Sequence[Callable[[], Text]],
        theme: Theme,
    ) -> None:
        super().__init__()
        x, y, blue = data.x[rows], data.y[rows], theme.colors.model
        others = background_rows(data, rows)
        across = np.append(x, line().pivot)
        heights = np.hstack([y, data.y[others], *(each.predict(across) for each in visited)])
        inner = box.grown(-0.2)._replace(bottom=box.bottom + 0.2 + 0.42 * len(readouts))
        ranges = (padded(values, 0.1, zero=False) for values in (across, heights))
        self.plot = plot = Plot(inner, next(ranges), next(ranges), (None, None), theme)
        scatter = Scatter(plot, x, y)
        self.errors = scatter.errors(line)
        self.dot = plot.dot(lambda: (line().pivot, line().height), blue)
        self.add(
            Shape(paths.rounded(box.grown(-0.15), 0.15), Style(blue, Layer.AXES, 2.5)),
            Scatter(plot, data.x[others], data.y[others], crowd=1000).crosses(opacity=0.4),
            scatter.crosses(),
            plot.line(line, blue),
            self.dot,
        )
        for row, text in enumerate(reversed(readouts)):
            at = box.centre[0], box.bottom + 0.3 + 0.42 * row
            self.add(Label(text, at, theme.font, blue, max_width=box.width - 0.12))
