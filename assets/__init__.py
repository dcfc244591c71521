"""Files that ship with Lossreel."""

from pathlib import Path

ASSETS = Path(__file__).parent
FONTS, PAGES, THEMES = ASSETS / "fonts", ASSETS / "pages", ASSETS / "themes"
