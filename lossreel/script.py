"""A script: one file that rewords or translates any of the course's words."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, get_args

from lossreel.toml_files import read_toml, take_version
from scenes.catalog import LESSONS, OTHER_WORDS, source_file
from scenes.kit.errors import InputError, unknown
from scenes.kit.words import SHARED_WORDS, BeatKey, Words, as_pause, facts_in

VERSION = 1
_FILE_ALTS = ("gif_alt", "poster_alt")
_SENTENCES = ("title", "summary", "alt", *_FILE_ALTS)

Table = dict[str, Any]


@dataclass(frozen=True)
class Script:
    """The empty script leaves every word as it is."""

    table: Table = field(default_factory=dict)
    path: Path = Path()

    @classmethod
    def read(cls, path: Path) -> "Script":
        table = read_toml(path)
        take_version(table, VERSION, path)
        script = cls(table, path)
        script._check_keys("", "section", table, ["labels", *OTHER_WORDS, "lessons"])
        script._shared_labels()
        for name in OTHER_WORDS:
            script.other_words(name)
        language = script.other_words("course").sentence("language", {})
        if not re.fullmatch(r"[A-Za-z]{2,3}(-[A-Za-z0-9]+)*", language):
            raise script._error("course.language", f"{language!r} is not a tag like de or pt-BR.")
        lessons = table.get("lessons", {})
        # A user's own lesson is checked when it is shown, since only then is its file known.
        script._check_keys("lessons", "lesson", lessons, [*LESSONS, *_files_among(lessons)])
        for name in set(lessons) & set(LESSONS):
            script.words(name)
        return script

    def words(self, source: str | Path) -> Words:
        """Of a built-in lesson, or of a user's file."""
        own, name = Words.own_table(file_of(source)), name_of(source)
        theirs = self.table.get("lessons", {}).get(name, {})
        own["labels"] = self._shared_labels() | own.get("labels", {})
        return Words(self._merged(f"lessons.{name}", own, theirs))

    def other_words(self, name: str) -> Words:
        """One of OTHER_WORDS: those of the course as a whole, or of the figures."""
        own = Words.own_table(OTHER_WORDS[name])
        return Words(self._merged(name, own, self.table.get(name, {})))

    def _shared_labels(self) -> Table:
        own = Words.own_table(SHARED_WORDS)["labels"]
        return self._labels("labels", own, self.table.get("labels", {}), own)

    def _merged(self, place: str, own: Table, theirs: Table) -> Table:
        keys = dict.fromkeys([*own, *(_SENTENCES if "beats" in own else ())])
        self._check_keys(place, "key", theirs, keys)
        for key in theirs.keys() - {"labels", "beats"}:
            self._check_entry(f"{place}.{key}", theirs[key], own)
        labels = self._labels(
            f"{place}.labels", own.get("labels", {}), theirs.get("labels", {}), own
        )
        if theirs.get("alt", own.get("alt")) != own.get("alt"):
            # Or a translated lesson would have English alt text on its GIF and its poster.
            theirs = dict.fromkeys(_FILE_ALTS, theirs["alt"]) | theirs
        merged = own | theirs | {"labels": labels, "beats": {}}
        beats, changes = own.get("beats", {}), theirs.get("beats", {})
        self._check_keys(f"{place}.beats", "beat", changes, beats)
        for name, beat in beats.items():
            at, change = f"{place}.beats.{name}", changes.get(name, {})
            self._check_keys(at, "key", change, [*get_args(BeatKey), "pause"])
            for key, value in change.items():
                self._check_entry(f"{at}.{key}", value, own)
            # The lesson's own way of speaking a caption does not fit another caption.
            outdated = (
                {"speak": ""} if change.get("say", beat.get("say")) != beat.get("say") else {}
            )
            merged["beats"][name] = beat | outdated | change
        return merged

    def _labels(self, place: str, own: Table, theirs: Table, words: Table) -> Table:
        self._check_keys(place, "label", theirs, own)
        for key, value in theirs.items():
            self._check_entry(f"{place}.{key}", value, words)
        return own | theirs

    def _check_keys(self, place: str, kind: str, table: object, known: Collection[str]) -> None:
        if not isinstance(table, dict):
            raise self._error(place, f"it must be a table, under a line [{place}].")
        for key in table:
            if key not in known:
                raise self._error(place, unknown(kind, key, known))

    def _check_entry(self, place: str, value: Any, words: Table) -> None:
        if place.endswith(".pause") and ".beats." in place:
            try:
                as_pause(value)
            except InputError as error:
                raise self._error(place, error) from error
            return
        for text in _leaves(value):
            if not isinstance(text, str):
                raise self._error(place, f"{text!r} must be text in quotes.")
            if slip := re.search(r"\{(?!\w+\})[^{}]*\}?", re.sub(r"\$[^$]+\$", "", text)):
                raise self._error(place, f"{slip[0]!r} is not a placeholder like {{name}}.")
        known = _placeholders(words)
        for name in sorted(facts_in(value) - set(known)):
            raise self._error(place, unknown("placeholder", name, known))

    def _error(self, place: str, problem: object) -> InputError:
        return InputError(f"{self.path}: {place}{': ' * bool(place)}{problem}")


def file_of(source: str | Path) -> Path:
    return source if isinstance(source, Path) else source_file(source)


def name_of(source: str | Path) -> str:
    return source.name if isinstance(source, Path) else source


def _files_among(lessons: object) -> list[str]:
    return [name for name in lessons if name.endswith(".py")] if isinstance(lessons, dict) else []


def _leaves(template: object) -> list[object]:
    if isinstance(template, list | dict):
        parts = template.values() if isinstance(template, dict) else template
        return [leaf for part in parts for leaf in _leaves(part)]
    return [template]


def _placeholders(words: Table) -> list[str]:
    """Every fact that a lesson's own words use."""
    beats = words.get("beats", {}).values()
    templates = [
        *(text for key, text in words.items() if key not in ("labels", "beats")),
        *words.get("labels", {}).values(),
        *(text for beat in beats for text in beat.values()),
    ]
    used = facts_in([each for each in templates if isinstance(each, str | list | dict)])
    return sorted(used | ({"rows", "x", "y"} if beats else set()))
