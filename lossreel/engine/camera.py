"""A camera that redraws only the parts of the picture that changed."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil, floor
from typing import Any

import cairo
import numpy as np
from manim import LineJointType, Mobject, VMobject
from manim.mobject.types.image_mobject import AbstractImageMobject
from manim.mobject.types.point_cloud_mobject import PMobject

from lossreel.engine.quick_camera import Cairo, QuickCamera
from lossreel.engine.regions import Region, merged

_FRAMES_TO_SETTLE = 12
_MITER_REACH = 10  # Cairo's default limit, in half widths


@dataclass(slots=True)
class _Drawn:
    """One mobject as it is in the picture."""

    mobject: VMobject
    points: bytes
    style: tuple[object, ...]
    path: cairo.Path
    region: Region
    filled: bool


class RegionCamera(QuickCamera):
    """Gives Manim's picture, with Manim's own painting, from Cairo paths that it keeps.

    A frame with anything but plain vector shapes in it is drawn whole by Manim's camera.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.whole = Region(0, 0, self.pixel_width, self.pixel_height)
        self.fallbacks = 0
        self._drawn: dict[Mobject, _Drawn] = {}
        self._backdrop: object = None
        # A picture of the lowest shapes, made once they have stood still for some frames.
        self._underlay = self.pixel_array.copy()
        self._held = 0
        self._recent_still: deque[int] = deque(maxlen=_FRAMES_TO_SETTLE)

    def redraw(self, mobjects: Iterable[Mobject]) -> list[Region]:
        """Bring the picture up to date, and return the regions that may have changed."""
        members = self.get_mobjects_to_display(mobjects)
        if any(map(_needs_manim, members)):
            self.fallbacks += 1
            self.forget()
            self.reset().capture_mobjects(members, include_submobjects=False)
            return [self.whole]
        context = self.get_cairo_context(self.pixel_array)
        before = list(self._drawn.values())
        regions = self._changes(context, [each for each in members if isinstance(each, VMobject)])
        stack = list(self._drawn.values())
        if self._backdrop is not self.background:
            self._backdrop, regions, before = self.background, [self.whole], []
        self._update_underlay(stack, still=_common_start(before, stack))
        assert self.background is not None
        base = self._underlay if self._held else self.background
        for region in regions:
            self.pixel_array[region.slices] = base[region.slices]
            self._paint(context, region, stack[self._held :])
        return regions

    def forget(self) -> None:
        self._backdrop = None

    def _update_underlay(self, stack: list[_Drawn], still: int) -> None:
        """`still` counts the shapes, from the lowest, that are as they were a frame ago."""
        self._recent_still.append(still)
        if still < self._held:
            self._held = 0
        held, settled = self._held, min(self._recent_still)
        if settled > held:
            if not held and self.background is not None:
                np.copyto(self._underlay, self.background)
            self._paint(self.get_cairo_context(self._underlay), self.whole, stack[held:settled])
            self._held = settled

    def _changes(self, context: Cairo, members: list[VMobject]) -> list[Region]:
        before, self._drawn = self._drawn, {}
        stale: list[Region] = []
        for mobject in members:
            points, style, drawn = mobject.points.tobytes(), _style(mobject), before.get(mobject)
            if drawn is None or drawn.points != points or drawn.style != style:
                same_path = drawn is not None and drawn.points == points
                path = drawn.path if drawn and same_path else self._trace(context, mobject)
                stale += [drawn.region] if drawn else []
                filled = bool(mobject.get_fill_rgbas()[:, 3].any())
                drawn = _Drawn(mobject, points, style, path, self._extent(context, mobject), filled)
                stale.append(drawn.region)
            self._drawn[mobject] = drawn
        kept = [mobject for mobject in before if mobject in self._drawn]
        stale += [drawn.region for mobject, drawn in before.items() if mobject not in self._drawn]
        # Of any two that swapped places, at least one is no longer at its old position.
        order = (mobject for mobject in members if mobject in before)
        stale += [
            before[old].region for old, new in zip(kept, order, strict=True) if old is not new
        ]
        return merged(stale)

    def _trace(self, context: Cairo, mobject: VMobject) -> cairo.Path:
        self.set_cairo_context_path(context, mobject)
        return context.copy_path()

    def _extent(self, context: Cairo, mobject: VMobject) -> Region:
        """The pixels that painting can touch, on even edges because colour is kept for 2 × 2."""
        x, y = mobject.points[:, 0], mobject.points[:, 1]
        width = max(mobject.get_stroke_width(), mobject.get_stroke_width(background=True))
        mitred = mobject.joint_type in (LineJointType.AUTO, LineJointType.MITER)
        reach = width * self.cairo_line_width_multiple / 2 * (_MITER_REACH if mitred else 1.5)
        left, top = context.user_to_device(x.min() - reach, y.max() + reach)
        right, bottom = context.user_to_device(x.max() + reach, y.min() - reach)
        if not np.isfinite(left + top + right + bottom):
            return self.whole
        return Region(
            min(max(2 * floor(left / 2) - 2, 0), self.pixel_width),
            min(max(2 * floor(top / 2) - 2, 0), self.pixel_height),
            min(max(2 * ceil(right / 2) + 2, 0), self.pixel_width),
            min(max(2 * ceil(bottom / 2) + 2, 0), self.pixel_height),
        )

    def _paint(self, context: Cairo, region: Region, stack: list[_Drawn]) -> None:
        matrix = context.get_matrix()
        context.save()
        context.new_path()
        context.identity_matrix()
        context.rectangle(*region[:2], region.right - region.left, region.bottom - region.top)
        context.clip()
        context.set_matrix(matrix)
        for drawn in stack:
            if region.meets(drawn.region):
                mobject = drawn.mobject
                context.new_path()
                context.append_path(drawn.path)
                if mobject.background_stroke_width:
                    self.apply_stroke(context, mobject, background=True)
                if drawn.filled:
                    self.apply_fill(context, mobject)
                if mobject.stroke_width:
                    self.apply_stroke(context, mobject)
        context.restore()


def _common_start(before: list[_Drawn], after: list[_Drawn]) -> int:
    pairs = enumerate(zip(before, after, strict=False))
    return next(
        (index for index, (old, new) in pairs if old is not new), min(len(before), len(after))
    )


def _needs_manim(mobject: Mobject) -> bool:
    if isinstance(mobject, VMobject):
        return bool(mobject.background_image) or mobject.n_points_per_cubic_curve != 4
    return isinstance(mobject, PMobject | AbstractImageMobject)


def _style(mobject: VMobject) -> tuple[object, ...]:
    """Everything but the points that Manim's painting depends on."""
    fill, stroke = mobject.get_fill_rgbas(), mobject.get_stroke_rgbas()
    behind = mobject.get_stroke_rgbas(background=True)
    is_gradient = len(fill) + len(stroke) + len(behind) > 3
    return (
        fill.tobytes(),
        stroke.tobytes(),
        behind.tobytes(),
        mobject.stroke_width,
        mobject.background_stroke_width,
        mobject.joint_type,
        mobject.cap_style,
        is_gradient and np.array(mobject.get_gradient_start_and_end_points()).tobytes(),
    )
