"""Formulas set as separate terms, so that each can arrive, or move, when its picture does."""

from collections.abc import Iterable, Mapping, Sequence

from manim import VGroup, linear, smooth

from scenes.kit.label import BOTTOM_LEFT, LARGE, Label, measure
from scenes.kit.live import Knob, Tween, ramp
from scenes.kit.theme import Font
from scenes.kit.words import Phrase, math

Terms = Mapping[str, tuple[str, str]]
"""Typst maths and a colour for each name."""
FADE = 0.3  # of a derivation's step: old terms leave at its start, and new ones come at its end


class Formula(VGroup):
    """`terms` share a baseline that starts `at`.

    With `from_right` it ends there, so that two formulas with the same ending coincide in it.
    """

    def __init__(
        self, terms: Terms, at: tuple[float, float], font: Font, from_right: bool = False
    ) -> None:
        super().__init__()
        starts, width = _side_by_side(terms, terms, font, LARGE)
        left, baseline = at[0] - from_right * width, at[1]
        self.terms = {
            name: Label(
                _displayed(source),
                (left + starts[name], baseline),
                font,
                color,
                size=LARGE,
                anchor=BOTTOM_LEFT,
            )
            for name, (source, color) in terms.items()
        }
        self.add(*self.terms.values())


class Derivation(VGroup):
    """One formula that is rewritten in place. Each of `lines` names its terms, between spaces.

    A term that two successive lines share slides to its new place. They must keep their order.
    """

    def __init__(
        self,
        terms: Terms,
        lines: Sequence[str],
        at: tuple[float, float],
        font: Font,
        size: float = LARGE,
    ) -> None:
        super().__init__()
        self._line = Knob(0.0)
        self._starts = [_side_by_side(terms, line.split(), font, size)[0] for line in lines]

        def term(name: str, source: str, color: str) -> Label:
            return Label(
                _displayed(source),
                lambda: (at[0] + self._state(name)[0], at[1]),
                font,
                color,
                size=size,
                anchor=BOTTOM_LEFT,
                opacity=lambda: self._state(name)[1],
            )

        self.add(*(term(name, *look) for name, look in terms.items()))

    def advance(self) -> Tween:
        """Rewrite the formula as its next line."""
        return self._line.to(self._line() + 1, ease=linear)

    def _state(self, name: str) -> tuple[float, float]:
        """A term's distance from the left, and its opacity."""
        line, share = divmod(self._line(), 1)
        old, new = (self._starts[int(line) + step].get(name) for step in (0, share > 0))
        if old is None:
            return new or 0.0, 0.0 if new is None else ramp(share, 1 - FADE, 1)
        if new is None:
            return old, 1 - ramp(share, 0, FADE)
        return old + (new - old) * float(smooth(ramp(share, FADE, 1 - FADE))), 1.0


def _displayed(source: str) -> Phrase:
    return math(f"display({source})")


def _side_by_side(
    terms: Terms, names: Iterable[str], font: Font, size: float
) -> tuple[dict[str, float], float]:
    """Where each named term starts, and the width of them all."""
    starts, width = {}, 0.0
    for name in names:
        starts[name] = width
        width += measure(_displayed(terms[name][0]), font, size)[0]
    return starts, width
