"""A few rows from all through a file, by which to judge its shape."""

from typing import Generic, TypeVar

T = TypeVar("T")

_MOST = 400
_FEWEST = 20
_MOST_CELLS = 50_000


class Sample(Generic[T]):
    """Keeps evenly spaced items of those that it is given: all of a few, and fewer if wide."""

    def __init__(self) -> None:
        self.kept: list[T] = []
        self._seen = 0
        self._stride = 1

    def add(self, item: T, cells: int) -> None:
        if self._seen % self._stride == 0:
            self.kept.append(item)
            if len(self.kept) > max(_FEWEST, min(_MOST, _MOST_CELLS // (cells + 1))):
                self.kept, self._stride = self.kept[::2], 2 * self._stride
        self._seen += 1
