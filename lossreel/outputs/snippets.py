"""Text to paste into docs, which shows a lesson's files from a folder beside the page."""

import html
import re
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import quote

from lossreel.outputs.exhibit import Exhibit

FOLDER = "media"
_PICTURES = ("gif", "svg", "png")


class File(NamedTuple):
    name: str
    exhibit: Exhibit

    @property
    def url(self) -> str:
        return f"{FOLDER}/{quote(self.name)}"

    @property
    def alt(self) -> str:
        return " ".join(self.exhibit.alt.split())


Files = Mapping[str, File]
"""Of one lesson in one theme, by format."""


def markdown_text(text: str) -> str:
    """Entities, since dialects of Markdown disagree on what a backslash escapes."""
    special = r"[\\`*_{}\[\]<>&#|~$@]|^[-+=]|(?<=\d)[.)](?<=^..)|(?<=^\d\d)[.)]|:(?=\S)"
    return re.sub(special, lambda found: f"&#{ord(found[0])};", " ".join(text.split()))


def snippets(files: Files, dark: Files | None, light: Files | None) -> dict[str, str]:
    """By where they go. `dark` and `light` are the lesson's files in such themes, if any."""
    texts = {}
    if kind := next((kind for kind in _PICTURES if kind in files), None):
        pair = (
            (dark[kind], light[kind]) if dark and light and kind in dark and kind in light else None
        )
        texts["GitHub README"] = _picture(*pair) if pair else _image(files[kind])
        texts["Sphinx"] = _sphinx(files[kind])
        texts["MkDocs"] = f"![{markdown_text(files[kind].alt)}]({files[kind].url})"
    if files.keys() & {"mp4", "webm"}:
        texts["HTML"] = _video(files)
    elif kind:
        texts["HTML"] = _image(files[kind])
    return texts


def _image(file: File) -> str:
    return f'<img src="{file.url}" alt="{html.escape(file.alt)}">'


def _picture(dark: File, light: File) -> str:
    source = f'<source media="(prefers-color-scheme: dark)" srcset="{dark.url}">'
    return f"<picture>\n  {source}\n  {_image(light)}\n</picture>"


def _sphinx(file: File) -> str:
    path = file.name.replace(" ", "\\ ")
    return f".. image:: {FOLDER}/{path}\n   :alt: {file.alt}"


def _video(files: Files) -> str:
    kinds = [kind for kind in ("mp4", "webm") if kind in files]
    video = files[kinds[0]]
    poster = f' poster="{files["png"].url}"' if "png" in files else ""
    lines = [f'<source src="{files[kind].url}" type="video/{kind}">' for kind in kinds]
    if "vtt" in files:
        language = html.escape(video.exhibit.language)
        lines.append(
            f'<track kind="captions" src="{files["vtt"].url}" srclang="{language}" default>'
        )
    opening = (
        f'<video controls playsinline width="800"{poster} aria-label="{html.escape(video.alt)}">'
    )
    return "\n  ".join([opening, *lines]) + "\n</video>"
