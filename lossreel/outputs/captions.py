"""WebVTT: each beat's words, in pieces short enough to read at a glance."""

import html
import re
import textwrap
from collections.abc import Iterator
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

from lossreel.timeline import Timeline

LINE_LENGTH = 42
LINES = 2


class Caption(NamedTuple):
    start: float
    end: float
    text: str


def captions(timeline: Timeline) -> Iterator[Caption]:
    """The pieces of a beat's words share its time in proportion to their lengths."""
    for cue in timeline.cues:
        pieces = _pieces(cue.beat.caption)
        start, end = timeline.span(cue)
        read = [0, *accumulate(map(len, pieces))]
        times = (start + (end - start) * count / max(read[-1], 1) for count in read)
        for text, span in zip(pieces, pairwise(times), strict=True):
            yield Caption(*span, text)


def write_vtt(path: Path, timeline: Timeline) -> None:
    blocks = [
        f"{_timestamp(start)} --> {_timestamp(end)}\n{html.escape(text, quote=False)}\n"
        for start, end, text in captions(timeline)
    ]
    path.write_text("\n".join(["WEBVTT\n", *blocks]), encoding="utf-8")


def _pieces(text: str) -> list[str]:
    """Split near the middle, at the strongest pause there is, until each part fits."""
    if len(textwrap.wrap(text, LINE_LENGTH)) <= LINES:
        return [_balanced(text)] if text else []
    for pause in (r"(?<=[.?!]) ", r"(?<=[,:;]) ", r" ", r"\B"):
        if breaks := [found.start() for found in re.finditer(pause, text)]:
            cut = min(breaks, key=lambda place: abs(place - len(text) / 2))
            break
    return _pieces(text[:cut].strip()) + _pieces(text[cut:].strip())


def _balanced(text: str) -> str:
    count = len(textwrap.wrap(text, LINE_LENGTH))
    options = (textwrap.wrap(text, width) for width in range(len(text) // count, LINE_LENGTH))
    whole_words = (lines for lines in options if len(lines) == count and " ".join(lines) == text)
    return "\n".join(next(whole_words, textwrap.wrap(text, LINE_LENGTH)))


def _timestamp(seconds: float) -> str:
    minutes, milliseconds = divmod(round(seconds * 1000), 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{milliseconds / 1000:06.3f}"
