"""What the gallery knows about a file, and which files it may show together."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from lossreel.outputs.origin import Origin, stem_of

VIDEOS = ("mp4", "webm")
SHOWN = (*VIDEOS, "gif", "png", "svg", "pdf")
SHEET = ".sheet.png"  # a picture, but not one for the gallery
_BESIDE_A_VIDEO = ("vtt", "json")


@dataclass(frozen=True)
class Exhibit:
    lesson: str
    theme: str
    background: str
    title: str
    alt: str
    language: str = "en"


@dataclass(frozen=True)
class File:
    name: str
    exhibit: Exhibit
    origin: Origin

    @property
    def alt(self) -> str:
        return " ".join(self.exhibit.alt.split())


@dataclass(frozen=True)
class Card:
    """One lesson's files, by format, that have one stem and were made from the same inputs."""

    stem: str
    exhibit: Exhibit
    files: dict[str, File] = field(default_factory=dict)

    def admits(self, name: str, origin: Origin) -> bool:
        agrees = all(file.origin.matches(origin) for file in self.files.values())
        return stem_of(name) == self.stem and agrees


def cards_of(exhibits: Mapping[str, Exhibit], origins: Mapping[str, Origin]) -> list[Card]:
    """Both are by file name."""
    cards: list[Card] = []
    for kind in SHOWN:
        for name in (name for name in exhibits if name.endswith(f".{kind}")):
            card = next((card for card in cards if card.admits(name, origins[name])), None)
            if card is None:
                cards.append(card := Card(stem_of(name), exhibits[name]))
            card.files[kind] = File(name, exhibits[name], origins[name])
    for card in cards:
        for kind in _BESIDE_A_VIDEO if card.files.keys() & VIDEOS else ():
            if (name := f"{card.stem}.{kind}") in origins and card.admits(name, origins[name]):
                card.files[kind] = File(name, card.exhibit, origins[name])
    return sorted(cards, key=lambda card: card.stem)
