"""A plot for a shape that matters more than its numbers."""

from scenes.kit import paths
from scenes.kit.axis import Range
from scenes.kit.box import Box
from scenes.kit.plot import Plot
from scenes.kit.shape import Shape
from scenes.kit.theme import Theme


class Sketch(Plot):
    """Bare axes around all of `box`, with no grid. Unless `upright`, only the bottom one."""

    def __init__(
        self, box: Box, x_range: Range, y_range: Range, theme: Theme, upright: bool = True
    ) -> None:
        super().__init__(box, x_range, y_range, (None, None), theme, snap_x=False)
        corners = box.corners[[3, 0, 1] if upright else [0, 1]]
        self.remove(*self.submobjects)
        self.add(Shape(paths.polyline(corners), self.spine.style))
