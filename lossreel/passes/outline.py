"""A lesson's beats and facts, from a pass that draws nothing. Words and timing need no more."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from lossreel.passes.showing import Pass
from lossreel.quality import CHECK_QUALITY
from lossreel.timeline import Cue, Timeline
from lossreel.work.task import Keep
from scenes.kit.context import Context
from scenes.kit.facts import Fact, Facts

if TYPE_CHECKING:
    from manim import Scene


@dataclass(frozen=True)
class Storyboard:
    """A plain Manim scene has no `timeline`: its beats are known only once it has been filmed."""

    scene: str
    timeline: Timeline | None = None
    highlight: tuple[str, ...] = ()
    poster: str | None = None
    most_rows: int | None = 0
    takes_data: bool = False
    uses_delta: bool = False


@dataclass(frozen=True)
class Outline(Pass):
    """Its part `boards` has a storyboard for each scene of the source."""

    def shoot(self, scenes: dict[str, type["Scene"]], context: Context, keep: Keep) -> None:
        keep("boards", [_storyboard(scene, context) for scene in scenes.values()])


def _storyboard(scene: type["Scene"], context: Context) -> Storyboard:
    from lossreel.engine.recorder import Frame, Recorder
    from lossreel.engine.renderer import record
    from scenes.kit.lesson import Lesson

    if not issubclass(scene, Lesson):
        return Storyboard(scene.__name__)

    class Witness(Recorder):
        uses_delta = False

        def rest(self, frame: Frame, cue: Cue) -> None:
            self.uses_delta = "delta" in vars(frame.scene)  # where a cached property is kept

    timeline = record(scene, context, CHECK_QUALITY, [witness := Witness()])
    cues = tuple(
        replace(c, beat=replace(c.beat, facts=_plain(c.beat.facts), known=_plain(c.beat.known)))
        for c in timeline.cues
    )
    return Storyboard(
        scene.__name__,
        replace(timeline, cues=cues, facts=_plain(timeline.facts)),
        tuple(scene.highlight),
        scene.poster,
        scene.most_rows,
        context.data is None or scene.takes(context.data),
        witness.uses_delta,
    )


def _plain(facts: Facts) -> Facts:
    """A user's lesson may know facts of any type. Words only show them as text, or test them."""

    def plain(fact: object) -> Fact:
        fact = fact.item() if isinstance(fact, np.generic) else fact
        return fact if isinstance(fact, Fact) else "" if fact is None else str(fact)

    return {name: plain(fact) for name, fact in facts.items()}
