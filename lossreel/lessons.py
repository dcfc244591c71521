"""Finding a lesson's scene by name."""

import importlib

from scenes.catalog import module_name
from scenes.kit.lesson import Lesson


def scene_of(lesson: str) -> type[Lesson]:
    module = importlib.import_module(module_name(lesson))
    (scene,) = (each for each in Lesson.__subclasses__() if each.__module__ == module.__name__)
    return scene
