"""What the gallery needs to know about a file."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Exhibit:
    lesson: str
    theme: str
    background: str
    title: str
    alt: str
    language: str = "en"
