"""Writing a file so that its name only ever holds a whole one."""

import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from scenes.kit.errors import InputError

_DRAFT = re.compile(r"\.(\d+)-[0-9a-f]{8}\.lossreel-draft")


@contextmanager
def drafting(target: Path) -> Iterator[Path]:
    """Yield a path beside `target` to write and then rename. Whatever is left there is removed."""
    draft = target.absolute().with_name(f".{os.getpid()}-{secrets.token_hex(4)}.lossreel-draft")
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a path to write. It becomes `target` on success, and is removed on failure."""
    with drafting(target) as draft:
        yield draft
        draft.replace(target)


def prepare_folder(folder: Path) -> None:
    """Make sure that it can be written, and remove the drafts of runs that were killed."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # Not with `tempfile`, which on Windows takes a refusal for a name in use and tries again.
        with drafting(folder / "trial") as draft:
            draft.touch()
    except OSError as error:
        cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise InputError(f"cannot write in {folder}: {cause}. Choose another --out.") from error
    for path in folder.glob(".*.lossreel-draft"):
        if (found := _DRAFT.fullmatch(path.name)) and not psutil.pid_exists(int(found[1])):
            with suppress(OSError):
                path.unlink()
