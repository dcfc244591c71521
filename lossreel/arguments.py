"""The command line's arguments and options, each defined once."""

from typing import Annotated, Literal

from typer import Argument, Option

from lossreel.options import FORMATS
from lossreel.quality import QUALITIES

Lessons = Annotated[
    list[str] | None,
    Argument(metavar="[LESSON|FILE.py]...", help="Lessons, or files of your own; all by default."),
]
DATA_HELP = "A CSV, TSV, text or xlsx file, or a built-in dataset."
Data = Annotated[str | None, Option(metavar="FILE|NAME", help=DATA_HELP)]
X = Annotated[
    str | None, Option("--x", metavar="COL", help="The x column: name, or position from 1.")
]
Y = Annotated[str | None, Option("--y", metavar="COL", help="The y column.")]
Decimal = Annotated[
    Literal["point", "comma"] | None, Option(help="The file's decimal mark, if 1,234 is unclear.")
]
Seed = Annotated[int | None, Option(metavar="N", help="Use a fresh synthetic dataset.")]
Delta = Annotated[float | None, Option(metavar="D", help="Huber's δ; by default from the data.")]
Themes = Annotated[
    list[str] | None,
    Option("--theme", metavar="THEME,...", help="dark (the default), light or FILE.toml."),
]
Out = Annotated[str, Option(metavar="DIR", help="The folder for the files.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Script = Annotated[str | None, Option(metavar="FILE", help="Your words, from `lossreel script`.")]
Jobs = Annotated[
    int | None, Option(metavar="N", min=1, max=1024, help="Workers; one for each core by default.")
]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Render on this Dask cluster.")]
Quality = Annotated[
    str | None,
    Option(metavar="|".join(QUALITIES), help="480p15, 720p30, 1080p60 (the default) or 2160p60."),
]
Title = Annotated[str | None, Option(metavar="TEXT", help="The title of the whole.")]
Voice = Annotated[
    str | None, Option(metavar="NAME|FILE", help="A Piper voice, such as en_US-ljspeech-medium.")
]
Recordings = Annotated[
    str | None, Option(metavar="DIR", help="Your own narration, as DIR/LESSON/BEAT.wav.")
]
BurnCaptions = Annotated[
    bool, Option("--burn-captions", help="Draw the captions in a band under the picture.")
]
Beats = Annotated[
    list[str] | None, Option(metavar="BEAT,...", help="Only these beats; FIRST..LAST is a run.")
]
Width = Annotated[int | None, Option(metavar="PIXELS", help="A GIF's width; 800 by default.")]
Loop = Annotated[
    int | None, Option(metavar="N", help="How often a GIF plays; 0, the default, is for ever.")
]
RenderFormats = Annotated[
    list[str] | None,
    Option(
        "--format",
        metavar="FORMAT,...",
        help=f"From {', '.join(FORMATS['render'])}; by default mp4 (with png, vtt, json) and gif.",
    ),
]
TalkFormats = Annotated[
    list[str] | None,
    Option(
        "--format", metavar="FORMAT,...", help=f"From {', '.join(FORMATS['talk'])}; all by default."
    ),
]
