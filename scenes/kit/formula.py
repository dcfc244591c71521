"""A formula set as separate terms, so that each can arrive when its picture does."""

from collections.abc import Mapping

from manim import VGroup

from scenes.kit.label import BOTTOM_LEFT, LARGE, Label, measure
from scenes.kit.theme import Font
from scenes.kit.words import math


class Formula(VGroup):
    """`terms` maps a name to Typst maths and a colour. They share a baseline that starts `at`.

    With `from_right` it ends there, so that two formulas with the same ending coincide in it.
    """

    def __init__(
        self,
        terms: Mapping[str, tuple[str, str]],
        at: tuple[float, float],
        font: Font,
        from_right: bool = False,
    ) -> None:
        super().__init__()
        self.terms: dict[str, Label] = {}
        x, baseline = at
        phrases = {name: math(f"display({source})") for name, (source, _) in terms.items()}
        x -= from_right * sum(measure(term, font, LARGE)[0] for term in phrases.values())
        for name, (_, color) in terms.items():
            term = phrases[name]
            self.terms[name] = Label(
                term, (x, baseline), font, color, size=LARGE, anchor=BOTTOM_LEFT
            )
            x += measure(term, font, LARGE)[0]
        self.add(*self.terms.values())
