"""The files that a user's code reads, since its pictures depend on them too."""

import importlib.util
import os
import site
import sys
import sysconfig
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from lossreel.work.keys import PACKAGES, ROOT, digest, file_digest

Reads = Mapping[str, str]
"""The fingerprint of each file or listed folder, by its absolute path."""

_OURS = tuple(f"{ROOT / package}{os.sep}" for package in PACKAGES)
_NOT_INPUTS = (*_OURS, "/dev/", "/proc/", "/sys/")
_LIBRARIES = (sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages())


def fingerprint(path: Path) -> str:
    """Empty for what is missing or unreadable, so that its arrival counts as a change."""
    with suppress(OSError):
        if path.is_dir():
            return digest(sorted(entry.name for entry in path.iterdir()))
        if path.is_file():
            return file_digest(path)
    return ""


def unchanged(reads: Reads) -> bool:
    return all(fingerprint(Path(path)) == seen for path, seen in reads.items())


def own_files(reads: Reads) -> dict[Path, str]:
    """Without libraries, folders, and files that were not there."""
    own = {Path(path): seen for path, seen in reads.items() if not path.startswith(_LIBRARIES)}
    return {path: seen for path, seen in own.items() if seen and path.is_file()}


class _Listener:
    """Python announces each file that it opens. The fingerprint is taken before it is read."""

    def __init__(self) -> None:
        self.reads: dict[str, str] = {}
        self.listening = False
        self._not_inputs = (*_NOT_INPUTS, tempfile.gettempdir())

        # Even `id` calls this, and a function is three times as quick to call here as a method.
        def hook(event: str, arguments: tuple[Any, ...]) -> None:
            if event in {"open", "os.listdir", "os.scandir"} and self.listening:
                self._hear(event, arguments)

        sys.addaudithook(hook)

    def _hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and arguments[2] & os.O_WRONLY:
            return
        # Every import lists folders, and would make each new neighbour of a lesson a change.
        if event != "open" and "importlib" in sys._getframe(2).f_code.co_filename:
            return
        if not isinstance(arguments[0], int):
            self._note(Path(os.fsdecode(arguments[0] or ".")).absolute())

    def _note(self, path: Path) -> None:
        if path.parent.name == "__pycache__":
            with suppress(ValueError):
                path = Path(importlib.util.source_from_cache(str(path)))
        name = str(path)
        if name not in self.reads and not name.startswith(self._not_inputs):
            self.reads[name] = ""  # taking the fingerprint opens it again
            self.reads[name] = fingerprint(path)


_listener = cache(_Listener)


@contextmanager
def watching_reads() -> Iterator[dict[str, str]]:
    """For a worker with a temporary folder of its own. The dict is filled as the block ends.

    The user's modules are then forgotten, so that the next task reads them again. Libraries stay
    imported, so their files stay in the record.
    """
    listener, reads, modules, path = _listener(), dict[str, str](), set(sys.modules), sys.path[:]
    listener.listening = True
    try:
        yield reads
    finally:
        listener.listening = False
        reads |= listener.reads
        listener.reads = {name: seen for name, seen in reads.items() if name.startswith(_LIBRARIES)}
        sys.path[:] = path
        for name in sys.modules.keys() - modules:
            file = getattr(sys.modules[name], "__file__", None)
            if file and not file.startswith((*_LIBRARIES, *_OURS)):
                del sys.modules[name]
