"""The scene that every lesson extends: its inputs, its words and its beats."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

from manim import Camera, ManimColor, Scene
from numpy.typing import ArrayLike

import mathcore
from scenes.kit.box import Box
from scenes.kit.context import Beat, BeatRenderer, Context, on_tick
from scenes.kit.errors import unknown
from scenes.kit.facts import Fact
from scenes.kit.label import BODY, HEADING, LEFT, Label, Text
from scenes.kit.live import Varying
from scenes.kit.shape import hide, show
from scenes.kit.words import Phrase, Words

STAGE = Box(-6.6, -3.7, 6.6, 2.75)
HEADING_Y = 3.33
FOOTNOTE_ROOM = 0.42


class Lesson(Scene):
    """A list of beats. `construct` plays each inside `with self.beat(name):`."""

    default_data: ClassVar[str] = "five"
    most_rows: ClassVar[int | None] = None
    """Given more rows than this, the lesson shows its default data instead."""
    highlight: ClassVar[tuple[str, ...]] = ()
    """The consecutive beats that make the GIF; all of them if empty."""
    poster: ClassVar[str | None] = None
    """The beat whose final frame is the poster; the last if None."""

    def __init__(self, context: Context | None = None, **options: Any) -> None:
        super().__init__(**options)
        self.context = context or Context()
        given = self.context.data
        refused = given is not None and not self.takes(given)
        self.data = mathcore.built_in(self.default_data) if given is None or refused else given
        # A δ in the units of data that are not shown would mean nothing.
        self._delta = None if refused else self.context.delta
        self.theme, self.colors = self.context.theme, self.context.theme.colors
        self.words = self.context.words or Words.beside(Path(inspect.getfile(type(self))))
        self.stage = STAGE
        self.facts: dict[str, Fact] = {
            "rows": len(self.data),
            "x": self.data.x_name,
            "y": self.data.y_name,
        }
        self._heading: Label | None = None
        self._motion = 0.0
        self._played: list[str] = []
        assert isinstance(self.camera, Camera)
        self.camera.background_color = ManimColor(self.colors.background)

    @classmethod
    def takes(cls, data: mathcore.Dataset) -> bool:
        return cls.most_rows is None or len(data) <= cls.most_rows

    @cached_property
    def delta(self) -> float:
        return self._delta or self.data.huber_delta()

    def know(self, **facts: Fact) -> None:
        """Record what mathcore found, for the words' placeholders and variants."""
        self.facts.update(facts)

    def phrase(self, key: str, **facts: Fact) -> Phrase:
        """The on-screen label of that name in the lesson's words."""
        return self.words.label(key, self.facts | facts)

    def label(
        self, text: Varying[Text], at: Varying[ArrayLike], color: str | None = None, **options: Any
    ) -> Label:
        return Label(text, at, self.theme.font, color or self.colors.text, **options)

    def readout(
        self,
        key: str,
        value: Callable[[], Fact],
        at: ArrayLike,
        color: str | None = None,
        **options: Any,
    ) -> Label:
        """A label from the words whose `{value}` follows the knobs, starting at `at`."""
        settings = {"size": BODY, "anchor": LEFT} | options
        return self.label(lambda: self.phrase(key, value=value()), at, color, **settings)

    def declare_sample(self, drawn: int, label: str = "sampled") -> None:
        """Say so on screen if only `drawn` rows are drawn. Call it before laying out the stage."""
        self.know(drawn=drawn, sampled=drawn < len(self.data))
        if drawn < len(self.data):
            self.footnote(self.phrase(label))

    def footnote(self, text: Text) -> None:
        """A line that stays under the stage, which shrinks to make room."""
        at, muted = (STAGE.left, self.stage.bottom), self.colors.muted
        self.add(self.label(text, at, muted, anchor=LEFT, max_width=STAGE.width + 0.3))
        self.stage = self.stage._replace(bottom=self.stage.bottom + FOOTNOTE_ROOM)

    def tear_down(self) -> None:
        for name in (*self.highlight, *filter(None, [self.poster])):
            if name not in self._played:
                raise unknown("highlight or poster beat", name, self._played)

    def play(self, *args: Any, **kwargs: Any) -> None:
        super().play(*args, **kwargs)
        self._motion += self.duration

    @contextmanager
    def beat(self, name: str, **facts: Fact) -> Iterator[None]:
        """One idea: its heading, the motion played inside, then a rest while its words are read."""
        renderer = self.renderer if isinstance(self.renderer, BeatRenderer) else None
        known = self.facts | facts
        self._played.append(name)
        self._motion = 0.0
        if renderer:
            renderer.begin_beat(name)
        self._change_heading(self.words.of_beat(name, "heading", known))
        yield
        heading = self._heading.text if self._heading else ""
        beat = Beat(name, on_tick(self._motion), heading, facts=facts, known=known)
        beat = beat.worded(self.words)
        length = beat.fitted(self.context.length(beat))
        if renderer:
            renderer.end_beat(beat, length)
        else:
            self.pause(length - self._motion)

    def _change_heading(self, text: str) -> None:
        old = self._heading
        if not text or (old is not None and old.text == text):
            return
        self._heading = self.label(
            text,
            (STAGE.left, HEADING_Y),
            size=HEADING,
            bold=True,
            anchor=LEFT,
            max_width=STAGE.width,
        )
        if old is None:
            self.add(self._heading)
        else:
            self.play(hide(old).during(0, 0.5), show(self._heading).during(0.5, 1), run_time=0.4)
