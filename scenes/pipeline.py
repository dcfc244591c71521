"""The training loop with real numbers in it, and the difference between loss, cost and metric."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from manim import VGroup, linear, smooth

import mathcore
from mathcore import Floats
from scenes.kit import circuit, paths
from scenes.kit.box import Box
from scenes.kit.circuit import Circuit
from scenes.kit.descent import Descent
from scenes.kit.facts import Numeral
from scenes.kit.gauge import gauge
from scenes.kit.label import BOTTOM_LEFT, LEFT
from scenes.kit.lesson import Lesson
from scenes.kit.live import Easing, Knob, Live, Tween, ramp
from scenes.kit.model_box import ModelBox
from scenes.kit.numerals import NumberFormat, number
from scenes.kit.shape import dim, hide, show
from scenes.kit.units import in_table_units
from scenes.kit.words import Phrase

METRICS_ROOM = 1.45
LAPS = 14
STEP_SHARE = 0.3  # of the largest stable step
TOLERANCE = 0.05
LITTLE_GAIN = 0.01  # of the MAE
MOST_DECIMALS = 5


def telling_apart(form: NumberFormat, one: float, other: float) -> NumberFormat:
    """With just enough more decimals to write two values differently, if a few more will do."""
    finer = (replace(form, decimals=count) for count in range(form.decimals, MOST_DECIMALS + 1))
    return next((each for each in finer if each(one).text != each(other).text), form)


def percentage(share: float) -> Numeral:
    """In whole percents, but never rounded to all or none."""
    if 0 < share < 0.01:
        return Numeral(share, "<1%")
    if 0.99 < share < 1:
        return Numeral(share, ">99%")
    return Numeral(share, f"{share:.0%}")


class Pipeline(Lesson):
    highlight = ("step", "train")
    poster = "metrics"

    def construct(self) -> None:
        self.find_out()
        self.lay_out()
        self.forward()
        self.backward()
        self.report()

    def find_out(self) -> None:
        fits = len(self.data) <= circuit.MOST_LANES
        lanes = circuit.MOST_LANES if fits else circuit.MOST_LANES - 1
        self.rows = rows = mathcore.representative_rows(self.data, lanes)
        self.know(more=len(self.data) - len(rows))
        self.declare_sample(len(rows), "lanes_sampled")
        self.shown, self.unit = data, _ = in_table_units(self)
        self.y_varies = np.ptp(self.data.y) > mathcore.rounding_noise(self.data.x, self.data.y)
        self.surface = surface = mathcore.CostSurface.centred(data.x, data.y)
        start = surface.theta(mathcore.rough_line(data.x, data.y))
        self.path = surface.descend(start, STEP_SHARE * surface.largest_stable_step, LAPS)
        self.robust = surface.theta(mathcore.fit(data.x, data.y, mathcore.Absolute()).line)
        self.stops = np.array([start, self.path[-1], self.robust])
        costs = first_mse, last_mse, robust_mse = surface.cost(self.stops)
        self.know(first_mse=number(first_mse), last_mse=number(last_mse))

        # Where the words say that one line beats the other, the digits on screen must too.
        old, new = (self.measures(theta)[1] for theta in self.stops[1:])
        self.size = NumberFormat.for_cells([new], digits=7)
        if new < (1 - LITTLE_GAIN) * old:
            self.size = telling_apart(self.size, old, new)
        better = new < old and self.size(old).text != self.size(new).text
        self.trade = bool(better and robust_mse > last_mse)
        self.cost = NumberFormat.for_cells(costs, digits=6)
        if self.trade:
            self.cost = telling_apart(self.cost, last_mse, robust_mse)

    def lay_out(self) -> None:
        data, rows, surface = self.shown, self.rows, self.surface
        self.theta = Knob(self.stops[0])
        self.line = Live(lambda: surface.line(self.theta()))
        self.mse = Live(lambda: surface.mse(self.line()))
        visited = [surface.line(theta) for theta in self.stops]
        self.circuit = Circuit(
            data,
            rows,
            self.line,
            visited,
            self.stage._replace(bottom=self.stage.bottom + METRICS_ROOM),
            self.phrase,
            self.theme,
        )
        slope = NumberFormat.for_cells([line.slope for line in visited], digits=7)
        # A slope that shows in the predictions must not read as zero.
        for line in visited:
            if abs(line.slope) * np.ptp(data.x) > 0.01:
                slope = telling_apart(slope, line.slope, 0)
        height = NumberFormat.for_cells(self.stops[:, 1])
        readouts = (
            lambda: self.phrase("slope_is", value=slope(self.line().slope)),
            lambda: self.phrase("height_is", value=height(self.line().height)),
        )
        self.model = ModelBox(
            self.circuit.model_box, data, rows, self.line, visited, readouts, self.theme
        )

    def forward(self) -> None:
        flow = self.circuit
        with self.beat("predict"):
            self.play(show(flow.lanes(), self.model, flow.pulses()), run_time=0.8)
            self.play(flow.lead.to(circuit.PREDICTION), run_time=2.4)
        with self.beat("compare"):
            self.play(
                flow.lead.to(circuit.ERROR), show(self.model.errors).during(0.6, 1), run_time=1.8
            )
        one, self.frame = flow.around_losses(1), flow.around_losses(flow.lane_count)
        with self.beat("loss"):
            self.play(flow.lead.to(circuit.LOSS), run_time=1.4)
            self.play(show(one), run_time=0.4)
        with self.beat("cost"):
            self.add(flow.rest(self.mse, self.cost))
            self.play(flow.others.to(circuit.LOSS), run_time=2.4)
            self.play(hide(one), show(self.frame), run_time=0.6)
            arriving = flow.lead.to(circuit.COST), flow.others.to(circuit.COST)
            self.play(*arriving, show(flow.cost(self.mse, self.cost)), run_time=1.2)

    def backward(self) -> None:
        flow, surface, blue = self.circuit, self.surface, self.colors.model
        per_unit = np.array([surface.unit, 1])
        forms = [
            NumberFormat.for_cells(g, digits=6) for g in surface.gradient(self.path[0]) * per_unit
        ]

        def gradient() -> Phrase:
            slope, height = surface.gradient(self.theta()) * per_unit
            return self.phrase("gradient", slope=forms[0](slope), height=forms[1](height))

        # A lap is the gradient's way back, the step, and the rows' way forward again.
        lap, descent = Knob(0.0), Descent(surface, self.path, self.theta)
        at = flow.back[2] + paths.xy(1.6, 0.22)
        self.gradient = self.label(gradient, at, blue, anchor=BOTTOM_LEFT)
        self.wire = flow.way_back(lambda: ramp(lap() % 1, 0, 0.35))
        self.add(
            flow.pulses(lambda row: np.interp(lap() % 1, (0.6, 1), (circuit.START, circuit.COST)))
        )

        def laps(first: float, last: float, pace: Easing = linear) -> Tween:
            def run(share: float) -> None:
                lap.set(first + (last - first) * share)
                done, part = divmod(lap(), 1)
                descent.go_to(done + smooth(ramp(part, 0.35, 0.65)))

            return Tween(run, pace)

        with self.beat("gradient"):
            self.play(hide(self.frame), show(self.wire, self.gradient), run_time=0.8)
            self.play(laps(0, 0.35), run_time=1.6)
        with self.beat("step", mse=number(float(surface.cost(self.path[1])))):
            self.play(laps(0.35, 1), run_time=2.8)
        with self.beat("train"):
            self.play(laps(1, LAPS, lambda t: 0.3 * t + 0.7 * t**4), run_time=6)

    def measures(self, theta: Floats) -> Floats:
        """RMSE, MAE, R² and the share within the tolerance, which needs the original y."""
        data = self.shown
        predictions = self.surface.line(theta).predict(data.x)
        original = predictions * self.unit.size + self.unit.offset
        return np.array(
            [
                mathcore.rmse(predictions, data.y),
                mathcore.mae(predictions, data.y),
                mathcore.r_squared(predictions, data.y) if self.y_varies else np.nan,
                mathcore.share_within(original, self.data.y, TOLERANCE),
            ]
        )

    def report(self) -> None:
        colors, now = self.colors, Live(lambda: self.measures(self.theta()))
        trained, robust = self.measures(self.path[-1]), self.measures(self.robust)
        longest = max(trained[0], robust[0])
        self.know(percent=round(100 * TOLERANCE))
        cards: dict[str, tuple[str, float, Callable[[float], Numeral | str]]] = {
            "rmse": (colors.text, 1.15 * longest, self.size),
            "mae": (colors.mae, 1.15 * longest, self.size),
            "r_squared": (colors.text, 1, lambda v: "–" if np.isnan(v) else NumberFormat(2)(v)),
            "within": (colors.text, 1, percentage),
        }
        strip = self.stage._replace(top=self.stage.bottom + METRICS_ROOM - 0.35)
        boxes = [strip.columns(index / 4, (index + 0.9) / 4) for index in range(4)]
        meters, hints, before = VGroup(), VGroup(), VGroup()

        def card(index: int, key: str, box: Box) -> None:
            color, full, form = cards[key]
            at, below = (box.left, box.top - 0.1), (box.left, box.top - 0.88)
            track = box._replace(top=box.top - 0.42, bottom=box.top - 0.56)
            meters.add(
                self.readout(key, lambda: form(now()[index]), at, color, max_width=box.width + 0.2)
            )
            meters.add(gauge(track, lambda: now()[index] / full, color, colors))
            hints.add(self.label(self.phrase(f"{key}_hint"), below, colors.muted, anchor=LEFT))
            before.add(
                self.label(
                    self.phrase("was", value=form(trained[index])), below, color, anchor=LEFT
                )
            )

        for index, key in enumerate(cards):
            card(index, key, boxes[index])
        with self.beat("metrics"):
            self.play(hide(self.gradient), dim(self.wire), show(meters, hints), run_time=1)
        old, new = self.size(trained[1]), self.size(robust[1])
        with self.beat("differ", trade=self.trade, mae_before=old, mae_after=new):
            self.play(hide(hints).during(0, 0.5), show(before).during(0.5, 1), run_time=0.6)
            self.play(self.theta.to(self.robust), run_time=2.4)
