"""Whether words that were recorded once still fit a beat: reworded is fine, other facts are not."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import msgspec

from scenes.kit.facts import Fact, Facts
from scenes.kit.words import PLACEHOLDER, Template, choose, facts_in, fill, said

Change = Literal["wording", "numbers", "facts"]

_NUMBER = re.compile(r"[−-]?\d(?:[\d.,]*\d)?(?:×10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)?")


class Basis(msgspec.Struct, frozen=True):
    """The facts behind some words: those that they quote, and those that chose their variants."""

    quoted: dict[str, str]
    chosen: dict[str, bool]


@dataclass(frozen=True)
class Wording:
    """A beat's caption, with its facts and every template that it has or had, its present first."""

    caption: str
    facts: Facts
    templates: Sequence[Template]

    def basis_of(self, words: str) -> Basis | None:
        """None unless a template gives just these words with these facts."""
        for template in self._usable():
            asked = _Asked(self.facts)
            variant = choose(template, asked)
            if _plain(fill(variant, self.facts)) == words:
                quoted = {name: said(self.facts[name]) for name in sorted(facts_in(variant))}
                return Basis(quoted, asked.answers)
        return None

    def change_from(self, words: str, basis: Basis | None) -> Change:
        """The most that has changed since other `words`, whose `basis` may not have been kept."""
        if basis := basis or self.basis_of(words):
            quoted = {name: was for name, was in basis.quoted.items() if name in self.facts}
            settled = {name: was for name, was in basis.chosen.items() if name in self.facts}
            outdated = [was for name, was in quoted.items() if said(self.facts[name]) != was]
            templates = self.templates[:1]  # it may since have gained variants
        else:
            quoted, settled, templates = {}, {}, list(self._usable())
            outdated = [was for each in templates for was in self._misquoted(words, each)]

        # A number that no fact accounts for must still be there, and in its turn.
        accounted = _NUMBER.findall(" ".join(quoted.values()))
        loose = [number for number in _NUMBER.findall(words) if number not in accounted]
        if any(map(_NUMBER.fullmatch, outdated)) or not _in_order(loose, self.caption):
            return "numbers"
        if outdated or any(bool(self.facts[name]) != was for name, was in settled.items()):
            return "facts"
        if any(self._is_other_variant(words, each, settled) for each in templates):
            return "facts"
        return "wording"

    def _usable(self) -> Iterator[Template]:
        """An earlier template may ask for a fact that the beat no longer has."""
        for template in self.templates:
            asked = _Asked(self.facts)
            if facts_in(choose(template, asked)) | asked.answers.keys() <= self.facts.keys():
                yield template

    def _is_other_variant(self, words: str, template: Template, settled: dict[str, bool]) -> bool:
        """Whether the words are, or are nearer to, a variant that these facts do not choose."""
        facts = _Asked(self.facts)
        recorded, present = _terms(words), _terms(fill(template, facts))
        if recorded == present:
            return False
        for variant in _other_variants(template, facts, settled):
            other = _terms(fill(variant, facts))
            for_other = _share_of({*other} - {*present}, recorded)
            for_present = _share_of({*present} - {*other}, recorded)
            if recorded == other or for_other > max(for_present, 0.5):
                return True
        return False

    def _misquoted(self, words: str, template: Template) -> Iterator[str]:
        """If the words are the present variant, the numbers and names in them that differ."""
        pieces = PLACEHOLDER.split(_plain(choose(template, self.facts)))
        opening, *after = map(re.escape, pieces[::2])
        # Each gap ends at its first chance, or a caption with many would take for ever to fail.
        gaps = [f"(?>(.+?){text})" for text in after[:-1]] + [f"(.+){text}" for text in after[-1:]]
        if found := re.fullmatch(opening + "".join(gaps), words):
            for name, was in zip(pieces[1::2], found.groups(), strict=True):
                # Words that a rewording has dropped may stand beside it.
                value = re.escape(_plain(said(self.facts[name])))
                if not re.search(rf"(?<![\w.,−-]){value}(?![.,]?\w)", was):
                    yield was


class _Asked(dict[str, Fact]):
    """Facts that note the truth of each one that is looked up. One that is missing is empty."""

    def __init__(self, facts: Facts) -> None:
        super().__init__(facts)
        self.answers: dict[str, bool] = {}

    def __contains__(self, name: object) -> bool:
        return True

    def __getitem__(self, name: str) -> Fact:
        fact = self.get(name, "")
        self.answers[name] = bool(fact)
        return fact


def _other_variants(template: Template, facts: Facts, settled: Mapping[str, bool]) -> Iterator[str]:
    """What one table could choose instead, if only the facts that are not `settled` differed."""
    if isinstance(template, list):
        for place, part in enumerate(template):
            for variant in _other_variants(part, facts, settled):
                yield choose([*template[:place], variant, *template[place + 1 :]], facts)
    elif isinstance(template, dict):
        for key, part in (template | {"otherwise": template.get("otherwise", "")}).items():
            if settled.get(key) is False:
                continue
            yield choose(part, facts)
            yield from _other_variants(part, facts, settled)
            if key == "otherwise" or settled.get(key):
                return


def _in_order(numbers: list[str], text: str) -> bool:
    remaining = iter(_NUMBER.findall(text))
    return all(number in remaining for number in numbers)


def _plain(text: str) -> str:
    return " ".join(text.split())


def _terms(text: str) -> list[str]:
    """Its words and signs, in lower case and without the numbers, which are judged apart."""
    return re.findall(r"\w+|[^\s.,:;?!'’-]", _NUMBER.sub(" ", text).casefold())


def _share_of(terms: set[str], among: list[str]) -> float:
    return len(terms & {*among}) / len(terms) if terms else 0.0
