"""An upright scale whose marks slide while the picture beside it stays where it is."""

from collections.abc import Callable, Iterable

from manim import VGroup

from mathcore import Floats
from scenes.kit import paths
from scenes.kit.label import BOTTOM_LEFT, RIGHT, Label, Text
from scenes.kit.live import Varying, now
from scenes.kit.numerals import as_given
from scenes.kit.plot import GAP, Plot
from scenes.kit.shape import Layer, Shape, Style


class Ruler:
    """Takes the place of a plot's own y marks. `place` gives the plot's y for a mark's value."""

    def __init__(self, plot: Plot, place: Callable[[float], float]) -> None:
        self._plot, self._place = plot, place
        self._left = float(plot.y_marks[-1].get_left()[0])
        plot.remove(plot.y_marks)

    def add_title(self, text: Text, opacity: Varying[float] = 1.0) -> None:
        at = self._left, self._plot.note_at[1]
        self._plot.add(self._label(text, at, BOTTOM_LEFT, opacity))

    def add_marks(self, values: Iterable[float], opacity: Varying[float] = 1.0) -> None:
        """A number and a grid line for each, shown only while it is within the plot."""
        self._plot.add(*(self._mark(float(value), opacity) for value in values))

    def _mark(self, value: float, opacity: Varying[float]) -> VGroup:
        area = self._plot.area

        def y() -> float:
            return float(self._plot.up(self._place(value)))

        def shown() -> float:
            return now(opacity) * (area.bottom - 1e-6 <= y() <= area.top + 1e-6)

        def rule() -> Floats:
            return paths.segments((area.left, y()), (area.right, y()))

        return VGroup(
            Shape(rule, Style(self._plot.theme.colors.grid, Layer.GRID, 1.5), opacity=shown),
            self._label(as_given(value), lambda: (area.left - GAP, y()), RIGHT, shown),
        )

    def _label(
        self,
        text: Text,
        at: Varying[tuple[float, float]],
        anchor: tuple[int, int],
        opacity: Varying[float],
    ) -> Label:
        theme = self._plot.theme
        return Label(text, at, theme.font, theme.colors.muted, anchor=anchor, opacity=opacity)
