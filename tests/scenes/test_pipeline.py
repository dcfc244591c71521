"""The pipeline lesson's lanes, gradient and metrics are those of the line in its model box."""

import numpy as np
import pytest
from sklearn import metrics

from scenes.pipeline import percentage
from tests.reading_back import assert_column, assert_quotes, line_on, numbers_in
from tests.watching import Readouts, readout, watch

METRICS = {
    "rmse": metrics.root_mean_squared_error,
    "mae": metrics.mean_absolute_error,
    "r_squared": metrics.r2_score,
}


def law(data):
    def look(frame):
        lesson, x, y = frame.scene, frame.scene.shown.x, frame.scene.shown.y
        line = line_on(frame, lesson.model.plot)
        predictions = line.predict(x)
        errors = predictions - y
        columns = x, predictions, y, errors, errors**2
        for station, values in zip(lesson.circuit.stations.values(), columns, strict=True):
            assert_column(station[0], values[lesson.rows])
        assert_quotes(lesson.circuit.cost_readout, np.mean(errors**2))
        assert_quotes(readout(frame, "slope_is"), line.slope)
        assert_quotes(readout(frame, "height_is"), line.at(x.mean()))
        for label in readouts.on(frame, "gradient"):
            assert_quotes(label, 2 * np.mean(errors * (x - x.mean())), 2 * errors.mean())
        for key, metric in METRICS.items():
            for label in readouts.on(frame, key):
                assert_quotes(label, metric(y, predictions))
        for label in readouts.on(frame, "within"):
            near = np.abs(errors) * lesson.unit.size <= 0.05 * np.abs(lesson.data.y)
            assert_quotes(label, 5, 100 * near.mean())

    with Readouts("gradient", "within", *METRICS) as readouts:
        watch("pipeline", look, data, ("step", "train", "differ"))


def test_it_ends_on_the_courses_least_mae():
    def look(frame):
        assert numbers_in(readout(frame, "mae"))[0][0] == 0.6

    watch("pipeline", look, beats=("differ",), moving=False)


@pytest.mark.parametrize(
    ("share", "text"), [(0, "0%"), (0.002, "<1%"), (0.5, "50%"), (0.998, ">99%"), (1, "100%")]
)
def test_a_share_is_never_rounded_to_all_or_none(share, text):
    assert percentage(share).text == text
