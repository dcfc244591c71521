"""Columns of live numbers."""

from collections.abc import Callable, Sequence

import numpy as np
from manim import VGroup

from mathcore import Floats
from scenes.kit.label import RIGHT, SMALL, Label
from scenes.kit.numerals import NumberFormat
from scenes.kit.theme import Font


def column(
    values: Callable[[], Floats],
    form: Callable[[], NumberFormat],
    right: float,
    heights: Sequence[float] | Floats,
    width: float,
    font: Font,
    color: str,
    opacity: Callable[[int], float] = lambda row: 1.0,
    bold: bool = False,
) -> VGroup:
    """One label at each height, ending at `right` so that the decimal points line up."""

    def cell(row: int) -> Label:
        return Label(
            lambda: form()(values()[row]),
            (right, heights[row]),
            font,
            color,
            size=SMALL,
            bold=bold,
            anchor=RIGHT,
            max_width=width,
            opacity=lambda: opacity(row),
        )

    return VGroup(*map(cell, range(len(heights))))


def as_written(values: Floats) -> NumberFormat:
    """For given data: no more decimals than they have, and no more than a cell can hold."""
    most = NumberFormat.for_cells(values).decimals
    exact = (d for d in range(most) if np.allclose(values.round(d), values, rtol=1e-9, atol=1e-9))
    return NumberFormat(next(exact, most))
