"""The cost against the step, for several descents that are each named where they end."""

from collections.abc import Mapping

import numpy as np
from manim import VGroup

from scenes.kit.box import Box
from scenes.kit.descent import Descent
from scenes.kit.label import LEFT, measure
from scenes.kit.lesson import Lesson
from scenes.kit.plot import Plot
from scenes.kit.stacking import LABEL_OFFSET, stacked

NAME_GAP = 0.32


class History(VGroup):
    """`descents` are of one length, and each key is that of a label in the lesson's words."""

    def __init__(
        self, lesson: Lesson, descents: Mapping[str, Descent], highest: float, box: Box
    ) -> None:
        super().__init__()
        costs = np.array([each.surface.cost(each.path) for each in descents.values()])
        room = max(measure(lesson.phrase(key), lesson.theme.font)[0] for key in descents)
        box, titles = box._replace(right=box.right - room), ("step", "mse")
        across, up = map(lesson.phrase, titles)
        self.plot = plot = Plot(
            box, (0, costs.shape[1] - 1), (0, highest), (across, up), lesson.theme, snap_x=False
        )
        ends, left = costs[:, -1], plot.area.right + LABEL_OFFSET
        heights = stacked(plot.up(ends), NAME_GAP, plot.area.bottom + 0.1, box.top, ends)
        self.curves = {key: each.record(plot) for key, each in descents.items()}
        self.names = {
            key: lesson.label(lesson.phrase(key), (left, height), lesson.colors.mse, anchor=LEFT)
            for key, height in zip(descents, heights, strict=True)
        }
        self.add(plot, *self.curves.values(), *self.names.values())
