import numpy as np
import pytest
from pytest import approx

import mathcore as mc
from scenes.kit.shape import Layer
from tests.watching import (
    assert_shows,
    centres,
    drawn_line,
    labels,
    pieces,
    shapes,
    values_at,
    watch,
)
from tests.wild import wild_dataset


def fits_of_drawn_drag(frame):
    """Fresh fits to all rows, with the dragged ones raised as far as the last cross has been."""
    lesson = frame.scene
    data, rows = lesson.data, lesson.drag.rows
    crosses = centres(pieces(shapes(frame, lesson.colors.data), curves=2))
    _, height = values_at(lesson.plot, crosses[-1])
    y = data.y + np.isin(np.arange(len(data)), rows) * (height - data.y[rows[-1]])
    losses = {"mse": mc.Squared(), "huber": mc.Huber(lesson.delta), "mae": mc.Absolute()}
    return {key: mc.fit(data.x, y, loss) for key, loss in losses.items()}, y[rows].mean()


def fits_law(data):
    def look(frame):
        lesson = frame.scene
        fits, height = fits_of_drawn_drag(frame)
        plot, panel, x = lesson.plot, lesson.panel, lesson.data.x
        for key, best in fits.items():
            color = getattr(lesson.colors, key)
            (line,) = shapes(frame, color, Layer.LINE, within=plot.area)
            drawn = plot.up(drawn_line(plot, line).predict(x))
            assert drawn == approx(plot.up(best.line.predict(x)), abs=1e-5)
            (head,) = shapes(frame, color, Layer.POINT, within=panel.area)
            assert centres(pieces([head], 8))[0] == approx(
                panel.point(height, best.slope), abs=1e-5
            )
            (readout,) = [
                label
                for label in labels(frame)
                if label.style.color == color and label.get_left()[0] > panel.area.left
            ]
            assert_shows(readout, best.slope)

    watch("outlier", look, data, ("follow", "let_go", "huber"))


def test_tied_fits_are_drawn_by_the_tie_rule():
    fits_law(mc.built_in("five"))


def words(data=None, **inputs):
    timeline = watch("outlier", lambda frame: None, data, moving=False, **inputs)
    said = (f"{cue.beat.heading} {cue.beat.caption}" for cue in timeline.cues)
    return " ".join([*said, timeline.alt])


def test_the_words_for_eleven():
    said = words()
    assert "they agree exactly" in said
    assert "The MAE line does not move" in said
    assert "From a height of 11.81, Huber's line stops" in said
    assert "adds 0.0455 to the slope" in said


def test_the_words_admit_that_mae_moves_on_five():
    said = words(mc.built_in("five"))
    assert "The MAE line stops at 10.00" in said
    assert "does not move" not in said
    assert "stays at" not in said


def test_the_words_admit_that_nothing_resists_a_lone_far_point():
    said = words(mc.built_in("anscombe-4"))
    assert "no line lets go" in said
    assert "Only MSE" not in said


def test_the_words_follow_delta():
    assert "Huber's line has not settled" in words(delta=500)


def test_a_group_is_named_as_one():
    said = words(mc.synthetic(1, rows=400))
    assert "points move" in said
    assert "One point moves" not in said


@pytest.mark.parametrize("seed", range(12))
def test_claims_about_moving_hold_on_wild_data(seed):
    heights = {}

    def look(frame):
        x, plot = frame.scene.data.x, frame.scene.plot
        fits, _ = fits_of_drawn_drag(frame)
        heights[frame.beat] = {key: plot.up(best.line.predict(x)) for key, best in fits.items()}

    timeline = watch("outlier", look, wild_dataset(seed), moving=False)
    said = " ".join(cue.beat.caption for cue in timeline.cues)

    def moved(key, beat):
        return np.abs(heights[beat][key] - heights["grab"][key]).max() > 1e-7

    assert ("MAE line does not move" in said) == (not moved("mae", "let_go"))
    assert ("MAE line shifts" in said) == moved("mae", "follow")
    assert ("so does Huber's" in said) == moved("huber", "follow")
