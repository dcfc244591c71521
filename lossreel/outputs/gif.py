"""GIF: a lesson's highlight beats from lossless frames, looping gently."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from typing import BinaryIO

import av
import numpy as np
from numpy.typing import NDArray

from lossreel.engine.recorder import Frame, Recorder
from lossreel.engine.regions import Pixels
from lossreel.quality import GIF_QUALITY, Quality
from lossreel.timeline import Cue
from scenes.kit.theme import COLOR_ROLES, Colors, channels

# Delays are in GIF's own unit, hundredths of a second.
TICK = Fraction(1, 100)
FRAME_DELAY = 100 // GIF_QUALITY.fps
OPENING_REST, REST, CLOSING_REST = 100, 80, 180
FADE_FRAMES, FADE_DELAY = 5, 7
COLORS = 128  # about 49 dB; a full palette gives 57 dB for a seventh more bytes
_PALETTE_SAMPLES = 40


@dataclass
class _Change:
    """The pixels in which a frame differs from the one before, and how long it shows."""

    places: NDArray[np.int32]
    values: NDArray[np.uint32]
    delay: int


class GifRecorder(Recorder):
    """Keeps the frames of `beats`, or of every beat if there are none, as changes.

    The GIF plays so many times, or for ever if that is 0.
    """

    def __init__(
        self, beats: Sequence[str], quality: Quality = GIF_QUALITY, plays: int = 0
    ) -> None:
        self.size, self.plays, self._beats = (quality.width, quality.height), plays, beats
        self._changes: list[_Change] = []
        self._latest = np.zeros(quality.width * quality.height, np.uint32)

    def wants_motion(self, beat: str) -> bool:
        return not self._beats or beat in self._beats

    def motion(self, frame: Frame) -> None:
        self._keep(frame.pixels, FRAME_DELAY if self._changes else OPENING_REST)

    def rest(self, frame: Frame, cue: Cue) -> None:
        if self.wants_motion(frame.beat):
            self._keep(frame.pixels, REST)

    def frames(self) -> Iterator[tuple[Pixels, int]]:
        """Each lossless picture with its delay, ending in a fade back to the first if endless."""
        canvas = np.zeros_like(self._latest)
        picture = canvas.view(np.uint8).reshape(*self.size[::-1], 4)
        first = picture
        for index, change in enumerate(self._changes, start=1):
            canvas[change.places] = change.values
            first = picture.copy() if index == 1 else first
            yield picture, CLOSING_REST if index == len(self._changes) else change.delay
        if not self.plays and not np.array_equal(first, picture):
            way_back = first - picture.astype(np.float32)
            for share in np.arange(1, FADE_FRAMES + 1, dtype=np.float32) / (FADE_FRAMES + 1):
                yield (picture + share * way_back).round().astype(np.uint8), FADE_DELAY

    def __len__(self) -> int:
        return len(self._changes)

    def _keep(self, pixels: Pixels, delay: int) -> None:
        flat = pixels.view(np.uint32).ravel()
        places = np.flatnonzero(flat != self._latest).astype(np.int32)
        if self._changes and not places.size:
            self._changes[-1].delay += delay
            return
        self._changes.append(_Change(places, flat[places], delay))
        self._latest[places] = flat[places]


def write_gif(file: BinaryIO, recorder: GifRecorder, colors: Colors) -> None:
    samples = islice(recorder.frames(), 0, None, max(1, len(recorder) // _PALETTE_SAMPLES))
    palette = _palette((picture for picture, _ in samples), recorder.size, colors)
    graph = av.filter.Graph()
    pictures, palettes = _source(graph, *recorder.size), _source(graph, 16, 16)
    mapper = graph.add("paletteuse", "dither=none:diff_mode=rectangle")
    pictures.link_to(mapper, 0, 0)
    palettes.link_to(mapper, 0, 1)
    mapper.link_to(graph.add("buffersink"))
    graph.configure()
    palettes.push(_video_frame(palette, 0))
    palettes.push(None)
    # The file counts repeats, where 0 is endless and −1 is none.
    repeats = {0: 0, 1: -1}.get(recorder.plays, recorder.plays - 1)
    with av.open(file, "w", format="gif", options={"loop": str(repeats)}) as container:
        stream = container.add_stream("gif", rate=int(1 / TICK))
        assert isinstance(stream, av.VideoStream)
        stream.width, stream.height, stream.pix_fmt = *recorder.size, "pal8"
        clock = 0
        for picture, delay in recorder.frames():
            pictures.push(_video_frame(picture, clock))
            for packet in stream.encode(graph.vpull()):
                packet.duration = delay
                container.mux_one(packet)
            clock += delay


def _palette(pictures: Iterable[Pixels], size: tuple[int, int], colors: Colors) -> Pixels:
    """The theme's exact colours, the best others for these pictures, and one transparent entry."""
    exact = np.array([(*channels(getattr(colors, role)), 255) for role in COLOR_ROLES], np.uint8)
    free = COLORS - len(exact)
    graph = av.filter.Graph()
    source = _source(graph, *size)
    chooser = graph.add("palettegen", f"max_colors={free}:reserve_transparent=0")
    graph.link_nodes(source, chooser, graph.add("buffersink")).configure()
    for index, picture in enumerate(pictures):
        source.push(_video_frame(picture, index))
    source.push(None)
    chosen = graph.vpull().to_ndarray(format="rgba").reshape(-1, 4)[:free].astype(np.uint8)
    spare = np.repeat(exact[:1], 255 - COLORS, axis=0)
    return np.vstack((exact, chosen, spare, np.zeros((1, 4), np.uint8))).reshape(16, 16, 4)


def _source(graph: av.filter.Graph, width: int, height: int) -> av.filter.context.FilterContext:
    return graph.add_buffer(
        width=width, height=height, format=av.VideoFormat("rgba"), time_base=TICK
    )


def _video_frame(picture: Pixels, time: int) -> av.VideoFrame:
    frame = av.VideoFrame.from_numpy_buffer(picture.copy(), format="rgba")
    frame.pts, frame.time_base = time, TICK
    return frame
