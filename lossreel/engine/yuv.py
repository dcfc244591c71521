"""The picture in the encoder's colours: BT.709, 4:2:0, limited range."""

from collections.abc import Sequence
from typing import NamedTuple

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


class Patch(NamedTuple):
    """Some 2 × 2 blocks: their rows and columns among the blocks, and their 16 bytes each."""

    rows: NDArray[np.intp]
    columns: NDArray[np.intp]
    blocks: Pixels


class Changes:
    """Finds the blocks that differ from the last picture, which are mostly under 1% of them."""

    def __init__(self, quality: Quality) -> None:
        # Pairs of pixels, which are the rows of blocks.
        self._seen = np.zeros((quality.height, quality.width // 2), np.uint64)

    def patch(self, pixels: Pixels, regions: Sequence[Region]) -> Patch:
        """The regions have even edges, and hold all that differs."""
        pairs, pitch = pixels.reshape(len(pixels), -1).view(np.uint64), self._seen.shape[1]
        found = [self._changed(pairs, region) for region in regions]
        rows, columns = np.concatenate([np.empty((2, 0), np.intp), *found], axis=1)
        blocks, upper = np.empty((len(rows), 2), np.uint64), 2 * pitch * rows + columns
        for half, places in enumerate((upper, upper + pitch)):
            blocks[:, half] = self._seen.ravel()[places] = pairs.ravel()[places]
        return Patch(rows, columns, blocks.view(np.uint8))

    def _changed(self, pairs: NDArray[np.uint64], region: Region) -> NDArray[np.intp]:
        left, top, right, _ = (edge // 2 for edge in region)
        part = region.slices[0], slice(left, right)
        differs = pairs[part] != self._seen[part]
        places = np.flatnonzero(differs[::2] | differs[1::2])
        rows = places // (right - left)
        return np.array([rows + top, places - rows * (right - left) + left])


class YuvPicture:
    """Starts black, and converts only the blocks that it is patched with."""

    def __init__(self, quality: Quality) -> None:
        width, height, _ = quality
        self.samples = np.full((height * 3 // 2, width), 128, np.uint8)
        self.samples[:height] = 16
        self._pitch = width // 2
        self._luma_pairs = self.samples[:height].view(np.uint16).ravel()
        self._blue, self._red = self.samples[height:].reshape(2, -1)

    def apply(self, patch: Patch) -> None:
        converted = (patch.blocks.astype(np.float32) @ _MATRIX + (_BLACK + 0.5)).astype(np.uint8)
        block = patch.rows * self._pitch + patch.columns
        upper, pairs = block + patch.rows * self._pitch, converted.view(np.uint16)
        self._luma_pairs[upper], self._luma_pairs[upper + self._pitch] = pairs[:, 0], pairs[:, 1]
        self._blue[block], self._red[block] = converted[:, 4], converted[:, 5]


def to_yuv(pixels: Pixels) -> Pixels:
    height, width, _ = pixels.shape
    quality = Quality(width, height, 0)
    picture = YuvPicture(quality)
    picture.apply(Changes(quality).patch(pixels, [Region(0, 0, width, height)]))
    return picture.samples
