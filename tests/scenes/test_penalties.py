"""The penalties lesson's curves, meters and pulls are those of its error and its δ."""

import numpy as np
import pytest
from pytest import approx
from scipy.special import huber

from scenes.kit.shape import Layer
from tests.reading_back import assert_quotes, dot_at, numbers_in
from tests.watching import Readouts, keyed, shapes, values_at, watch


def losses_and_pulls(delta):
    return {
        "mse": (np.square, lambda e: 2 * e),
        "mae": (np.abs, np.sign),
        "huber": (lambda e: huber(delta, e), lambda e: np.clip(e, -delta, delta)),
    }


def assert_graphs(frame, plot, color, height):
    """The curve of that colour is `height`, and its dot is at the lesson's error."""
    (dot,) = shapes(frame, color, Layer.POINT, within=plot.area)
    error = frame.scene.error()
    assert values_at(plot, dot_at(dot)) == approx((error, height(error)))
    (curve,) = shapes(frame, color, Layer.LINE, within=plot.area)
    errors, values = values_at(plot, curve.points[::4, :2])
    away = np.abs(errors) > 1e-6
    assert values[away] == approx(height(errors)[away], abs=0.01)


def law(data):
    pulled_at = []

    def look(frame):
        lesson, error = frame.scene, frame.scene.error()
        # The pulls are drawn from the left as the error crosses, once their axes stand.
        axes = frame.beat == "pull" and lesson.panel.spine in shapes(frame)
        pulling = axes and lesson.panel.spine.visibility() == 1 and error > -3
        for key, (loss, pull) in losses_and_pulls(lesson.dial()).items():
            assert_graphs(frame, lesson.plot, getattr(lesson.colors, key), loss)
            assert_quotes(lesson.meters[key][1], loss(error))
            if pulling:
                assert_graphs(frame, lesson.panel, getattr(lesson.colors, key), pull)
                pulled_at.append(error)
        quoted = {"error_is": error, "delta_is": lesson.dial(), "slope_is": np.sign(error)}
        for key, value in quoted.items():
            for label in readouts.on(frame, key):
                assert_quotes(label, value)

    with Readouts("error_is", "delta_is", "slope_is") as readouts:
        watch("penalties", look, data, ("slide", "dial", "corner", "pull"))
    assert min(pulled_at) < -2 and max(pulled_at) > 3


@pytest.mark.parametrize(
    ("beat", "key", "totals"), [("tie", "length", [10, 10]), ("squares", "area", [100, 10])]
)
def test_the_two_models_have_the_courses_totals(beat, key, totals):
    def look(frame):
        assert [numbers_in(label)[0][0] for label in keyed(frame, key)] == totals

    watch("penalties", look, beats=(beat,), moving=False)


def test_the_meters_show_the_courses_three_prices():
    def look(frame):
        assert [meter[1].text for meter in frame.scene.meters.values()] == ["9.00", "3.00", "2.50"]

    watch("penalties", look, beats=("slide",), moving=False)


def test_maes_pull_jumps_at_zero_without_a_connector():
    def look(frame):
        panel = frame.scene.panel
        (curve,) = shapes(frame, frame.scene.colors.mae, Layer.LINE, within=panel.area)
        errors, pulls = values_at(panel, curve.points[:, :2])
        assert pulls == approx(np.sign(errors)) and pulls.min() < 0 < pulls.max()

    watch("penalties", look, beats=("pull",), moving=False)
