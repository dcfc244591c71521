"""The likelihood lesson: what is drawn, read back from the picture and held to SciPy."""

import numpy as np
import pytest
from pytest import approx
from scipy import stats

import mathcore as mc
from scenes.kit.bells import PEAK
from scenes.kit.powers import from_log
from scenes.kit.shape import Layer
from tests.reading_back import assert_quotes, line_on
from tests.watching import (
    Readouts,
    centres,
    labels,
    pieces,
    readout,
    shapes,
    values_at,
    watch,
)

SUPERSCRIPT = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")


def log_of(label):
    """The log of the number in a label, which may be too small for a float."""
    (digits,) = [run.content for run in label.phrase() if run.kind == "digits"]
    return log_written(digits)


def log_written(text):
    digits, _, power = text.partition("×10")
    return np.log(float(digits)) + np.log(10) * int(power.translate(SUPERSCRIPT) or 0)


def line_in(frame, color):
    return line_on(frame, frame.scene.view.plot, color)


def drawn_heights(frame):
    """Every row's y, with those of the rows that have bells read from their crosses."""
    lesson, y = frame.scene, frame.scene.data.y.copy()
    y[lesson.rows] = values_at(lesson.view.plot, centres(pieces([lesson.view.points[1]], 2)))[1]
    return y


def assert_bells(frame, color, line, noise):
    """Each outline and each bar is the density of its own error, to one scale."""
    lesson, plot = frame.scene, frame.scene.view.plot
    x = lesson.data.x[lesson.rows]
    (bells,) = shapes(frame, color, Layer.AREA, within=plot.area)
    outlines = bells.points[::4, :2].reshape(len(x), -1, 2)[:, :-2]
    errors = line.predict(x)[:, None] - values_at(plot, outlines)[1]
    scale = PEAK / noise.pdf(0)
    assert outlines[..., 0] - plot.across(x)[:, None] == approx(scale * noise.pdf(errors), abs=1e-5)
    bars = np.ptp(pieces([lesson.view.bars], 1)[..., 0], axis=1)
    own = line.errors(x, drawn_heights(frame)[lesson.rows])
    assert bars == approx(scale * noise.pdf(own), abs=1e-5)


def law(data):
    with_dots = set()

    def look(frame):
        lesson, data, colors = frame.scene, frame.scene.data, frame.scene.colors
        line, best = line_in(frame, colors.model), mc.fit(data.x, data.y)
        noise = stats.norm(scale=lesson.view.sigma)
        assert_bells(frame, colors.mse, line, noise)
        errors = line.errors(data.x, drawn_heights(frame))
        logs = noise.logpdf(errors)
        lines = [*logs[lesson.rows], np.delete(logs, lesson.rows).sum()]
        if frame.beat in ("slide", "sum"):
            count = min(len(data), len(lines))
            column = [*lesson.ledger.heights[1:], lesson.ledger.product[0]]
            cells = [*column[:count], lesson.ledger.product[-3]]
            assert list(map(log_of, cells)) == approx([*lines[:count], logs.sum()], abs=0.006)
            entries, result = lesson.ledger.sum
            assert_quotes(result[-1], logs.sum())
            for cell, value in zip(entries[1:], lines[:count], strict=True):
                assert_quotes(cell, value)
        if frame.beat == "peak":
            share = np.exp(logs.sum() - noise.logpdf(data.errors(best.line)).sum())
            for plot, value in zip(lesson.costs.plots, (share, np.mean(errors**2)), strict=True):
                for dot in shapes(frame, layer=Layer.POINT, within=plot.area):
                    with_dots.add(plot)
                    at = centres(pieces([dot], 8))[0]
                    assert at == approx(plot.point(line.slope, value), abs=1e-4)
        for label in readouts.on(frame, "gaussian_height"):
            assert log_of(label) == approx(logs[lesson.rows[lesson.view.middle]], abs=0.006)

    with Readouts("gaussian_height") as readouts:
        watch("likelihood", look, data, ("slide", "sum", "peak", "tails", "chase"))
    assert len(with_dots) == 2

    def look_at_fits(frame):
        lesson, x, y = frame.scene, frame.scene.data.x, drawn_heights(frame)
        for color, loss in ((lesson.colors.mse, mc.Squared()), (lesson.colors.mae, mc.Absolute())):
            line = line_in(frame, color)
            assert loss.cost(line.errors(x, y)) == approx(mc.fit(x, y, loss).cost, 1e-6, abs=0)
        row, sigma = lesson.rows[lesson.view.middle], lesson.view.sigma
        for name, color, noise in (
            ("gaussian", lesson.colors.mse, stats.norm(scale=sigma)),
            ("laplace", lesson.colors.mae, stats.laplace(scale=sigma / stats.laplace.std())),
        ):
            error = line_in(frame, color).errors(x, y)[row]
            assert_quotes(readout(frame, f"{name}_loss"), -noise.logpdf(error))

    watch("likelihood", look_at_fits, data, ("mae",), moving=False)

    def look_at_tails(frame):
        lesson, tails, colors = frame.scene, frame.scene.tails, frame.scene.colors
        plot = {"laplace": tails.whole, "heavy": tails.tail, "vee": tails.losses}[frame.beat]
        errors = line_in(frame, colors.model).errors(lesson.data.x, drawn_heights(frame))
        outlier, sigma = errors[lesson.rows[lesson.view.middle]], lesson.view.sigma
        for name, color, noise in (
            ("gaussian", colors.mse, stats.norm(scale=sigma)),
            ("laplace", colors.mae, stats.laplace(scale=sigma / stats.laplace.std())),
        ):
            (curve,) = shapes(frame, color, Layer.LINE)
            across, heights = values_at(plot, curve.points[::4, :2])
            if plot is tails.losses:
                assert heights == approx(-noise.logpdf(across), abs=1e-6)
                assert_quotes(readout(frame, f"{name}_loss"), -noise.logpdf(outlier))
            else:
                assert heights == approx(noise.pdf(across), rel=1e-5, abs=0)
                shown = log_of(readout(frame, f"{name}_height"))
                assert shown == approx(noise.logpdf(outlier), abs=0.006)

    watch("likelihood", look_at_tails, data, ("laplace", "heavy", "vee"), moving=False)


