"""The one kind of mobject that lessons draw, and the animations that fade it."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import Self

import numpy as np
from manim import CapStyleType, Group, LineJointType, Mobject, Scene, VMobject

from mathcore import Floats
from scenes.kit.box import Box
from scenes.kit.live import Knob, Live, Tween, Varying, now

DIMMED = 0.25
# A fade drops the last of the way at once. H.264 skips smaller steps, and would keep a ghost.
FAINTEST = 0.18


class Layer(IntEnum):
    GRID = 0
    AXES = 1
    AREA = 2
    ERROR = 3
    LINE = 4
    POINT = 5
    TEXT = 6


@dataclass(frozen=True)
class Style:
    """One colour, as a stroke `width` wide and a fill of opacity `fill`."""

    color: str
    layer: Layer
    width: float = 0.0
    fill: float = 0.0
    rounded: bool = False  # its ends
    sharp: bool = False  # its corners


class Shape(VMobject):
    """A path in one style. Given functions of knobs, it rewrites its points as they turn.

    `within` is the plot that the shape promises to stay inside; `lossreel check` holds it to that.
    """

    def __init__(
        self,
        path: Varying[Floats],
        style: Style,
        *,
        opacity: Varying[float] = 1.0,
        within: Box | None = None,
    ) -> None:
        super().__init__(
            color=style.color,
            stroke_width=style.width,
            z_index=style.layer,
            joint_type=LineJointType.MITER if style.sharp else LineJointType.ROUND,
            cap_style=CapStyleType.ROUND if style.rounded else CapStyleType.BUTT,
        )
        self.style, self.within = style, within
        self.presence = Knob(1.0)
        self.visibility = Live(lambda: self.presence() * now(opacity))
        self.path: Live[Floats] = Live(lambda: now(path))
        self._drawing = Live(self._draw)
        self._drawing()
        if callable(path) or callable(opacity):
            # Manim keeps a picture of whatever has no updater, so tell it that this may move.
            self.add_updater(_refresh)

    def refresh(self) -> None:
        self._drawing()

    def update(self, dt: float = 0, recursive: bool = True) -> Self:
        # Manim inspects each updater's signature on every frame, which outweighs the drawing.
        if self.updaters == [_refresh] and not self.updating_suspended:
            self._drawing()
            return self
        return super().update(dt, recursive)

    def _draw(self) -> None:
        visibility = self.visibility()
        self.fill_rgbas[:, 3] = visibility * self.style.fill
        self.stroke_rgbas[:, 3] = visibility
        path = self.path() if visibility > 0 else np.empty((0, 2))
        self.points = np.zeros((len(path), 3))
        self.points[:, :2] = path


def _refresh(shape: Mobject) -> None:
    assert isinstance(shape, Shape)
    shape.refresh()


class Fade(Tween):
    """Takes shapes to a level of presence, adding them to the scene or removing them as needed."""

    def __init__(self, parts: Iterable[Mobject], level: float) -> None:
        family = (member for part in parts for member in part.get_family())
        self._shapes = [member for member in family if isinstance(member, Shape)]
        self._level = level
        self._from: list[float] = []
        super().__init__(self._fade, mobject=Group(*self._shapes))

    def _setup_scene(self, scene: Scene) -> None:
        present = set(scene.get_mobject_family_members())
        self._from = [shape.presence() if shape in present else 0.0 for shape in self._shapes]
        scene.add(*(shape for shape in self._shapes if shape not in present))

    def _fade(self, share: float) -> None:
        for shape, start in zip(self._shapes, self._from, strict=True):
            level = start + (self._level - start) * share
            shape.presence.set(level if level >= FAINTEST else 0.0)
            shape.refresh()

    def clean_up_from_scene(self, scene: Scene) -> None:
        if self._level == 0:
            scene.remove(*self._shapes)


def show(*parts: Mobject) -> Fade:
    return Fade(parts, 1.0)


def dim(*parts: Mobject) -> Fade:
    return Fade(parts, DIMMED)


def hide(*parts: Mobject) -> Fade:
    return Fade(parts, 0.0)
