"""A lesson's words: templates whose numbers and variants are filled in from facts.

A template is a string with `{placeholders}`, a list of templates to join, or a table of variants.
A table gives the first entry whose key is a true fact, or else its `otherwise`.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple

from scenes.kit.errors import InputError, unknown
from scenes.kit.facts import Fact, Facts, Numeral

Template = str | list["Template"] | dict[str, "Template"]
BeatKey = Literal["heading", "say", "speak", "shows"]

PLACEHOLDER = re.compile(r"\{(\w+)\}")
# No font has these, and XML, and so a deck, cannot hold them.
UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
LONGEST_PAUSE = 60
SHARED_WORDS = Path(__file__).with_suffix(".toml")


class Run(NamedTuple):
    """A stretch of on-screen writing. Only `math` is ever read as Typst markup."""

    kind: Literal["text", "math", "digits"]
    content: str
    key: str = ""
    """The entry of [labels] that it comes from, if any."""


Phrase = tuple[Run, ...]


def math(source: str) -> Phrase:
    return (Run("math", source),)


def as_phrase(value: Phrase | Fact) -> Phrase:
    if isinstance(value, tuple):
        return value
    return (Run("digits", value.text) if isinstance(value, Numeral) else Run("text", said(value)),)


@dataclass(frozen=True)
class Words:
    table: Mapping[str, Any]

    @classmethod
    def beside(cls, source: Path) -> "Words":
        """The words of the lesson in `source`, from the TOML file of the same name."""
        shared, own = cls.own_table(SHARED_WORDS), cls.own_table(source)
        return cls(own | {"labels": shared["labels"] | own.get("labels", {})})

    @staticmethod
    def own_table(source: Path) -> dict[str, Any]:
        """What that TOML file holds, without the labels that all lessons share."""
        path = source.with_suffix(".toml")
        try:
            table = tomllib.loads(path.read_text("utf-8-sig"))
        except (OSError, ValueError) as error:
            raise InputError(f"cannot read the lesson's words in {path}: {error}") from error
        beats, labels = table.get("beats", {}), table.get("labels", {})
        sections = [labels, beats, *(beats.values() if isinstance(beats, dict) else ())]
        if not all(isinstance(section, dict) for section in sections):
            raise InputError(f"{path}: words belong under lines like [labels] and [beats.NAME].")
        return table

    @property
    def beats(self) -> list[str]:
        return list(self.table.get("beats", {}))

    def sentence(self, key: str, facts: Facts) -> str:
        """The title, summary or alt text."""
        return fill(self.table.get(key, ""), facts)

    def on_screen(self) -> "Words":
        """Only what is drawn, so that no picture can depend on the rest."""
        beats = self.table.get("beats", {})
        headings = {name: {"heading": beats[name].get("heading", "")} for name in beats}
        return Words({"labels": self.table.get("labels", {}), "beats": headings})

    def template(self, beat: str, key: BeatKey) -> Template:
        template: Template = self._entry("beats", beat).get(key, "")
        return template

    def of_beat(self, beat: str, key: BeatKey, facts: Facts) -> str:
        """Empty where the beat has none. It then keeps the heading before it."""
        template = self.template(beat, key)
        try:
            text = fill(template, facts)
        except InputError as error:
            raise InputError(f"beats.{beat}.{key}: {error}") from error
        return text if key == "heading" else " ".join(text.split())

    def pause(self, beat: str) -> float:
        return as_pause(self._entry("beats", beat).get("pause", 0))

    def label(self, key: str, facts: Facts) -> Phrase:
        """An on-screen label. `$…$` in the template is maths; the facts put into it never are."""
        runs = _runs(choose(self._entry("labels", key), facts), facts)
        return tuple(Run(run.kind, run.content, key) for run in runs)

    def _entry(self, section: str, key: str) -> Any:
        entries = self.table.get(section, {})
        if key not in entries:
            raise unknown(f"entry of [{section}]", key, entries)
        return entries[key]


def as_pause(seconds: object) -> float:
    if not (isinstance(seconds, int | float) and 0 <= seconds <= LONGEST_PAUSE):
        raise InputError(f"a pause must be from 0 to {LONGEST_PAUSE} seconds, not {seconds!r}.")
    return float(seconds)


def facts_in(template: Template) -> set[str]:
    """The names of the facts that a template quotes or chooses by, in any of its variants."""
    if isinstance(template, str):
        return set(PLACEHOLDER.findall(template))
    if isinstance(template, list):
        return set().union(*map(facts_in, template))
    return (template.keys() - {"otherwise"}) | facts_in(list(template.values()))


def choose(template: Template, facts: Facts) -> str:
    """The variant that the facts call for, with its placeholders still in it."""
    if isinstance(template, str):
        return template
    if isinstance(template, list):
        return " ".join(filter(None, (choose(part, facts) for part in template)))
    if not isinstance(template, dict):
        raise InputError(f"{template!r} must be text in quotes.")
    true = (part for key, part in template.items() if key == "otherwise" or _fact(key, facts))
    return choose(next(true, ""), facts)


def _fact(name: str, facts: Facts) -> Fact:
    if name not in facts:
        raise unknown("placeholder", name, facts)
    return facts[name]


def said(fact: Fact) -> str:
    return f"{fact:,}" if isinstance(fact, int) else str(fact)


def fill(template: Template, facts: Facts) -> str:
    text = PLACEHOLDER.sub(lambda found: said(_fact(found[1], facts)), choose(template, facts))
    return UNPRINTABLE.sub(" ", text)


def _runs(template: str, facts: Facts) -> Iterator[Run]:
    for part in filter(None, re.split(r"(\$[^$]+\$|\{\w+\})", template)):
        if found := PLACEHOLDER.fullmatch(part):
            yield from as_phrase(_fact(found[1], facts))
        elif len(part) > 2 and part[0] == part[-1] == "$":
            yield Run("math", part[1:-1])
        else:
            yield Run("text", part)
