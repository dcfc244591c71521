"""RMSE as the long side of a right triangle, whose legs are MAE and the spread of the sizes."""

from collections.abc import Callable

import numpy as np
from manim import VGroup

from mathcore import Floats
from mathcore.sharing import AS_GIVEN, LOPSIDED, Sharing
from scenes.kit import paths
from scenes.kit.box import Box
from scenes.kit.label import BODY, BOTTOM_LEFT, BOTTOM_RIGHT, LARGE, LEFT, TOP, Label, measure
from scenes.kit.live import Live, Varying
from scenes.kit.numerals import NumberFormat
from scenes.kit.shape import Layer, Shape, Style
from scenes.kit.theme import Theme
from scenes.kit.words import Phrase

RIGHT_ANGLE = 0.22


class SizeTriangle(VGroup):
    """Follows the `blend`, at one scale that suits them all."""

    def __init__(
        self,
        sharing: Sharing,
        blend: Callable[[], Floats],
        form: NumberFormat,
        phrase: Callable[..., Phrase],
        box: Box,
        theme: Theme,
    ) -> None:
        super().__init__()
        colors, font, floor = theme.colors, theme.font, box.bottom + 1.5
        tallest = max(sharing.spread(AS_GIVEN), sharing.spread(LOPSIDED))
        widest = phrase("spread", value=form(tallest))
        right = box.right - measure(widest, font, BODY, bold=True)[0] - 0.2
        scale = min((box.top - 0.1 - floor) / tallest, (right - box.left - 0.5) / sharing.mae)
        start, corner = np.array([(right - scale * sharing.mae, floor), (right, floor)])
        top = Live(lambda: corner + paths.xy(0, scale * sharing.spread(blend())))

        def square_corner() -> Floats:
            size = min(RIGHT_ANGLE, (top() - corner)[1] / 3, (corner - start)[0] / 3)
            return paths.polyline(corner + size * np.array([(-1, 0), (-1, 1), (0, 1)]))

        def spread() -> Phrase:
            return phrase("spread", value=form(sharing.spread(blend())))

        def side(
            text: Varying[Phrase],
            color: str,
            ends: Callable[[], tuple[Floats, Floats]],
            offset: tuple[float, float],
            anchor: tuple[int, int],
        ) -> VGroup:
            def at() -> Floats:
                return paths.xy(*np.mean(ends(), axis=0) + offset)

            return VGroup(
                Shape(lambda: paths.segments(*ends()), Style(color, Layer.LINE, 6, rounded=True)),
                Label(text, at, font, color, size=BODY, bold=True, anchor=anchor),
            )

        # Under a short base, the name moves left to keep clear of the spread's.
        overhang = measure(phrase("mae"), font, BODY, bold=True)[0] - scale * sharing.mae
        under = -max(overhang, 0) / 2, -0.22
        self.legs = VGroup(
            side(phrase("mae"), colors.mae, lambda: (start, corner), under, TOP),
            side(spread, colors.model, lambda: (corner, top()), (0.2, 0), LEFT),
            Shape(square_corner, Style(colors.muted, Layer.AXES, 2)),
        )
        at = box.left, box.bottom + 0.15
        self.long_side = VGroup(
            side(phrase("rmse"), colors.text, lambda: (start, top()), (-0.12, 0.18), BOTTOM_RIGHT),
            Label(phrase("pythagoras"), at, font, colors.text, size=LARGE, anchor=BOTTOM_LEFT),
        )
        self.add(self.legs, self.long_side)
