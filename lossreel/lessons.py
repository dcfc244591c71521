"""Finding scenes: the built-in lessons by name, and a user's own by path."""

import importlib.util
import sys
from pathlib import Path
from types import ModuleType

from manim import Scene

from scenes.catalog import module_name
from scenes.kit.errors import InputError
from scenes.kit.lesson import Lesson


def scene_of(lesson: str) -> type[Lesson]:
    (scene,) = _scenes_in(importlib.import_module(module_name(lesson)))
    assert issubclass(scene, Lesson)
    return scene


def scenes_of(source: str | Path) -> dict[str, type[Scene]]:
    """By class name."""
    scenes = _scenes_in(_load(source)) if isinstance(source, Path) else [scene_of(source)]
    if not scenes:
        raise InputError(f"{source} defines no Lesson or Manim Scene with a construct method.")
    return {scene.__name__: scene for scene in scenes}


def _scenes_in(module: ModuleType) -> list[type[Scene]]:
    classes = dict.fromkeys(each for each in vars(module).values() if isinstance(each, type))
    return [
        each
        for each in classes
        if issubclass(each, Scene)
        and each.__module__ == module.__name__
        and each.construct is not Scene.construct
    ]


def _load(path: Path) -> ModuleType:
    """Under a name of its own, so that a file called `scenes.py` hides nothing."""
    name = f"_lossreel_user_{len(sys.modules)}"
    spec = importlib.util.spec_from_file_location(name, path.resolve())
    assert spec is not None
    assert spec.loader is not None
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    # Last, so that the file finds its neighbours and they hide nothing either.
    sys.path.append(str(path.resolve().parent))
    importlib.invalidate_caches()
    spec.loader.exec_module(module)
    return module
