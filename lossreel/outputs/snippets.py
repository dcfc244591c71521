"""Text to paste into docs, which shows a lesson's files from a folder beside the page."""

import html
import re
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import quote

from lossreel.outputs.exhibit import VIDEOS, Card, File
from lossreel.themes import is_dark

FOLDER = "media"
_PICTURES = ("gif", "svg", "png")
_FITS = 'style="max-width: 100%"'


class Snippet(NamedTuple):
    place: str
    text: str
    hint: str = ""


def markdown_text(text: str) -> str:
    """Entities, since dialects of Markdown disagree on what a backslash escapes."""
    special = r"[\\`*_{}\[\]<>&#|~$@]|^[-+=]|(?<=\d)[.)](?<=^..)|(?<=^\d\d)[.)]|:(?=\S)"
    return re.sub(special, lambda found: f"&#{ord(found[0])};", " ".join(text.split()))


def snippets(card: Card, cards: Sequence[Card]) -> list[Snippet]:
    """`cards` are all those of the gallery, among which it may have a twin in another theme."""
    found = []
    kind = next((kind for kind in _PICTURES if kind in card.files), None)
    if kind:
        file = card.files[kind]
        twin = _twin(file, [other.files[kind] for other in cards if kind in other.files])
        found += [
            Snippet("GitHub README", _picture(file, twin) if twin else _image(file)),
            Snippet("Sphinx", _sphinx(file)),
            Snippet("MkDocs", f"![{markdown_text(file.alt)}]({_url(file)})"),
        ]
    if card.files.keys() & VIDEOS:
        # MkDocs serves page.md as page/, and adjusts the paths in Markdown but not those in HTML.
        found += [
            Snippet("MkDocs video", _video(card, "../"), "on any page but an index"),
            Snippet("HTML", _video(card, ""), "also for a MkDocs index.md"),
        ]
    elif kind:
        found.append(Snippet("HTML", _image(card.files[kind], _FITS)))
    return found


def _twin(file: File, others: Sequence[File]) -> File | None:
    """The same picture for the other colour scheme."""
    for other in others:
        is_opposite = is_dark(other.exhibit.background) != is_dark(file.exhibit.background)
        is_alike = file.origin.matches(other.origin.without("theme"))
        if is_opposite and is_alike:
            return other
    return None


def _url(file: File, up: str = "") -> str:
    return f"{up}{FOLDER}/{quote(file.name)}"


def _image(file: File, *attributes: str) -> str:
    return " ".join([f'<img src="{_url(file)}" alt="{html.escape(file.alt)}"', *attributes]) + ">"


def _picture(one: File, other: File) -> str:
    dark, light = (one, other) if is_dark(one.exhibit.background) else (other, one)
    source = f'<source media="(prefers-color-scheme: dark)" srcset="{_url(dark)}">'
    return f"<picture>\n  {source}\n  {_image(light)}\n</picture>"


def _sphinx(file: File) -> str:
    path = file.name.replace(" ", "\\ ")
    return f".. image:: {FOLDER}/{path}\n   :alt: {file.alt}"


def _video(card: Card, up: str) -> str:
    urls = {kind: _url(file, up) for kind, file in card.files.items()}
    kinds = [kind for kind in VIDEOS if kind in urls]
    poster = f' poster="{urls["png"]}"' if "png" in urls else ""
    lines = [f'<source src="{urls[kind]}" type="video/{kind}">' for kind in kinds]
    if "vtt" in urls:
        language = html.escape(card.exhibit.language)
        lines.append(f'<track kind="captions" src="{urls["vtt"]}" srclang="{language}" default>')
    label = html.escape(card.files[kinds[0]].alt)
    opening = f'<video controls playsinline width="800" {_FITS}{poster} aria-label="{label}">'
    return "\n  ".join([opening, *lines]) + "\n</video>"
