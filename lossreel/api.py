"""`lossreel.render`: a lesson from arrays, as a result that plays in Jupyter."""

import base64
import html
import os
import shutil
import tempfile
import weakref
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, SupportsFloat

import msgspec
import numpy as np
from numpy.typing import ArrayLike

from lossreel.console import notice
from lossreel.options import Options, converted
from lossreel.outputs.atomic import replacing
from lossreel.outputs.report import plain_facts
from lossreel.production import produce
from lossreel.quality import QUALITIES
from lossreel.reading.arrays import read_arrays
from lossreel.request import Request
from lossreel.user_paths import user_path
from lossreel.work.batch import Outcome
from lossreel.work.studio import open_studio
from scenes.kit.errors import InputError, unknown

StrPath = str | os.PathLike[str]
_TYPES = {
    "mp4": "video/mp4",
    "webm": "video/webm",
    "gif": "image/gif",
    "svg": "image/svg+xml",
    "png": "image/png",
    "vtt": "text/vtt",
}


@dataclass(frozen=True, eq=False)
class Rendering:
    """`files` are by format. `facts` are the unrounded numbers behind the lesson's words."""

    files: dict[str, Path]
    title: str
    alt: str
    facts: dict[str, Any]

    def save(self, path: StrPath) -> Path:
        """Copy out the file of the format that the path's extension names."""
        target = Path(path)
        if (kind := target.suffix[1:].lower()) not in self.files:
            raise unknown("rendered format", kind, self.files)
        with replacing(target) as draft:
            shutil.copyfile(self.files[kind], draft)
        return target

    def _repr_html_(self) -> str | None:
        """With the files inside it, so that a saved notebook still plays."""
        alt = html.escape(self.alt)
        kind = _shown_format(self.files)
        if kind not in ("mp4", "webm"):
            return kind and f'<img src="{self._url(kind)}" alt="{alt}" style="max-width: 100%">'
        return (
            f'<video controls playsinline width="800" style="max-width: 100%" aria-label="{alt}" '
            f'poster="{self._url("png")}" src="{self._url(kind)}">'
            f'<track kind="captions" src="{self._url("vtt")}" default></video>'
        )

    def _url(self, kind: str) -> str:
        content = base64.b64encode(self.files[kind].read_bytes()).decode()
        return f"data:{_TYPES[kind]};base64,{content}"


def render(
    lesson: StrPath,
    x: ArrayLike | None = None,
    y: ArrayLike | None = None,
    *,
    x_name: str | None = None,
    y_name: str | None = None,
    delta: float | None = None,
    theme: StrPath = "dark",
    quality: str | None = None,
    formats: str | Sequence[str] = "mp4",
    beats: str | Sequence[str] = (),
    script: StrPath | None = None,
    voice: StrPath | None = None,
    out: StrPath | None = None,
    force: bool = False,
) -> Rendering:
    """Render one lesson, on the points `x` and `y` or else on its own data.

    Without `out`, the files last as long as the result does. A mistake raises `InputError`.
    """
    loaded = read_arrays(x, y, x_name, y_name)
    if loaded is None and (x_name, y_name) != (None, None):
        notice("x_name and y_name have no effect without x and y.", "yellow")
    data = None if loaded is None else loaded.data
    if loaded is not None and loaded.skipped:
        notice(loaded.account())
    given = {
        "lesson": lesson,
        "delta": delta,
        "theme": theme,
        "quality": quality,
        "formats": formats,
        "beats": beats,
        "script": script,
        "voice": voice,
        "out": out,
    }
    arguments = converted({name: _plain(value) for name, value in given.items()}, _Arguments)
    folder = user_path(arguments.out or tempfile.mkdtemp(prefix="lossreel-")).absolute()
    try:
        options = Options(
            lessons=arguments.lesson,
            delta=arguments.delta,
            themes=arguments.theme,
            quality=arguments.quality,
            formats=arguments.formats,
            beats=arguments.beats,
            script=arguments.script,
            voice=arguments.voice,
            out=str(folder),
        )
        rendering = _rendered(Request.of("render", options, data), force)
    except BaseException:
        if not out:
            shutil.rmtree(folder)
        raise
    if not out:
        weakref.finalize(rendering, shutil.rmtree, folder, ignore_errors=True)
    return rendering


class _Arguments(msgspec.Struct):
    lesson: str
    delta: float | None
    theme: list[str] | str
    quality: str | None
    formats: list[str] | str
    beats: list[str] | str
    script: str | None
    voice: str | None
    out: str | None


def _plain(value: object) -> object:
    """Paths as text, numbers of any type as floats, and any collection as a list."""
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, str):
        return str(value)
    if isinstance(value, np.ndarray):
        return _plain(value.tolist())
    if isinstance(value, Collection):
        return list(map(_plain, value))
    return float(value) if isinstance(value, SupportsFloat) else value


def _rendered(request: Request, force: bool) -> Rendering:
    if len(request.sources) * len(request.themes) > 1:
        raise InputError("render takes one lesson in one theme. Call it once for each.")
    request, outcome = replace(request, quality=request.quality or QUALITIES["medium"]), Outcome()
    with open_studio() as studio:
        (reels,) = produce([request], studio, outcome, force)
    for error in outcome.failed.values():
        raise error
    for note in dict.fromkeys(outcome.notes):
        notice(note)
    reel = reels[0]
    files = {path.suffix[1:]: path for path in outcome.files if path.stem == reel.lesson}
    shown = _shown_format(files)
    alt = outcome.exhibits[files[shown]].alt if shown else reel.story.alt
    return Rendering(files, reel.title, alt, plain_facts(reel.story.facts))


def _shown_format(files: dict[str, Path]) -> str | None:
    """The one that a notebook shows."""
    return next((kind for kind in _TYPES if kind in files and kind != "vtt"), None)
