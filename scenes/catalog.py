"""The built-in lessons, in course order. Reading it does not import Manim."""

from pathlib import Path

LESSONS = (
    "errors",
    "squares",
    "pipeline",
    "by-hand",
    "bowl",
    "convexity",
    "step-size",
    "rmse",
    "penalties",
    "outlier",
    "mean-median",
    "likelihood",
    "pitfalls",
    "recap",
)

# Every other lesson takes any data.
MOST_ROWS = {"by-hand": 8, "penalties": 0, "pitfalls": 0, "recap": 0}

# Words that belong to no one lesson, by their section in a script.
OTHER_WORDS = {name: Path(__file__).with_name(f"{name}.toml") for name in ("course", "figures")}


def row_limit_note(most_rows: int | None) -> str:
    """How a lesson is an exception to taking the user's data; empty if it is none."""
    if most_rows is None:
        return ""
    return f"takes data of at most {most_rows} rows" if most_rows else "takes no data"


def module_name(lesson: str) -> str:
    return f"scenes.{lesson.replace('-', '_')}"


def source_file(lesson: str) -> Path:
    return Path(__file__).with_name(f"{lesson.replace('-', '_')}.py")
