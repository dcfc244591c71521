"""Which lessons to show, on what data, in which themes, and where their files go."""

import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from mathcore import Dataset
from scenes.kit.context import Context
from scenes.kit.errors import InputError
from scenes.kit.theme import Theme


class Showing(NamedTuple):
    """One lesson in one theme. `stem` is the path of its files without an extension."""

    lesson: str
    context: Context
    stem: Path


@dataclass(frozen=True)
class Request:
    lessons: list[str]
    data: Dataset | None
    delta: float | None
    themes: list[Theme]
    folder: Path

    def prepare(self) -> list[Showing]:
        """Make sure that the folder can be written, and say what goes in it."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=self.folder).close()
        except OSError as error:
            cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
            raise InputError(
                f"cannot write in {self.folder}: {cause}. Choose another --out."
            ) from error
        several = len(self.themes) > 1
        return [
            Showing(
                lesson,
                Context(self.data, self.delta, theme),
                self.folder / (f"{lesson}-{theme.name}" if several else lesson),
            )
            for lesson in self.lessons
            for theme in self.themes
        ]
