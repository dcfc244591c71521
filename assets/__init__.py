"""Files that ship with Lossreel."""

from pathlib import Path

FONTS = Path(__file__).parent / "fonts"
THEMES = Path(__file__).parent / "themes"
