"""The straight chord between two balls, on the surface and seen from the side."""

from collections.abc import Callable, Sequence

import numpy as np
from manim import VGroup

from mathcore import Floats
from mathcore.convexity import Chord
from scenes.kit import paths
from scenes.kit.bowl import Bowl, ball_at
from scenes.kit.box import Box
from scenes.kit.label import TOP, Label, Text
from scenes.kit.live import Live
from scenes.kit.plot import Plot
from scenes.kit.shape import Layer, Shape, Style
from scenes.kit.theme import Theme


class ChordViews(VGroup):
    """The chord, the surface under it and the gap between: on the bowl, and flat inside `box`.

    `tints` are the colours of the balls at its ends. `room` is kept under the costs, in rims.
    """

    def __init__(
        self,
        bowl: Bowl,
        ends: Callable[[], Floats],
        tints: Sequence[str],
        box: Box,
        title: Text,
        theme: Theme,
        room: float = 0.0,
    ) -> None:
        super().__init__()
        self._colors, self._font = theme.colors, theme.font
        self._chord = chord = Live(lambda: Chord.between(bowl.landscape(), ends()[0], ends()[1]))
        area = box._replace(left=box.left + 0.3, bottom=box.bottom + 0.45)
        self.plot = plot = Plot(
            area, (-0.05, 1.05), (-room * bowl.rim, bowl.rim), (None, None), theme, snap_x=False
        )

        def flat(costs: Floats) -> Floats:
            return plot.point(np.linspace(0, 1, len(costs)), costs)

        self.on_bowl = self._view(lambda costs: bowl.project(chord().thetas, costs))
        self.from_side = self._view(flat)
        at = area.centre[0], area.bottom - 0.17
        self.add(
            self.on_bowl,
            self.from_side,
            plot.spine,
            Label(title, at, theme.font, theme.colors.muted, anchor=TOP, max_width=box.width),
            ball_at(lambda: flat(chord().costs)[0], theme.colors, color=tints[0]),
            ball_at(lambda: flat(chord().costs)[-1], theme.colors, color=tints[1]),
        )

    def name_bottoms(self, ends: Text, middle: Text) -> VGroup:
        """Names under the side view's two ends and its lowest point, as they are now."""
        costs, plot = self._chord().costs, self.plot
        places = (0, ends), (int(costs.argmin()), middle), (len(costs) - 1, ends)
        names = VGroup()
        for index, text in places:
            at = plot.point(index / (len(costs) - 1), costs[index]) - (0, 0.25)
            names.add(Label(text, at, self._font, self._colors.text, anchor=TOP))
        return names

    def _view(self, project: Callable[[Floats], Floats]) -> VGroup:
        chord, colors = self._chord, self._colors

        def gap(above: bool) -> Floats:
            costs, heights = chord().costs, chord().heights
            other = np.maximum(costs, heights) if above else np.minimum(costs, heights)
            return paths.polygons(np.vstack((project(costs), project(other)[::-1])))

        return VGroup(
            Shape(lambda: gap(above=True), Style(colors.text, Layer.AREA, fill=0.16)),
            Shape(lambda: gap(above=False), Style(colors.mse, Layer.AREA, fill=0.45)),
            Shape(
                lambda: paths.polyline(project(chord().costs)),
                Style(colors.mse, Layer.ERROR, 4.5, rounded=True),
            ),
            Shape(
                lambda: paths.polyline(project(chord().heights)[[0, -1]]),
                Style(colors.text, Layer.LINE, 4.5),
            ),
        )
