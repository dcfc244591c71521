"""The task that draws a lesson's classic figure for print."""

from dataclasses import dataclass

import mathcore
from lossreel.passes.showing import Showing
from lossreel.work.task import Keep, Task
from scenes.kit.words import Words

FIGURES = {"bowl": "five", "penalties": "five", "outlier": "eleven"}
"""The lessons that have one, and the data that they show by default."""


@dataclass(frozen=True)
class Figure(Task):
    """Its parts are `svg`, `pdf` and `alt`."""

    showing: Showing
    words: Words

    @property
    def cost(self) -> float:
        return 1.0

    def make(self, keep: Keep) -> None:
        from lossreel.outputs.figures import draw_figure

        lesson = str(self.showing.source)
        data = self.showing.data or mathcore.built_in(FIGURES[lesson])
        delta = self.showing.delta or data.huber_delta()
        with self.showing.look.unpacked() as theme:
            for name, part in draw_figure(lesson, data, delta, theme, self.words).items():
                keep(name, part)
