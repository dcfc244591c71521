"""Writing on screen: fixed labels, and readouts whose digits are typeset only once."""

import textwrap
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from mathcore import Floats
from scenes.kit import paths
from scenes.kit.box import Box
from scenes.kit.facts import PADDING, Numeral
from scenes.kit.live import Live, Varying, now
from scenes.kit.shape import Layer, Shape, Style
from scenes.kit.theme import Font
from scenes.kit.typeset import Outline, cap_height, typeset
from scenes.kit.words import Phrase, Run, as_phrase

Text = Phrase | Numeral | str

PIXEL = 8 / 1080
HEADING, LARGE, BODY, SMALL, SMALLEST = (size * PIXEL for size in (60, 48, 40, 32, 28))
LEADING = 1.25
_NARROWEST = 0.25  # ems for each character

# Which point of a label sits at its position, as (across, up) from −1 to 1.
CENTRE, LEFT, RIGHT, TOP, BOTTOM = (0, 0), (-1, 0), (1, 0), (0, 1), (0, -1)
TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT = (1, 1), (-1, -1), (1, -1)


class Block(NamedTuple):
    """Set lines, in ems from the bottom left. The height runs from baseline to capital height."""

    path: Floats
    width: float
    height: float


class Label(Shape):
    """Text at a position. `max_width` shrinks it to fit, and `angle` turns it about that position.

    It is placed by its advance and capital height, not its ink, so changing digits never shake it.
    """

    def __init__(
        self,
        text: Varying[Text],
        at: Varying[ArrayLike],
        font: Font,
        color: str,
        *,
        size: float = SMALL,
        anchor: Varying[ArrayLike] = CENTRE,
        bold: bool = False,
        angle: Varying[float] = 0.0,
        max_width: float = np.inf,
        opacity: Varying[float] = 1.0,
    ) -> None:
        self._at, self._anchor, self._angle = at, anchor, angle
        self.phrase: Live[Phrase] = Live(lambda: as_phrase(text() if callable(text) else text))
        flush_right = not callable(anchor) and bool(np.asarray(anchor)[0] > 0)
        self._block = Live(lambda: set_block(self.phrase(), font, bold, flush_right))
        self.em = Live(lambda: min(size, max_width / max(self._block().width, 1e-9)))
        moves = any(map(callable, (text, at, anchor, angle)))
        style = Style(color, Layer.TEXT, fill=1.0)
        super().__init__(self._outline if moves else self._outline(), style, opacity=opacity)

    @property
    def text(self) -> str:
        return "".join(c for run in self.phrase() for c in run.content if c not in PADDING)

    @property
    def key(self) -> str:
        """The entry of [labels] that it was made from, which no rewording changes."""
        return next((run.key for run in self.phrase() if run.key), "")

    @property
    def ink(self) -> Floats:
        """The four corners of the rectangle that the writing covers."""
        return self._placed(Box.around(self._block().path).corners)

    def _outline(self) -> Floats:
        return self._placed(self._block().path)

    def _placed(self, points: Floats) -> Floats:
        block, anchor = self._block(), np.asarray(now(self._anchor))
        local = (points - (anchor + 1) / 2 * (block.width, block.height)) * self.em()
        if angle := now(self._angle):
            local = local @ [[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]]
        placed: Floats = local + np.asarray(now(self._at))
        return placed


@lru_cache(maxsize=256)
def set_block(phrase: Phrase, font: Font, bold: bool = False, flush_right: bool = False) -> Block:
    lines: list[list[Outline]] = [[]]
    for run in phrase:
        for index, content in enumerate(run.content.split("\n")):
            if index:
                lines.append([])
            parts = content if run.kind == "digits" else filter(None, [content])
            lines[-1] += [_piece(Run(run.kind, part), font, bold) for part in parts]
    widths = [sum(piece.advance for piece in line) for line in lines]
    placed = []
    for row, (line, width) in enumerate(zip(lines[::-1], widths[::-1], strict=True)):
        x = max(widths) - width if flush_right else 0.0
        for piece in line:
            placed.append(piece.path + np.array([x, row * LEADING]))
            x += piece.advance
    return Block(paths.join(*placed), max(widths), cap_height(font) + (len(lines) - 1) * LEADING)


def _piece(run: Run, font: Font, bold: bool) -> Outline:
    if run.kind != "digits" or run.content in "0123456789−":
        return typeset(run, font, bold)
    if run.content in PADDING:
        return Outline(
            paths.NOTHING, _piece(Run("digits", PADDING[run.content]), font, bold).advance
        )
    return typeset(Run("text", run.content), font, bold)


def measure(text: Text, font: Font, size: float = SMALL, bold: bool = False) -> tuple[float, float]:
    block = set_block(as_phrase(text), font, bold)
    return block.width * size, block.height * size


def wrapped(text: str, font: Font, width: float, most_lines: int = 3) -> str:
    """Break text into the fewest lines that fit at the small size; past the last it ends in …"""
    # Typesetting is dear, so try no line that is too long even in the narrowest letters.
    most_columns = max(4, int(width / (_NARROWEST * SMALL)))
    text = text[: (most_lines + 1) * most_columns]
    lines = [text]
    for columns in range(min(len(text), most_columns), 3, -1):
        lines = textwrap.wrap(text, columns, max_lines=most_lines, placeholder="…")
        if all(measure(line, font)[0] <= width for line in lines):
            break
    return "\n".join(lines)
