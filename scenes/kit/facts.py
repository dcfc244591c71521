"""What a lesson knows, for its words to quote. It needs no numpy, so that `list` is quick."""

from collections.abc import Mapping
from dataclasses import dataclass

FIGURE_SPACE, COMMA_SPACE = "\u2007", "\u2008"
PADDING = {FIGURE_SPACE: "0", COMMA_SPACE: ","}  # each is as wide as that character


@dataclass(frozen=True)
class Numeral:
    """A number with its written form."""

    value: float
    text: str

    def __str__(self) -> str:
        return self.text.strip("".join(PADDING))


Fact = Numeral | str | int | float | bool
Facts = Mapping[str, Fact]
