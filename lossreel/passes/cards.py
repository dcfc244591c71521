"""The pictures of a course that are not lessons: its cards and its thumbnail."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lossreel.passes.showing import PackedTheme
from lossreel.quality import Quality
from lossreel.titles import fitting_library
from lossreel.work.task import Keep, Task
from scenes.kit.theme import channels

if TYPE_CHECKING:
    from lossreel.engine.regions import Pixels

FADE = 0.2  # seconds, for each picture to come or go
THUMBNAIL = Quality(1280, 720, 0)


class CardText(NamedTuple):
    above: str
    title: str
    below: str


@dataclass(frozen=True)
class Lettering(Task):
    """Makes nothing, but fails if the theme's font cannot write these words."""

    look: PackedTheme
    texts: Sequence[str]

    def make(self, keep: Keep) -> None:
        from scenes.kit.typeset import typeset
        from scenes.kit.words import Run

        with self.look.unpacked() as theme:
            for text in filter(str.strip, self.texts):
                typeset(Run("text", text), theme.font, False)


@dataclass(frozen=True)
class Card(Task):
    """Its `segments` fade in from the frame before, hold the card, and fade out to the next.

    `before` and `after` are packets that end on those frames. None is the bare background.
    """

    look: PackedTheme
    quality: Quality
    text: CardText
    before: list[bytes] | None
    after: list[bytes] | None
    opens_film: bool = False

    def make(self, keep: Keep) -> None:
        from lossreel.engine.codecs import Encoder
        from lossreel.engine.segments import Segment
        from lossreel.engine.yuv import to_yuv

        width, height, fps = self.quality
        background = (*channels(self.look.theme.colors.background), 255)
        bare = to_yuv(np.full((height, width, 4), background, np.uint8))
        card = to_yuv(_page("card", self.look, self.quality, self.text._asdict()))
        before, after = (
            Segment("h264", fps, packets).final_frame().to_ndarray().view(np.uint8)
            if packets
            else bare
            for packets in (self.before, self.after)
        )
        segments = []
        # The card is a keyframe of its own, so that no trace of the fade is held with it.
        for pictures in ([before, bare, card], [card], [card, bare, after])[self.opens_film :]:
            encoder = Encoder("h264", self.quality)
            for samples in _faded(pictures, round(FADE * fps)) if pictures[1:] else pictures:
                encoder.add(samples)
            segments.append(Segment("h264", fps, encoder.finish()))
        keep("segments", segments)


@dataclass(frozen=True)
class Thumbnail(Task):
    """Its one part is the `file`: the title, and a lesson's poster without its heading."""

    look: PackedTheme
    title: str
    poster: bytes

    def make(self, keep: Keep) -> None:
        from PIL import Image

        page = _page("thumbnail", self.look, THUMBNAIL, {"title": self.title}, self.poster)
        Image.fromarray(page).convert("RGB").save(file := BytesIO(), "png")
        keep("file", file.getvalue())


def _faded(pictures: Sequence["Pixels"], frames: int) -> Iterator["Pixels"]:
    """So many frames from each picture towards the next."""
    for start, end in pairwise(pictures):
        places = np.flatnonzero(start != end)
        first = start.ravel()[places].astype(np.float32)
        way = end.ravel()[places] - first
        for step in range(1, frames + 1):
            between = start.copy()
            between.ravel()[places] = (first + way * (step / frames)).round()
            yield between


def _page(
    name: str, look: PackedTheme, size: Quality, content: dict[str, str], picture: bytes = b""
) -> "Pixels":
    from PIL import Image

    from lossreel.outputs.pages import typeset_page

    with look.unpacked() as theme:
        data = content | {"width": size.width, "height": size.height}
        png = typeset_page(name, theme, data, {"picture.png": picture} | fitting_library(), "png")
    with Image.open(BytesIO(png)) as image:
        return np.array(image.convert("RGBA"))
