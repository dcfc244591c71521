"""The by-hand lesson's table is that of the points and the line beside it."""

import numpy as np
import pytest
from scipy.special import huber

from mathcore import Dataset
from tests.reading_back import assert_column, line_on, points_on
from tests.watching import labels, readout, watch


def cells_beside(frame, key):
    """The numbers in the row of the table that has this name, from left to right."""
    name = readout(frame, key)
    (_, bottom), (right, top) = name.ink.min(axis=0), name.ink.max(axis=0)
    row = [s for s in labels(frame) if s.ink[0, 0] > right and bottom < s.get_y() < top]
    return sorted(row, key=lambda cell: cell.get_x())


def law(data):
    def look(frame):
        lesson, plot = frame.scene, frame.scene.plot
        x, y = points_on(frame, plot)
        predictions = line_on(frame, plot).predict(x)
        errors = predictions - y
        losses = errors**2, np.abs(errors), huber(lesson.facts["delta"].value, errors)
        columns = x, predictions, y, errors, *losses
        for cells, values in zip(lesson.sheet.cells, columns, strict=True):
            assert_column(cells, values)
        assert_column(cells_beside(frame, "sum"), np.sum(losses, axis=1))
        assert_column(cells_beside(frame, "mean"), np.mean(losses, axis=1))

    few = data and Dataset.of(data.x[:8], data.y[:8])
    watch("by-hand", look, few, ("break", "refit"))


@pytest.mark.parametrize(
    ("beat", "row", "shown"),
    [
        ("means", "sum", ["2.40", "3.20", "1.20"]),
        ("means", "mean", ["0.48", "0.64", "0.24"]),
        ("refit", "mean", ["30.88", "4.64", "4.16"]),
    ],
)
def test_the_course_figures_are_in_the_table(beat, row, shown):
    def look(frame):
        assert [cell.text for cell in cells_beside(frame, row)] == shown

    watch("by-hand", look, beats=(beat,), moving=False)


@pytest.mark.parametrize(("years", "as_dates"), [(4, True), (0.02, False)])
def test_dates_in_shorter_units_are_not_marked_as_years(years, as_dates):
    def look(frame):
        assert frame.scene.dates == as_dates
        assert (points_on(frame, frame.scene.plot)[0] > 2000).all() == as_dates

    data = Dataset.of(2020.5 + np.linspace(0, years, 4), [1, 3, 2, 5], x_is_date=True)
    watch("by-hand", look, data, ("table",), moving=False)
