"""Data with one line through it, and that line's equation."""

from collections.abc import Sequence

import numpy as np
from manim import Scene, VGroup

import mathcore
from mathcore import Dataset, Line, Rows
from scenes.kit.axis import padded
from scenes.kit.box import Box
from scenes.kit.equation import Equation
from scenes.kit.label import BODY, BOTTOM_RIGHT, Label, measure
from scenes.kit.live import Knob, Live
from scenes.kit.plot import Plot
from scenes.kit.scatter import MOST_POINTS, Scatter
from scenes.kit.shape import show
from scenes.kit.theme import Theme


def background_rows(data: Dataset, rows: Rows) -> Rows:
    """A sample of the rows other than `rows`, to be drawn faintly behind them."""
    return np.setdiff1d(mathcore.representative_rows(data, MOST_POINTS), rows)


class FitPlot:
    """`rows` over a faint sample of the others, with room for every line in `visited`."""

    def __init__(
        self,
        data: Dataset,
        rows: Rows,
        line: Knob[Line],
        visited: Sequence[Line],
        box: Box,
        theme: Theme,
        least_height: float = 0.0,
        square_grid: bool = False,
    ) -> None:
        x, y = data.x[rows], data.y[rows]
        others = background_rows(data, rows)
        low, high = padded(np.append(y, data.y[others]), at_least=least_height)
        predictions = np.array([each.predict(x) for each in visited])
        self.form = Equation(visited, data.x)
        self.plot = plot = Plot(
            box,
            padded(x, 0.1),
            (min(low, predictions.min()), max(high, predictions.max())),
            (data.x_name, data.y_name),
            theme,
            note_width=max(measure(self.form(each), theme.font, BODY)[0] for each in visited),
            square_grid=square_grid,
            dates=data.x_is_date,
        )
        self.line, self.scatter = line, Scatter(plot, x, y)
        self.errors = Live(lambda: line().errors(x, y))
        self._others = Scatter(plot, data.x[others], data.y[others], crowd=1000)

    def introduce_points(self, scene: Scene) -> None:
        shown = Knob(0.0)
        scene.play(show(self.plot), run_time=0.6)
        scene.add(VGroup(self._others.crosses(shown, opacity=0.4), self.scatter.crosses(shown)))
        scene.play(shown.to(1.0), run_time=1)

    def introduce_line(self, scene: Scene) -> None:
        plot, drawn = self.plot, Knob(0.0)
        equation = Label(
            lambda: self.form(self.line()),
            plot.note_at,
            plot.theme.font,
            plot.theme.colors.model,
            size=BODY,
            anchor=BOTTOM_RIGHT,
            max_width=plot.area.width,
        )
        scene.add(plot.line(self.line, plot.theme.colors.model, drawn=drawn))
        scene.play(drawn.to(1.0), show(equation).during(0.4, 1), run_time=1)
