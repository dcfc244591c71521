"""Lossreel animates how regression cost functions work."""

from importlib.util import find_spec
from pathlib import Path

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
