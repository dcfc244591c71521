"""`lossreel render`: each lesson as files of its own."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from lossreel.films import Film
from lossreel.outputs.captions import as_vtt
from lossreel.outputs.exhibit import Exhibit
from lossreel.outputs.report import as_json
from lossreel.passes.figure import FIGURES, Figure
from lossreel.passes.pictures import LAST, Gif, Stills
from lossreel.quality import QUALITIES
from lossreel.reels import Reel
from lossreel.request import Request
from lossreel.work.batch import Job, Outcome
from lossreel.work.studio import Studio
from scenes.kit.errors import InputError

FIGURE_FORMATS = ("svg", "pdf")


def jobs(request: Request, reels: Sequence[Reel], studio: Studio, outcome: Outcome) -> list[Job]:
    formats = request.formats
    if formats & {"mp4", "webm"}:  # a video's words are in its captions, so it never goes alone
        formats |= {"png", "vtt", "json"}
    if formats & {*FIGURE_FORMATS} and not FIGURES.keys() >= {*request.sources}:
        note = f"svg and pdf are the figures of {', '.join(FIGURES)}. Other lessons have none."
        if not FIGURES.keys() & {*request.sources} and formats <= {*FIGURE_FORMATS}:
            raise InputError(note)
        outcome.notes.append(note)
    return [
        job
        for reel in reels
        for job in _jobs_of(reel, request, studio)
        if job.target.suffix[1:] in formats
    ]


def _jobs_of(reel: Reel, request: Request, studio: Studio) -> Iterator[Job]:
    path = partial(request.path, reel.lesson, reel.theme)
    quality = request.quality or QUALITIES["high"]
    film = Film(reel, studio, quality, "h264", request.burn_captions, request.beats)
    picked = _picked_beats(film)
    language = request.script.other_words("course").sentence("language", {})

    def exhibit() -> Exhibit:
        alt = reel.story.alt if reel.is_plain else film.timeline.alt
        look = reel.theme.name, reel.theme.colors.background
        return Exhibit(reel.lesson, *look, reel.title, alt or reel.title, language)

    videos = film, replace(film, codec="vp9")
    for ending, video in zip((".mp4", ".webm"), videos, strict=True):
        yield Job(path(ending), partial(_write_video, video), video.tasks, video.inputs, exhibit)

    timed = videos["webm" in request.formats and "mp4" not in request.formats]
    for ending, text in (
        (".vtt", lambda: as_vtt(timed.timeline)),
        (".json", lambda: as_json(reel.lesson, reel.theme.name, timed.timeline)),
    ):
        yield Job.of_text(path(ending), text, timed.timing_tasks, (timed.inputs, reel.theme.name))

    if reel.is_plain and request.formats & {"mp4", "webm"}:
        yield Job.of_part(path(".png"), studio, timed.video, "poster", exhibit)
    else:
        yield Job.of_part(path(".png"), studio, *poster_of(film), exhibit)

    gif = Gif(reel.showing, request.gif_quality, picked or reel.board.highlight, request.gif_plays)
    yield Job.of_part(path(".gif"), studio, gif, "file", exhibit)

    if reel.showing.source in FIGURES:
        words = request.script.other_words("figures")
        figure = Figure(reel.showing, words)

        def figure_exhibit() -> Exhibit:
            return replace(exhibit(), alt=studio.take(figure).part("alt", str))

        for kind in FIGURE_FORMATS:
            yield Job.of_part(path(f".{kind}"), studio, figure, kind, figure_exhibit)


def _write_video(film: Film, path: Path) -> None:
    film.file().write(path, film.shots())


def _picked_beats(film: Film) -> tuple[str, ...]:
    if not film.beats:
        return ()
    if film.reel.is_plain:
        raise InputError(f"{film.reel.lesson} is a plain Manim scene, so it has no --beats.")
    try:
        return tuple(cue.beat.name for cue in film.timeline.cues)
    except InputError as error:
        raise InputError(f"{film.reel.lesson}: {error}") from error


def poster_of(film: Film) -> tuple[Stills, str]:
    """The task and its part: the lesson's poster beat if the clip has it, or else its last."""
    number = LAST
    if not film.reel.is_plain:
        names = (cue.beat.name for cue in film.timeline.cues)
        numbers = dict(zip(names, film.numbers, strict=True))
        number = numbers.get(film.reel.board.poster or "", film.numbers[-1])
    return Stills(film.reel.showing, film.quality, (number,)), str(number)
