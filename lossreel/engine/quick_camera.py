"""Manim's camera, with less Python between a shape and Cairo."""

from typing import Self, TypeAlias

import cairo
import numpy as np
from manim import Camera, VMobject
from manim.typing import FloatRGBALike_Array

Cairo: TypeAlias = "cairo.Context[cairo.ImageSurface]"


class QuickCamera(Camera):
    """Hands Cairo Python's floats, which it takes several times faster than numpy's."""

    def set_cairo_context_path(self, ctx: Cairo, vmobject: VMobject) -> Self:
        ctx.new_path()
        points = self.transform_points_pre_display(vmobject, vmobject.points)
        curves = points[: len(points) // 4 * 4, :2].reshape(-1, 8)
        handles, curve_to = curves[:, 2:].tolist(), ctx.curve_to
        splits = vmobject.get_subpath_split_indices_from_points(points, n_dims=2) // 4
        for start, end in splits.tolist():
            if start < end:
                anchor = curves[start, :2].tolist()
                ctx.move_to(*anchor)
                for curve in handles[start:end]:
                    curve_to(*curve)
                if vmobject.consider_points_equals_2d(anchor, handles[end - 1][4:]):
                    ctx.close_path()
        return self

    def set_cairo_context_color(
        self, ctx: Cairo, rgbas: FloatRGBALike_Array, vmobject: VMobject
    ) -> Self:
        first, *others = np.asarray(rgbas).tolist()
        # In 3D every colour comes as a gradient, though often from itself to itself.
        if any(other != first for other in others):
            return super().set_cairo_context_color(ctx, rgbas, vmobject)
        red, green, blue, alpha = first
        ctx.set_source_rgba(blue, green, red, alpha)
        return self


def quickened(camera: type[Camera]) -> type[Camera]:
    """A scene's own camera. Whatever it overrides stays its own."""
    return type(camera.__name__, (camera, QuickCamera), {})
