"""The built-in lessons, in course order. Reading it does not import Manim."""

from pathlib import Path

LESSONS = ("squares", "bowl", "outlier")


def module_name(lesson: str) -> str:
    return f"scenes.{lesson.replace('-', '_')}"


def source_file(lesson: str) -> Path:
    return Path(__file__).with_name(f"{lesson.replace('-', '_')}.py")
