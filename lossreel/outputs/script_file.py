"""A script with all the words of some lessons, ready to edit."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import tomlkit

from lossreel.script import VERSION, file_of, name_of
from scenes.catalog import OTHER_WORDS
from scenes.kit.words import SHARED_WORDS, Words

_HEADER = """\
Lossreel's words. Edit any of them and pass this file to --script. What you delete stays as it was.
{name} is a computed number. In labels, $…$ is Typst maths. A list is joined with spaces.
A table like { tied = "…", otherwise = "…" } gives its first entry that is true of the data.
A beat has a heading, the caption to say, and what the picture shows, for the transcript.
Add speak = "…" to a beat for the voice to say something other than its caption."""


def script_text(sources: Iterable[str | Path]) -> str:
    def entries(words: Mapping[str, Any], are_tables: bool = False) -> Any:
        table = tomlkit.table(is_super_table=are_tables)
        for key, value in sorted(words.items(), key=lambda item: item[0] in ("labels", "beats")):
            if are_tables or (key in ("labels", "beats") and isinstance(value, dict)):
                table[key] = entries(value, are_tables=not are_tables and key == "beats")
            else:
                table[key] = template(value, multiline=True)
        return table

    def template(value: Any, multiline: bool = False) -> Any:
        # Inline, because a TOML writer would otherwise reorder the variants.
        if isinstance(value, dict):
            variants = tomlkit.inline_table()
            variants.update({key: template(each) for key, each in value.items()})
            return variants
        if isinstance(value, list):
            parts = tomlkit.array()
            parts.extend(map(template, value))
            return parts.multiline(multiline)
        return value

    document = tomlkit.document()
    for line in _HEADER.splitlines():
        document.add(tomlkit.comment(line))
    document["version"] = VERSION
    for name, file in OTHER_WORDS.items():
        document[name] = entries(Words.own_table(file))
    document["labels"] = entries(Words.own_table(SHARED_WORDS)["labels"])
    lessons = {name_of(source): Words.own_table(file_of(source)) for source in sources}
    document["lessons"] = entries(lessons, are_tables=True)
    return tomlkit.dumps(document)
