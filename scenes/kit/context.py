"""What a lesson is given, and the beats that it gives back."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from math import ceil
from typing import Protocol, runtime_checkable

from mathcore import Dataset
from scenes.kit.facts import Facts
from scenes.kit.theme import Theme
from scenes.kit.words import Words

TICKS_PER_SECOND = 5  # whole frames at 15, 25, 30 and 60 fps
SHORTEST_REST = 1.0
CHARACTERS_PER_SECOND = 16


def on_tick(seconds: float) -> float:
    """Round up to a beat boundary."""
    return ceil(seconds * TICKS_PER_SECOND - 1e-6) / TICKS_PER_SECOND


@dataclass(frozen=True)
class Beat:
    """One idea: `motion` seconds of movement, then a rest on its final frame."""

    name: str
    motion: float
    heading: str = ""
    caption: str = ""
    facts: Facts = field(default_factory=dict)
    pause: float = 0.0
    """Seconds of silence after the words, to think about a question."""
    known: Facts = field(default_factory=dict)
    """All that its words may quote: its own facts, and the lesson's so far."""

    def worded(self, words: Words) -> "Beat":
        caption = words.of_beat(self.name, "say", self.known)
        return replace(self, caption=caption, pause=words.pause(self.name))

    def fitted(self, seconds: float) -> float:
        """A length as the clock allows it: on a tick, and with room for the final frame."""
        return on_tick(max(seconds, self.motion + 0.1))


def reading_length(beat: Beat) -> float:
    """Long enough to read the caption, and to rest after the motion."""
    reading = len(beat.caption) / CHARACTERS_PER_SECOND
    return max(beat.motion + SHORTEST_REST, reading) + beat.pause


@dataclass(frozen=True)
class Context:
    """A lesson's inputs. Where one is None, the lesson's own default applies."""

    data: Dataset | None = None
    delta: float | None = None
    theme: Theme = field(default_factory=Theme.built_in)
    words: Words | None = None
    length: Callable[[Beat], float] = reading_length


@runtime_checkable
class BeatRenderer(Protocol):
    """A renderer that wants to know where beats begin and end. Manim's own does not."""

    def begin_beat(self, name: str) -> None: ...

    def end_beat(self, beat: Beat, length: float) -> None: ...
