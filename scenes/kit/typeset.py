"""Text and maths as outlines, from Typst, in ems with the origin at the start of the baseline."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np
import svgelements
import typst

from mathcore import Floats
from scenes.kit import paths
from scenes.kit.errors import InputError
from scenes.kit.fonts import fonts_for
from scenes.kit.theme import Font
from scenes.kit.words import Run

_POINTS_PER_EM = 100
_NO_SUCH_CHARACTER = "\U0010fffd"
_HREF = "{http://www.w3.org/1999/xlink}href"

# Content arrives as input strings, never as source, so a user's text cannot become markup.
# The short line in front puts the baseline's height into the SVG.
_TEMPLATE = b"""
#let (kind, content, font, weight) = sys.inputs
#set page(width: auto, height: auto, margin: 0pt, fill: none)
#set text(font: font, size: 100pt, weight: weight, fallback: false, features: (calt: 0))
#set text(number-width: "tabular") if kind == "digits"
#show math.equation: set text(size: 115pt, weight: 450)
#box(width: 0pt, height: 0pt, place(line(length: 1pt, stroke: red)))#box(
  if kind == "math" { eval(content, mode: "math") } else { content }
)
"""


class Outline(NamedTuple):
    path: Floats
    advance: float


@lru_cache(maxsize=4096)
def typeset(run: Run, font: Font, bold: bool) -> Outline:
    root = _compile(run, font, bold)
    if run.kind != "math" and _glyphs(root) & _missing_glyph(font, bold):
        raise _missing_characters(run.content, font, bold)
    symbols = {f"#{symbol.get('id')}": symbol for symbol in root.iterfind(".//{*}symbol")}
    marker, *pieces = _pieces(root, symbols, np.eye(3))
    path = (paths.join(*pieces) - marker.mean(axis=0) * (0, 1)) * (1, -1) / _POINTS_PER_EM
    return Outline(path, float(root.attrib["viewBox"].split()[2]) / _POINTS_PER_EM)


@cache
def cap_height(font: Font) -> float:
    return float(typeset(Run("digits", "1"), font, False).path[:, 1].max())


@cache
def _compiler(font: Font) -> typst.Compiler:
    return typst.Compiler(font_paths=fonts_for(font))


def _compile(run: Run, font: Font, bold: bool) -> ElementTree.Element:
    inputs = {
        "kind": run.kind,
        # Typst trims ordinary spaces from the ends of a box.
        "content": run.content if run.kind == "math" else run.content.replace(" ", "\u00a0"),
        "font": font.family,
        "weight": "semibold" if bold else "regular",
    }
    try:
        svg = _compiler(font).compile(_TEMPLATE, format="svg", sys_inputs=inputs)
    except typst.TypstError as error:
        raise InputError(f"cannot typeset {run.content!r}: {error.message}") from error
    assert isinstance(svg, bytes)
    return ElementTree.fromstring(svg)


def _glyphs(root: ElementTree.Element) -> set[str]:
    return {use.attrib[_HREF] for use in root.iterfind(".//{*}use")}


@cache
def _missing_glyph(font: Font, bold: bool) -> set[str]:
    """The empty box that Typst silently draws for a character that the font lacks."""
    return _glyphs(_compile(Run("text", _NO_SUCH_CHARACTER), font, bold))


def _missing_characters(text: str, font: Font, bold: bool) -> InputError:
    missing = [
        f"{character!r} (U+{ord(character):04X})"
        for character in dict.fromkeys(text)
        if _glyphs(_compile(Run("text", character), font, bold)) & _missing_glyph(font, bold)
    ]
    return InputError(
        f"the font {font.family} has no {', '.join(missing[:4])}, needed for {text!r}.\n"
        'Choose another font: write font = "NAME OR FILE" in a theme file, given to --theme.'
    )


def _pieces(
    node: ElementTree.Element, symbols: dict[str, ElementTree.Element], matrix: Floats
) -> Iterator[Floats]:
    """The outlines of the glyphs and rules under `node`, in the page's coordinates."""
    if transform := node.get("transform"):
        m = svgelements.Matrix(transform)
        matrix = matrix @ np.array([[m.a, m.c, m.e], [m.b, m.d, m.f], [0, 0, 1]])
    tag = node.tag.rpartition("}")[2]
    if tag in ("svg", "g"):
        for child in node:
            yield from _pieces(child, symbols, matrix)
    elif tag == "use":
        offset = float(node.get("x", 0)), float(node.get("y", 0))
        for outline in symbols[node.attrib[_HREF]].iterfind("{*}path"):
            yield (_curves(outline.attrib["d"]) + offset) @ matrix[:2, :2].T + matrix[:2, 2]
    elif tag == "path":
        # A fraction bar or overline. As a filled shape it scales with the type around it.
        start, *_, end = _curves(node.attrib["d"])
        thickness = float(node.get("stroke-width", 1))
        bar = paths.rectangles((start + end) / 2, end[0] - start[0], thickness)
        yield bar @ matrix[:2, :2].T + matrix[:2, 2]


@cache
def _curves(data: str) -> Floats:
    curves = []
    for segment in svgelements.Path(data).segments(transformed=False):
        match segment:
            case svgelements.CubicBezier():
                controls = segment.start, segment.control1, segment.control2, segment.end
                curves.append(np.array([(point.x, point.y) for point in controls]))
            case svgelements.QuadraticBezier():
                start, middle, end = ((p.x, p.y) for p in map(segment.point, (0, 0.5, 1)))
                curves.append(paths.parabolas(start, middle, end))
            case svgelements.Linear() if segment.start != segment.end:
                start, end = ((p.x, p.y) for p in (segment.start, segment.end))
                curves.append(paths.segments(start, end))
    return paths.join(*curves)
