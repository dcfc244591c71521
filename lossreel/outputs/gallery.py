"""index.html: an offline gallery of what is in a folder, with snippets to paste."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from urllib.parse import quote

import msgspec
from rich.filesize import decimal

from lossreel.outputs.atomic import drafting
from lossreel.outputs.destinations import Destinations
from lossreel.outputs.exhibit import SHOWN, VIDEOS, Card, Exhibit, cards_of
from lossreel.outputs.manifest import Entry, content_of
from lossreel.outputs.origin import Origin, stem_of
from lossreel.outputs.pages import web_page
from lossreel.outputs.snippets import FOLDER, snippets
from lossreel.themes import is_dark
from lossreel.work.batch import Job, Outcome
from scenes.catalog import LESSONS
from scenes.kit.errors import InputError
from scenes.kit.theme import BUILT_IN_THEMES, Theme

PAGE = "index.html"
# The page itself remembers what each file shows, since a GIF cannot say and the manifest must not.
_RECORD = re.compile(rb'<script type="application/json" id="lossreel-exhibits">(.*?)</script>')
_WHOLES = ("course*.mp4", "talk*.html", "talk*.pptx", "talk*.pdf")

_Remembered = dict[str, tuple[str, Exhibit]]
"""By file name, the digest of the file that was described, and its description."""


class _Report(msgspec.Struct):
    """The part of a lesson's JSON file that describes the videos beside it."""

    lesson: str
    theme: str
    title: str
    alt: str


def pages_to_keep(folders: Iterable[Path], jobs: Sequence[Job], outcome: Outcome) -> list[Path]:
    """The galleries that a run begins or updates. Someone else's page is not among them."""
    pages = []
    for page in (folder / PAGE for folder in folders):
        has_pictures = any(job.exhibit and job.target.parent == page.parent for job in jobs)
        if _record_in(page) or (has_pictures and not page.exists()):
            pages.append(page)
        elif has_pictures:
            outcome.notes.append(f"{page} is not Lossreel's gallery, so it was left as it is.")
    return pages


def update(page: Path, destinations: Destinations, outcome: Outcome) -> None:
    folder = page.parent
    if not any(file.parent == folder for file in outcome.files):
        return
    fresh = {file.name: each for file, each in outcome.exhibits.items() if file.parent == folder}
    try:
        entries = destinations.manifest(folder).entries()
        current = {name: entry for name, entry in entries.items() if not entry.out_of_date}
        text = _text(folder, current, fresh)
        if destinations.intact_entry(page) and text == page.read_bytes():
            outcome.unchanged.append(page)
            return
        with drafting(page) as draft:
            draft.write_bytes(text)
            destinations.install(draft, page, Entry(content_of(draft, page.suffix), Origin()))
        outcome.written.append(page)
    except (InputError, OSError) as error:
        outcome.failed[page] = error


def _record_in(page: Path) -> bytes:
    record = _RECORD.search(page.read_bytes()) if page.is_file() else None
    return record[1] if record else b""


def _text(folder: Path, entries: dict[str, Entry], fresh: dict[str, Exhibit]) -> bytes:
    known = dict(_reported(folder, entries)) | dict(_remembered(folder, entries)) | fresh
    exhibits = {name: known[name] for name in sorted(known.keys() & entries.keys())}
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
        first_theme=next((each.theme for each in fresh.values()), next(iter(themes), "")),
        wholes=[_link(folder / name) for name in wholes],
        folder=FOLDER,
    )
    return "".join(pieces).encode()


def _remembered(folder: Path, entries: dict[str, Entry]) -> Iterator[tuple[str, Exhibit]]:
    with suppress(msgspec.DecodeError):
        record = msgspec.json.decode(_record_in(folder / PAGE), type=_Remembered)
        for name, (content, exhibit) in record.items():
            if name in entries and entries[name].content == content:
                yield name, exhibit


def _reported(folder: Path, entries: dict[str, Entry]) -> Iterator[tuple[str, Exhibit]]:
    """Files that the page does not know, as when it was deleted, from the JSON made with them."""
    for name, entry in entries.items():
        report, kind = f"{stem_of(name)}.json", name.rpartition(".")[2]
        if kind not in SHOWN or report not in entries:
            continue
        if entry.origin.subject != entries[report].origin.subject:
            continue
        if entry.origin.differences(entries[report].origin):
            continue
        with suppress(msgspec.DecodeError, OSError):
            told = msgspec.json.decode((folder / report).read_bytes(), type=_Report)
            look = Theme.built_in(told.theme if told.theme in BUILT_IN_THEMES else "dark")
            title = told.title or told.lesson
            alt = told.alt if kind in VIDEOS and told.alt else title
            yield name, Exhibit(told.lesson, told.theme, look.colors.background, title, alt)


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
