"""The errors lesson's arrows, bars and readouts are those of the line that it draws."""

import numpy as np
from pytest import approx

from scenes.kit.shape import Layer
from tests.reading_back import arrow_ends, assert_quotes, bar_heights, equation_on, line_on
from tests.watching import Readouts, readout, shapes, watch


def law(data):
    def look(frame):
        lesson, plot = frame.scene, frame.scene.view.plot
        line = line_on(frame, plot)
        errors = lesson.data.errors(line)
        tails, tips = arrow_ends(shapes(frame, lesson.colors.mse, Layer.ERROR, within=plot.area))
        rises = errors[lesson.rows] * plot.y_scale
        assert tips - tails == approx(rises[np.abs(rises) > 1e-3], abs=1e-6)
        for label in readouts.on(frame, "w"):
            assert_quotes(label, line.slope)
        for label in readouts.on(frame, "b"):
            assert_quotes(label, line.at(lesson.facts["origin"].value))
        for label in readouts.on(frame, "total"):
            assert_quotes(label, 0)
            assert errors.mean() == approx(0, abs=1e-6 * errors.std())
            tails, tips = arrow_ends(shapes(frame, layer=Layer.ERROR, within=None))
            assert np.roll(tails, -1) == approx(tips, abs=2e-3)
        for label in readouts.on(frame, "mse_is"):
            assert_quotes(label, np.mean(errors**2))
            heights, squares = bar_heights(lesson.ledger.bars), errors[lesson.rows] ** 2
            assert heights / heights.max() == approx(squares / squares.max(), abs=1e-6)
        for label in readouts.on(frame, "j_is"):
            assert_quotes(label, np.mean(errors**2) / 2)

    with Readouts("w", "b", "total", "mse_is", "j_is") as readouts:
        watch("errors", look, data, ("w", "b", "both", "cancel", "average", "halve", "minimise"))


def test_it_ends_on_the_course_figures():
    def look(frame):
        assert_quotes(readout(frame, "j_is"), 0.24)
        assert equation_on(frame) == "hat(y) = 0.60x + 2.20"

    watch("errors", look, beats=("minimise",), moving=False)
