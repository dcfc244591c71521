"""`lossreel list`: the built-in lessons."""

import json

from lossreel.console import stdout
from scenes.catalog import LESSONS, MOST_ROWS, row_limit_note, source_file
from scenes.kit.words import Words


def list_lessons(as_json: bool) -> None:
    words = {name: Words(Words.own_table(source_file(name))) for name in LESSONS}
    if as_json:
        entries = [
            {
                "name": name,
                "title": own.sentence("title", {}),
                "summary": own.sentence("summary", {}),
                "most_rows": MOST_ROWS.get(name),
            }
            for name, own in words.items()
        ]
        print(json.dumps(entries, indent=2))
        return
    for name, own in words.items():
        note = row_limit_note(MOST_ROWS.get(name))
        summary = own.sentence("summary", {}) + (f" It {note}." if note else "")
        stdout.print(f"{name:{max(map(len, LESSONS))}}  {summary}")
