"""Where a caption breaks into pieces and lines, in any alphabet, with spaces or without."""

import re
from collections.abc import Iterable, Iterator

LINE_LENGTH = 42
SHORTEST_PIECE = 4  # characters; a shorter one could come and go between two frames
_SENTENCE_END = r"[.?!؟۔।።] |[。！？](?=\w)"
_CLAUSE_END = r"[,:;،؛] |[，、：；](?=\w)"
_HYPHEN = r"(?<=\w)[-/–—](?=[^\W\d])"


def split_caption(text: str) -> list[str]:
    """Pieces of one line or two. Split near the middle, at the strongest pause, until each fits."""
    if len(text) <= LINE_LENGTH:
        return [text] if text else []
    if lines := _two_lines(text):
        return [lines]
    inside = range(SHORTEST_PIECE + 1, len(text) - SHORTEST_PIECE + 1)
    kinds = ([place for place in places if place in inside] for places in _piece_breaks(text))
    first, second = _halves(text, next(filter(None, kinds), inside))
    return split_caption(first) + split_caption(second)


def _two_lines(text: str) -> str | None:
    """As even as they can be, or None if the text needs more."""
    if len(text) > 2 * LINE_LENGTH + 1:
        return None
    has_long_word = max(map(len, text.split(" "))) > LINE_LENGTH
    for places in filter(None, _line_breaks(text) if has_long_word else [_after(" ", text)]):
        lines = _halves(text, places)
        if max(map(len, lines)) <= LINE_LENGTH:
            return "\n".join(lines)
    return None


def _piece_breaks(text: str) -> Iterator[list[int]]:
    yield _after(_SENTENCE_END, text)
    yield _after(_CLAUSE_END, text)
    yield from _line_breaks(text)


def _line_breaks(text: str) -> Iterator[list[int]]:
    """The places of each kind of break, the best kind first."""
    yield _after(" ", text)
    yield _after(_HYPHEN, text)
    import regex  # few captions get this far

    # A letter keeps its accents, and an emoji its parts.
    yield [letter.end() for letter in regex.finditer(r"\X", text)][:-1]


def _after(pattern: str, text: str) -> list[int]:
    return [found.end() for found in re.finditer(pattern, text)]


def _halves(text: str, places: Iterable[int]) -> tuple[str, str]:
    def unevenness(place: int) -> int:
        before = place - 1 if text[place - 1] == " " else place
        return abs(before - (len(text) - place))

    cut = min(places, key=unevenness)
    return text[:cut].rstrip(), text[cut:].lstrip()
