"""index.html: an offline gallery of what is in a folder, with snippets to paste."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from urllib.parse import quote

import msgspec
from rich.filesize import decimal

from lossreel.outputs.atomic import replacing
from lossreel.outputs.exhibit import Exhibit
from lossreel.outputs.pages import web_page
from lossreel.outputs.snippets import FOLDER, File, Files, snippets
from lossreel.themes import is_dark
from lossreel.work.batch import Job, Outcome
from scenes.catalog import LESSONS
from scenes.kit.theme import BUILT_IN_THEMES, Theme

PAGE = "index.html"
# The page itself remembers what each file shows, since a GIF cannot say.
_RECORD = re.compile(rb'<script type="application/json" id="lossreel-exhibits">(.*?)</script>')
_SHOWN = ("mp4", "webm", "gif", "png", "svg", "pdf")
_WHOLES = ("course*.mp4", "talk*.html", "talk*.pptx", "talk*.pdf")


class _Report(msgspec.Struct):
    """The part of a lesson's JSON file that describes the files beside it."""

    lesson: str
    theme: str
    title: str
    alt: str


def update_galleries(jobs: Sequence[Job], outcome: Outcome) -> None:
    fresh: dict[Path, dict[str, Exhibit]] = defaultdict(dict)
    for job in jobs:
        if job.exhibit and job.target not in outcome.failed:
            fresh[job.target.parent][job.target.name] = job.exhibit()
    for folder, exhibits in fresh.items():
        try:
            _update(folder / PAGE, exhibits, outcome)
        except OSError as error:
            outcome.failed[folder / PAGE] = error


def _update(page: Path, fresh: dict[str, Exhibit], outcome: Outcome) -> None:
    folder, before = page.parent, page.read_bytes() if page.exists() else None
    record = _RECORD.search(before or b"")
    if before is not None and not record:
        outcome.notes.append(f"{page} is not Lossreel's gallery, so it was left as it is.")
        return
    known = dict(_reported(folder))
    with suppress(msgspec.DecodeError):
        known |= msgspec.json.decode(record[1] if record else "{}", type=dict[str, Exhibit])
    exhibits = {n: e for n, e in sorted((known | fresh).items()) if (folder / n).is_file()}
    text = "".join(
        web_page(
            "gallery",
            exhibits={name: asdict(exhibit) for name, exhibit in exhibits.items()},
            lessons=list(_lessons(folder, exhibits)),
            themes={exhibit.theme: _palette(exhibit) for exhibit in exhibits.values()},
            first_theme=next(iter(fresh.values())).theme,
            wholes=[_link(path) for pattern in _WHOLES for path in sorted(folder.glob(pattern))],
            folder=FOLDER,
        )
    ).encode()
    if text == before:
        outcome.unchanged.append(page)
        return
    with replacing(page) as draft:
        draft.write_bytes(text)
    outcome.written.append(page)


def _reported(folder: Path) -> Iterator[tuple[str, Exhibit]]:
    """Videos that no gallery knows of, such as those copied in, from the JSON beside them."""
    for path in folder.glob("*.json"):
        if any(path.with_suffix(f".{kind}").exists() for kind in _SHOWN):
            with suppress(msgspec.DecodeError, OSError):
                told = msgspec.json.decode(path.read_bytes(), type=_Report)
                look = Theme.built_in(told.theme if told.theme in BUILT_IN_THEMES else "dark")
                title = told.title or told.lesson
                exhibit = Exhibit(
                    told.lesson, told.theme, look.colors.background, title, told.alt or title
                )
                yield from ((f"{path.stem}.{kind}", exhibit) for kind in _SHOWN)


def _lessons(folder: Path, exhibits: dict[str, Exhibit]) -> Iterator[list[dict[str, object]]]:
    """For each lesson, its versions: the files that share a stem and a theme."""
    lessons: dict[str, dict[tuple[str, str], dict[str, File]]] = defaultdict(dict)
    for name, exhibit in exhibits.items():
        stem, _, kind = name.rpartition(".")
        files = lessons[exhibit.lesson].setdefault((stem, exhibit.theme), {})
        files[kind] = File(name, exhibit)
        for side in ("vtt", "json") if kind in ("mp4", "webm") else ():
            if (folder / f"{stem}.{side}").is_file():
                files[side] = File(f"{stem}.{side}", exhibit)
    for lesson in sorted(lessons, key=lambda name: (*LESSONS, name).index(name)):
        versions = list(lessons[lesson].values())
        by_darkness = {is_dark(_exhibit(files).background): files for files in versions}
        dark, light = by_darkness.get(True), by_darkness.get(False)
        yield [_version(folder, files, snippets(files, dark, light)) for files in versions]


def _exhibit(files: Files) -> Exhibit:
    return next(files[kind].exhibit for kind in _SHOWN if kind in files)


def _version(folder: Path, files: Files, texts: dict[str, str]) -> dict[str, object]:
    # A page from file:// may not load a caption file, so it carries their text.
    captions = (folder / files["vtt"].name).read_text("utf-8", "replace") if "vtt" in files else ""
    return {
        "exhibit": _exhibit(files),
        "palette": _palette(_exhibit(files)),
        "files": {
            kind: _link(folder / files[kind].name) | {"alt": files[kind].alt}
            for kind in (*_SHOWN, "vtt", "json")
            if kind in files
        },
        "captions": f"data:text/vtt;charset=utf-8,{quote(captions)}" if captions else "",
        "snippets": texts,
    }


def _link(path: Path) -> dict[str, str]:
    return {"name": path.name, "url": quote(path.name), "size": decimal(path.stat().st_size)}


def _palette(exhibit: Exhibit) -> dict[str, str]:
    scheme = "dark" if is_dark(exhibit.background) else "light"
    colors = asdict(Theme.built_in(scheme).colors)
    return colors | {"background": exhibit.background, "scheme": scheme}
