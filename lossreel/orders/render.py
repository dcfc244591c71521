"""`lossreel render`: each lesson as files of its own."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from lossreel.films import Film
from lossreel.outputs.captions import as_vtt
from lossreel.outputs.exhibit import Exhibit
from lossreel.outputs.origin import Origin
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

    def shown(job: Job, origin: Origin, alt: Callable[[], str]) -> Job:
        def exhibit() -> Exhibit:
            look = reel.theme.name, reel.theme.colors.background
            return Exhibit(reel.lesson, *look, reel.title, alt() or reel.title, language)

        return replace(job, origin=origin, exhibit=exhibit)

    clip = reel.origin.plus(beats=picked)
    timed = clip.plus(narration={number: speech.sound for number, speech in reel.speech.items()})
    sized = timed.plus(quality=quality)

    videos = film, replace(film, codec="vp9")
    for ending, video in zip((".mp4", ".webm"), videos, strict=True):
        job = Job(path(ending), partial(_write_video, video), video.tasks, video.inputs)
        origin = sized.plus(burn_captions=request.burn_captions)
        yield shown(job, origin, lambda: "" if reel.is_plain else film.timeline.alt)

    told = videos["webm" in request.formats and "mp4" not in request.formats]
    for ending, origin, text in (
        (".vtt", timed, lambda: as_vtt(told.timeline)),
        (".json", sized, lambda: as_json(reel.lesson, reel.theme.name, told.timeline)),
    ):
        job = Job.of_text(path(ending), text, told.timing_tasks, (told.inputs, reel.theme.name))
        yield replace(job, origin=origin)

    if reel.is_plain and request.formats & {"mp4", "webm"}:
        job = Job.of_part(path(".png"), studio, told.video, "poster")
    else:
        job = Job.of_part(path(".png"), studio, *poster_of(film))
    yield shown(job, clip.without("words"), partial(_poster_alt, film))

    looped = picked or reel.board.highlight
    gif = Gif(reel.showing, request.gif_quality, looped, request.gif_plays)
    yield shown(
        Job.of_part(path(".gif"), studio, gif, "file"),
        reel.origin.without("words").plus(loop=looped),
        lambda: film.timeline.alt if picked else reel.alt("gif_alt", looped),
    )

    if reel.showing.source in FIGURES:
        words = request.script.other_words("figures")
        figure = Figure(reel.showing, words)
        for kind in FIGURE_FORMATS:
            yield shown(
                Job.of_part(path(f".{kind}"), studio, figure, kind),
                reel.origin.without("labels", "words").plus(figure=(words, reel.showing.delta)),
                lambda: studio.take(figure).part("alt", str),
            )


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
    """The task and its part."""
    number = _poster_number(film)
    return Stills(film.reel.showing, film.quality, (number,)), str(number)


def _poster_number(film: Film) -> int:
    """That of the lesson's poster beat if the clip has it, or else of the clip's last."""
    if film.reel.is_plain:
        return LAST
    numbers = dict(zip((cue.beat.name for cue in film.timeline.cues), film.numbers, strict=True))
    return numbers.get(film.reel.board.poster or "", film.numbers[-1])


def _poster_alt(film: Film) -> str:
    reel, number = film.reel, _poster_number(film)
    if reel.is_plain:
        return ""
    beat = reel.story.cues[number].beat
    if number == _poster_number(replace(film, beats=())):
        return reel.alt("poster_alt", [beat.name])
    return reel.description(beat)
