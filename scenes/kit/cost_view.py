"""The layout of the lessons about the cost surface: data on the left, the cost on the right."""

import numpy as np

import mathcore
from mathcore import Floats
from scenes.kit.axis import padded
from scenes.kit.facts import Numeral
from scenes.kit.label import Text, measure
from scenes.kit.lesson import Lesson
from scenes.kit.numerals import NumberFormat
from scenes.kit.plot import Plot
from scenes.kit.scatter import Scatter

MOST_POINTS = 60


class CostView:
    """The centred surface up to the cost `rim`, and a plot with room for the lines below that.

    `corner` is free under the plot, and `side` to its right. There is room above it for `note`.
    `reach` is at least `least_reach`. With `whole_errors`, no line under the rim has an error
    that leaves the plot.
    """

    def __init__(
        self,
        lesson: Lesson,
        aspect: float = 1.0,
        note: Text = "",
        *,
        least_reach: float = 0.0,
        whole_errors: bool = False,
    ) -> None:
        data = lesson.data
        rows = mathcore.representative_rows(data, MOST_POINTS)
        lesson.declare_sample(len(rows))
        self.x, self.y = x, y = data.x[rows], data.y[rows]
        self.surface = surface = mathcore.CostSurface.centred(data.x, data.y, aspect=aspect)
        self.reach = max(2 * mathcore.visible_miss(data.x, data.y), least_reach)
        """How far the best line can be raised before its cost is the rim's."""
        self.rim = surface.least + self.reach**2
        self.cost = NumberFormat.for_sizes([surface.least, self.rim])
        lesson.know(best_mse=self.cost(surface.least))

        ways = self.reach * np.array([[-1], [1]])
        errors = surface.line(surface.bottom).errors(x, y)
        reached = surface.bottom[1] + np.append(-errors, 1.3 * ways)
        if whole_errors:
            swing = np.hypot(1, aspect * (x - surface.pivot) / surface.unit)
            reached = surface.line(surface.bottom).predict(x) + swing * ways
        heights = padded(np.append(y, reached))
        left, titles = lesson.stage.columns(0, 0.365), (data.x_name, data.y_name)
        box, room = left.rows(0, 0.56), measure(note, lesson.theme.font)[0] if note else 0.0
        self.plot = Plot(
            box, padded(x), heights, titles, lesson.theme, note_width=room, dates=data.x_is_date
        )
        self.scatter = Scatter(self.plot, x, y)
        self.corner, self.side = left.rows(0.57, 1), lesson.stage.columns(0.41, 1.01)

    def cost_at(self, theta: Floats) -> Numeral:
        return self.cost(float(self.surface.cost(theta)))
