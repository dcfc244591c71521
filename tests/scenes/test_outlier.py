import numpy as np
from pytest import approx

import mathcore as mc
from scenes.kit.shape import Layer
from tests.truth.lessons.outlier import LOW_FAR_POINT, ONE_HUGE_OUTLIER, ROWS_IN_LINE
from tests.watching import (
    assert_shows,
    centres,
    drawn_line,
    pieces,
    shapes,
    values_at,
    watch,
)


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
            assert_shows(lesson.traces.readouts[key], best.slope)
            assert lesson.traces.readouts[key] in shapes(frame, color)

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
    assert "stops at a height of 10.00" in said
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


def captions(data):
    timeline = watch("outlier", lambda frame: None, data, moving=False)
    return {cue.beat.name: cue.beat.caption for cue in timeline.cues}


def test_opposite_slopes_do_not_nearly_agree():
    assert "they already differ" in captions(ONE_HUGE_OUTLIER)["fits"]


def test_an_early_stop_is_announced_as_it_happens_and_only_then():
    said = captions(ONE_HUGE_OUTLIER)
    assert "Huber's barely moves" in said["follow"]
    assert "Huber's stops at a height" in said["follow"]
    assert "height" not in said["let_go"]


def test_a_line_that_other_rows_hold_in_place_is_not_said_to_stop():
    assert "The MAE line does not move" in captions(ROWS_IN_LINE)["follow"]


def test_the_pull_of_a_group_with_a_low_far_point_is_up_and_grows_as_it_rises():
    seen = []

    def look(frame):
        arrow = frame.scene.arrows.get("mse")
        if arrow is not None and arrow.visibility() == 1:
            seen.append((frame.scene.lift(), arrow.points[4, 1] - arrow.points[0, 1]))

    watch("outlier", look, LOW_FAR_POINT, ("squared",))
    _, lengths = np.transpose(sorted(seen))
    assert lengths[-1] > 2 * lengths[0] > 0
    assert np.diff(lengths).min() >= 0
