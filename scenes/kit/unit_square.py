"""The average square between two axes in the target's units."""

from manim import VGroup

from mathcore import Line
from scenes.kit import paths
from scenes.kit.box import Box
from scenes.kit.label import BOTTOM_LEFT, Label, Text
from scenes.kit.live import Knob
from scenes.kit.plot import Plot
from scenes.kit.shape import Layer, Shape, Style
from scenes.kit.squares import square_style
from scenes.kit.theme import Theme

FILL = 0.4


class UnitSquare(VGroup):
    """A square of side `rmse` under a `title`, measured both ways in the units of `name`."""

    def __init__(self, rmse: float, name: str, title: Text, box: Box, theme: Theme) -> None:
        super().__init__()
        self._rmse, heights = rmse, (0, 1.25 * rmse)
        # Only a finished plot knows how much of x its width holds at the scale of y.
        trial = Plot(box, heights, heights, (name, name), theme)
        widths = 0, 0.9 * trial.area.width / trial.y_scale
        self.plot = plot = Plot(
            box, widths, heights, (name, name), theme, square_grid=True, snap_x=False
        )
        corners, pink = plot.point(*Box(0, 0, rmse, rmse).corners.T), theme.colors.mse
        self.square = plot.mark(paths.polygons(corners), square_style(pink, FILL))
        self._ends = corners[1:3]
        self.side = Shape(paths.polyline(self._ends), Style(theme.colors.text, Layer.POINT, 7))
        self.numbers = VGroup(part for part in plot.get_family() if isinstance(part, Label))
        self.carried = Knob(0.0)
        above = box.left, box.top + 0.35
        self.add(plot, self.square, Label(title, above, theme.font, pink, anchor=BOTTOM_LEFT))

    def side_on(self, plot: Plot, line: Line, x: float) -> Shape:
        """A copy of the side, which `carried` stands on a line at the scale of that line's plot."""
        way = plot.point(x, (line.at(x), line.at(x) + self._rmse)) - self._ends
        return Shape(lambda: paths.polyline(self._ends + way * self.carried()), self.side.style)
