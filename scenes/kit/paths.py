"""Outlines as Manim keeps them, four control points to a cubic curve, built many at a time.

A path is an array of shape (4·curves, 2).
"""

import numpy as np
from numpy.typing import ArrayLike

from mathcore import Floats
from scenes.kit.box import Box

NOTHING: Floats = np.empty((0, 2))
_THIRDS = np.linspace(0, 1, 4)[:, None]
_STARTS = 1 - _THIRDS


def xy(x: ArrayLike, y: ArrayLike) -> Floats:
    """Points from their coordinates, along a new last axis."""
    points = np.empty((*np.broadcast(x, y).shape, 2))
    points[..., 0], points[..., 1] = x, y
    return points


def _rows(points: ArrayLike) -> Floats:
    return np.asarray(points, dtype=np.float64).reshape(-1, 1, 2)


def join(*paths: Floats) -> Floats:
    return np.concatenate((NOTHING, *paths))


def segments(starts: ArrayLike, ends: ArrayLike) -> Floats:
    return (_rows(starts) * _STARTS + _rows(ends) * _THIRDS).reshape(-1, 2)


def polyline(points: Floats) -> Floats:
    return segments(points[:-1], points[1:])


def polygons(corners: Floats) -> Floats:
    """Closed outlines through the corners along the last axis but one."""
    return segments(corners, np.concatenate((corners[..., 1:, :], corners[..., :1, :]), axis=-2))


def rectangles(centres: ArrayLike, widths: ArrayLike, heights: ArrayLike) -> Floats:
    """All wound the same way, so that overlapping ones do not cut holes in each other."""
    return (_rows(centres) + _rows(np.abs(xy(widths, heights))) * _SQUARE).reshape(-1, 2)


def crosses(centres: ArrayLike, radii: ArrayLike) -> Floats:
    sizes = np.asarray(radii, dtype=np.float64).reshape(-1, 1, 1)
    return (_rows(centres) + sizes * _CROSS).reshape(-1, 2)


def circles(centres: ArrayLike, radius: float) -> Floats:
    return (_rows(centres) + radius * UNIT_CIRCLE).reshape(-1, 2)


def rounded(box: Box, margin: float) -> Floats:
    """The outline that stays `margin` away from a box; a circle around a single point."""
    arcs = box.corners[[2, 3, 0, 1], None] + margin * UNIT_CIRCLE.reshape(4, 8, 2)
    sides = segments(arcs[:, -1], np.roll(arcs[:, 0], -1, axis=0)).reshape(4, 4, 2)
    return np.concatenate((arcs, sides), axis=1).reshape(-1, 2)


def arc(start: float, end: float, pieces: int = 6) -> Floats:
    """The unit circle between two angles."""
    angles = np.linspace(start, end, pieces + 1)
    on = xy(np.cos(angles), np.sin(angles))
    along = xy(-on[:, 1], on[:, 0]) * 4 / 3 * np.tan((end - start) / pieces / 4)
    return np.stack((on[:-1], (on + along)[:-1], (on - along)[1:], on[1:]), axis=1).reshape(-1, 2)


def parabolas(starts: ArrayLike, middles: ArrayLike, ends: ArrayLike) -> Floats:
    """Exact arcs of parabolas, each given by its points at parameter 0, ½ and 1."""
    start, end = _rows(starts), _rows(ends)
    control = 2 * _rows(middles) - (start + end) / 2
    handles = (start + 2 * control) / 3, (end + 2 * control) / 3
    return np.concatenate((start, *handles, end), axis=1).reshape(-1, 2)


def dashed(points: Floats, pattern: tuple[float, float] | None) -> Floats:
    """A polyline in dashes of (length, gap), counted from its start; solid without a pattern."""
    if pattern is None or len(points) < 2:
        return polyline(points)
    distance = np.concatenate(([0.0], np.hypot(*(points[1:] - points[:-1]).T).cumsum()))
    marks = np.arange(0, distance[-1], sum(pattern)) + np.array([[0.0], [pattern[0]]])
    cuts = np.unique(np.append(marks, distance).clip(max=distance[-1]))
    along = xy(*(np.interp(cuts, distance, column) for column in points.T))
    inked = (cuts[:-1] + cuts[1:]) / 2 % sum(pattern) < pattern[0]
    return segments(along[:-1][inked], along[1:][inked])


def arrows(tails: ArrayLike, tips: ArrayLike, head: float = 0.2) -> Floats:
    """For each, a shaft and a closed head: four curves, to be both stroked and filled."""
    tail, tip = np.broadcast_arrays(_rows(tails), _rows(tips))
    length = np.linalg.norm(tip - tail, axis=2, keepdims=True)
    tail, tip, length = (each[length.ravel() > 1e-3] for each in (tail, tip, length))
    along = (tip - tail) * np.minimum(head / length, 0.45)
    neck, across = tip - along, 0.45 * along[..., ::-1] * (-1, 1)
    starts = np.concatenate((tail, tip, neck + across, neck - across), axis=1)
    return segments(starts, np.concatenate((neck, neck + across, neck - across, tip), axis=1))


def between_heights(path: Floats, low: float, high: float) -> Floats:
    """What lies between two heights of a path of straight segments."""
    starts, ends = path[::4], path[3::4]
    bottoms, tops = np.sort((starts[:, 1], ends[:, 1]), axis=0)
    inside = (tops >= low - 1e-9) & (bottoms <= high + 1e-9)
    starts, ends = starts[inside], ends[inside]
    run, rise = (ends - starts).T
    lean = np.divide(run, rise, out=np.zeros(len(run)), where=rise != 0)

    def cut(points: Floats) -> Floats:
        y = points[:, 1].clip(low, high)
        return xy(points[:, 0] + (y - points[:, 1]) * lean, y)

    return segments(cut(starts), cut(ends))


def clipped_across(box: Box, left_y: float, right_y: float) -> Floats:
    """The two ends of what is inside `box` of a line between its sides; no points if nothing."""
    rise = right_y - left_y
    if rise == 0:
        enter, leave = (0.0, 1.0) if box.bottom <= left_y <= box.top else (1.0, 0.0)
    else:
        enter, leave = sorted(((box.bottom - left_y) / rise, (box.top - left_y) / rise))
    shares = np.array([max(enter, 0.0), min(leave, 1.0)])
    if shares[0] >= shares[1]:
        return NOTHING
    return xy(box.left + shares * box.width, left_y + shares * rise)


UNIT_CIRCLE = arc(0, 2 * np.pi, pieces=8)
_SQUARE = polygons(Box(-0.5, -0.5, 0.5, 0.5).corners)
_CROSS = segments([(-1, -1), (-1, 1)], [(1, 1), (1, -1)])
