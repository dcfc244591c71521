"""Names for work that change whenever anything that affects it does."""

import hashlib
import sys
from functools import cache
from importlib.metadata import version
from pathlib import Path

import cairo
import msgspec
import numpy as np

ROOT = Path(__file__).resolve().parents[2]
PACKAGES = ("assets", "lossreel", "mathcore", "scenes")
_LIBRARIES = (
    "av",
    "jinja2",
    "manim",
    "manimpango",
    "matplotlib",
    "numpy",
    "pillow",
    "pycairo",
    "python-pptx",
    "svgelements",
    "typst",
)


def digest(*things: object) -> str:
    """Of nested dataclasses, containers, arrays and paths. The order of a dict counts."""
    return hashlib.sha256(msgspec.msgpack.encode(things, enc_hook=_plain)).hexdigest()


def file_digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


@cache
def environment() -> str:
    """Lossreel's code and assets, and the libraries that make pictures and files."""
    # Words and themes are TOML, and reach the keys as values, so one sentence spoils little.
    files = sorted(
        path
        for package in PACKAGES
        for path in (ROOT / package).rglob("[!.]*.*")
        if path.suffix not in (".pyc", ".toml") and "__pycache__" not in path.parts
    )
    return digest(
        [(path.relative_to(ROOT).as_posix(), file_digest(path)) for path in files],
        [version(library) for library in _LIBRARIES],
        cairo.cairo_version(),
        sys.version_info[:2],
    )


def _plain(thing: object) -> object:
    if isinstance(thing, np.ndarray):
        return hashlib.sha256(np.ascontiguousarray(thing).data).digest()
    if isinstance(thing, np.generic):
        return thing.item()
    if isinstance(thing, Path):
        return str(thing)
    raise NotImplementedError(f"{type(thing).__name__} cannot be part of a key")
