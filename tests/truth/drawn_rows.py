"""Which rows a lesson draws, and in which units, as a viewer can tell from the frame."""

import re

import numpy as np

from tests.reading_back import crosses_in
from tests.truth import oracle
from tests.watching import labels, read_off, shapes, values_at


def check_sample(claims, drawn):
    """Holds `sampled` and `drawn` to the rows that `drawn(case)` finds in the picture."""
    claims.about("sampled")(lambda case: case.is_true(len(drawn(case)) < case.data.x.size))
    claims.about("drawn")(lambda case: case.is_number(len(drawn(case))))


def check_units(claims):
    claims.about("rescaled")(lambda case: case.is_true(bool(units_footnotes(case.frame))))


def units_footnotes(frame):
    """What follows the opening words of each."""
    found = (label for label in labels(frame) if label.key == "units")
    return ["".join(run.content for run in label.phrase() if not run.key) for label in found]


def in_footnote_units(case):
    """x and y, shifted and divided as the footnote says, if there is one."""
    footnote = "".join(units_footnotes(case.frame))

    def column(symbol, values):
        found = re.search(rf"{symbol}(?: ([−+]) ([^ )]+?))?\)?(?: ÷ (\S+?))?(?:, |$)", footnote)
        sign, shift, divisor = found.groups() if found else (None, None, None)
        if shift:
            values = values + read_off(sign + shift)[0]
        if divisor:
            values = values / read_off("10" if divisor == "10" else f"1×{divisor}")[0]
        return values

    return column("x", case.data.x), column("y", case.data.y)


def rows_at(plot, crosses, x, y):
    """The row under each of some crosses on screen."""
    gaps = np.abs(crosses[:, None] - plot.point(x, y)).max(axis=2)
    assert gaps.min(axis=1).max() < 1e-3, "a cross is not one of the rows"
    return gaps.argmin(axis=1)


def marked_rows(frame, plot, x, y):
    """The rows whose crosses are drawn at full strength."""
    found = shapes(frame, frame.scene.colors.data, within=plot.area)
    return rows_at(plot, crosses_in([shape for shape in found if shape.visibility() == 1]), x, y)


def assert_no_large_miss_is_hidden(rows, x, y):
    """A row that makes most of the least-squares cost is among `rows`."""
    squares = (oracle.least_squares(x, y)(x) - y) ** 2
    if squares.max() > max(squares.sum() / 2, 1e-12 * y.var(), (1e-12 * np.abs(y).max()) ** 2):
        assert squares.argmax() in rows, "the row that makes most of the cost is not drawn"


def curve_of(plot, shape):
    """The x and y of the corners of a graph."""
    return values_at(plot, np.vstack((shape.points[::4, :2], shape.points[-1:, :2])))
