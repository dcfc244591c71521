"""A camera that redraws only the parts of the picture that changed."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil, floor
from typing import Any, TypeAlias

import cairo
import numpy as np
from manim import Camera, LineJointType, Mobject, VMobject
from manim.mobject.types.image_mobject import AbstractImageMobject
from manim.mobject.types.point_cloud_mobject import PMobject

from lossreel.engine.regions import Region, merged

Cairo: TypeAlias = "cairo.Context[cairo.ImageSurface]"
_MITER_REACH = 10  # Cairo's default limit, in half widths


@dataclass(slots=True)
class _Drawn:
    """One mobject as it is in the picture."""

    mobject: VMobject
    points: bytes
    style: tuple[object, ...]
    path: cairo.Path
    region: Region


class RegionCamera(Camera):
    """Gives Manim's picture, with Manim's own painting, from Cairo paths that it keeps.

    A frame with anything but plain vector shapes in it is drawn whole by Manim's camera.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.whole = Region(0, 0, self.pixel_width, self.pixel_height)
        self.fallbacks = 0
        self._drawn: dict[Mobject, _Drawn] = {}
        self._backdrop: object = None

    def redraw(self, mobjects: Iterable[Mobject]) -> list[Region]:
        """Bring the picture up to date, and return the regions that may have changed."""
        members = self.get_mobjects_to_display(mobjects)
        if any(map(_needs_manim, members)):
            self.fallbacks += 1
            self._backdrop = None
            self.reset().capture_mobjects(members, include_submobjects=False)
            return [self.whole]
        context = self.get_cairo_context(self.pixel_array)
        regions = self._changes(context, [each for each in members if isinstance(each, VMobject)])
        if self._backdrop is not self.background:
            self._backdrop, regions = self.background, [self.whole]
        for region in regions:
            self._paint(context, region)
        return regions

    def _changes(self, context: Cairo, members: list[VMobject]) -> list[Region]:
        before, self._drawn = self._drawn, {}
        stale: list[Region] = []
        for mobject in members:
            points, style, drawn = mobject.points.tobytes(), _style(mobject), before.get(mobject)
            if drawn is None or drawn.points != points or drawn.style != style:
                same_path = drawn is not None and drawn.points == points
                path = drawn.path if drawn and same_path else self._trace(context, mobject)
                stale += [drawn.region] if drawn else []
                drawn = _Drawn(mobject, points, style, path, self._extent(context, mobject))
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
        """Manim's path, from Python floats, which Cairo takes several times faster than numpy's."""
        context.new_path()
        points = self.transform_points_pre_display(mobject, mobject.points)
        curves = points[: len(points) // 4 * 4, :2].reshape(-1, 8)
        handles, anchors = curves[:, 2:].tolist(), curves[:, :2].tolist()
        curve_to = context.curve_to
        splits = mobject.get_subpath_split_indices_from_points(points, n_dims=2) // 4
        for start, end in splits.tolist():
            if start < end:
                context.move_to(*anchors[start])
                for curve in handles[start:end]:
                    curve_to(*curve)
                if mobject.consider_points_equals_2d(anchors[start], handles[end - 1][4:]):
                    context.close_path()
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

    def _paint(self, context: Cairo, region: Region) -> None:
        assert self.background is not None
        self.pixel_array[region.slices] = self.background[region.slices]
        matrix = context.get_matrix()
        context.save()
        context.new_path()
        context.identity_matrix()
        context.rectangle(*region[:2], region.right - region.left, region.bottom - region.top)
        context.clip()
        context.set_matrix(matrix)
        for drawn in self._drawn.values():
            if region.meets(drawn.region):
                mobject = drawn.mobject
                context.new_path()
                context.append_path(drawn.path)
                self.apply_stroke(context, mobject, background=True)
                self.apply_fill(context, mobject)
                self.apply_stroke(context, mobject)
        context.restore()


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
