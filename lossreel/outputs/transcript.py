"""A course in writing: its chapters for a YouTube description, and a transcript in Markdown."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from lossreel.outputs.snippets import markdown_text
from lossreel.timeline import Timeline
from scenes.kit.words import Words


@dataclass(frozen=True)
class Chapter:
    """On the course's clock. Its first cue is its card, and `pictures` describe the others."""

    timeline: Timeline
    pictures: Sequence[str]

    @property
    def title(self) -> str:
        return " ".join(self.timeline.title.split())

    @property
    def first_frame(self) -> int:
        return self.timeline.cues[0].first_frame


def listed_start(frame: int, fps: int) -> int:
    """Up to the whole second, so that a click lands on the card and not in the lesson before it."""
    return ceil(frame / fps)


def as_chapter_list(chapters: Sequence[Chapter]) -> str:
    starts = (listed_start(chapter.first_frame, chapter.timeline.fps) for chapter in chapters)
    return "".join(f"{_clock(s)} {c.title}\n" for s, c in zip(starts, chapters, strict=True))


def as_transcript(title: str, chapters: Sequence[Chapter], words: Words) -> str:
    blocks, picture = [f"# {markdown_text(title)}"], markdown_text(words.sentence("picture", {}))
    for chapter in chapters:
        timeline = chapter.timeline
        blocks += [f"## {markdown_text(chapter.title)}", markdown_text(timeline.alt)]
        for cue, shown in zip(timeline.cues[1:], chapter.pictures, strict=True):
            time = _clock(cue.first_frame // timeline.fps)
            blocks.append(f"**{time}** {markdown_text(cue.beat.caption)}".strip())
            blocks.append(f"> {picture}: {markdown_text(shown)}")
    return "\n\n".join(filter(None, blocks)) + "\n"


def _clock(seconds: int) -> str:
    minutes, hours = seconds // 60 % 60, seconds // 3600
    return f"{f'{hours}:{minutes:02}' if hours else minutes}:{seconds % 60:02}"
