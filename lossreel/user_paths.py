"""Paths as users type them."""

import os.path
from pathlib import Path


def user_path(name: str | Path) -> Path:
    """With `~` expanded. pathlib would raise on a name like `~$book.xlsx`, which names no user."""
    return Path(os.path.expanduser(name))  # noqa: PTH111


def is_file(name: str | Path) -> bool:
    """pathlib would raise on a name that is too long to be a file's."""
    return os.path.isfile(name)  # noqa: PTH113
