"""The titles and alt texts of the printed figures are true of their data."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest
from pytest import approx

import mathcore as mc
from lossreel.outputs.figures import draw_figure
from lossreel.script import Script
from scenes.kit.theme import Theme
from tests.truth import oracle
from tests.truth.datasets import everyday_dataset
from tests.truth.lessons.outlier import HIGH_LAST_POINT, ONE_HUGE_OUTLIER
from tests.watching import read_off

on_any_data = pytest.mark.parametrize(
    "data",
    [
        ONE_HUGE_OUTLIER,
        *(pytest.param(everyday_dataset(seed), marks=pytest.mark.slow) for seed in (2, 4, 7)),
    ],
    ids=lambda data: data.name,
)


def figure(lesson, data, **words):
    words = Script({"figures": words}).other_words("figures")
    return draw_figure(lesson, data, data.huber_delta(), Theme.built_in(), words)


@on_any_data
def test_the_contours_quote_the_least_squares_fit(data):
    slope, mse = map(read_off, figure("bowl", data, contours_alt="{slope};{mse}")["alt"].split(";"))
    best = oracle.least_squares(data.x, data.y)
    assert slope[0] == approx(oracle.slope_of(best, data.x), rel=0.05, abs=1e-9)
    assert mse[0] == approx(oracle.mse(best, data.x, data.y), abs=mse[1])


@on_any_data
@pytest.mark.parametrize("end", ["first", "last"])
def test_the_drag_quotes_best_slopes(data, end):
    template = ";".join(f"{{{key}_{end}}}" for key in ("mse", "huber", "mae"))
    mse, huber, mae = map(read_off, figure("outlier", data, drag_alt=template)["alt"].split(";"))
    x, delta = data.x, data.huber_delta()
    drag = mc.Drag.visible(data, delta)
    y = drag.y(drag.top if end == "last" else 0)
    assert mse[0] == approx(oracle.slope_of(oracle.least_squares(x, y), x), abs=mse[1])
    for (slope, rounding), loss, best in (
        (huber, mc.Huber(delta), oracle.least_huber(x, y, delta)),
        (mae, mc.Absolute(), oracle.least_pinball(x, y)),
    ):
        # Slopes may tie, so the one that is quoted need not be the solver's.
        low, high = mc.fit(x, y, loss).slopes
        assert np.ptp([low, high, oracle.slope_of(best, x)]) <= high - low + rounding / 100
        assert slope == approx((low + high) / 2, abs=rounding)


def test_a_dragged_group_is_not_called_an_outlier():
    svg = figure("outlier", ONE_HUGE_OUTLIER)["svg"]
    assert "as 12 points on the far right" in "".join(ElementTree.fromstring(svg).itertext())
    assert b"The fitted slope as 12 points are dragged up" in svg


def test_a_slope_that_never_moves_is_said_to_stay():
    alt = figure("outlier", HIGH_LAST_POINT)["alt"]
    assert re.search(r"under Huber it stays at [\d.]+, and under MAE it stays at", alt)