@pytest.mark.parametrize(
    "data",
    [None, mc.Dataset.of([1, 2, 3], [2, 4, 6]), mc.synthetic(1, rows=100_000)],
    ids=["five", "perfect fit", "100,000 rows"],
)
def test_the_product_only_rises_as_the_line_slides(data):
    seen = []

    def look(frame):
        seen.append(log_of(frame.scene.ledger.product[-3]))

    watch("likelihood", look, data, ("slide",))
    assert (np.diff(seen) >= 0).all() and seen[-1] > seen[0] + 1


@pytest.mark.parametrize(
    ("beat", "plot", "sign"), [("parabola", "logs", 1), ("flip", "losses", -1)]
)
def test_the_bells_log_is_drawn_as_the_parabola(beat, plot, sign):
    def look(frame):
        panels = frame.scene.panels
        errors, heights = values_at(getattr(panels, plot), panels.copy[0].points[::4, :2])
        assert heights == approx(sign * stats.norm.logpdf(errors, scale=0.48**0.5), abs=1e-9)

    watch("likelihood", look, beats=(beat,), moving=False)


def test_the_upright_bell_has_the_heights_that_were_multiplied():
    def look(frame):
        panels = frame.scene.panels
        tops = pieces([panels.samples[0]], 1)[:, -1]
        heights = values_at(panels.heights, tops)[1]
        assert heights == approx([0.296, 0.396, 0.203, 0.396, 0.552], abs=5e-4)

    watch("likelihood", look, beats=("upright",), moving=False)


def test_the_formula_is_rewritten_with_its_pictures():
    written = {}

    def look(frame):
        terms = [term for term in frame.scene.formula if term in labels(frame)]
        sources = (term.text for term in sorted(terms, key=lambda term: term.points[:, 0].min()))
        words = " ".join(source.removeprefix("display(")[:-1] for source in sources).split()
        written[frame.beat] = " ".join(w for w in words if w not in ("thin", "med", "thick"))

    watch("likelihood", look, moving=False)
    assert written["slide"] == "L = product_i p_i"
    assert written["sum"] == "log L = sum_i log p_i"
    assert written["parabola"] == "log L = sum_i paren.l log c - 1/(2 sigma^2) e_i^2 paren.r"
    assert written["peak"] == '- log L = - m log c + 1/(2 sigma^2) m "MSE"'
    assert written["mae"] == '- log L = - m log c\' + sqrt(2)/sigma m "MAE"'


def test_on_five_the_outlier_lifts_the_gaussian_line_and_not_the_laplace_one():
    def look(frame):
        colors = frame.scene.colors
        assert line_in(frame, colors.mse).at(3) == approx(4 + (5 * 0.48**0.5 - 1) / 5)
        assert line_in(frame, colors.mae).at(3) == approx((3 * 13 + 55) / 24)

    watch("likelihood", look, beats=("mae",), moving=False)


@pytest.mark.parametrize(
    ("natural_log", "text"),
    [(np.log(0.0052), "0.00520"), (np.log(1234), "1230"), (-1e5, "3.56×10⁻⁴³⁴³⁰")],
)
def test_a_likelihood_of_any_size_is_written_with_three_digits(natural_log, text):
    assert str(from_log(natural_log)) == text
