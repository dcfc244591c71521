"""A table with a column for each loss. Each row is first shown large, under those before it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from manim import VGroup

from mathcore import Floats, Loss
from scenes.kit import paths
from scenes.kit.box import Box
from scenes.kit.label import BODY, LARGE, LEFT, TOP, Label
from scenes.kit.lesson import Lesson
from scenes.kit.live import Knob
from scenes.kit.shape import Layer, Shape, Style
from scenes.kit.traits import Picture, Traits

HEADER, ROW = 0.55, 0.62
TITLES_WIDTH, GUTTER = 1.65, 0.45
ICON_WIDTH, VERDICT_ROOM = 0.8, 0.6
TALLEST = 4.4


class Row:
    """`played` acts out the large pictures. Then `filed` shrinks their `icons` into the table."""

    def __init__(self) -> None:
        self.played, self.filed = Knob(0.0), Knob(0.0)
        self.pictures: list[Picture] = []
        self.large, self.verdicts, self.icons, self.cells = (VGroup() for _ in range(4))


class Comparison:
    """A row's title is the label of its name, and a cell's words are `{row}_{loss}`."""

    def __init__(self, lesson: Lesson, losses: Mapping[str, Loss]) -> None:
        self._lesson, self._losses, stage = lesson, losses, lesson.stage
        self._top = stage.top - HEADER
        body = stage._replace(left=stage.left + TITLES_WIDTH, right=stage.right + GUTTER)
        self._columns: dict[str, Box] = {}
        self.names, self.rows = VGroup(), list[Row]()
        for index, key in enumerate(losses):
            box = body.columns(index / len(losses), (index + 1) / len(losses))
            self._columns[key] = box._replace(right=box.right - GUTTER)
            self.names.add(self._write(key, key, stage.top - 0.2, size=LARGE, bold=True))

    def add_row(self, name: str, draw: Callable[[Traits], Picture]) -> Row:
        lesson, row, top = self._lesson, Row(), self._top - ROW * len(self.rows)
        floor = max(lesson.stage.bottom - 0.1 + VERDICT_ROOM, top - 0.2 - TALLEST)
        row.cells.add(self._title(name, top - ROW / 2), self._rule(top - ROW))
        for key, column in self._columns.items():
            box, color = column._replace(top=top - 0.2, bottom=floor), self._color(key)
            picture = draw(Traits(lesson, self._losses[key], color, box, row.played))
            icon = Box(box.left, top - ROW + 0.04, box.left + ICON_WIDTH, top - 0.08)
            words, at = f"{name}_{key}", (icon.right + 0.2, top - ROW / 2)
            row.pictures.append(picture)
            row.large.add(*picture.gist, picture.details)
            row.icons.add(*(_shrinking(each, box, icon, row.filed) for each in picture.gist))
            row.verdicts.add(self._write(words, key, floor - 0.4, size=LARGE, bold=True))
            room = {"anchor": LEFT, "max_width": box.right + GUTTER / 2 - at[0]}
            row.cells.add(lesson.label(lesson.phrase(words), at, color, size=BODY, **room))
        self.rows.append(row)
        return row

    def classes(self) -> list[VGroup]:
        """The last row, cell by cell: code, over what to beware of."""
        top, ink = self._top - ROW * len(self.rows) - 0.6, self._lesson.colors.text
        cells = [
            VGroup(
                self._write(f"class_{key}", key, top, size=BODY, anchor=TOP, bold=True),
                self._write(f"beware_{key}", key, top - 1.55, ink, anchor=TOP),
            )
            for key in self._columns
        ]
        cells[0].add(self._title("class", top - 0.12))
        return cells

    def advice(self) -> list[Label]:
        """When to choose each loss, under the place of the first row's large pictures."""
        top, ink = self._top - TALLEST + 0.1, self._lesson.colors.text
        return [
            self._write(f"when_{key}", key, top, ink, size=LARGE, bold=True, anchor=TOP)
            for key in self._columns
        ]

    def _write(
        self, words: str, key: str, y: float, color: str | None = None, **options: Any
    ) -> Label:
        lesson, column = self._lesson, self._columns[key]
        at, room = (column.centre[0], y), column.width + GUTTER / 2
        color = color or self._color(key)
        return lesson.label(lesson.phrase(words), at, color, max_width=room, **options)

    def _title(self, name: str, y: float) -> Label:
        lesson, room = self._lesson, TITLES_WIDTH - 0.1
        at = lesson.stage.left, y
        return lesson.label(lesson.phrase(name), at, anchor=LEFT, max_width=room)

    def _rule(self, y: float) -> Shape:
        stage, style = self._lesson.stage, Style(self._lesson.colors.grid, Layer.GRID, 2.5)
        return Shape(paths.segments((stage.left, y), (stage.right, y)), style)

    def _color(self, key: str) -> str:
        return str(getattr(self._lesson.colors, key))


def _shrinking(shape: Shape, large: Box, small: Box, share: Knob[float]) -> Shape:
    """A copy of a shape in the box `large`, on its way to the same place in `small`."""
    scale = paths.xy(small.width / large.width, small.height / large.height)

    def path() -> Floats:
        points = shape.path()
        filed: Floats = small.corners[0] + (points - large.corners[0]) * scale
        return points + (filed - points) * share()

    return Shape(path, replace(shape.style, width=min(shape.style.width, 4.0)))
