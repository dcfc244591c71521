"""What a user asked for, checked, and with its files read."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from lossreel import inputs
from lossreel.console import notice
from lossreel.options import DEFAULT_FORMATS, FORMATS, Command, Options, several
from lossreel.quality import GIF_QUALITY, GIF_WIDTHS, QUALITIES, Quality
from lossreel.script import Script
from lossreel.themes import contrast_warnings
from lossreel.titles import checked_title
from lossreel.user_paths import user_path
from scenes.kit.errors import InputError
from scenes.kit.theme import Theme

if TYPE_CHECKING:
    from lossreel.narration.narrator import Narrator
    from mathcore import Dataset

MOST_PLAYS = 1000
TIMED_FORMATS = {"mp4", "webm", "vtt", "json"}  # the others are the same with or without speech


@dataclass(frozen=True)
class Request:
    """`sources` are names of built-in lessons, and paths of the user's."""

    command: Command
    sources: list[str | Path]
    data: "Dataset | None"
    delta: float | None
    themes: list[Theme]
    script: Script
    folder: Path
    quality: Quality | None
    formats: frozenset[str]
    title: str | None
    narrator: "Narrator | None"
    burn_captions: bool
    beats: list[str]
    gif_quality: Quality
    gif_plays: int
    input_files: list[Path]

    @classmethod
    def of(cls, command: Command, options: Options, data: "Dataset | None" = None) -> "Request":
        """`data`, if given, stands in for the options that choose it."""
        formats = frozenset[str]()
        if command in FORMATS:
            asked = several(options.formats) or DEFAULT_FORMATS[command]
            formats = frozenset(inputs.chosen("format", asked, FORMATS[command]))
        _check_uses(command, options, formats)
        quality, gif_quality = _quality(options.quality), _gif_quality(options.width)
        title = options.title and checked_title(" ".join(options.title.split()), "--title")
        sources = inputs.choose_lessons(several(options.lessons))
        themes = inputs.choose_themes(several(options.themes) or ["dark"])
        script = Script.read(user_path(options.script)) if options.script else Script()

        from lossreel.reading.choice import choose_delta  # numpy, after the quick checks

        delta = choose_delta(options.delta)
        data = data_of(options) if data is None else data
        for theme in themes:
            for warning in contrast_warnings(theme):
                notice(f"Warning: {warning}", "yellow")
        return cls(
            command,
            sources,
            data,
            delta,
            themes,
            script,
            user_path(options.out),
            quality,
            formats,
            title,
            _narrator(options) if command == "course" or formats & TIMED_FORMATS else None,
            options.burn_captions,
            inputs.listed(several(options.beats)),
            gif_quality,
            options.loop or 0,
            _input_files(options),
        )

    def path(self, stem: str, theme: Theme, ending: str) -> Path:
        """The theme is in a file's name only if there are several."""
        return self.folder / f"{stem}{f'-{theme.name}' * (len(self.themes) > 1)}{ending}"


def _input_files(options: Options) -> list[Path]:
    """Whatever the options may name. A built-in name is no file, and so protects none."""
    names = [options.data, options.script, options.voice, options.voice and f"{options.voice}.json"]
    files = [user_path(name) for name in names if name]
    if options.recordings:
        folder = user_path(options.recordings)
        files += [*folder.glob("recorded-words.json"), *folder.glob("*/*.webm")]
    return files


def _check_uses(command: Command, options: Options, formats: frozenset[str]) -> None:
    """An option that would do nothing is more likely a slip than a wish."""
    if options.loop is not None and not 0 <= options.loop <= MOST_PLAYS:
        raise InputError(f"--loop is how often a GIF plays: 1 to {MOST_PLAYS}, or 0 for ever.")
    if "gif" not in formats and (options.width, options.loop) != (None, None):
        raise InputError("--width and --loop shape a GIF. Add gif to --format.")
    if command == "render" and options.burn_captions and not formats & {"mp4", "webm"}:
        raise InputError("--burn-captions is for videos. Add mp4 or webm to --format.")
    for option, value, shaped in (
        ("--voice", options.voice, TIMED_FORMATS),
        ("--recordings", options.recordings, TIMED_FORMATS),
        ("--quality", options.quality, {"mp4", "webm", "png", "json"}),
        ("--beats", options.beats, {*FORMATS["render"]} - {"svg", "pdf"}),
    ):
        if command == "render" and value and not formats & shaped:
            notice(f"{option} has no effect on {' or '.join(sorted(formats))} files.", "yellow")
    if command == "talk" and options.quality and formats == {"pdf"}:
        notice("--quality has no effect on pdf files.", "yellow")


def _quality(name: str | None) -> Quality | None:
    if name is None:
        return None
    size, *others = inputs.chosen("quality", [name], QUALITIES)
    if others:
        raise InputError("--quality takes one value. Render each size into its own --out.")
    return QUALITIES[size]


def _gif_quality(width: int | None) -> Quality:
    if width is None:
        return GIF_QUALITY
    if width not in GIF_WIDTHS:
        raise InputError(f"--width must be from {GIF_WIDTHS[0]} to {GIF_WIDTHS[-1]}, not {width}.")
    return Quality(width, round(width * 9 / 16), GIF_QUALITY.fps)


def data_of(options: Options) -> "Dataset | None":
    from lossreel.reading.choice import choose_data

    loaded = choose_data(options)
    if loaded is None:
        return None
    notice(loaded.account())
    return loaded.data


def _narrator(options: Options) -> "Narrator | None":
    if options.voice is None and options.recordings is None:
        return None
    from lossreel.narration.narrator import Narrator

    return Narrator.of(options.voice, options.recordings)
