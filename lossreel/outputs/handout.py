"""talk.pdf: each step's final frame beside its words."""

from pathlib import Path

from lossreel.outputs.pages import typeset_page
from lossreel.outputs.talk import Step, Talk
from lossreel.titles import fitting_library


def write_handout(talk: Talk, path: Path) -> None:
    pictures: dict[str, bytes] = {}

    def entry(step: Step) -> dict[str, str]:
        pictures[name := f"{len(pictures)}.png"] = step.still()
        return {"picture": name, "alt": step.alt, "title": step.title, "words": step.beat.caption}

    lessons = [{"title": p.title, "steps": list(map(entry, p.steps()))} for p in talk.parts]
    data = {"title": talk.title, "language": talk.language.partition("-")[0], "lessons": lessons}
    path.write_bytes(typeset_page("handout", talk.theme, data, pictures | fitting_library(), "pdf"))
