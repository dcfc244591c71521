"""Three costs worked out in a table, before and after one value is broken."""

import numpy as np
from manim import linear

import mathcore
from mathcore import Floats
from scenes.catalog import MOST_ROWS
from scenes.kit.axis import Axis, Range, padded
from scenes.kit.equation import Equation
from scenes.kit.facts import Numeral
from scenes.kit.label import BOTTOM_RIGHT, LEFT, measure
from scenes.kit.lesson import FOOTNOTE_ROOM, Lesson
from scenes.kit.live import Knob
from scenes.kit.numerals import NumberFormat, as_given, number
from scenes.kit.plot import Plot
from scenes.kit.scatter import Scatter
from scenes.kit.shape import hide, show
from scenes.kit.units import in_table_units
from scenes.kit.worksheet import State, Worksheet, errors_on_paper


def factor(value: float, sign: str = "") -> Numeral:
    decimals = 0 if value >= 10 else 1 if value >= 1 else 2
    return Numeral(value, f"{sign}{value:.{decimals}f}")


class ByHand(Lesson):
    most_rows = MOST_ROWS["by-hand"]
    highlight = ("break", "refit")
    poster = "compare"

    def construct(self) -> None:
        self.find_out()
        self.compare_costs()
        self.lay_out()
        self.work_it_out()
        self.break_a_point()

    def find_out(self) -> None:
        data, unit = in_table_units(self)
        self.x, y = data.x[data.left_to_right], data.y[data.left_to_right]
        broken = np.append(y[:-1], y[-1] + mathcore.gross_error(y))
        self.before: State = y, mathcore.fit(self.x, y).line
        self.after: State = broken, mathcore.fit(self.x, broken).line
        huber = mathcore.Huber(self.delta / unit.size)
        self.losses = {"mse": mathcore.Squared(), "mae": mathcore.Absolute(), "huber": huber}
        self.know(delta=as_given(huber.delta), broken=as_given(round(broken[-1], 6)))
        given = mathcore.rounding_noise(self.data.x, self.data.y) / unit.size
        self.noise = max(given, mathcore.rounding_noise(self.x, broken))
        self.dates = data.x_is_date

    def compare_costs(self) -> None:
        def costs(y: Floats, line: mathcore.Line) -> Floats:
            errors = errors_on_paper(self.x, y, line, self.noise)
            return np.array([loss.cost(errors) for loss in self.losses.values()])

        self.costs = np.array(
            [costs(*self.before), costs(self.after[0], self.before[1]), costs(*self.after)]
        )
        first, unfitted, last = self.costs
        for key, old, new in zip(self.losses, first, last, strict=True):
            self.know(**{f"{key}_before": number(old), f"{key}_after": number(new)})
        self.know(mse_unfitted=number(unfitted[0]), absorbed=not last[0] > 1.5 * first[0])
        same = [number(old).text == number(new).text for old, new in zip(first, last, strict=True)]
        self.know(perfect=not first.any(), unchanged=all(same))
        growth = last / np.maximum(first, 1e-100)
        self.know(comparable=bool(first.all() and ((growth > 0.01) & (growth < 1e5)).all()))
        # No caption quotes this, but readers of the JSON may.
        self.know(mse_grew_most=bool(first.all() and growth[0] > 1.05 * max(1, *growth[1:])))
        self.know(all_grew=bool(self.facts["comparable"] and (growth > 1.2).all()))
        factors = {"mse": growth[0], "rmse": growth[0] ** 0.5, "mae": growth[1]}
        self.know(**{f"{key}_growth": factor(value) for key, value in factors.items()})

    def lay_out(self) -> None:
        x, font, stage = self.x, self.theme.font, self.stage
        # A footnote, but one that waits until Huber's loss is introduced.
        rule, at = self.phrase("huber_rule"), (stage.left, stage.bottom)
        self.rule = self.label(rule, at, self.colors.muted, anchor=LEFT, max_width=stage.width)
        self.stage = stage._replace(bottom=stage.bottom + FOOTNOTE_ROOM)
        self.y, self.line = Knob(self.before[0]), Knob(self.before[1])
        self.extremes = Knob([self.before])
        self.sheet = Worksheet(
            self.stage.columns(0.41, 1.01),
            x,
            lambda: (self.y(), self.line()),
            self.extremes,
            self.losses,
            self.noise,
            self.phrase,
            self.theme,
        )
        lines = self.before[1], self.after[1]
        equation = Equation(lines, x, extent=mathcore.spread(self.before[0]))
        zoomed_out = Axis.over(*self.y_range(self.before, self.after), most_steps=9)
        box = self.stage.columns(0, 0.37)
        self.plot = Plot(
            box,
            padded(x, 0.1),
            self.y_range(self.before),
            (self.data.x_name, self.data.y_name),
            self.theme,
            note_width=max(measure(equation(line), font)[0] for line in lines),
            gutter=max(measure(text, font)[0] for text in zoomed_out.labels) + 0.2,
            dates=self.dates,
        )
        self.scatter = Scatter(self.plot, x, self.y)
        self.equation = self.label(
            lambda: equation(self.line()),
            self.plot.note_at,
            self.colors.model,
            anchor=BOTTOM_RIGHT,
            max_width=box.width,
        )

    def y_range(self, *states: State) -> Range:
        heights = [(y, line.predict(self.x)) for y, line in states]
        return padded(heights, at_least=2 * mathcore.spread(self.before[0]))

    def work_it_out(self) -> None:
        sheet, plot, rows = self.sheet, self.plot, len(self.x)
        with self.beat("table"):
            self.play(show(plot, self.scatter.crosses(), sheet.frame, sheet.cells), run_time=0.8)
            self.play(show(plot.line(self.line, self.colors.model), self.equation), run_time=0.8)

        def predictions() -> Floats:
            return sheet.values()[:2].T[sheet.progress("predicted") > 0]

        cursor = sheet.cursor()
        self.add(plot.dot(predictions, self.colors.model))
        self.add(self.scatter.errors(self.line, lambda: sheet.progress("error")))
        predicted, error = (NumberFormat.for_cells(c)(c[0]) for c in sheet.values()[[1, 3]])
        with self.beat("error", predicted=predicted, error=error):
            self.play(show(cursor), run_time=0.4)
            self.play(sheet.filled.to(0.4, ease=linear), run_time=2)
        with self.beat("losses"):
            self.play(
                sheet.filled.to(1.0, ease=linear), show(self.rule).during(0.7, 1), run_time=2.4
            )
        with self.beat("rows"):
            self.play(sheet.filled.to(float(rows), ease=linear), run_time=min(4.0, rows - 1))
            self.play(hide(cursor), run_time=0.4)
        with self.beat("sums"):
            self.play(show(sheet.shares(), sheet.sums()), run_time=0.8)
        with self.beat("means"):
            self.play(show(sheet.means()), run_time=0.8)

    def break_a_point(self) -> None:
        zoom, y_marks = self.plot.rescale(self.y_range(self.before, self.after))
        with self.beat("break"):
            self.play(
                hide(self.plot.y_marks).during(0, 0.2),
                zoom,
                show(y_marks).during(0.8, 1),
                run_time=1.4,
            )
            # On its way the value is no longer round, so its column needs decimals too.
            on_the_way = self.before[0] + (self.after[0] - self.before[0]) / np.pi
            unfitted = [(y, self.before[1]) for y in (on_the_way, self.after[0])]
            self.extremes.set([self.before, *unfitted, self.after])
            self.play(self.y.to(self.after[0]), run_time=2.4)
        with self.beat("refit"):
            self.play(self.line.to(self.after[1]), run_time=2.6)

        first, _, last = self.costs
        with self.beat("compare"):
            clean = [NumberFormat.for_cells(cost)(cost) for cost in first]
            self.play(show(self.sheet.remarks(0, "before", clean)), run_time=0.6)
            if self.facts["comparable"]:
                factors = [factor(value, "×") for value in last / first]
                self.play(show(self.sheet.remarks(1, "growth", factors)), run_time=0.8)
