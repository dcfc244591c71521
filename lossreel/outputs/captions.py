"""WebVTT and SubRip: each beat's words, in pieces short enough to read at a glance."""

import html
import re
import textwrap
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from lossreel.timeline import Cue, Timeline
from scenes.kit.context import CHARACTERS_PER_SECOND

LINE_LENGTH = 42
LINES = 2


class Caption(NamedTuple):
    start: float
    end: float
    text: str


def captions(timeline: Timeline) -> Iterator[Caption]:
    return (each for cue in timeline.cues for each in captions_of(cue, *timeline.span(cue)))


def captions_of(cue: Cue, start: float, end: float) -> Iterator[Caption]:
    """Each piece has time to be read, and a share of the rest. The last stays to the end."""
    pieces = _pieces(cue.beat.caption)
    reading = [len(piece) / CHARACTERS_PER_SECOND for piece in pieces]
    spare = (cue.speech or end - start - cue.beat.pause) - sum(reading)
    spare = max(spare, 0) if cue.speech else spare
    # A digit or a capital takes several times as long as a letter, to read or to say.
    weights = [len(piece) + 12 * len(re.findall(r"\d|[A-Z](?![a-z])", piece)) for piece in pieces]
    lengths = [least + spare * w / sum(weights) for least, w in zip(reading, weights, strict=True)]
    *times, _ = accumulate(lengths, initial=start)
    for text, span in zip(pieces, pairwise([*times, end]), strict=True):
        yield Caption(*span, text)


def as_vtt(timeline: Timeline) -> str:
    blocks = [
        f"{_timestamp(start)} --> {_timestamp(end)}\n{html.escape(text, quote=False)}\n"
        for start, end, text in captions(timeline)
    ]
    return "\n".join(["WEBVTT\n", *blocks])


def as_srt(timeline: Timeline) -> str:
    blocks = []
    for number, (start, end, text) in enumerate(captions(timeline), start=1):
        times = f"{_timestamp(start)} --> {_timestamp(end)}".replace(".", ",")
        # SubRip has no escapes. A joiner, which shows as nothing, keeps <b> and {\an8} text.
        inert = re.sub(r"([<{\\&])(?=\S)", "\\1\u2060", text)
        blocks.append(f"{number}\n{times}\n{inert}\n")
    return "\n".join(blocks)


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
