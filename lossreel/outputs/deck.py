"""talk.html: one file that holds reveal.js, the player and every clip."""

import re
from collections import Counter
from pathlib import Path

from lossreel.outputs.pages import web_page
from lossreel.outputs.talk import Step, Talk


def write_deck(talk: Talk, path: Path) -> None:
    seen = Counter[str]()

    def anchor(step: Step) -> str:
        name = re.sub(r"[^\w-]", "_", f"{step.part.film.reel.lesson}-{step.beat.name}")
        seen[name] += 1
        return name if seen[name] == 1 else f"{name}-{seen[name]}"

    page = web_page("talk", talk=talk, anchor=anchor, quality=talk.parts[0].film.quality)
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(page)
