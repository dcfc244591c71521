"""Points that slide to one x, and the matrix X whose columns that makes dependent."""

import numpy as np
from manim import VGroup

from mathcore.convexity import Squeeze
from scenes.kit.cost_view import CostView
from scenes.kit.label import BODY, LARGE, LEFT, SMALL
from scenes.kit.lesson import Lesson
from scenes.kit.live import Knob, Live
from scenes.kit.matrices import cell_format, feature_matrix, listed_rows
from scenes.kit.scatter import Scatter
from scenes.kit.words import math


class Squeezing:
    """All of it follows `share`, from the data as they are to all at the mean of x."""

    def __init__(self, lesson: Lesson, view: CostView) -> None:
        self.share = Knob(0.0)
        self.landscape = Live(lambda: Squeeze(view.surface, self.share()))
        feature = Live(lambda: self.landscape().feature(view.x))
        self.scatter = Scatter(view.plot, lambda: view.surface.pivot + feature(), view.y)
        listed, corner, theme = listed_rows(len(view.x)), view.corner, lesson.theme
        # With room for the values that the cells pass through.
        form = cell_format(np.append(feature()[listed], feature()[listed] / 3), theme.font)
        matrix = feature_matrix(lambda: feature()[listed], form, len(lesson.data), theme)
        size = BODY if matrix.ems < 8 else SMALL
        matrix.place(corner.left + 1.2, corner.centre[1], size, corner.height / 5.4)
        at = corner.left + 0.2, corner.centre[1]
        name = lesson.label(math("X ="), at, theme.colors.data, size=LARGE, anchor=LEFT)
        self.matrix = VGroup(name, matrix)
