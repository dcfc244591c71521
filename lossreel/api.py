"""`lossreel.render`: a lesson from arrays, as a result that plays in Jupyter."""

import base64
import html
import json
import os
import shutil
import tempfile
import weakref
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from numpy.typing import ArrayLike

from lossreel.console import notice
from lossreel.options import Options
from lossreel.outputs.atomic import replacing
from lossreel.production import produce
from lossreel.reading.arrays import read_arrays
from lossreel.request import Request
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
        kind = next((kind for kind in _TYPES if kind in self.files and kind != "vtt"), None)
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
    quality: str = "medium",
    formats: str | Sequence[str] = "mp4",
    beats: str | Sequence[str] = (),
    script: StrPath | None = None,
    voice: StrPath | None = None,
    out: StrPath | None = None,
) -> Rendering:
    """Render one lesson, on the points `x` and `y` or else on its own data.

    Without `out`, the files last as long as the result does. A mistake raises `InputError`.
    """
    loaded = read_arrays(x, y, x_name, y_name)
    data = None if loaded is None else loaded.data
    if loaded is not None and loaded.skipped:
        notice(loaded.account())
    folder = Path(out or tempfile.mkdtemp(prefix="lossreel-")).absolute()
    try:
        options = Options.checked(
            {
                "lessons": os.fspath(lesson),
                "delta": None if delta is None else float(delta),
                "themes": os.fspath(theme),
                "quality": quality,
                "formats": [*([formats] if isinstance(formats, str) else formats), "json"],
                "beats": beats if isinstance(beats, str) else list(beats),
                "script": script and os.fspath(script),
                "voice": voice and os.fspath(voice),
                "out": str(folder),
            }
        )
        rendering = _rendered(Request.of("render", options, data))
    except BaseException:
        if not out:
            shutil.rmtree(folder)
        raise
    if not out:
        weakref.finalize(rendering, shutil.rmtree, folder, ignore_errors=True)
    return rendering


def _rendered(request: Request) -> Rendering:
    if len(request.sources) * len(request.themes) > 1:
        raise InputError("render takes one lesson in one theme. Call it once for each.")
    outcome = Outcome()
    with open_studio() as studio:
        (reels,) = produce([request], studio, outcome)
    for error in outcome.failed.values():
        raise error
    for note in dict.fromkeys(outcome.notes):
        notice(note)
    stem = reels[0].lesson
    files = {path.suffix[1:]: path for path in outcome.files if path.stem == stem}
    report = json.loads(files["json"].read_bytes())
    return Rendering(files, report["title"], report["alt"], report["facts"])
