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
    """By the stem of their output files. A file with several scenes adds their class names."""
    if isinstance(source, str):
        return {source: scene_of(source)}
    scenes = _scenes_in(_load(source))
    if not scenes:
        raise InputError(f"{source} defines no Lesson or Manim Scene with a construct method.")
    if len(scenes) == 1:
        return {source.stem: scenes[0]}
    return {f"{source.stem}-{scene.__name__}": scene for scene in scenes}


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
    bytecode_was_off, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        spec.loader.exec_module(module)
    finally:
        sys.dont_write_bytecode = bytecode_was_off
    return module
