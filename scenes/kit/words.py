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
from scenes.kit.numerals import Numeral

Fact = Numeral | str | int | bool
Facts = Mapping[str, Fact]
Template = str | list["Template"] | dict[str, "Template"]

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_SHARED = Path(__file__).with_suffix(".toml")


class Run(NamedTuple):
    """A stretch of on-screen writing. Only `math` is ever read as Typst markup."""

    kind: Literal["text", "math", "digits"]
    content: str


Phrase = tuple[Run, ...]


def math(source: str) -> Phrase:
    return (Run("math", source),)


def as_phrase(value: Phrase | Fact) -> Phrase:
    if isinstance(value, tuple):
        return value
    return (Run("digits", value.text) if isinstance(value, Numeral) else Run("text", _said(value)),)


@dataclass(frozen=True)
class Words:
    table: Mapping[str, Any]

    @classmethod
    def beside(cls, source: Path) -> "Words":
        """The words of the lesson in `source`, from the TOML file of the same name."""
        path = source.with_suffix(".toml")
        try:
            shared, own = (tomllib.loads(file.read_text("utf-8-sig")) for file in (_SHARED, path))
        except (OSError, ValueError) as error:
            raise InputError(f"cannot read the lesson's words in {path}: {error}") from error
        return cls(own | {"labels": shared["labels"] | own.get("labels", {})})

    @property
    def beats(self) -> list[str]:
        return list(self.table.get("beats", {}))

    def sentence(self, key: str, facts: Facts) -> str:
        """The title, summary or alt text."""
        return _fill(self.table.get(key, ""), facts)

    def caption(self, beat: str, facts: Facts) -> str:
        return _fill(self._entry("beats", beat).get("say", ""), facts)

    def heading(self, beat: str, facts: Facts) -> str:
        """The beat's heading; empty where it keeps the one before."""
        return _fill(self._entry("beats", beat).get("heading", ""), facts)

    def pause(self, beat: str) -> float:
        return float(self._entry("beats", beat).get("pause", 0))

    def label(self, key: str, facts: Facts) -> Phrase:
        """An on-screen label. `$…$` in the template is maths; the facts put into it never are."""
        return tuple(_runs(_choose(self._entry("labels", key), facts), facts))

    def _entry(self, section: str, key: str) -> Any:
        entries = self.table.get(section, {})
        if key not in entries:
            raise unknown(f"entry of [{section}]", key, entries)
        return entries[key]


def _choose(template: Template, facts: Facts) -> str:
    if isinstance(template, str):
        return template
    if isinstance(template, list):
        return " ".join(filter(None, (_choose(part, facts) for part in template)))
    true = (part for key, part in template.items() if key == "otherwise" or _fact(key, facts))
    return _choose(next(true, ""), facts)


def _fact(name: str, facts: Facts) -> Fact:
    if name not in facts:
        raise unknown("placeholder", name, facts)
    return facts[name]


def _said(fact: Fact) -> str:
    return f"{fact:,}" if isinstance(fact, int) else str(fact)


def _fill(template: Template, facts: Facts) -> str:
    return _PLACEHOLDER.sub(lambda found: _said(_fact(found[1], facts)), _choose(template, facts))


def _runs(template: str, facts: Facts) -> Iterator[Run]:
    for part in filter(None, re.split(r"(\$[^$]+\$|\{\w+\})", template)):
        if found := _PLACEHOLDER.fullmatch(part):
            yield from as_phrase(_fact(found[1], facts))
        elif len(part) > 2 and part[0] == part[-1] == "$":
            yield Run("math", part[1:-1])
        else:
            yield Run("text", part)
