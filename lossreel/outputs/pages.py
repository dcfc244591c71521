"""The templates in `assets/pages`. Users' text reaches them as data, never as markup."""

import base64
import json
import tempfile
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from assets import ASSETS, PAGES
from scenes.kit.theme import Theme

if TYPE_CHECKING:
    import jinja2


def typeset_page(
    name: str, theme: Theme, data: object, files: Mapping[str, bytes], kind: Literal["png", "pdf"]
) -> bytes:
    """A Typst template, which may read `files`. A PNG has one pixel to the point."""
    import typst

    from scenes.kit.fonts import fonts_for

    look = {"font": theme.font.family, "colors": asdict(theme.colors)}
    inputs = {"theme": json.dumps(look), "data": json.dumps(data)}
    with tempfile.TemporaryDirectory(prefix="lossreel-") as folder:
        for file, content in {"main.typ": (PAGES / f"{name}.typ").read_bytes(), **files}.items():
            Path(folder, file).write_bytes(content)
        main, fonts = Path(folder, "main.typ"), fonts_for(theme.font)
        return typst.compile(main, font_paths=fonts, format=kind, ppi=72, sys_inputs=inputs)


def web_page(name: str, **data: object) -> Iterator[str]:
    """An HTML template, piece by piece."""
    return _templates().get_template(f"{name}.html").generate(data)


@cache
def _templates() -> "jinja2.Environment":
    import jinja2
    from markupsafe import Markup

    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(PAGES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals["asset"] = lambda path: Markup((ASSETS / path).read_text("utf-8"))
    templates.filters["base64"] = lambda content: Markup(base64.b64encode(content).decode())
    return templates
