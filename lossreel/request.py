"""Which lessons to show, on what data, in which themes, and where their files go."""

import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from manim import Scene

from lossreel.lessons import scenes_of
from mathcore import Dataset
from scenes.catalog import row_limit_note
from scenes.kit.context import Context
from scenes.kit.errors import InputError
from scenes.kit.lesson import Lesson
from scenes.kit.theme import Theme


class Showing(NamedTuple):
    """One lesson in one theme. `stem` is the path of its files without an extension."""

    lesson: str
    scene: type[Scene]
    context: Context
    stem: Path


@dataclass(frozen=True)
class Request:
    """`sources` are names of built-in lessons, and paths of the user's."""

    sources: list[str | Path]
    data: Dataset | None
    delta: float | None
    themes: list[Theme]
    folder: Path

    def prepare(self) -> list[Showing]:
        """Load the scenes, and make sure that their files can be written."""
        several = len(self.themes) > 1
        showings = [
            Showing(
                lesson,
                scene,
                Context(self.data, self.delta, theme),
                self.folder / (f"{lesson}-{theme.name}" if several else lesson),
            )
            for source in self.sources
            for lesson, scene in scenes_of(source).items()
            for theme in self.themes
        ]
        name, count = Counter(each.stem.name.casefold() for each in showings).most_common(1)[0]
        if count > 1:
            raise InputError(f"two lessons would both be written as {name!r}. Rename one of them.")
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=self.folder).close()
        except OSError as error:
            cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
            raise InputError(
                f"cannot write in {self.folder}: {cause}. Choose another --out."
            ) from error
        return showings


def exceptions(showings: list[Showing]) -> Iterator[str]:
    """A line for each lesson that does not show the data it was given."""
    for lesson, (scene, data) in {s.lesson: (s.scene, s.context.data) for s in showings}.items():
        if data is not None and not (issubclass(scene, Lesson) and scene.takes(data)):
            yield f"{lesson} {row_limit_note(getattr(scene, 'most_rows', 0))}, so it shows its own."
