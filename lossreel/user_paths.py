"""Paths as users type them."""

import os.path
from pathlib import Path


def user_path(name: str | Path) -> Path:
    """With `~` expanded. pathlib would raise on a name like `~$book.xlsx`, which names no user."""
    return Path(os.path.expanduser(name))  # noqa: PTH111
