"""SVG and PDF: the three classic figures, drawn with matplotlib in the lesson's theme."""

import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontEntry, fontManager

import mathcore
from mathcore import Dataset
from scenes.kit.drag_facts import drag_facts, three_responses
from scenes.kit.facts import Fact
from scenes.kit.fonts import fonts_for
from scenes.kit.numerals import NumberFormat, as_given, number
from scenes.kit.theme import Colors, Theme
from scenes.kit.typeset import typeset
from scenes.kit.words import Run, Words

_DASHES = {"mse": "solid", "huber": (0, (5, 2)), "mae": (0, (1.2, 1.6))}
_RINGS, _STEPS, _STEP_SHARE = 6, 20, 0.26


@dataclass(frozen=True)
class _Sheet:
    axes: Axes
    data: Dataset
    delta: float
    colors: Colors
    say: Callable[..., str]

    def curve(self, role: str, x: Any, y: Any, name: str) -> None:
        color = getattr(self.colors, role)
        self.axes.plot(x, y, color=color, linestyle=_DASHES[role], label=name, gid=role)


def draw_figure(
    lesson: str, data: Dataset, delta: float, theme: Theme, words: Words
) -> dict[str, bytes | str]:
    """The files by their formats, and the `alt` text."""

    def say(key: str, **facts: Fact) -> str:
        text = words.sentence(key, {"x": data.x_name, "y": data.y_name, **facts})
        if not key.endswith("_alt"):  # matplotlib would draw boxes for what the font lacks
            typeset(Run("text", text), theme.font, False)
        return text

    with mpl.rc_context(_style(theme)):
        figure = Figure((7.2, 4.5), layout="constrained")
        axes = figure.add_subplot()
        alt = _FIGURES[lesson](_Sheet(axes, data, delta, theme.colors, say))
        for title in (axes.title, axes.xaxis.label, axes.yaxis.label):
            title.set_text(textwrap.fill(title.get_text(), 44 if title.get_rotation() else 64))
        figure.legend(loc="outside lower center", ncols=3)
        files = {kind: BytesIO() for kind in ("svg", "pdf")}
        figure.savefig(files["svg"], format="svg", metadata={"Date": None, "Description": alt})
        figure.savefig(files["pdf"], format="pdf", metadata={"CreationDate": None, "Subject": alt})
    return {kind: file.getvalue() for kind, file in files.items()} | {"alt": alt}


def _contours(sheet: _Sheet) -> str:
    axes, data, colors = sheet.axes, sheet.data, sheet.colors
    surface = mathcore.CostSurface.centred(data.x, data.y, aspect=2**0.5)
    reach = 2 * mathcore.visible_miss(data.x, data.y)
    costs = surface.least + (reach * np.arange(1, _RINGS + 1) / _RINGS) ** 2
    written, to_axes = NumberFormat.for_sizes([surface.least, *costs]), (1 / surface.unit, 1)
    for index, cost in enumerate(costs):
        ring = surface.level_ellipse(cost, np.linspace(0, 2 * np.pi, 181)) * to_axes
        axes.plot(*ring.T, color=colors.mse, linewidth=1.1, gid=f"ring-{index}")
        if index:  # the innermost ring is too small to carry its value
            ground = {"facecolor": colors.background, "linewidth": 0, "pad": 1}
            place: dict[str, Any] = {"ha": "center", "va": "center", "size": "small"}
            axes.annotate(str(written(cost)), ring[45], color=colors.mse, bbox=ground, **place)
    start = surface.level_ellipse(costs[-2], np.radians(238))
    path = surface.descend(start, _STEP_SHARE * surface.largest_stable_step, _STEPS) * to_axes
    least, best = written(surface.least), surface.line(surface.bottom)
    axes.plot(*path.T, "o-", color=colors.model, markersize=4, label=sheet.say("descent"))
    bottom = sheet.say("best", mse=least)
    axes.plot(best.slope, best.height, "+", color=colors.text, markersize=12, label=bottom)
    axes.set(xlabel=sheet.say("slope"), ylabel=sheet.say("height"), title=sheet.say("contours"))
    axes.grid(False)
    axes.set_aspect(1 / surface.unit)  # so that each step leaves its ring at right angles
    return sheet.say("contours_alt", slope=number(best.slope), mse=least)


def _penalties(sheet: _Sheet) -> str:
    errors, delta = np.linspace(-3, 3, 241) * sheet.delta, as_given(sheet.delta)
    for role, loss, name in (
        ("mse", mathcore.Squared(), sheet.say("squared")),
        ("mae", mathcore.Absolute(), sheet.say("absolute")),
        ("huber", mathcore.Huber(sheet.delta), sheet.say("huber_loss", delta=delta)),
    ):
        sheet.curve(role, errors, loss(errors), name)
    sheet.axes.set(xlabel=sheet.say("error"), ylabel=sheet.say("loss"), xmargin=0)
    sheet.axes.set(title=sheet.say("penalties"), ylim=(0, None))
    return sheet.say("penalties_alt", delta=delta)


def _drag(sheet: _Sheet) -> str:
    drag = mathcore.Drag.visible(sheet.data, sheet.delta)
    responses = three_responses(drag, sheet.delta)
    facts = drag_facts(drag, responses) | {"delta": as_given(sheet.delta)}
    for role, response in responses.items():
        lifts = np.union1d(np.linspace(0, drag.top, 81), [response.stop or 0])
        slopes = [response.line(lift).slope for lift in lifts]
        name = sheet.say("huber_loss" if role == "huber" else role, **facts)
        sheet.curve(role, drag.start_height + lifts, slopes, name)
    sheet.axes.set(xlabel=sheet.say("dragged", **facts), ylabel=sheet.say("slope"), xmargin=0)
    sheet.axes.set(title=sheet.say("drag", **facts))
    return sheet.say("drag_alt", **facts)


_FIGURES = {"bowl": _contours, "penalties": _penalties, "outlier": _drag}


def _style(theme: Theme) -> dict[Any, Any]:
    """All of it, so that a user's matplotlibrc changes nothing."""
    faces = [f for f in fonts_for(theme.font).fonts() if f.path and f.style == "normal"]
    own = [face for face in faces if face.family.casefold() == theme.font.family.casefold()]
    file = str(min(own or faces, key=lambda face: abs(face.weight - 400)).path)
    # Under a name of its own, so that an installed font of the same name cannot stand in for it.
    name = f"lossreel{len(fontManager.ttflist)}"
    fontManager.ttflist.append(FontEntry(fname=file, name=name, weight=400, size="scalable"))
    colors = theme.colors
    return {key: value for key, value in mpl.rcParamsDefault.items() if key != "backend"} | {
        "font.family": [name],
        "font.size": 11,
        "text.parse_math": False,  # a column may be called $price$
        "svg.hashsalt": "lossreel",
        "lines.linewidth": 2.2,
        "legend.frameon": False,
        "legend.handlelength": 2.6,
        "axes.grid": True,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.titlepad": 12,
        "grid.color": colors.grid,
        **dict.fromkeys(("figure.facecolor", "axes.facecolor"), colors.background),
        **dict.fromkeys(("text.color", "axes.labelcolor"), colors.text),
        **dict.fromkeys(("axes.edgecolor", "xtick.color", "ytick.color"), colors.muted),
    }
