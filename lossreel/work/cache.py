"""Takes kept between runs, in the platform's cache folder."""

import os
import re
import secrets
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from math import inf
from pathlib import Path
from zipfile import ZipFile

import psutil
from platformdirs import user_cache_path

from lossreel.user_paths import user_path
from lossreel.work.reads import unchanged
from lossreel.work.task import READS, Take
from scenes.kit.errors import InputError

DEFAULT_LIMIT_MB = 2000
# Only names of these forms are ever deleted, whatever else the folder holds.
_ENTRY = re.compile(r"[0-9a-f]{64}\.lossreel")
_SCRATCH = re.compile(r"(\d+)-\w{8}\.lossreel-scratch")
_LEAST_SIZE = 4096  # an empty file takes room too
_PRIVATE_FILE, _PRIVATE_FOLDER = 0o600, 0o700  # takes show the user's data


@dataclass(frozen=True)
class Cache:
    folder: Path
    limit: float = inf

    @classmethod
    def of_user(cls) -> "Cache":
        folder = os.environ.get("LOSSREEL_CACHE_DIR") or _own_folder()
        limit = os.environ.get("LOSSREEL_CACHE_MB") or str(DEFAULT_LIMIT_MB)
        if not limit.isdecimal():
            raise InputError(f"LOSSREEL_CACHE_MB must be a whole number, not {limit!r}.")
        return cls(user_path(folder).absolute(), int(limit) * 1e6)

    @property
    def lock(self) -> Path:
        """For runs to take turns at what they share."""
        return self.folder / "lossreel.lock"

    def get(self, key: str, scratch: Path) -> Take | None:
        """None unless the take is there, whole, and made from files that are as they were.

        The take is the run's own, in `scratch`, so that clearing the cache cannot take it away.
        """
        take = Take(scratch / key)
        try:
            _duplicate(self._path(key), take.path)
            with ZipFile(take.path) as archive:
                if archive.comment != _seal(key, archive) or archive.testzip():
                    return None
                if READS in archive.namelist() and not unchanged(take.part(READS, dict[str, str])):
                    return None
            os.utime(self._path(key))
        except Exception:  # zipfile has a different exception for each kind of damage
            return None
        return take

    def put(self, key: str, shares: Sequence[Path]) -> Take:
        """Join the files that the shares of a task wrote into one take, and keep that."""
        joined, *others = shares
        with ZipFile(joined, "a") as whole:
            for path in others:
                with ZipFile(path) as share:
                    for name in sorted({*share.namelist()} - {*whole.namelist()}):
                        whole.writestr(name, share.read(name))
            whole.comment = _seal(key, whole)
        joined.chmod(_PRIVATE_FILE)
        _duplicate(joined, entry := joined.with_suffix(".entry"))
        entry.replace(self._path(key))
        return Take(joined)

    def mark(self, key: str) -> None:
        self._path(key).touch(_PRIVATE_FILE)

    def is_marked(self, key: str) -> bool:
        with suppress(FileNotFoundError):
            os.utime(self._path(key))
            return True
        return False

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """A folder for one run's unfinished work. Afterwards the cache is cut to its limit."""
        self.folder.mkdir(_PRIVATE_FOLDER, parents=True, exist_ok=True)
        self._remove_abandoned_scratch()
        # Not with `tempfile`, which on Windows takes a refusal for a name in use and tries again.
        folder = self.folder / f"{os.getpid()}-{secrets.token_hex(4)}.lossreel-scratch"
        folder.mkdir(_PRIVATE_FOLDER)
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)
            self._trim(self.limit)

    def size(self) -> int:
        return sum(size for _, size, _ in self._entries())

    def clear(self) -> None:
        self._remove_abandoned_scratch()
        self._trim(0)

    def _path(self, key: str) -> Path:
        return self.folder / f"{key}.lossreel"

    def _entries(self) -> Iterator[tuple[int, int, Path]]:
        """When each was last used, its size and its path."""
        for path in self.folder.glob("*.lossreel"):
            if _ENTRY.fullmatch(path.name):
                with suppress(FileNotFoundError):  # another run has just removed it
                    status = path.stat()
                    yield status.st_mtime_ns, max(status.st_size, _LEAST_SIZE), path

    def _trim(self, room: float) -> None:
        for _, size, path in sorted(self._entries(), reverse=True):
            room -= size
            if room < 0:
                with suppress(FileNotFoundError, PermissionError):  # Windows keeps an open file
                    path.unlink()

    def _remove_abandoned_scratch(self) -> None:
        for path in self.folder.glob("*.lossreel-scratch"):
            if (found := _SCRATCH.fullmatch(path.name)) and not psutil.pid_exists(int(found[1])):
                shutil.rmtree(path, ignore_errors=True)


def _own_folder() -> Path:
    folder = user_cache_path("lossreel")
    with suppress(OSError):
        folder.chmod(_PRIVATE_FOLDER)
    return folder


def _duplicate(file: Path, copy: Path) -> None:
    try:
        os.link(file, copy)
    except OSError:  # not every file system has hard links
        shutil.copy(file, copy)


def _seal(key: str, archive: ZipFile) -> bytes:
    """Shows a file that is under the wrong name, or whose list of parts is short."""
    return f"{key} {len(archive.namelist())}".encode()
