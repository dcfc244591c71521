"""Lines of algebra in which each term travels on from the line before, and keeps its colour."""

from collections.abc import Mapping

import numpy as np
from manim import Scene, VGroup, linear, smooth
from numpy.typing import ArrayLike

from mathcore import Floats
from scenes.kit import paths
from scenes.kit.box import Box
from scenes.kit.label import BOTTOM_LEFT, LARGE, Label, measure
from scenes.kit.live import Knob, Tween, ramp
from scenes.kit.shape import FAINTEST
from scenes.kit.theme import Theme
from scenes.kit.words import Phrase, math

SPACE = 0.025
# Typst maths and colour role. Any other term is its own maths, in the colour of text.
TERMS = {
    "=": ("thick = thick", "text"),
    "-": ("med - med", "text"),
    "MSE": ('"MSE"', "mse"),
    "gradient": ('nabla#h(0em)"MSE"', "mse"),
    "e": ("e", "mse"),
    "H": ("H", "mse"),
    "1/m": ("1/m thin", "text"),
    "2/m": ("2/m thin", "text"),
    "X": ("X", "data"),
    "XT": ("X^top", "data"),
    "y": ("y", "data"),
    "theta": ("theta", "model"),
    "v": ("v", "huber"),
    "vT": ("v^top", "huber"),
    "(": ("paren.l", "text"),
    ")": ("paren.r", "text"),
    ")T": ("paren.r^top", "text"),
    ")-1": ("paren.r^(-1)", "text"),
    "|": ("bar.v.double", "text"),
    "|2": ("bar.v.double^2", "text"),
    ">=0": ("thick >= 0", "text"),
}


def term(name: str, theme: Theme) -> tuple[Phrase, str]:
    """Primes tell two uses of a term apart, as in X and X'."""
    source, role = TERMS.get(name.rstrip("'"), (name.rstrip("'"), "text"))
    return math(source), getattr(theme.colors, role)


class Derivation(VGroup):
    """Up to `rows` lines in `box`, centred, or with their equals signs `indent` from its left."""

    def __init__(self, box: Box, rows: int, theme: Theme, indent: float | None = None) -> None:
        super().__init__()
        self._theme, self._box, self._indent = theme, box, indent
        self._baselines = box.top - box.height * (np.arange(rows) + 0.7) / rows
        self._row = -1
        self._line: dict[str, tuple[Label, Floats]] = {}

    def scatter(self, middles: Mapping[str, tuple[float, float]]) -> VGroup:
        """Terms that stand under their pictures, for the first line to gather."""
        for name, (x, y) in middles.items():
            at = paths.xy(x - self._width(name) / 2, y)
            self._line[name] = self._label(name, at, at, Knob(1.0), drops=False), at
        return VGroup(*(label for label, _ in self._line.values()))

    def below(self, scene: Scene, line: str) -> None:
        """Write a line of terms, named with spaces between them, under the last."""
        self._row += 1
        self._write(scene, line.split(), keep=True)

    def rewrite(self, scene: Scene, line: str) -> None:
        """Turn the last line into this one. The terms in both must be in the same order."""
        self._write(scene, line.split(), keep=False)

    def _write(self, scene: Scene, names: list[str], keep: bool) -> None:
        old, progress = self._line, Knob(0.0)
        drops = keep and self._row > 0
        self._line = {
            name: (self._label(name, old[name][1] if name in old else at, at, progress, drops), at)
            for name, at in zip(names, self._places(names), strict=True)
        }
        # A term that stays behind shows again once its copy has got clear of the line.
        clear = (0.4, 0.6) if drops else (0.75, 1)

        def advance(share: float) -> None:
            progress.set(share)
            for name, (label, _) in old.items():
                if keep:
                    _fade(label, ramp(share, *clear) if name in names else 1)
                else:
                    _fade(label, 0 if name in names else 1 - ramp(share, 0, 0.3))
            for name, (label, _) in self._line.items():
                _fade(label, 1 if name in old else ramp(share, 0.75, 1))

        advance(0)
        labels = [label for label, _ in self._line.values()]
        self.add(*labels)
        scene.add(*labels)
        scene.play(Tween(advance, linear), run_time=2 if old else 0.8)
        if not keep:
            spent = [label for label, _ in old.values()]
            self.remove(*spent)
            scene.remove(*spent)

    def _width(self, name: str) -> float:
        return measure(term(name, self._theme)[0], self._theme.font, LARGE)[0] + SPACE

    def _places(self, names: list[str]) -> Floats:
        edges = np.cumsum([0, *map(self._width, names)])
        if self._indent is None:
            left = self._box.centre[0] - edges[-1] / 2
        else:
            left = self._box.left + self._indent - edges[names.index("=")]
        return paths.xy(left + edges[:-1], self._baselines[self._row])

    def _label(
        self, name: str, start: Floats, end: Floats, progress: Knob[float], drops: bool
    ) -> Label:
        def at() -> ArrayLike:
            # One way at a time, so that no term passes through anything that stays.
            spans = ((0.3, 0.8), (0, 0.35)) if drops else ((0.15, 0.65), (0.6, 0.8))
            shares = [smooth(ramp(progress(), *span), inflection=6) for span in spans]
            return start + (end - start) * shares

        text, color = term(name, self._theme)
        return Label(text, at, self._theme.font, color, size=LARGE, anchor=BOTTOM_LEFT)


def _fade(label: Label, level: float) -> None:
    label.presence.set(float(level) if level >= FAINTEST else 0.0)
    label.refresh()
