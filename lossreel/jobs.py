"""One lesson in one theme, rendered to the files that were asked for."""

import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from manim import Scene

from lossreel.engine.recorder import Frame, Recorder
from lossreel.engine.renderer import record
from lossreel.engine.segments import SegmentRecorder
from lossreel.outputs.atomic import replacing
from lossreel.outputs.captions import write_vtt
from lossreel.outputs.gif import GifRecorder, write_gif
from lossreel.outputs.mp4 import write_mp4
from lossreel.outputs.poster import PosterRecorder
from lossreel.outputs.report import write_json
from lossreel.quality import GIF_QUALITY, Quality
from lossreel.timeline import Cue
from scenes.kit.context import Context
from scenes.kit.lesson import Lesson


@dataclass(frozen=True)
class Job:
    """`stem` is the files' path without its extension."""

    lesson: str
    scene: type[Scene]
    context: Context
    quality: Quality
    formats: frozenset[str]
    stem: Path


class _Progress(Recorder):
    """Reports that a pass is `share` of the job and `done` came before it, beat by beat."""

    def __init__(self, report: Callable[[float], None], done: float, share: float) -> None:
        self._report, self._done, self._share = report, done, share

    def rest(self, frame: Frame, cue: Cue) -> None:
        beats = frame.scene.words.beats if isinstance(frame.scene, Lesson) else []
        if frame.beat in beats:
            self._report(self._done + self._share * (beats.index(frame.beat) + 1) / len(beats))


def run(job: Job, report: Callable[[float], None] = lambda done: None) -> Iterator[Path]:
    """Write the job's files, yielding each once it is whole."""
    with tempfile.TemporaryDirectory(prefix="lossreel-") as scratch:
        for extension, write in _writers(job, Path(scratch), report):
            if extension in job.formats:
                target = job.stem.with_name(f"{job.stem.name}.{extension}")
                with replacing(target) as draft:
                    write(draft)
                yield target


def _writers(
    job: Job, scratch: Path, report: Callable[[float], None]
) -> Iterator[tuple[str, Callable[[Path], None]]]:
    """One pass at the video's size and one at the GIF's, each only if something needs it."""
    theme = job.context.theme
    video_share = 1.0 if "gif" not in job.formats else 0.8 if "mp4" in job.formats else 0.0
    if job.formats - {"gif"}:
        video = SegmentRecorder(job.quality, scratch)
        poster = PosterRecorder(getattr(job.scene, "poster", None))
        needed = [each for name, each in (("mp4", video), ("png", poster)) if name in job.formats]
        with video:
            timeline = record(
                job.scene, job.context, job.quality, [*needed, _Progress(report, 0, video_share)]
            )
        yield "mp4", lambda path: write_mp4(path, video.segments, timeline)
        yield "png", poster.write
        yield "vtt", lambda path: write_vtt(path, timeline)
        yield "json", lambda path: write_json(path, job.lesson, theme.name, timeline)
    if "gif" in job.formats:
        clip = GifRecorder(getattr(job.scene, "highlight", ()))
        record(
            job.scene,
            job.context,
            GIF_QUALITY,
            [clip, _Progress(report, video_share, 1 - video_share)],
        )
        yield "gif", lambda path: write_gif(path, clip, theme.colors)
