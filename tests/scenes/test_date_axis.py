import re
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import mathcore as mc
from lossreel.themes import load_theme
from mathcore.dates import decimal_years
from scenes.kit.box import Box
from scenes.kit.date_axis import date_axis
from scenes.kit.label import Label, measure, wrapped
from scenes.kit.plot import OVERHANG, Plot
from scenes.kit.theme import Font
from tests.watching import labels, watch

starts, spans = st.floats(1600, 2100), st.floats(-8.5, 2.8).map(lambda power: 10**power)


@pytest.mark.parametrize(
    ("low", "high", "ticks", "suffix"),
    [
        ("1958-03-01", "2024-06-01", "1960 1980 2000 2020", ""),
        ("2000-11-15", "2003-02-15", "2001 2002 2003", ""),
        ("2001-02-10", "2002-02-01", "2001-04 2001-07 2001-10 2002-01", ""),
        ("2001-03-12", "2001-03-15T06", "2001-03-12 2001-03-13 2001-03-14 2001-03-15", ""),
        ("2001-03-15T08:30", "2001-03-15T17", "10:00 12:00 14:00 16:00", " (2001-03-15)"),
    ],
)
def test_ticks_suit_the_span(low, high, ticks, suffix):
    axis = date_axis(*decimal_years([low, high]), most_steps=4)
    assert (" ".join(axis.labels), axis.suffix) == (ticks, suffix)


@given(starts, spans, st.integers(1, 12))
def test_each_label_is_the_date_of_its_tick(start, span, steps):
    axis = date_axis(start, start + span, steps)
    assert len(axis.ticks) >= 2
    assert start <= axis.ticks[0] < axis.ticks[-1] <= start + span + 1e-10
    if span > 2:
        assert [int(label) for label in axis.labels] == axis.ticks.tolist()
    days = re.findall(r"\d{4}-\d\d-\d\d", axis.suffix)
    ends = [axis.labels[0], axis.labels[-1]]
    if days:
        ends = [f"{days[0]}T{ends[0]}", f"{days[-1]}T{ends[1]}"]
    assert decimal_years(ends) == approx(axis.ticks[[0, -1]], abs=1e-12, rel=0)


@pytest.mark.slow
@settings(max_examples=40)
@given(starts, spans, st.floats(4.3, 12))
def test_dates_on_a_plot_keep_apart(start, span, width):
    box, theme = Box(0, 0, width, 4), load_theme("dark")
    plot = Plot(box, (start, start + span), (0, 10), ("When", "y"), theme, dates=True)
    written = [mark for mark in plot[0] if isinstance(mark, Label)][:-1]  # the last is the title
    assert tuple(label.text for label in written) == plot.x_axis.labels
    sides = [label.ink[:, 0] for label in written]
    assert min(right.min() - left.max() for left, right in pairwise(sides)) > 0.1
    assert sides[0].min() >= box.left - OVERHANG


@pytest.mark.parametrize("lesson", ["by-hand", "step-size"])
def test_lessons_that_draw_x_their_own_way_show_years(lesson):
    data = mc.Dataset.of([2001, 2001.5, 2002.25, 2003], [2, 1, 4, 5], x_is_date=True)
    shown = []
    watch(lesson, lambda frame: shown.append({e.text for e in labels(frame)}), data, moving=False)
    with_ticks = [texts for texts in shown if {"2001", "2003"} <= texts]
    assert with_ticks
    assert not any({"2001.0", "2,001"} & texts for texts in shown)


def test_text_of_any_length_is_cut_to_its_lines():
    lines = wrapped("word " * 100_000, Font("Inter"), 4).split("\n")
    assert (len(lines), lines[-1][-1]) == (3, "…")
    assert np.max([measure(line, Font("Inter"))[0] for line in lines]) <= 4
