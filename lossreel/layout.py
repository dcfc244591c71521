"""Layout faults, found from the geometry of frames without drawing them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Literal

import numpy as np
from manim import Mobject, VMobject
from manim.utils.family import extract_mobject_family_members

from lossreel.engine.recorder import Frame, Recorder
from lossreel.timeline import Cue
from mathcore import Floats
from scenes.kit.box import FRAME, Box
from scenes.kit.label import PIXEL, SMALLEST, Label
from scenes.kit.shape import Layer, Shape

Kind = Literal["off-frame", "overlap", "crossed", "too-small", "outside-plot"]

VISIBLE = 0.2  # fainter things are on their way in or out
EDGE_ALLOWANCE = 0.1  # a dot or cross that is centred on an axis reaches this far past it
_ALONG = np.linspace(0, 1, 4)[:, None]
_BERNSTEIN = np.array([1, 3, 3, 1]) * _ALONG ** np.arange(4) * (1 - _ALONG) ** np.arange(3, -1, -1)


@dataclass(frozen=True)
class Fault:
    beat: str
    time: float
    kind: Kind
    detail: str


@dataclass(frozen=True, eq=False)
class _Seen:
    """Convex `pieces`: one rectangle for a label, and short straight stretches for a line."""

    mobject: VMobject
    points: bytes
    pieces: Floats
    box: Box


class LayoutChecker(Recorder):
    """Reports each fault once for each beat, at the first moment when it shows."""

    def __init__(self) -> None:
        self.faults: list[Fault] = []
        self._reported: set[tuple[object, ...]] = set()
        self._seen: dict[Mobject, _Seen] = {}

    def wants_motion(self, beat: str) -> bool:
        return True

    def motion(self, frame: Frame) -> None:
        before = self._seen
        members = extract_mobject_family_members(frame.mobjects, only_those_with_points=True)
        self._seen = {
            m: _see(m, before.get(m)) for m in members if isinstance(m, VMobject) and _shows(m)
        }
        moved = {seen for mobject, seen in self._seen.items() if seen is not before.get(mobject)}
        for kind, detail, *culprits in _faults(list(self._seen.values()), moved):
            if (key := (frame.beat, kind, *culprits)) not in self._reported:
                self._reported.add(key)
                self.faults.append(Fault(frame.beat, round(frame.time, 2), kind, detail))

    def rest(self, frame: Frame, cue: Cue) -> None:
        self.motion(frame)
        self._seen = {}


def _shows(mobject: VMobject) -> bool:
    fill, stroke = mobject.get_fill_rgbas()[0, 3], mobject.get_stroke_rgbas()[0, 3]
    if isinstance(mobject, Shape) and mobject.style.layer == Layer.GRID:
        return False
    return bool(fill >= VISIBLE or (stroke >= VISIBLE and mobject.get_stroke_width() > 0))


def _see(mobject: VMobject, earlier: _Seen | None) -> _Seen:
    points = mobject.points.tobytes()
    if earlier and earlier.points == points:
        return earlier
    if isinstance(mobject, Label):
        pieces = mobject.ink[None]
    else:
        along = _BERNSTEIN @ mobject.points[:, :2].reshape(-1, 4, 2)
        pieces = np.stack((along[:, :-1], along[:, 1:]), axis=2).reshape(-1, 2, 2)
    return _Seen(mobject, points, pieces, Box.around(pieces.reshape(-1, 2)))


def _faults(
    everything: list[_Seen], moved: set[_Seen]
) -> Iterator[tuple[Kind, str, Mobject] | tuple[Kind, str, Mobject, Mobject]]:
    labels = {seen: seen.mobject for seen in everything if isinstance(seen.mobject, Label)}
    lines = [seen for seen in everything if seen not in labels]
    for seen, label in labels.items():
        if seen in moved and not FRAME.holds(seen.box):
            yield "off-frame", f"{label.text!r} leaves the frame", label
        if seen in moved and label.em() < SMALLEST - 1e-9:
            size = f"{label.em() / PIXEL:.0f} px at 1080p, under {SMALLEST / PIXEL:.0f}"
            yield "too-small", f"{label.text!r} is {size}", label
        for line in lines:
            if (seen in moved or line in moved) and _touch(seen, line):
                yield "crossed", f"{label.text!r} is crossed by {_describe(line)}", label
    for one, other in combinations(labels, 2):
        if (one in moved or other in moved) and _touch(one, other):
            detail = f"{labels[one].text!r} overlaps {labels[other].text!r}"
            yield "overlap", detail, one.mobject, other.mobject
    for line in lines:
        plot = line.mobject.within if isinstance(line.mobject, Shape) else None
        if plot and not plot.grown(EDGE_ALLOWANCE).holds(line.box):
            yield "outside-plot", f"{_describe(line)} leaves its plot", line.mobject


def _describe(line: _Seen) -> str:
    return f"a mark in {line.mobject.get_stroke_color().to_hex().lower()}"  # type: ignore[union-attr]


def _touch(label: _Seen, other: _Seen) -> bool:
    """Convex shapes are apart only if some edge of one of them has them on opposite sides."""
    if not label.box.meets(other.box):
        return False
    quad, pieces = label.pieces[0], other.pieces
    pairs = np.concatenate((np.broadcast_to(quad, (len(pieces), 4, 2)), pieces), axis=1)
    edges = np.concatenate((np.diff(pairs[:, :3], axis=1), np.diff(pieces[:, :3], axis=1)), axis=1)
    shadows = (edges[..., ::-1] * (1, -1)) @ pairs.transpose(0, 2, 1)
    mine, theirs = shadows[..., :4], shadows[..., 4:]
    apart = (mine.max(axis=2) < theirs.min(axis=2)) | (theirs.max(axis=2) < mine.min(axis=2))
    return not apart.any(axis=1).all()
