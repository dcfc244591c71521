import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from mathcore import Line
from scenes.kit.axis import Axis, padded
from scenes.kit.equation import Equation
from scenes.kit.errors import InputError
from scenes.kit.label import measure, wrapped
from scenes.kit.live import Knob, Live
from scenes.kit.numerals import NumberFormat, as_given, number
from scenes.kit.stacking import stacked
from scenes.kit.theme import Font
from scenes.kit.typeset import typeset
from scenes.kit.words import Run, Words
from tests.watching import read_off

INTER = Font("Inter")
sizes = st.floats(-40, 40).map(lambda power: 10**power)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0.48, "0.48"),
        (30.88, "30.88"),
        (-0.0475, "−0.0475"),
        (2020, "2020"),
        (39343, "39,343"),
        (31270951.7, "31.3×10⁶"),
        (4.2e-7, "420×10⁻⁹"),
        (0, "0"),
    ],
)
def test_how_numbers_read(value, text):
    assert str(number(value)) == text


@pytest.mark.parametrize(("value", "text"), [(3, "3"), (0.125, "0.125"), (2e-30, "2×10⁻³⁰")])
def test_settings_keep_their_own_digits(value, text):
    assert str(as_given(value)) == text


@given(sizes, st.floats(1, 1e12), st.floats(0, 1))
def test_a_cost_readout_keeps_two_digits_at_every_value(least, ratio, share):
    value = least * ratio**share
    shown, rounding = read_off(str(NumberFormat.for_sizes([least, least * ratio])(value)))
    assert abs(shown - value) <= rounding <= 0.051 * value


@given(sizes, st.floats(1, 1e5), st.floats(0, 1))
def test_a_cost_readout_keeps_its_width(least, ratio, share):
    form = NumberFormat.for_sizes([least, least * ratio])
    widths = [measure(form(value), INTER)[0] for value in (least * ratio**share, least * ratio)]
    assert widths[0] == approx(widths[1])


@given(sizes, st.sampled_from([0, -0.5, 3, 2000, -1e6, 1.7e9]), st.integers(2, 9))
def test_tick_labels_with_their_suffix_give_the_ticks(span, start, steps):
    axis = Axis.over(*padded([start * span, (start + 1) * span]), steps)
    shift, _, power = axis.suffix.partition("(")
    offset = -read_off(shift.replace(" ", ""))[0] if shift.strip() else 0
    values = [read_off(label + power.rstrip(")"))[0] + offset for label in axis.labels]
    assert len(values) >= 2
    assert values == approx(axis.ticks, abs=1e-4 * span, rel=0)
    assert -1e-5 <= axis.share(axis.ticks).min() <= axis.share(axis.ticks).max() <= 1 + 1e-5


@pytest.mark.parametrize(
    ("lines", "x", "text"),
    [
        ([Line(0.1, 3.1), Line(0.6, 2.2)], [1, 5], "hat(y) = 0.60x + 2.20"),
        ([Line(1, 0, 2000), Line(-0.5, -3, 2000)], [2001, 2020], "hat(y) = −0.50(x − 2000) − 3.00"),
    ],
)
def test_equations(lines, x, text):
    phrase = Equation(lines, np.array(x, dtype=float))(lines[-1])
    assert "".join(run.content for run in phrase).replace("\u2007", "") == text


@given(st.lists(st.floats(-5, 5), min_size=1, max_size=5))
def test_stacked_labels_keep_apart_and_inside(wanted):
    heights = stacked(wanted, 0.4, -2, 2, ties=range(len(wanted)))
    assert np.all(np.diff(np.sort(heights)) >= 0.4 - 1e-9)
    assert np.all(np.abs(heights) <= 2 + 1e-9)


def test_labels_with_room_are_not_moved():
    assert stacked([1, -1, 0], 0.4, -2, 2, ties=range(3)) == approx([1, -1, 0])


def test_a_live_value_follows_only_the_knobs_that_it_read():
    switch, left, right, runs = Knob(1.0), Knob(2.0), Knob(3.0), []
    inner = Live(lambda: left() if switch() else right())
    outer = Live(lambda: runs.append(1) or inner() * 10)
    assert outer() == 20
    right.set(4.0)
    assert (outer(), len(runs)) == (20, 1)
    switch.set(0.0)
    assert outer() == 40
    right.set(5.0)
    assert (outer(), len(runs)) == (50, 3)


def test_text_sits_on_its_baseline_and_a_fraction_keeps_its_bar():
    assert typeset(Run("text", "H"), INTER, False).path[:, 1].min() == approx(0, abs=1e-6)
    fraction, one, m = (typeset(Run("math", s), INTER, False) for s in ("display(1/m)", "1", "m"))
    assert len(fraction.path) == len(one.path) + len(m.path) + 16


def test_markup_in_text_is_drawn_character_for_character():
    text = '#*_$<b>@\\"`~--...'
    each = sum(len(typeset(Run("text", character), INTER, False).path) for character in text)
    assert len(typeset(Run("text", text), INTER, False).path) == each


def test_a_missing_character_is_named():
    with pytest.raises(InputError, match=r"(?s)Inter has no '価' \(U\+4FA1\).*--theme"):
        typeset(Run("text", "Price 価"), INTER, False)


def test_long_names_wrap_whole():
    name = "Average weekly household spending on food and drink in euros"
    lines = wrapped(name, INTER, 4)
    assert lines.replace("\n", " ") == name
    assert measure(lines, INTER)[0] <= 4


def test_words_choose_variants_and_name_unknown_placeholders():
    say = ["A", {"tied": "tie of {n}.", "otherwise": "winner."}]
    words = Words({"beats": {"end": {"say": say}, "slip": {"say": "{cots}"}}})
    assert words.of_beat("end", "say", {"tied": True, "n": 1200}) == "A tie of 1,200."
    assert words.of_beat("end", "say", {"tied": False}) == "A winner."
    with pytest.raises(InputError, match=r"placeholder 'cots'\. Did you mean 'cost'"):
        words.of_beat("slip", "say", {"cost": 1})
