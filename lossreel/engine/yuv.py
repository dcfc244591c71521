"""The picture in the encoder's colours: BT.709, 4:2:0, limited range."""

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, Interpolation, VideoReformatter

from lossreel.engine.regions import Pixels, Region
from lossreel.quality import Quality


class YuvPicture:
    """Starts flat grey, and is kept up to date one region at a time."""

    def __init__(self, quality: Quality) -> None:
        width, height, _ = quality
        self.samples = np.full((height * 3 // 2, width), 128, np.uint8)
        chroma = self.samples[height:].reshape(2, height // 2, width // 2)
        self._planes = self.samples[:height], *chroma
        self._reformatter = VideoReformatter()

    def update(self, pixels: Pixels, region: Region) -> None:
        if region.bottom - region.top < 4:  # swscale does not average a lone pair of rows
            top = max(0, region.top - 2)
            region = region._replace(top=top, bottom=top + 4)
        patch = self._reformatter.reformat(
            av.VideoFrame.from_numpy_buffer(pixels[region.slices], format="rgba"),
            format="yuv420p",
            dst_colorspace=Colorspace.ITU709,
            dst_color_range=ColorRange.MPEG,
            # Averaging each 2 × 2 block alone makes a region convert as it would in the whole.
            interpolation=Interpolation.AREA,
            threads=1,
        )
        halved = Region(*(edge // 2 for edge in region))
        for plane, part, place in zip(
            self._planes, patch.planes, (region, halved, halved), strict=True
        ):
            rows = np.asarray(part).reshape(part.height, part.line_size)
            plane[place.slices] = rows[:, : part.width]


def to_yuv(pixels: Pixels) -> Pixels:
    height, width, _ = pixels.shape
    picture = YuvPicture(Quality(width, height, 0))
    picture.update(pixels, Region(0, 0, width, height))
    return picture.samples
