"""Sizes and frame rates."""

from typing import NamedTuple


class Quality(NamedTuple):
    width: int
    height: int
    fps: int


QUALITIES = {
    "low": Quality(854, 480, 15),
    "medium": Quality(1280, 720, 30),
    "high": Quality(1920, 1080, 60),
    "4k": Quality(3840, 2160, 60),
}
GIF_QUALITY = Quality(800, 450, 25)
GIF_WIDTHS = range(160, 1921)
CHECK_QUALITY = Quality(640, 360, 10)
