"""A bar that fills a track."""

from collections.abc import Callable

import numpy as np
from manim import VGroup

from mathcore import Floats
from scenes.kit import paths
from scenes.kit.box import Box
from scenes.kit.shape import Layer, Shape, Style
from scenes.kit.theme import Colors


def gauge(box: Box, share: Callable[[], float], color: str, colors: Colors) -> VGroup:
    """`box` as a track, filled from the left to `share` of its width."""

    def bar(part: float) -> Floats:
        filled = box.columns(0, float(np.clip(np.nan_to_num(part), 0, 1)))
        return paths.polygons(filled.corners)

    return VGroup(
        Shape(bar(1), Style(colors.grid, Layer.GRID, fill=1)),
        Shape(lambda: bar(share()), Style(color, Layer.AREA, fill=1)),
    )
