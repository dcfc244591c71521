"""Dates as x, however they are written."""

import io
from datetime import date, datetime, timedelta

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from mathcore.dates import as_dates, decimal_years
from scenes.kit.errors import InputError

DAYS = [datetime(1999, 12, 31), datetime(2000, 3, 1), datetime(2004, 7, 2)]


def in_years(moment):
    start, end = datetime(moment.year, 1, 1), datetime(moment.year + 1, 1, 1)
    return moment.year + (moment - start) / (end - start)


def years(moments):
    return approx([in_years(moment) for moment in moments], abs=1e-11, rel=0)


def table(cells, header="when,y"):
    return header + "\n" + "".join(f'"{cell}",{i * i}\n' for i, cell in enumerate(cells))


@given(st.datetimes(datetime(1, 1, 1), datetime(9998, 1, 1)))
def test_decimal_years_go_by_the_calendar_and_back(moment):
    moment = moment.replace(microsecond=0)
    assert decimal_years([moment]).tolist() == years([moment])
    assert as_dates(in_years(moment)) == np.datetime64(moment)


@pytest.mark.parametrize(
    "form",
    [
        *("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y", "%m/%d/%y"),
        *("%d-%b-%y", "%d %B %Y", "%b %d, %Y", "%A, %B %d, %Y", "%d%b%Y", "%G-W%V-%u"),
    ],
)
def test_days(read, form):
    loaded = read(table(day.strftime(form) for day in DAYS))
    assert (loaded.data.x.tolist(), loaded.data.x_is_date) == (years(DAYS), True)
    assert loaded.account().endswith("in years from 1999-12-31 to 2004-07-02")


@pytest.mark.parametrize(
    ("form", "hours_east"),
    [
        ("%Y-%m-%d %H:%M:%S", 0),
        ("%Y-%m-%dT%H:%MZ", 0),
        ("%Y-%m-%dT%H:%M:%S+02:00", 2),
        ("%Y-%m-%d %H:%M:%S UTC", 0),
        ("%m/%d/%Y %I:%M %p", 0),
        ("%a, %d %b %Y %H:%M:%S -0500", -5),
    ],
)
def test_times(read, form, hours_east):
    times = [day + timedelta(hours=h) for day, h in zip(DAYS, (0.5, 12.25, 17), strict=True)]
    cells = ((time + timedelta(hours=hours_east)).strftime(form) for time in times)
    assert read(table(cells)).data.x.tolist() == years(times)


@pytest.mark.parametrize(
    "cells",
    [
        "2001-01|2001-04|2002-10",
        "2001M01|2001M04|2002M10",
        "1/2001|4/2001|10/2002",
        "Jan 2001|April 2001|2002 OCT",
        "2001Q1|2001-Q2|Q4 2002",
    ],
)
def test_months_and_quarters_stand_for_their_first_days(read, cells):
    firsts = datetime(2001, 1, 1), datetime(2001, 4, 1), datetime(2002, 10, 1)
    assert read(table(cells.split("|"))).data.x.tolist() == years(firsts)


def test_an_order_that_makes_no_difference_is_not_asked_about(read):
    assert read(table(f"01/01/{2001 + i}" for i in range(3))).data.x.tolist() == [2001, 2002, 2003]


def test_digits_are_dates_only_under_a_name_for_them(read):
    digits = [day.strftime("%Y%m%d") for day in DAYS]
    assert read(table(digits, "Date,y")).data.x.tolist() == years(DAYS)
    assert read(table(digits, "Revenue,y")).data.x.tolist() == [int(each) for each in digits]


def test_six_digits_under_such_a_name_are_months(read):
    assert read(table([200101, 200201, 200401], "Date,y")).data.x.tolist() == [2001, 2002, 2004]


def test_spaces_do_not_cut_a_date_from_its_time(read):
    content = "date time y\n2001-01-01 00:00 1\n2001-07-02 12:00 2\n2002-01-01 00:00 4\n"
    assert read(content).data.x.tolist() == [2001, 2001.5, 2002]


def test_decimal_years_stay_numbers(read):
    data = read(table([2001.5, 2002.1, 2003.11], "date,y")).data
    assert (data.x.tolist(), data.x_is_date) == ([2001.5, 2002.1, 2003.11], False)


@pytest.mark.parametrize(
    ("header", "row", "asked", "names"),
    [
        ("when,a,b", "{day},{a},{b}", (), ("a", "b")),
        ("when,a,b", "{day},{a},{b}", (None, "b"), ("a", "b")),
        ("when,a,b", "{day},{a},{b}", ("when", "b"), ("when", "b")),
        ("b,when", "{b},{day}", (), ("when", "b")),
        ("y,x", "{day},{b}", (), ("y", "x")),
        (",when,b", "{a},{day},{b}", (), ("when", "b")),
    ],
)
def test_dates_are_x_unasked_only_if_numbers_are_too_few(read, header, row, asked, names):
    rows = (row.format(day=day.date(), a=i, b=i * i) for i, day in enumerate(DAYS))
    data = read("\n".join([header, *rows]), *asked).data
    assert (data.x_name, data.y_name) == names


@pytest.mark.parametrize(
    ("cells", "asked", "cause"),
    [
        ("01/01/2001|01/02/2001|01/03/2001", (), "'01/02/2001' in row 3.*day and month is unclear"),
        ("13/01/2001|01/14/2001|15/01/2001", (), "mixes orders of day and month"),
        ("21/03/15|22/03/15|23/03/15", (), "day, month and year is unclear"),
        ("1/31/50|1/31/75|1/31/99", (), "'1/31/50' in row 2, whose century is unclear"),
        ("2008-09|2009-10|2010-11", (), "a month or a span of two years"),
        ("2001-01-01|2001-02-30|2001-03-01|2001-04-01", (), "in row 3, which is not a date"),
        ("2001-01-01|2001-02-01|2001-03-01", ("y", "when"), "can be x but not y"),
    ],
)
def test_unclear_dates_are_explained(read, cells, asked, cause):
    with pytest.raises(InputError, match=cause):
        read(table(cells.split("|")), *asked)


def test_a_workbooks_dates(read):
    book, noon = openpyxl.Workbook(), datetime(2001, 7, 2, 12)
    for row in [("Day", "y"), (date(2001, 1, 1), 1), (noon, 2), (None, 3), ("2002-01-01", 5)]:
        book.active.append(row)
    book.save(saved := io.BytesIO())
    loaded = read(saved.getvalue(), name="data.xlsx")
    assert (loaded.data.x.tolist(), loaded.skipped) == ([2001, 2001.5, 2002], 1)
