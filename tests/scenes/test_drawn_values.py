"""For every lesson, what is drawn equals what the rows give for the drawn state.

Each law reads the state back from the picture, and works the values out afresh from the rows.
"""

import pytest

from scenes.catalog import LESSONS, MOST_ROWS
from tests.scenes import (
    test_bowl,
    test_by_hand,
    test_convexity,
    test_errors,
    test_likelihood,
    test_mean_median,
    test_outlier,
    test_penalties,
    test_pipeline,
    test_pitfalls,
    test_recap,
    test_rmse,
    test_squares,
    test_step_size,
)
from tests.watching import DATASETS

LAWS = {
    "errors": test_errors.law,
    "squares": test_squares.average_square_law,
    "pipeline": test_pipeline.law,
    "by-hand": test_by_hand.law,
    "bowl": test_bowl.one_state_law,
    "convexity": test_convexity.law,
    "step-size": test_step_size.law,
    "rmse": test_rmse.law,
    "penalties": test_penalties.law,
    "outlier": test_outlier.fits_law,
    "mean-median": test_mean_median.law,
    "likelihood": test_likelihood.law,
    "pitfalls": test_pitfalls.law,
    "recap": test_recap.law,
}
CASES = [
    pytest.param(lesson, data, id=f"{lesson}-{name}")
    for lesson in LESSONS
    for name, data in DATASETS.items()
    if data is None or MOST_ROWS.get(lesson) != 0
]


@pytest.mark.parametrize(("lesson", "data"), CASES)
def test_drawn_values_are_those_of_the_drawn_state(lesson, data):
    LAWS[lesson](data)
