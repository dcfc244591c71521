"""A formula set as separate terms, so that each can arrive when its picture does."""

from collections.abc import Mapping

from manim import VGroup

from scenes.kit.label import BOTTOM_LEFT, LARGE, Label, measure
from scenes.kit.theme import Font
from scenes.kit.words import math


class Formula(VGroup):
    """`terms` maps a name to Typst maths and a colour. They share a baseline that starts `at`."""

    def __init__(
        self, terms: Mapping[str, tuple[str, str]], at: tuple[float, float], font: Font
    ) -> None:
        super().__init__()
        self.terms: dict[str, Label] = {}
        x, baseline = at
        for name, (source, color) in terms.items():
            term = math(f"display({source})")
            self.terms[name] = Label(
                term, (x, baseline), font, color, size=LARGE, anchor=BOTTOM_LEFT
            )
            x += measure(term, font, LARGE)[0]
        self.add(*self.terms.values())
