"""An output folder's record of what Lossreel wrote there, by which it replaces only its own."""

import hashlib
import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

import msgspec

from lossreel.outputs.atomic import replacing
from lossreel.outputs.origin import Origin, outdated_by
from scenes.kit.errors import InputError

NAME = ".lossreel-manifest.json"
VERSION = 1
_TEXT = (".html", ".json", ".md", ".srt", ".svg", ".txt", ".vtt")


@dataclass(frozen=True)
class Entry:
    content: str
    origin: Origin
    out_of_date: bool = False


@dataclass
class _Record:
    """By file name. `arriving` has files that are noted but may not yet have their names."""

    version: int = VERSION
    files: dict[str, Entry] = field(default_factory=dict)
    arriving: dict[str, Entry] = field(default_factory=dict)


def content_of(file: Path, suffix: str) -> str:
    """A digest. Git may change the line endings of a text file, and that is no edit."""
    hashed = hashlib.sha256()
    with file.open("rb") as stream:
        while block := stream.read(1 << 20):
            hashed.update(block.replace(b"\r", b"") if suffix in _TEXT else block)
    return hashed.hexdigest()


@dataclass(frozen=True)
class Manifest:
    """`lock` is a file that runs hold while they change a manifest. `force` is `--force`."""

    folder: Path
    lock: Path
    force: bool = False

    def entries(self) -> dict[str, Entry]:
        """By file name."""
        try:
            record = msgspec.json.decode((self.folder / NAME).read_bytes(), type=_Record)
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except msgspec.DecodeError as error:
            if self.force:
                return {}
            raise InputError(
                f"{self.folder / NAME} is damaged: {error}.\n"
                "Restore it, or add --force to begin a new one."
            ) from error
        if record.version > VERSION:
            raise InputError(f"{self.folder / NAME} is from a later Lossreel. Upgrade to read it.")
        arrived = {name: e for name, e in record.arriving.items() if self.holds(name, e)}
        return record.files | arrived

    def objection(self, name: str) -> str | None:
        """Why the file is not Lossreel's to replace, if it is not."""
        if not os.path.lexists(self.folder / name):
            return None
        if (entry := self.entries().get(name)) is None:
            return "Lossreel has no record of writing it"
        return None if self.holds(name, entry) else "it has been edited"

    def install(self, draft: Path, name: str, entry: Entry) -> None:
        """Give a finished draft its name. Wherever the run is killed, the manifest is true."""
        with self._locked():
            # Asked again, because it may have been edited while the run was drawing.
            if not self.force and (reason := self.objection(name)):
                raise InputError(f"{reason}, so it was kept. Add --force to replace it.")
            entries = self.entries()
            self._save(_Record(files=entries, arriving={name: entry}))
            draft.replace(self.folder / name)
            self._save(_Record(files=entries | {name: entry}))

    def mark_out_of_date(self, made: Collection[str]) -> dict[str, list[str]]:
        """Note the files that those of this run outdate, and give the inputs that differ."""
        entries = self.entries()
        reviewed, outdated = self._review(entries, made)
        if reviewed != entries:
            with self._locked():
                reviewed, outdated = self._review(self.entries(), made)
                self._save(_Record(files=reviewed))
        return outdated

    def _review(
        self, entries: dict[str, Entry], made: Collection[str]
    ) -> tuple[dict[str, Entry], dict[str, list[str]]]:
        present = {name: e for name, e in sorted(entries.items()) if (self.folder / name).is_file()}
        fresh = {name: entry.origin for name, entry in present.items() if name in made}
        subjects = {origin.subject for origin in fresh.values()}
        concerned = {name: e for name, e in present.items() if e.origin.subject in subjects}
        current = fresh | {
            name: entry.origin
            for name, entry in concerned.items()
            if not entry.out_of_date and not outdated_by(name, entry.origin, fresh)
        }
        outdated = {
            name: inputs
            for name, entry in concerned.items()
            if name not in current and (inputs := outdated_by(name, entry.origin, current))
        }
        marked = {name: replace(e, out_of_date=name in outdated) for name, e in concerned.items()}
        return present | marked, outdated

    def holds(self, name: str, entry: Entry) -> bool:
        file = self.folder / name
        return file.is_file() and content_of(file, file.suffix) == entry.content

    def _save(self, record: _Record) -> None:
        with replacing(self.folder / NAME) as draft:
            text = msgspec.json.format(msgspec.json.encode(record, order="sorted"), indent=1)
            draft.write_bytes(text + b"\n")

    @contextmanager
    def _locked(self) -> Iterator[None]:
        from filelock import FileLock  # slow to import, and a run with nothing to write needs none

        with FileLock(self.lock, mode=0o600):
            yield
