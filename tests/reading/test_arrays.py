"""Arrays from Python are read as a file's columns are."""

from datetime import UTC, date, datetime
from decimal import Decimal

import numpy as np
import pytest

import mathcore
from lossreel.reading.arrays import read_arrays
from mathcore.datasets import LONGEST_NAME
from scenes.kit.errors import InputError

DAYS = ["2001-01-01", "2002-01-01", "2003-01-01", "2004-01-01"]
THIRD = [False, False, True, False]


def read(x, y=(3, 5, 0, 8), x_name=None):
    return read_arrays(x, y, x_name, None)


@pytest.mark.parametrize(
    "values",
    [
        np.array([1, 2, np.nan, 4]),
        np.ma.masked_equal([1, 2, -999, 4], -999),
        np.ma.masked_invalid([[1], [2], [np.inf], [4]]),
        np.ma.array([1, 2, "junk", 4], dtype=object, mask=THIRD),
        np.array([1, 2, "NaT", 4], dtype="timedelta64[D]"),
        [1, 2, None, 4],
        [1, 2, np.ma.masked, 4],
        (Decimal(1), np.float32(2), Decimal("NaN"), "4.000"),
    ],
)
def test_gaps_are_skipped_and_counted_in_either_column(values):
    as_x, as_y = read(values), read([3, 5, 0, 8], values)
    assert as_x.data.x.tolist() == as_y.data.y.tolist() == [1, 2, 4]
    assert as_x.data.y.tolist() == as_y.data.x.tolist() == [3, 5, 8]
    assert as_x.account().endswith("skipped 1 with a missing value (row 3)")


@pytest.mark.parametrize(
    "dates",
    [
        np.array(["2001", "2002", "NaT", "2004"], dtype="datetime64[Y]"),
        np.array([*DAYS[:2], "NaT", DAYS[3]], dtype="datetime64[ns]"),
        np.ma.array(np.array(DAYS, dtype="datetime64[D]"), mask=THIRD),
        [date(2001, 1, 1), datetime(2002, 1, 1), None, datetime(2004, 1, 1, tzinfo=UTC)],
        [np.datetime64(each) for each in ("2001", "2002-01", "NaT", "2004-01-01T00")],
        [*DAYS[:2], np.nan, DAYS[3]],
    ],
)
def test_dates_become_decimal_years(dates):
    loaded = read(dates)
    assert loaded.data.x.tolist() == [2001, 2002, 2004]
    assert (loaded.data.x_is_date, loaded.skipped) == (True, 1)


@pytest.mark.parametrize(
    ("x", "y", "cause"),
    [
        ([1, 2, 3], [1, None, 2], r"only 2 \(skipped 1"),
        ([1, 2, 3], [1, 2], "3 values but y has 2"),
        ([1, 2, 3], [1, "two", 3], "'two' in row 2"),
        ([1, 2, 3], [1, 2j, 3], "'2j' in row 2"),
        ([1, 2, 3], [1, 10**400, 3], "infinite"),
        ([1, 2, 3], np.array([1, np.inf, 3]), "finite"),
        ([1, 2, 3, 4], DAYS, "x but not y"),
        (np.ones((3, 2)), [1, 2, 3], "one-dimensional"),
        (5, 5, "one-dimensional"),
        ([], [], "only 0"),
    ],
)
def test_mistakes_are_named(x, y, cause):
    with pytest.raises(InputError, match=cause):
        read(x, y)


def test_a_long_name_is_cut():
    name = read([1, 2, 3, 4], x_name="word " * 800).data.x_name
    assert (len(name), name[-5:]) == (LONGEST_NAME, "word…")


@pytest.mark.parametrize(
    "x",
    [np.ma.array([1.0, 2, 3, 4], mask=THIRD), np.array([*DAYS[:3], "NaT"], dtype="datetime64[D]")],
)
@pytest.mark.parametrize("use", [mathcore.fit, mathcore.Dataset.of, mathcore.mse])
def test_mathcore_takes_no_gap_for_data(x, use):
    with pytest.raises(mathcore.DataError, match="masked values or NaT"):
        use(x, [3, 5, 0, 8])
