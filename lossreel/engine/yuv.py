"""The picture in the encoder's colours: BT.709, 4:2:0, limited range."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lossreel.engine.regions import Pixels, Region
from lossreel.quality import Quality

# Whole multiples of this are exact in float32, so the sums do not depend on how BLAS orders them.
_STEP = 2.0**-15
_BLACK = np.array([16, 16, 16, 16, 128, 128], np.float32)


def _block_matrix() -> NDArray[np.float32]:
    """From the 16 bytes of a 2 × 2 block of RGBA to its four Y, its Cb and its Cr."""
    luma = np.array([0.2126, 0.7152, 0.0722, 0])
    differences = [(np.eye(4)[i] - luma) / (2 * (1 - luma[i])) for i in (2, 0)]
    chroma = np.tile(np.transpose(differences), (4, 1)) / 4 * 224
    matrix = np.hstack([np.kron(np.eye(4), luma[:, None]) * 219, chroma]) / 255
    rounded: NDArray[np.float32] = (np.round(matrix / _STEP) * _STEP).astype(np.float32)
    return rounded


_MATRIX = _block_matrix()


class YuvPicture:
    """Starts black. Under 1% of pixels change in a frame, so it converts only those blocks."""

    def __init__(self, quality: Quality) -> None:
        width, height, _ = quality
        self.samples = np.full((height * 3 // 2, width), 128, np.uint8)
        self.samples[:height] = 16
        # Pairs of pixels, which are the rows of blocks.
        self._pitch = width // 2
        self._seen = np.zeros((height, self._pitch), np.uint64)
        self._luma = self.samples[:height].view(np.uint16).ravel()
        self._chroma = self.samples[height:].reshape(2, -1)

    def update(self, pixels: Pixels, regions: Sequence[Region]) -> None:
        """The regions have even edges, and hold all that differs from the last update."""
        if not regions:
            return
        pairs = pixels.reshape(len(pixels), -1).view(np.uint64)
        rows, columns = np.concatenate([self._changed(pairs, region) for region in regions], axis=1)
        upper = 2 * rows * self._pitch + columns
        places = np.stack([upper, upper + self._pitch], axis=1)
        self._seen.ravel()[places] = blocks = pairs.ravel()[places]
        converted = (blocks.view(np.uint8) @ _MATRIX + (_BLACK + 0.5)).astype(np.uint8)
        self._luma[places] = converted.view(np.uint16)[:, :2]
        self._chroma[:, rows * self._pitch + columns] = converted[:, 4:].T

    def _changed(self, pairs: NDArray[np.uint64], region: Region) -> NDArray[np.intp]:
        """The rows and columns of the blocks."""
        left, top, right, _ = (edge // 2 for edge in region)
        part = region.slices[0], slice(left, right)
        differs = pairs[part] != self._seen[part]
        rows, columns = np.divmod(np.flatnonzero(differs[::2] | differs[1::2]), right - left)
        return np.array([rows + top, columns + left])


def to_yuv(pixels: Pixels) -> Pixels:
    height, width, _ = pixels.shape
    picture = YuvPicture(Quality(width, height, 0))
    picture.update(pixels, [Region(0, 0, width, height)])
    return picture.samples
