"""Names matched to columns by where they stand over them, in a file laid out with spaces."""

import re
from collections.abc import Sequence
from itertools import pairwise

from lossreel.reading.sheet import Row

Span = tuple[int, int]
_WORD, _PHRASE = re.compile(r'"[^"]*"|\S+'), re.compile(r"\S+(?: \S+)*")


def column_spans(rows: Sequence[Row], width: int) -> list[Span]:
    """Where each column starts and ends; none if the rows do not line up."""
    words = [[word.span() for word in _WORD.finditer(row.line.expandtabs())] for row in rows]
    spans = [
        (min(start for start, _ in column), max(end for _, end in column))
        for column in zip(*(each for each in words if len(each) == width), strict=True)
    ]
    return spans if all(left[1] <= right[0] for left, right in pairwise(spans)) else []


def names_over(line: str, spans: Sequence[Span]) -> list[str] | None:
    """The words over each column; None unless the line heads two or more and nothing else."""
    names = [""] * len(spans)
    for phrase in _PHRASE.finditer(line):
        parts = [phrase]
        if len(_under(phrase, spans)) > 1:
            parts = list(_WORD.finditer(line, *phrase.span()))
        for part in parts:
            columns = _under(part, spans)
            if len(columns) != 1 or names[columns[0]]:
                return None
            names[columns[0]] = part[0].strip('"')
    return names if sum(map(bool, names)) >= 2 else None


def _under(words: re.Match[str], spans: Sequence[Span]) -> list[int]:
    start, end = words.span()
    return [index for index, (left, right) in enumerate(spans) if left < end and start < right]
