"""Where Typst finds fonts."""

from functools import cache

import typst

from assets import FONTS
from scenes.kit.theme import Font

BUNDLED_FAMILY = "Inter"


@cache
def fonts_for(font: Font) -> typst.Fonts:
    """Only the fonts that are needed: scanning the system's is slow and varies by machine."""
    return typst.Fonts(
        include_system_fonts=font.folder is None and font.family != BUNDLED_FAMILY,
        font_paths=[font.folder or FONTS],
    )
