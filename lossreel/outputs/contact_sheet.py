"""A contact sheet: the middle and the end of each beat, with its caption."""

import textwrap
from typing import BinaryIO

from PIL import Image, ImageDraw, ImageFont

from assets import FONTS
from lossreel.engine.recorder import Frame, Recorder
from lossreel.outputs.stills import still
from lossreel.timeline import Cue, Timeline
from scenes.kit.theme import Colors

BEATS_ACROSS = 2
MARGIN, GAP, CAPTION_HEIGHT, TYPE_SIZE = 24, 6, 88, 20


class SheetRecorder(Recorder):
    """Draws only the frames that it keeps, so it needs the `timeline` of an earlier pass."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._pairs: list[tuple[Image.Image, Image.Image]] = []
        self._middle: Image.Image | None = None

    def wants_motion(self, beat: str) -> bool:
        return True

    def motion(self, frame: Frame) -> None:
        cue = self._timeline.cues[len(self._pairs)]
        if self._middle is None and frame.time >= self._timeline.span(cue)[0] + cue.beat.motion / 2:
            self._middle = still(frame)

    def rest(self, frame: Frame, cue: Cue) -> None:
        end = still(frame)
        self._pairs.append((self._middle or end, end))
        self._middle = None

    def write(self, file: BinaryIO, colors: Colors) -> None:
        width, height = self._pairs[0][0].size
        step_x, step_y = 2 * width + GAP + MARGIN, height + CAPTION_HEIGHT + MARGIN
        rows = -(-len(self._pairs) // BEATS_ACROSS)
        sheet = Image.new(
            "RGB", (MARGIN + BEATS_ACROSS * step_x, MARGIN + rows * step_y), colors.grid
        )
        pen = ImageDraw.Draw(sheet)
        regular, bold = (
            ImageFont.truetype(FONTS / f"Inter-{weight}.otf", TYPE_SIZE)
            for weight in ("Regular", "SemiBold")
        )
        for index, (cue, pair) in enumerate(zip(self._timeline.cues, self._pairs, strict=True)):
            row, column = divmod(index, BEATS_ACROSS)
            x, y = MARGIN + column * step_x, MARGIN + row * step_y
            sheet.paste(pair[0], (x, y))
            sheet.paste(pair[1], (x + width + GAP, y))
            start, end = self._timeline.span(cue)
            title = f"{cue.beat.name}, {start:.1f} to {end:.1f} s"
            caption = textwrap.fill(cue.beat.caption, round(2 * width / (0.52 * TYPE_SIZE)))
            pen.text((x, y + height + 8), title, colors.text, bold)
            pen.text((x, y + height + 14 + TYPE_SIZE), caption, colors.text, regular)
        sheet.save(file, format="png", compress_level=3)
