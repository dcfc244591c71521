"""The MSE, Huber and MAE lines side by side while rows are dragged, and their slopes' traces."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from manim import VGroup

from mathcore import Drag, Floats, Line, Response
from scenes.kit import paths
from scenes.kit.drag_facts import slope_format
from scenes.kit.label import BODY, Label, measure
from scenes.kit.live import Knob, Live
from scenes.kit.plot import DASHES, LINE_WIDTH, Dashes, Plot
from scenes.kit.shape import Layer, Style
from scenes.kit.stacking import LABEL_OFFSET, stacked_labels
from scenes.kit.theme import Colors, Font
from scenes.kit.words import Phrase, as_phrase


@dataclass(frozen=True, eq=False)
class Rival:
    """One loss's line. Its dashes and its name tell it apart as well as its colour."""

    key: str
    color: str
    dashes: Dashes
    response: Response
    line: Live[Line]


def rivals_of(responses: Mapping[str, Response], lift: Knob[float], colors: Colors) -> list[Rival]:
    def rival(key: str, response: Response) -> Rival:
        line = Live(lambda: response.line(lift()))
        return Rival(key, getattr(colors, key), DASHES[key], response, line)

    return [rival(key, response) for key, response in responses.items()]


def _following(
    plot: Plot,
    rivals: Sequence[Rival],
    x: Callable[[], float],
    heights: Callable[[], Sequence[float] | Floats],
    texts: Callable[[Rival], Phrase | Callable[[], Phrase]],
) -> dict[str, Label]:
    entries = [(texts(rival), rival.color) for rival in rivals]
    ties = [rival.response.last.slope for rival in rivals]
    labels = stacked_labels(plot, entries, heights, x, ties)
    return {rival.key: label for rival, label in zip(rivals, labels, strict=True)}


def line_names(
    plot: Plot, rivals: Sequence[Rival], name: Callable[[str], Phrase]
) -> dict[str, Label]:
    """Each line's name at its right end."""
    return _following(
        plot,
        rivals,
        lambda: plot.area.right,
        lambda: [plot.ends(rival.line())[1] for rival in rivals],
        lambda rival: name(rival.key),
    )


class SlopeTraces:
    """Each rival's slope against the height of the dragged rows."""

    def __init__(self, rivals: Sequence[Rival], drag: Drag, font: Font) -> None:
        self._rivals, self._drag = rivals, drag
        self._knots = {rival.key: _knots(rival.response) for rival in rivals}
        self.slopes = np.concatenate([knots[1] for knots in self._knots.values()])
        self.format = slope_format({rival.key: rival.response for rival in rivals})
        widest = max(
            measure(self.format(s), font, BODY, True)[0]
            for s in (min(self.slopes), max(self.slopes))
        )
        self.readout_width = widest + LABEL_OFFSET

    def shapes(self, plot: Plot, lift: Knob[float]) -> dict[str, VGroup]:
        def height() -> float:
            return self._drag.start_height + lift()

        self.readouts = _following(
            plot,
            self._rivals,
            lambda: float(plot.across(height())),
            lambda: plot.up([rival.line().slope for rival in self._rivals]),
            lambda rival: lambda: as_phrase(self.format(rival.line().slope)),
        )

        def trace(rival: Rival) -> VGroup:
            lifts, slopes = self._knots[rival.key]
            points = plot.point(self._drag.start_height + lifts, slopes)

            def path() -> Floats:
                head = plot.point(height(), rival.line().slope)
                return paths.dashed(np.vstack((points[lifts < lift()], head)), rival.dashes)

            return VGroup(
                plot.mark(path, Style(rival.color, Layer.LINE, LINE_WIDTH)),
                plot.dot(lambda: (height(), rival.line().slope), rival.color),
                self.readouts[rival.key],
            )

        return {rival.key: trace(rival) for rival in self._rivals}


def _knots(response: Response) -> tuple[Floats, Floats]:
    """Lifts and slopes between which a trace is straight to the eye."""
    top = response.drag.top
    moving_until = top if response.stop is None else response.stop
    # Few rows give sharp corners; many give a smooth curve, and each fit takes longer.
    count = 97 if len(response.drag.data) <= 2000 else 17
    lifts = np.unique(np.append(np.linspace(0, moving_until, count), top))
    return lifts, np.array([response.line(float(lift)).slope for lift in lifts])
