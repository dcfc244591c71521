"""One point is dragged away. MSE follows it, MAE does not, and Huber lets go."""

import numpy as np
from manim import VGroup

import mathcore
from mathcore import Floats
from mathcore.scales import lines_nearly_agree, widest_gap
from scenes.kit import paths
from scenes.kit.axis import padded
from scenes.kit.drag_facts import drag_facts, three_responses
from scenes.kit.facts import Fact
from scenes.kit.grip import Grip
from scenes.kit.label import BODY, BOTTOM_RIGHT, measure
from scenes.kit.lesson import Lesson
from scenes.kit.live import Knob
from scenes.kit.numerals import NumberFormat, as_given, number
from scenes.kit.plot import Plot
from scenes.kit.rivals import Rival, SlopeTraces, line_names, rivals_of
from scenes.kit.scatter import MOST_POINTS, Scatter
from scenes.kit.shape import Layer, Shape, Style, dim, hide, show
from scenes.kit.stacking import LABEL_OFFSET

NOTE_GAP = 0.4
# Lengths on screen: the least that shows beside a line's own width, and beside an arrow's head.
SEEN, SEEN_IN_ARROW = 0.04, 0.15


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
        """What the words claim of the fits. Claims about the picture wait for its scale."""
        data = self.data
        self.drag = drag = mathcore.Drag.visible(data, self.delta)
        self.lift = Knob(0.0)
        responses = three_responses(drag, self.delta)
        self.rivals = rivals_of(responses, self.lift, self.colors)
        self.mse, self.huber, self.mae = self.rivals
        self.traces = SlopeTraces(self.rivals, drag, self.theme.font)
        first = [response.first.line for response in responses.values()]
        self.first_gap = widest_gap(first, data.x)
        agree = self.first_gap < 1e-6 * mathcore.spread(data.y)
        self.know(
            agree=agree,
            close=agree or lines_nearly_agree(first, data.x, data.y),
            tied_last=bool((data.x >= data.x[drag.rows].min()).sum() > len(drag.rows)),
            delta=as_given(self.delta),
            gain=number(self.mse.response.slope_gain),
            **drag_facts(drag, responses),
        )
        height = NumberFormat.for_positions(drag.start_height + np.array([0, drag.top]))
        for rival in self.rivals:
            stop = rival.response.stop
            self.know_of(rival, stops=stop is not None, unsettled=stop is None)
            self.know_of(rival, capped=rival.response.capped)
            if stop is not None:
                self.know_of(rival, stop=height(drag.start_height + stop))

    def know_of(self, rival: Rival, **facts: Fact) -> None:
        self.know(**{f"{rival.key}_{name}": fact for name, fact in facts.items()})

    def lay_out(self) -> None:
        data, drag, font = self.data, self.drag, self.theme.font
        rows = mathcore.representative_rows(data, MOST_POINTS)
        self.declare_sample(len(rows))
        moving = np.isin(rows, drag.rows)
        x, y = data.x[rows], data.y[rows]
        x_range = padded(x, 0.08)
        reached = [rival.response.last.line.at(x_range[1]) for rival in self.rivals]
        reached.append(drag.start_height + drag.top)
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
        self.know(apart=self.first_gap * plot.y_scale >= SEEN)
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
        grip = Grip(self.held.points, self.colors, 2.4 * self.held.radius)
        self.track = grip.track
        traces = self.traces.shapes(self.panel, self.lift)
        for key, trace in traces.items():
            self.parts[key].add(trace)
        with self.beat("grab"):
            self.play(show(grip.ring), run_time=0.6)
            self.play(show(self.panel, self.track, *traces.values()), run_time=0.8)

        pause = self.first_leg()
        # A move is slight if it cannot be seen, or if MSE's dwarfs it; but not if it matches MSE's.
        lead = self.mse.response.travel(pause)
        slight = float(np.clip(SEEN / self.plot.y_scale, lead / 8, lead / 2))
        for rival in (self.huber, self.mae):
            response = rival.response
            moved, stop = response.moved_by(pause), response.stop
            self.know_of(rival, moved=moved, barely=moved and response.travel(pause) < slight)
            self.know_of(rival, stopped=stop is not None and 0 < stop <= pause)
        with self.beat("follow"):
            self.play(self.lift.to(pause), run_time=3)
        with self.beat("let_go"):
            self.play(self.lift.to(self.drag.top), run_time=4.4)

    def first_leg(self) -> float:
        """The lift at which the drag pauses: just short of a line's stop, if one is in reach."""
        top, stops = self.drag.top, (rival.response.stop for rival in self.rivals)
        in_reach = [stop for stop in stops if stop and 0.2 * top < stop < 0.8 * top]
        return 0.85 * min(in_reach) if in_reach else 0.3 * top

    def explain(self) -> None:
        top, scale = self.drag.top, self.plot.y_scale
        self.aside = VGroup(self.track)
        self.arrows: dict[str, Shape] = {}
        mse, huber, mae = (rival.response for rival in self.rivals)

        def well_above(lift: float) -> float:
            return lift + 0.35 * (top - lift)

        # Half of MSE's pull is the error itself, so its arrow ends at what is dragged.
        low = well_above(mse.pulls_up_from)
        keeps_up = (mse.pull(top) - mse.pull(low)) * scale / 2 < SEEN_IN_ARROW
        with self.beat("squared", keeps_up=keeps_up):
            self.study(self.mse, scale / 2, low)
        cap = self.delta * scale
        with self.beat("absolute"):
            # MAE's pull has no natural length. That of Huber's cap makes the two comparable.
            low = well_above(mae.pulls_up_from if mae.stop is None else mae.stop)
            self.study(self.mae, float(np.clip(cap, 0.35, 0.6)), low)
        with self.beat("huber", thin_band=cap < SEEN):
            band = self.plot.band(self.huber.line, self.delta, self.huber.color)
            self.study(self.huber, scale, huber.pulls_up_from, band)
        with self.beat("compare"):
            leaving = hide(self.aside, self.arrow_key)
            self.play(leaving, show(self.track, *self.parts.values()), run_time=0.8)

    def study(self, rival: Rival, per_pull: float, low: float, *extras: Shape) -> None:
        """Dim the other two, show the dragged rows' mean pull, and move them down and back.

        `per_pull` is the arrow's length on screen for a pull of 1.
        """
        x, top = float(self.data.x[self.drag.rows].mean()), self.drag.top

        def arrow() -> Floats:
            foot = self.plot.point(x, rival.line().at(x))
            return paths.arrows(
                foot, foot + paths.xy(0, per_pull * rival.response.pull(self.lift()))
            )

        leaving = hide(self.aside)
        style = Style(self.colors.text, Layer.LINE, 4, fill=1, rounded=True)
        self.arrows[rival.key] = Shape(arrow, style)
        self.aside = VGroup(self.arrows[rival.key], *extras)
        others = (part for key, part in self.parts.items() if key != rival.key)
        arriving = show(self.parts[rival.key], self.aside, self.arrow_key)
        self.play(leaving, dim(*others), arriving, run_time=0.8)
        self.play(self.lift.to(min(low, 0.9 * top)), run_time=1.6)
        self.play(self.lift.to(top), run_time=2.4)
