"""One scene with all its inputs, in a form that can be keyed and sent to any worker."""

import tempfile
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from lossreel.work.keys import digest
from lossreel.work.reads import Reads, watching_reads
from lossreel.work.task import READS, Keep, Task
from mathcore import Dataset
from scenes.kit.context import Context
from scenes.kit.theme import Font, Theme
from scenes.kit.words import Words

if TYPE_CHECKING:
    from manim import Scene


@dataclass(frozen=True)
class PackedTheme:
    """A theme with the contents of its font's files, unless the font is the bundled one."""

    theme: Theme
    font_files: tuple[bytes, ...] = ()

    @classmethod
    def of(cls, theme: Theme) -> "PackedTheme":
        if theme.font == Theme.built_in().font:
            return cls(theme)
        from scenes.kit.fonts import fonts_for

        family = theme.font.family.casefold()
        faces = fonts_for(theme.font).fonts()
        files = sorted({f.path for f in faces if f.path and f.family.casefold() == family})
        return cls(theme, tuple(Path(file).read_bytes() for file in files))

    @cached_property
    def key(self) -> str:
        return digest(self.theme.name, self.theme.colors, self.theme.font.family, self.font_files)

    @contextmanager
    def unpacked(self) -> Iterator[Theme]:
        if not self.font_files:
            yield self.theme
            return
        with tempfile.TemporaryDirectory(prefix="lossreel-") as folder:
            for index, content in enumerate(self.font_files):
                Path(folder, f"{index}.otf").write_bytes(content)
            yield replace(self.theme, font=Font(self.theme.font.family, Path(folder)))


@dataclass(frozen=True)
class Showing:
    """`source` names a built-in lesson or is a user's file. `words` are the on-screen ones only."""

    source: str | Path
    look: PackedTheme
    data: Dataset | None = None
    delta: float | None = None
    words: Words | None = None
    scene: str = ""
    """The class, once the source has been looked into."""
    reads: Reads = field(default_factory=dict)
    nonce: str = ""
    """Makes it unlike any other, for a scene whose pictures cannot be known to stay the same."""

    @cached_property
    def key(self) -> str:
        inputs = self.look.key, self.data, self.delta, self.words
        # A user's code may open files by relative paths.
        place = (self.source.resolve(), Path.cwd()) if isinstance(self.source, Path) else None
        return digest(self.source, place, self.scene, self.reads, self.nonce, inputs)


@dataclass(frozen=True)
class Pass(Task):
    """One run through a showing."""

    showing: Showing

    @abstractmethod
    def shoot(self, scenes: dict[str, type["Scene"]], context: Context, keep: Keep) -> None:
        """`scenes` are all that the source defines, by class name."""

    def make(self, keep: Keep) -> None:
        # Before the watch begins, so that Manim's own files are not counted among the user's.
        import lossreel.engine.renderer  # noqa: F401
        from lossreel.lessons import scenes_of

        showing = self.showing
        with (
            showing.look.unpacked() as theme,
            nullcontext(None) if self.portable else watching_reads() as reads,
        ):
            context = Context(showing.data, showing.delta, theme, showing.words)
            self.shoot(scenes_of(showing.source), context, keep)
        if reads is not None:
            keep(READS, reads)

    @property
    def portable(self) -> bool:
        return isinstance(self.showing.source, str)

    @property
    def reads(self) -> Reads:
        return self.showing.reads

    @property
    def reads_are_unknown(self) -> bool:
        return bool(self.showing.nonce)
