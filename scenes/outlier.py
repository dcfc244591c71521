"""One point is dragged away. MSE follows it, MAE does not, and Huber lets go."""

from collections.abc import Callable

import numpy as np
from manim import VGroup

import mathcore
from mathcore import Floats
from scenes.kit import paths
from scenes.kit.axis import padded
from scenes.kit.facts import Fact
from scenes.kit.grip import Grip
from scenes.kit.label import BODY, BOTTOM_RIGHT, measure
from scenes.kit.lesson import Lesson
from scenes.kit.live import Knob
from scenes.kit.numerals import NumberFormat, as_given, number
from scenes.kit.plot import Plot
from scenes.kit.rivals import Rival, SlopeTraces, line_names, three_rivals
from scenes.kit.scatter import MOST_POINTS, Scatter
from scenes.kit.shape import Layer, Shape, Style, dim, hide, show
from scenes.kit.stacking import LABEL_OFFSET

NOTE_GAP = 0.4


class Outlier(Lesson):
    default_data = "eleven"
    highlight = ("follow", "let_go")
    poster = "let_go"

    def construct(self) -> None:
        self.find_out()
        self.lay_out()
        self.three_fits()
        self.drag_away()
        self.explain()

    def find_out(self) -> None:
        """Everything that the words claim is established here."""
        data = self.data
        self.drag = drag = mathcore.Drag.visible(data, self.delta)
        self.lift = Knob(0.0)
        self.rivals = three_rivals(drag, self.delta, self.lift, self.colors)
        self.mse, self.huber, self.mae = self.rivals
        self.traces = SlopeTraces(self.rivals, drag, self.theme.font)
        ends = data.x.min(), data.x.max()
        first = [rival.response.first.line.predict(ends) for rival in self.rivals]
        gap = np.ptp(first, axis=0).max() / mathcore.spread(data.y)
        self.know(
            agree=bool(gap < 1e-6),
            close=bool(gap < 0.3),
            group=len(drag.rows) > 1,
            dragged=len(drag.rows),
            delta=as_given(self.delta),
            gain=number(self.mse.response.slope_gain),
        )
        height = NumberFormat.for_positions(drag.start_height + np.array([0, drag.top]))
        for rival in self.rivals:
            response, slope = rival.response, self.traces.format
            facts: dict[str, Fact] = {
                "first": slope(response.first.slope),
                "last": slope(response.last.slope),
                "still": response.stop == 0,
                "stops": response.stop is not None,
                "unsettled": response.stop is None,
            }
            if response.stop is not None:
                facts["stop"] = height(drag.start_height + response.stop)
            self.know(**{f"{rival.key}_{name}": fact for name, fact in facts.items()})

    def lay_out(self) -> None:
        data, drag, font = self.data, self.drag, self.theme.font
        rows = mathcore.representative_rows(data, MOST_POINTS)
        self.declare_sample(len(rows))
        moving = np.isin(rows, drag.rows)
        x, y = data.x[rows], data.y[rows]
        x_range = padded(x, 0.08)
        reached = [rival.response.last.line.at(x_range[1]) for rival in self.rivals]
        y_range = padded(np.concatenate((y, y[moving] + drag.top, reached)), 0.06)
        names = max(measure(self.phrase(r.key), font, BODY, bold=True)[0] for r in self.rivals)
        delta, pull = (measure(self.phrase(key), font)[0] for key in ("delta", "pull"))
        left, right = self.stage.columns(0, 0.58), self.stage.columns(0.615, 1.015)
        self.plot = Plot(
            left._replace(right=left.right - names - LABEL_OFFSET),
            x_range,
            y_range,
            (data.x_name, data.y_name),
            self.theme,
            note_width=pull + NOTE_GAP + delta,
            dates=data.x_is_date,
        )
        at = self.plot.note_at - paths.xy(NOTE_GAP + delta, 0)
        self.arrow_key = self.label(self.phrase("pull"), at, anchor=BOTTOM_RIGHT)
        self.still = Scatter(self.plot, x[~moving], y[~moving], crowd=len(rows))
        self.held = Scatter(self.plot, x[moving], lambda: y[moving] + self.lift(), crowd=len(rows))
        self.margin = 2.4 * self.held.radius
        self.panel = Plot(
            right._replace(right=right.right - self.traces.readout_width),
            (drag.start_height, drag.start_height + drag.top),
            padded(self.traces.slopes, 0.08, zero=False),
            (self.phrase("height"), self.phrase("slope")),
            self.theme,
            snap_x=False,
        )

    def three_fits(self) -> None:
        plot = self.plot
        names = line_names(plot, self.rivals, self.phrase)
        delta = self.label(
            self.phrase("delta"), plot.note_at, self.huber.color, anchor=BOTTOM_RIGHT
        )
        self.parts: dict[str, VGroup] = {}
        with self.beat("fits"):
            self.play(
                show(
                    plot,
                    self.still.crosses(opacity=0.6 if self.facts["group"] else 1.0),
                    self.held.crosses(),
                ),
                run_time=0.8,
            )
            for rival in self.rivals:
                drawn = Knob(0.0)
                line = plot.line(rival.line, rival.color, rival.dashes, drawn)
                labels = VGroup(names[rival.key], *([delta] if rival is self.huber else []))
                self.parts[rival.key] = VGroup(line, labels)
                self.add(line)
                self.play(drawn.to(1.0), show(labels).during(0.6, 1), run_time=1)

    def drag_away(self) -> None:
        grip = Grip(self.held.points, self.colors, self.margin)
        self.track = grip.track
        traces = self.traces.shapes(self.panel, self.lift)
        for key, trace in traces.items():
            self.parts[key].add(trace)
        with self.beat("grab"):
            self.play(show(grip.ring), run_time=0.6)
            self.play(show(self.panel, self.track, *traces.values()), run_time=0.8)

        stop, top = self.huber.response.stop, self.drag.top
        pauses_at_stop = stop is not None and 0.1 * top < stop < 0.8 * top
        pause = stop if stop and pauses_at_stop else 0.3 * top
        moved = {f"{r.key}_moved": r.response.moved_by(pause) for r in (self.huber, self.mae)}
        with self.beat("follow", **moved):
            self.play(self.lift.to(pause), run_time=3)
        with self.beat("let_go"):
            self.play(self.lift.to(top), run_time=4.4)

    def explain(self) -> None:
        top, scale = self.drag.top, self.plot.y_scale
        self.aside = VGroup(self.track)
        cap = self.delta * scale
        with self.beat("squared"):
            self.study(
                self.mse, lambda gap: gap - np.clip(gap, -self.margin, self.margin), 0.35 * top
            )
        with self.beat("absolute"):
            low = min(max(0.35 * top, self.mae.response.stop or 0), 0.8 * top)
            # MAE's pull has no natural length. That of Huber's cap makes the two comparable.
            length = np.clip(cap, 0.2, 0.6)
            self.study(self.mae, lambda gap: np.clip(gap, -length, length), low)
        with self.beat("huber"):
            band = self.plot.band(self.huber.line, self.delta, self.huber.color)
            self.study(self.huber, lambda gap: np.clip(gap, -cap, cap), 0.0, band)
        with self.beat("compare"):
            leaving = hide(self.aside, self.arrow_key)
            self.play(leaving, show(self.track, *self.parts.values()), run_time=0.8)

    def study(
        self, rival: Rival, pull: Callable[[float], float], low: float, *extras: Shape
    ) -> None:
        """Dim the other two, show how hard the last point pulls, and move it down and back."""

        def arrow() -> Floats:
            foot = self.held.feet(rival.line())[-1]
            gap = self.held.points()[-1, 1] - foot[1]
            return paths.arrows(foot, foot + paths.xy(0, pull(gap)))

        leaving = hide(self.aside)
        style = Style(self.colors.text, Layer.LINE, 4, fill=1, rounded=True)
        self.aside = VGroup(Shape(arrow, style), *extras)
        others = (part for key, part in self.parts.items() if key != rival.key)
        arriving = show(self.parts[rival.key], self.aside, self.arrow_key)
        self.play(leaving, dim(*others), arriving, run_time=0.8)
        self.play(self.lift.to(low), run_time=1.6)
        self.play(self.lift.to(self.drag.top), run_time=2.4)
