"""A table with a row for each loss, whose cells are small pictures over a word or two."""

from collections.abc import Callable, Mapping

from manim import VGroup

from mathcore import Loss
from scenes.kit import paths
from scenes.kit.box import Box
from scenes.kit.label import LARGE, LEFT, Label
from scenes.kit.lesson import Lesson
from scenes.kit.live import Knob
from scenes.kit.shape import Layer, Shape, Style
from scenes.kit.thumbnails import Thumbnail

HEADER = 0.4
NAMES_WIDTH, PICTURE_WIDTH, GUTTER = 2.05, 1.75, 0.37
PICTURE_COLUMNS = 4
TOP_LEFT = (-1, 1)


class Comparison:
    """A column's title is the label of its name, and a cell's words are `{column}_{loss}`."""

    def __init__(self, lesson: Lesson, losses: Mapping[str, Loss]) -> None:
        self._lesson, self._losses = lesson, losses
        stage = lesson.stage
        body = stage._replace(top=stage.top - HEADER, bottom=stage.bottom - 0.1)
        self._rows = {
            key: body.rows(index / len(losses), (index + 1) / len(losses))
            for index, key in enumerate(losses)
        }
        self.names = VGroup()
        for key, row in self._rows.items():
            at, color = (row.left, row.top - 0.45), self._color(key)
            self.names.add(
                Shape(paths.polyline(row.corners[2:]), Style(lesson.colors.grid, Layer.GRID, 2.5)),
                lesson.label(lesson.phrase(key), at, color, size=LARGE, bold=True, anchor=LEFT),
            )

    def pictures(
        self, index: int, column: str, draw: Callable[[Thumbnail], VGroup], played: Knob[float]
    ) -> tuple[VGroup, VGroup]:
        """A column's title and pictures; and the words under them, for when they have played."""
        lesson, left = self._lesson, self._left(index)
        middle = left + PICTURE_WIDTH / 2
        drawn = VGroup(lesson.label(lesson.phrase(column), (middle, lesson.stage.top - 0.12)))
        words = VGroup()
        for key, row in self._rows.items():
            box = Box(left, row.bottom + 0.62, left + PICTURE_WIDTH, row.top - 0.17)
            color = self._color(key)
            drawn.add(draw(Thumbnail(self._losses[key], color, box, played, lesson.theme)))
            words.add(
                lesson.label(lesson.phrase(f"{column}_{key}"), (middle, row.bottom + 0.3), color)
            )
        return drawn, words

    def classes(self) -> list[VGroup]:
        """The last column, cell by cell: code, over what to beware of."""
        lesson, left = self._lesson, self._left(PICTURE_COLUMNS)
        room = {"anchor": TOP_LEFT, "max_width": lesson.stage.right + 0.3 - left}
        cells = [
            VGroup(
                lesson.label(
                    lesson.phrase(f"class_{key}"), (left, row.top - 0.3), self._color(key), **room
                ),
                lesson.label(
                    lesson.phrase(f"beware_{key}"),
                    (left, row.top - 1.15),
                    lesson.colors.muted,
                    **room,
                ),
            )
            for key, row in self._rows.items()
        ]
        at = left, lesson.stage.top - 0.12
        cells[0].add(lesson.label(lesson.phrase("class"), at, anchor=LEFT))
        return cells

    def advice(self) -> list[Label]:
        """When to choose each loss, under its name."""
        lesson = self._lesson
        return [
            lesson.label(lesson.phrase(f"when_{key}"), (row.left, row.top - 0.9), anchor=TOP_LEFT)
            for key, row in self._rows.items()
        ]

    def _left(self, index: int) -> float:
        return self._lesson.stage.left + NAMES_WIDTH + index * (PICTURE_WIDTH + GUTTER)

    def _color(self, key: str) -> str:
        return str(getattr(self._lesson.colors, key))
