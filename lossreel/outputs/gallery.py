"""index.html: which files of a folder its offline gallery shows, and keeping it up to date."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from lossreel.outputs.atomic import drafting
from lossreel.outputs.destinations import Destinations
from lossreel.outputs.exhibit import SHEET, SHOWN, VIDEOS, Exhibit
from lossreel.outputs.gallery_page import gallery_page
from lossreel.outputs.manifest import Entry, content_of
from lossreel.outputs.origin import Origin, stem_of
from lossreel.request import Request
from lossreel.work.batch import Job, Outcome
from scenes.kit.errors import InputError
from scenes.kit.theme import BUILT_IN_THEMES, Theme

PAGE = "index.html"
# The page itself remembers what each file shows, since a GIF cannot say and the manifest must not.
_RECORD = re.compile(rb'<script type="application/json" id="lossreel-exhibits">(.*?)</script>')

_Remembered = dict[str, tuple[str, Exhibit]]
"""By file name, the digest of the file that was described, and its description."""


class _Report(msgspec.Struct):
    """The part of a lesson's JSON file that describes the videos beside it."""

    lesson: str
    theme: str
    title: str
    alt: str


def pages_to_keep(
    requests: Sequence[Request], jobs: Sequence[Job], destinations: Destinations, outcome: Outcome
) -> list[Path]:
    """The galleries that a run begins or updates. Someone else's page is not among them."""
    pages = []
    for request in requests:
        page = request.folder / PAGE
        if request.command == "render":
            has_pictures = any(job.exhibit and job.target.parent == page.parent for job in jobs)
            if _record_in(page) or (has_pictures and not page.exists()):
                pages.append(page)
            elif has_pictures:
                outcome.notes.append(f"{page} is not Lossreel's gallery, so it was left as it is.")
            continue
        # A course or talk only changes its links, which is no reason to give up an edit.
        is_untouched = _record_in(page) and not destinations.manifest(page.parent).objection(PAGE)
        if request.command != "check" and is_untouched:
            pages.append(page)
    return list(dict.fromkeys(pages))


def update(page: Path, destinations: Destinations, outcome: Outcome) -> None:
    if any(file.parent == page.parent for file in outcome.files):
        try:
            _update(page, destinations, outcome)
        except (InputError, OSError) as error:
            outcome.failed[page] = error


def _update(page: Path, destinations: Destinations, outcome: Outcome) -> None:
    folder, manifest = page.parent, destinations.manifest(page.parent)
    entries, record = manifest.entries(), _record_in(page)
    current = {name: entry for name, entry in entries.items() if not entry.out_of_date}
    fresh = {file.name: each for file, each in outcome.exhibits.items() if file.parent == folder}
    earlier = dict(_reported(folder, current)) | dict(_remembered(record, current))
    known = {n: e for n, e in earlier.items() if n not in fresh and manifest.holds(n, current[n])}
    known |= fresh
    exhibits = {name: known[name] for name in sorted(known.keys() & current.keys())}

    text = gallery_page(folder, current, exhibits, first=next(iter(fresh.values()), None))
    if destinations.intact_entry(page) and text == page.read_bytes():
        outcome.unchanged.append(page)
    else:
        with drafting(page) as draft:
            draft.write_bytes(text)
            destinations.install(draft, page, Entry(content_of(draft, page.suffix), Origin()))
        outcome.written.append(page)

    expected = _names_in(record) - entries.keys()
    expected |= {name for name, entry in current.items() if _is_for_a_card(name, entry)}
    missing = [name for name in sorted(expected - exhibits.keys()) if (folder / name).is_file()]
    if missing:
        outcome.notes.append(f"{page} leaves out {', '.join(missing)}, until rendered again.")


def _names_in(record: bytes) -> set[str]:
    with suppress(msgspec.DecodeError):
        return set(msgspec.json.decode(record, type=dict[str, object]))
    return set()


def _is_for_a_card(name: str, entry: Entry) -> bool:
    is_shown = name.rpartition(".")[2] in SHOWN and not name.endswith(SHEET)
    return is_shown and entry.origin.subject not in ("course", "talk")


def _record_in(page: Path) -> bytes:
    record = _RECORD.search(page.read_bytes()) if page.is_file() else None
    return record[1] if record else b""


def _remembered(record: bytes, entries: dict[str, Entry]) -> Iterator[tuple[str, Exhibit]]:
    with suppress(msgspec.DecodeError):
        for name, (content, exhibit) in msgspec.json.decode(record, type=_Remembered).items():
            if name in entries and entries[name].content == content:
                yield name, exhibit


def _reported(folder: Path, entries: dict[str, Entry]) -> Iterator[tuple[str, Exhibit]]:
    """Files that the page does not know, as when it was deleted, from the JSON made with them."""
    for name, entry in entries.items():
        report, kind = f"{stem_of(name)}.json", name.rpartition(".")[2]
        if kind not in SHOWN or report not in entries:
            continue
        if not entry.origin.matches(entries[report].origin):
            continue
        with suppress(msgspec.DecodeError, OSError):
            told = msgspec.json.decode((folder / report).read_bytes(), type=_Report)
            look = Theme.built_in(told.theme if told.theme in BUILT_IN_THEMES else "dark")
            title = told.title or told.lesson
            alt = told.alt if kind in VIDEOS and told.alt else title
            yield name, Exhibit(told.lesson, told.theme, look.colors.background, title, alt)
