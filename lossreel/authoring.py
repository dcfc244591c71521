"""The names that a user's lesson imports from `lossreel`."""

from scenes.kit import paths
from scenes.kit.axis import padded
from scenes.kit.box import Box
from scenes.kit.label import BODY, BOTTOM, CENTRE, LARGE, LEFT, RIGHT, SMALL, TOP
from scenes.kit.lesson import Lesson
from scenes.kit.live import Knob, Live
from scenes.kit.numerals import NumberFormat, number
from scenes.kit.plot import Plot
from scenes.kit.scatter import Scatter
from scenes.kit.shape import Layer, Shape, Style, dim, hide, show

__all__ = [
    "BODY",
    "BOTTOM",
    "CENTRE",
    "LARGE",
    "LEFT",
    "RIGHT",
    "SMALL",
    "TOP",
    "Box",
    "Knob",
    "Layer",
    "Lesson",
    "Live",
    "NumberFormat",
    "Plot",
    "Scatter",
    "Shape",
    "Style",
    "dim",
    "hide",
    "number",
    "padded",
    "paths",
    "show",
]
