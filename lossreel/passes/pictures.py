"""The passes that draw a lesson: as video segments, as stills, as a GIF, and for checking."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from io import BytesIO
from typing import TYPE_CHECKING, Literal

from lossreel.passes.showing import Pass
from lossreel.quality import CHECK_QUALITY, Quality
from lossreel.work.task import Keep
from scenes.kit.context import Context

if TYPE_CHECKING:
    from manim import Scene

Scenes = dict[str, type["Scene"]]
LAST = -1
_SECONDS_PER_PIXEL = {"h264": 2e-9, "vp9": 6e-9, "gif": 2e-8}


@dataclass(frozen=True)
class Video(Pass):
    """Its parts are each beat's segments under the beat's number, and the `still` packets.

    A plain scene adds its `timeline` and `poster`, since another run of it might differ.
    """

    quality: Quality
    codec: Literal["h264", "vp9"]
    captions: tuple[Sequence[tuple[int, str]], ...] | None = None
    """To burn in: for each beat, the frame of the beat at which each appears, and its text."""
    motions: tuple[float, ...] = field(default=(), compare=False)
    only: frozenset[int] | None = field(default=None, compare=False)

    @property
    def cost(self) -> float:
        width, height, fps = self.quality
        # A plain scene's motion is not known, and it is likely to be the slowest.
        return (sum(self.motions) or 100) * fps * width * height * _SECONDS_PER_PIXEL[self.codec]

    def shares(self, count: int) -> Sequence["Video"]:
        if min(count, len(self.motions)) < 2:
            return [self]
        shares: list[list[int]] = [[] for _ in range(count)]
        for number in sorted(range(len(self.motions)), key=lambda n: -self.motions[n]):
            min(shares, key=lambda share: sum(self.motions[n] for n in share)).append(number)
        return [replace(self, only=frozenset(share)) for share in shares if share]

    def shoot(self, scenes: Scenes, context: Context, keep: Keep) -> None:
        from lossreel.engine.caption_band import BAND_HEIGHT, CaptionedRecorder
        from lossreel.engine.codecs import still_packets
        from lossreel.engine.filming import SegmentRecorder
        from lossreel.engine.renderer import record
        from lossreel.outputs.stills import StillRecorder

        film: Callable[..., SegmentRecorder] = SegmentRecorder
        if self.captions is not None:
            film = partial(CaptionedRecorder, captions=self.captions, theme=context.theme)
        room = 0 if self.captions is None else BAND_HEIGHT
        scene = scenes[self.showing.scene]
        poster = StillRecorder(() if self.motions else (LAST,), "png")
        with film(self.codec, self.quality, lambda n, s: keep(str(n), s), self.only) as recorder:
            timeline = record(scene, context, self.quality, [recorder, poster], room)
        # Only now, since until here the encoder's thread is calling `keep`.
        if self.only is None or 0 in self.only:
            keep("still", still_packets(self.codec, self.quality))
        if not self.motions:
            keep("timeline", timeline)
            keep("poster", poster.files()[LAST])


@dataclass(frozen=True)
class Stills(Pass):
    """Its parts are the final frames of beats as image files, under their numbers.

    `numbers` may include LAST; None is all of them.
    """

    quality: Quality
    numbers: tuple[int, ...] | None
    format: Literal["png", "webp"] = "png"

    def shoot(self, scenes: Scenes, context: Context, keep: Keep) -> None:
        from lossreel.engine.renderer import record
        from lossreel.outputs.stills import StillRecorder

        recorder = StillRecorder(self.numbers, self.format)
        record(scenes[self.showing.scene], context, self.quality, [recorder])
        for number, file in recorder.files().items():
            keep(str(number), file)


@dataclass(frozen=True)
class Gif(Pass):
    """Its one part is the `file`. It plays so many times, or for ever if that is 0."""

    quality: Quality
    beats: tuple[str, ...]
    plays: int

    @property
    def cost(self) -> float:
        width, height, fps = self.quality
        return 3 * (len(self.beats) or 10) * fps * width * height * _SECONDS_PER_PIXEL["gif"]

    def shoot(self, scenes: Scenes, context: Context, keep: Keep) -> None:
        from lossreel.engine.renderer import record
        from lossreel.outputs.gif import GifRecorder, write_gif

        recorder, file = GifRecorder(self.beats, self.quality, self.plays), BytesIO()
        record(scenes[self.showing.scene], context, self.quality, [recorder])
        write_gif(file, recorder, context.theme.colors)
        keep("file", file.getvalue())


@dataclass(frozen=True)
class Inspection(Pass):
    """Its parts are the layout `faults`, and the contact sheet as a `file`."""

    @property
    def cost(self) -> float:
        return 1.0

    def shoot(self, scenes: Scenes, context: Context, keep: Keep) -> None:
        from lossreel.engine.renderer import record
        from lossreel.layout import LayoutChecker
        from lossreel.outputs.contact_sheet import SheetRecorder

        scene, checker, file = scenes[self.showing.scene], LayoutChecker(), BytesIO()
        sheet = SheetRecorder(record(scene, context, CHECK_QUALITY, []))
        record(scene, context, CHECK_QUALITY, [checker, sheet])
        sheet.write(file, context.theme.colors)
        keep("faults", checker.faults)
        keep("file", file.getvalue())
