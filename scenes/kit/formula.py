"""Formulas set as separate terms, so that each can arrive, or move, when its picture does."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from manim import VGroup, linear, smooth

from mathcore import Floats
from scenes.kit.label import BOTTOM_LEFT, LARGE, Label, measure
from scenes.kit.live import Knob, Live, Tween, ramp
from scenes.kit.paths import xy
from scenes.kit.theme import Font
from scenes.kit.words import Phrase, math

Terms = Mapping[str, tuple[str, str]]
"""Typst maths and a colour for each name."""
Point = tuple[float, float]
BELOW = "\n"
FADE = 0.3  # of a derivation's step: old terms leave at its start, and new ones come at its end
_SLIDE = FADE, 1 - FADE


class _Term(NamedTuple):
    row: int
    name: str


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
    """A formula that is rewritten step by step. Each of `lines` names its terms, between spaces.

    A term that two successive lines share slides to its new place. They must keep their order.
    A line replaces the one before, unless it begins with `BELOW`: then it goes `pitch` lower.
    Lines start `at`, or have their term `align` there. With `sources`, it begins as those terms
    alone, each centred on its point, and the first line is gathered from copies of them.
    """

    def __init__(
        self,
        terms: Terms,
        lines: Sequence[str],
        at: Point,
        font: Font,
        size: float = LARGE,
        *,
        pitch: float = 0.0,
        align: str | None = None,
        sources: Mapping[str, Point] | None = None,
    ) -> None:
        super().__init__()
        self._line = Knob(0.0)
        row, page = (
            0,
            {
                _Term(-1, name): xy(x - _side_by_side(terms, [name], font, size)[1] / 2, y)
                for name, (x, y) in (sources or {}).items()
            },
        )
        self._pages = [page] if page else []
        for line in lines:
            row += line.startswith(BELOW)
            starts = _side_by_side(terms, line.split(), font, size)[0]
            left, baseline = at[0] - (starts[align] if align else 0), at[1] - row * pitch
            page = {term: place for term, place in page.items() if term.row < row}
            page |= {_Term(row, name): xy(left + start, baseline) for name, start in starts.items()}
            self._pages.append(page)

        def label(term: _Term) -> Label:
            source, color = terms[term.name]
            state = Live(lambda: self._state(term))
            return Label(
                _displayed(source),
                lambda: state()[0],
                font,
                color,
                size=size,
                anchor=BOTTOM_LEFT,
                opacity=lambda: state()[1],
            )

        every = {term: None for page in self._pages for term in page}
        labels = {term: label(term) for term in every}
        self.sources = {name: labels[_Term(-1, name)] for name in sources or ()}
        self.add(*labels.values())

    def advance(self) -> Tween:
        """Go on to the next line."""
        return self._line.to(self._line() + 1, ease=linear)

    def _state(self, term: _Term) -> tuple[Floats, float]:
        """A term's place and its opacity."""
        line, share = divmod(self._line(), 1)
        before, after = (self._pages[int(line) + step] for step in (0, share > 0))
        above, below = (term._replace(row=term.row + way) for way in (-1, 1))
        if term not in after:
            return (before[term], 1 - ramp(share, 0, FADE)) if term in before else (xy(0, 0), 0.0)
        # A copy leaves its row before it slides along the next, and a source's the other way
        # about, so that neither passes through anything that stays.
        if term in before:
            copied = below in after and below not in before
            clear = (1 - FADE, 1) if term.row < 0 else (0.4, 0.6)
            place = _between(before[term], after[term], share, _SLIDE, _SLIDE)
            return place, ramp(share, *clear) if copied else 1.0
        if above in before and all(each.row < term.row for each in before):
            spans = ((0, 0.55), (0.5, 1 - FADE)) if above.row < 0 else (_SLIDE, (0, FADE))
            return _between(before[above], after[term], share, *spans), 1.0
        return after[term], ramp(share, 1 - FADE, 1)


def _between(start: Floats, end: Floats, share: float, *spans: tuple[float, float]) -> Floats:
    """A place on a move that goes across during one span of its time, and up during another."""
    return start + (end - start) * [float(smooth(ramp(share, *span))) for span in spans]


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
