"""The files that a run is to write. None of them may cost the user a file of their own."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from lossreel.outputs.atomic import prepare_folder
from lossreel.outputs.manifest import Entry, Manifest
from scenes.kit.errors import InputError

_MOST_NAMED = 20


class Destinations:
    """`force` replaces files that are not Lossreel's, but nothing replaces one of the `inputs`."""

    def __init__(self, inputs: Iterable[Path], force: bool, lock: Path) -> None:
        self._inputs = set[tuple[int, int]]()
        self._force, self._lock = force, lock
        self._intact: dict[Path, Entry] = {}
        self.protect(inputs)

    def protect(self, inputs: Iterable[Path]) -> None:
        self._inputs.update(filter(None, map(_identity, inputs)))

    def manifest(self, folder: Path) -> Manifest:
        return Manifest(folder, self._lock, self._force)

    def check(self, targets: Sequence[Path]) -> None:
        """Refuse all that would lose a file or could not be written, before any work is done."""
        seen: set[str] = set()
        for target in targets:
            if (name := str(target.resolve()).casefold()) in seen:
                raise InputError(f"two jobs would both write {target}. Give one another `out`.")
            seen.add(name)
        folders = dict.fromkeys(target.parent for target in targets)
        entries = {folder: self.manifest(folder).entries() for folder in folders}
        kept: list[str] = []
        for target in filter(os.path.lexists, targets):
            if obstacle := self._obstacle(target):
                raise InputError(f"{target}: {obstacle}")
            if reason := self.manifest(target.parent).objection(target.name):
                kept.append(f"{target}: {reason}")
            elif entry := entries[target.parent].get(target.name):
                self._intact[target] = entry
        if kept and not self._force:
            raise InputError(_refusal(kept))
        for folder in folders:
            prepare_folder(folder)

    def intact_entry(self, target: Path) -> Entry | None:
        """The manifest's entry, if `check` found the file as Lossreel left it."""
        return self._intact.get(target)

    def install(self, draft: Path, target: Path, entry: Entry) -> None:
        if obstacle := self._obstacle(target):
            raise InputError(obstacle)
        self.manifest(target.parent).install(draft, target.name, entry)

    def _obstacle(self, target: Path) -> str | None:
        """What even `force` does not overcome."""
        if _identity(target) in self._inputs:
            return "this run reads it, so it is never replaced. Choose another --out."
        if target.exists() and not target.is_file():
            return "it is not a file. Move it, or choose another --out."
        return None


def _identity(path: Path) -> tuple[int, int] | None:
    """The same for every name of a file: through links, and in any case of letters."""
    with suppress(OSError, ValueError):
        status = path.stat()
        return status.st_dev, status.st_ino
    return None


def _refusal(kept: Sequence[str]) -> str:
    if len(kept) == 1:
        return f"{kept[0]}.\nMove it, choose another --out, or add --force to replace it."
    lines = [f"  {line}" for line in kept[:_MOST_NAMED]]
    if len(kept) > _MOST_NAMED:
        lines.append(f"  and {len(kept) - _MOST_NAMED} more")
    advice = "Move them, choose another --out, or add --force to replace them."
    return "\n".join([f"{len(kept)} files would be lost.", *lines, advice])
