"""A plot of the data with a fitted line for each of some quantiles."""

from collections.abc import Callable, Sequence

import numpy as np
from manim import VGroup

import mathcore
from mathcore import Dataset, Line, Rows
from scenes.kit.axis import padded
from scenes.kit.box import Box
from scenes.kit.label import BODY, measure
from scenes.kit.live import Knob, Varying
from scenes.kit.plot import DASHES, Plot
from scenes.kit.scatter import MOST_POINTS, Scatter
from scenes.kit.stacking import LABEL_OFFSET, stacked_labels
from scenes.kit.theme import Theme
from scenes.kit.words import Phrase

LINE_THICKNESS = 0.05  # on screen


def _in_proportion(data: Dataset, line: Line) -> Rows:
    """Both ends of x, and a sample with the same share of its rows below `line` as the data."""
    order = data.left_to_right
    errors = data.errors(line)[order]
    ranks = mathcore.ConstantCosts(errors).representative_ranks(MOST_POINTS)
    sample: Rows = order[np.append(errors.argsort(kind="stable")[ranks], (0, -1))]
    return sample


class QuantilePlot:
    """The first of three quantiles is the model, whose `line` starts level.

    The caller draws `rows`, at `points`; `others` are a faint sample of the rest.
    """

    def __init__(
        self,
        data: Dataset,
        rows: Rows,
        quantiles: Sequence[float],
        name: Callable[[int], Phrase],
        box: Box,
        theme: Theme,
    ) -> None:
        losses = [mathcore.Pinball(quantile) for quantile in quantiles]
        self.fits = [mathcore.fit(data.x, data.y, loss).line for loss in losses]
        self.line = Knob(Line(0, losses[0].best_constant(data.y)))
        names = [name(round(100 * quantile)) for quantile in quantiles]
        others = np.setdiff1d(_in_proportion(data, self.fits[0]), rows)
        drawn = np.append(rows, others)
        x_range = padded(data.x[drawn])
        heights = [*data.y[drawn], *(line.at(x_range[1]) for line in self.fits)]
        room = measure(names[0], theme.font, BODY, bold=True)[0] + LABEL_OFFSET
        self.plot = plot = Plot(
            box._replace(right=box.right - room),
            x_range,
            padded(heights, at_least=2 * mathcore.spread(data.y)),
            (data.x_name, data.y_name),
            theme,
            snap_x=False,
            dates=data.x_is_date,
        )
        self.points = plot.point(data.x[rows], data.y[rows])
        self.others = Scatter(plot, data.x[others], data.y[others], crowd=600).crosses(opacity=0.6)
        colors = theme.colors.model, theme.colors.muted, theme.colors.muted
        lines: list[Varying[Line]] = [self.line, *self.fits[1:]]
        dashes = None, DASHES["mae"], DASHES["huber"]
        self.lines = VGroup(*map(plot.line, lines, colors, dashes))
        entries = list(zip(names, colors, strict=True))
        self.names = stacked_labels(plot, entries, lambda: [plot.ends(f)[1] for f in self.fits])

    def look_alike(self, one: Line, other: Line) -> bool:
        """Whether two lines touch from one side of the plot to the other."""
        return bool(np.abs(self.plot.ends(one) - self.plot.ends(other)).max() < LINE_THICKNESS)
