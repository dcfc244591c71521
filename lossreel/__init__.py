"""Lossreel animates how regression cost functions work."""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

for _name in ("assets", "mathcore", "scenes"):
    _spec = find_spec(_name)
    if (
        _spec
        and _spec.origin
        and Path(_spec.origin).resolve().parents[1] != (Path(__file__).resolve().parents[1])
    ):
        raise ImportError(
            f"{_spec.origin} hides Lossreel's own `{_name}` package. "
            "Rename it, or use the `lossreel` command, which does not look in this folder."
        )


def __getattr__(name: str) -> Any:
    """The names in `api` and `authoring`, loaded on first use because they are slow to import."""
    if name in ("render", "Rendering", "InputError"):
        return getattr(import_module(f"{__name__}.api"), name)
    if not name.startswith("_") and not find_spec(f"{__name__}.{name}"):
        authoring = import_module(f"{__name__}.authoring")
        if name in authoring.__all__:
            return getattr(authoring, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
