"""Every lesson's GIF, against Manim's `--format gif` at the same size, rate and beats."""

import argparse
from pathlib import Path

from benchmarks.timing import Scores, lossreel, scratch, timed, tool
from scenes.catalog import LESSONS

BYTES_TARGETS = {"dark": 1 / 20, "light": 1 / 4}
# Manim skips the other beats, and rests as briefly as Lossreel's GIFs do.
HIGHLIGHT = """
from contextlib import contextmanager
from lossreel.lessons import scene_of
from scenes.catalog import source_file
from scenes.kit.context import Context
from scenes.kit.theme import Theme
from scenes.kit.words import Words

class Highlight(scene_of({lesson!r})):
    def __init__(self, **options):
        theme, words = Theme.built_in({theme!r}), Words.beside(source_file({lesson!r}))
        context = Context(theme=theme, words=words, length=lambda beat: beat.motion + 0.8)
        super().__init__(context, **options)

    @contextmanager
    def beat(self, name, **facts):
        self.next_section(skip_animations=name not in self.highlight)
        with super().beat(name, **facts):
            yield
"""
MANIM = (
    tool("manim"),
    "render",
    "--format",
    "gif",
    "-r",
    "800,450",
    "--fps",
    25,
    "--disable_caching",
)


def megabytes(folder: Path) -> float:
    return sum(file.stat().st_size for file in folder.rglob("*.gif")) / 1e6


def main(lessons: list[str], folder: Path) -> None:
    times, sizes = Scores(), Scores()
    for theme, target in BYTES_TARGETS.items():
        ours, theirs = folder / f"ours-{theme}", folder / f"manim-{theme}"
        seconds = lossreel("render", *lessons, "--format", "gif", "--theme", theme, folder=ours)
        manims = 0.0
        for lesson in lessons:
            file = folder / f"{theme}_{lesson.replace('-', '_')}.py"
            file.write_text(HIGHLIGHT.format(lesson=lesson, theme=theme))
            manims += timed(*MANIM, file, "Highlight", folder=theirs).seconds
        times.speed(f"All GIFs, {theme}", seconds, manims, 3)
        sizes.share(f"All GIFs, {theme}", megabytes(ours), megabytes(theirs), target)
    times.print()
    sizes.print("MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", default=list(LESSONS))
    with scratch() as temporary:
        main(parser.parse_args().lessons, temporary)
