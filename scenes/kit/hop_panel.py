"""A ball that hops down, or up, the parabola of cost against slope."""

from manim import VGroup

from mathcore import Floats
from scenes.kit import paths
from scenes.kit.bowl import ball_at
from scenes.kit.box import Box
from scenes.kit.cost_view import CostView
from scenes.kit.descent import Descent
from scenes.kit.label import BODY, TOP, Text
from scenes.kit.lesson import Lesson
from scenes.kit.live import Live
from scenes.kit.plot import Plot
from scenes.kit.shape import Layer, Style


class HopPanel(VGroup):
    """One `descent` along the slope, in `box`, with its `titles` above and its cost below."""

    def __init__(
        self, lesson: Lesson, view: CostView, descent: Descent, box: Box, titles: tuple[Text, Text]
    ) -> None:
        super().__init__()
        self.descent, surface, colors = descent, view.surface, lesson.colors
        area = box._replace(top=box.top - 1.05, bottom=box.bottom + 0.95)
        self.plot = plot = Plot(
            area,
            (-1.08, 1.08),
            (-0.04 * view.rim, view.rim),
            (None, None),
            lesson.theme,
            snap_x=False,
        )

        def on_curve(thetas: Floats) -> Floats:
            return plot.point((thetas[:, 0] - surface.bottom[0]) / view.reach, surface.cost(thetas))

        stops = Live(lambda: on_curve(descent.stops()))
        parabola = paths.parabolas(*on_curve(surface.bottom + paths.xy([-1, 0, 1], 0) * view.reach))
        self.ball = ball_at(lambda: stops()[-1], colors, within=plot.area)
        self.verdict = lesson.label(
            titles[0], (box.centre[0], box.top - 0.15), size=BODY, bold=True
        )
        self.cost = lesson.label(
            lambda: lesson.phrase("mse_is", value=view.cost_at(descent.stops()[-1])),
            (box.centre[0], box.bottom + 0.15),
            colors.mse,
            max_width=box.width + 0.1,
        )
        self.frame = VGroup(
            plot.spine,
            plot.mark(parabola, Style(colors.mse, Layer.ERROR, 4.5, rounded=True)),
            lesson.label(
                lesson.phrase("slope"),
                (box.centre[0], area.bottom - 0.15),
                colors.muted,
                anchor=TOP,
            ),
            lesson.label(titles[1], (box.centre[0], box.top - 0.65), max_width=box.width),
            self.ball,
        )
        hop = Style(colors.model, Layer.LINE, 3, fill=1, rounded=True)
        self.trail = VGroup(
            plot.mark(lambda: paths.arrows(stops()[:-1], stops()[1:], head=0.16), hop),
            plot.mark(lambda: paths.circles(stops()[:-1], 0.045), hop),
        )
        self.add(self.frame, self.trail, self.verdict, self.cost)
