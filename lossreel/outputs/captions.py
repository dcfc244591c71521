"""WebVTT and SubRip: each beat's words, in pieces short enough to read at a glance."""

import html
import re
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from lossreel.outputs.line_breaks import split_caption
from lossreel.timeline import Cue, Timeline
from scenes.kit.context import CHARACTERS_PER_SECOND


class Caption(NamedTuple):
    start: float
    end: float
    text: str


def captions(timeline: Timeline) -> Iterator[Caption]:
    return (each for cue in timeline.cues for each in captions_of(cue, *timeline.span(cue)))


def captions_of(cue: Cue, start: float, end: float) -> Iterator[Caption]:
    """Each piece has time to be read, and a share of the rest. The last stays to the end."""
    pieces = split_caption(cue.beat.caption)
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
        # SubRip has no escapes. A joiner, which shows as nothing, keeps <b>, {\an8} and --> text.
        inert = re.sub(r"([<{\\&](?=\S)|-(?=>))", "\\1\u2060", text)
        blocks.append(f"{number}\n{times}\n{inert}\n")
    return "\n".join(blocks)


def _timestamp(seconds: float) -> str:
    minutes, milliseconds = divmod(round(seconds * 1000), 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{milliseconds / 1000:06.3f}"
