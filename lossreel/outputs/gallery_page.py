"""The gallery's HTML: a card for each lesson, with snippets to paste."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from urllib.parse import quote

from rich.filesize import decimal

from lossreel.outputs.exhibit import Card, Exhibit, cards_of
from lossreel.outputs.manifest import Entry
from lossreel.outputs.pages import web_page
from lossreel.outputs.snippets import FOLDER, snippets
from lossreel.themes import is_dark
from scenes.catalog import LESSONS
from scenes.kit.theme import Theme

_WHOLES = ("course*.mp4", "talk*.html", "talk*.pptx", "talk*.pdf")


def gallery_page(
    folder: Path, entries: dict[str, Entry], exhibits: dict[str, Exhibit], first: Exhibit | None
) -> bytes:
    """The page opens in the theme of `first`."""
    cards = cards_of(exhibits, {name: entry.origin for name, entry in entries.items()})
    lessons = sorted(
        dict.fromkeys(card.exhibit.lesson for card in cards),
        key=lambda name: (*LESSONS, name).index(name),
    )
    themes = {exhibit.theme: _palette(exhibit) for exhibit in exhibits.values()}
    wholes = [name for pattern in _WHOLES for name in sorted(entries) if Path(name).match(pattern)]
    pieces = web_page(
        "gallery",
        exhibits={name: (entries[name].content, asdict(each)) for name, each in exhibits.items()},
        lessons=[
            [_version(folder, card, cards) for card in cards if card.exhibit.lesson == lesson]
            for lesson in lessons
        ],
        themes=themes,
        first_theme=first.theme if first else next(iter(themes), ""),
        wholes=[_link(folder / name) for name in wholes],
        folder=FOLDER,
    )
    return "".join(pieces).encode()


def _version(folder: Path, card: Card, cards: Sequence[Card]) -> dict[str, object]:
    files = card.files
    # A page from file:// may not load a caption file, so it carries their text.
    captions = (folder / files["vtt"].name).read_text("utf-8", "replace") if "vtt" in files else ""
    return {
        "exhibit": card.exhibit,
        "files": {kind: _link(folder / f.name) | {"alt": f.alt} for kind, f in files.items()},
        "captions": f"data:text/vtt;charset=utf-8,{quote(captions)}" if captions else "",
        "snippets": snippets(card, cards),
    }


def _link(path: Path) -> dict[str, str]:
    return {"name": path.name, "url": quote(path.name), "size": decimal(path.stat().st_size)}


def _palette(exhibit: Exhibit) -> dict[str, str]:
    scheme = "dark" if is_dark(exhibit.background) else "light"
    colors = asdict(Theme.built_in(scheme).colors)
    return colors | {"background": exhibit.background, "scheme": scheme}
