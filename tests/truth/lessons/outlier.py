"""What `outlier` says of its three lines, held to SciPy's fits and to the frames of the drag."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from pytest import approx
from scipy import stats

from mathcore import Dataset, built_in
from scenes.kit.shape import Layer
from tests.truth import oracle
from tests.truth.claims import Claims
from tests.watching import centres, drawn_line, keyed, pieces, shapes, values_at

KEYS = ("mse", "huber", "mae")
STUDIED = {"squared": "mse", "absolute": "mae", "huber": "huber"}
_X = np.arange(200.0)
ONE_HUGE_OUTLIER = Dataset.of(
    _X, np.where(_X == 78, 87654, 2 * _X + 10 * np.sin(_X)), name="one huge outlier"
)
LOW_FAR_POINT = Dataset.of(
    np.r_[_X[:58] / 10, 9, 16],
    np.r_[_X[:58] / 10 + _X[:58] * 2 % 5 / 4 - 0.5, 9, 6],
    name="a group whose last point is far out and low",
)
ROWS_IN_LINE = Dataset.of(
    _X[:100], _X[:100] + _X[:100] * 2 % 5, name="a fifth of the rows hold the MAE line in place"
)
HIGH_LAST_POINT = Dataset.of(_X[:9], [1, 3, 2, 4, 6, 5, 7, 8, 30], name="the last is an outlier")
claims = Claims(
    ONE_HUGE_OUTLIER,
    LOW_FAR_POINT,
    ROWS_IN_LINE,
    HIGH_LAST_POINT,
    built_in("five"),
    built_in("anscombe-4"),
)


class Seen(NamedTuple):
    """One frame: how far the rows are raised, and each line's predictions for all rows."""

    beat: str
    lift: float
    lines: dict
    arrow: tuple | None


@claims.during("grab", "follow", "let_go", *STUDIED)
def note_the_picture(frame, notes):
    scene, plot = frame.scene, frame.scene.plot
    lines = {key: line_on(frame, key).predict(scene.data.x) for key in KEYS}
    arrow = None
    shape = scene.arrows.get(STUDIED[frame.beat]) if frame.beat in STUDIED else None
    if shape is not None and shape.visibility() == 1:
        points = shape.points[:, :2]
        arrow = (points[0], points[4, 1] - points[0, 1]) if len(points) else (None, 0.0)
    _, height = values_at(plot, centres(pieces(shapes(frame, scene.colors.data), curves=2))[-1])
    assert height == approx(raised(scene, scene.lift())[scene.drag.rows[-1]], abs=slack(scene))
    notes.setdefault("seen", []).append(Seen(frame.beat, scene.lift(), lines, arrow))


def line_on(frame, key):
    plot = frame.scene.plot
    (shape,) = shapes(frame, getattr(frame.scene.colors, key), Layer.LINE, within=plot.area)
    return drawn_line(plot, shape)


def seen_in(case, *beats):
    seen = [each for each in case.notes["seen"] if each.beat in beats]
    assert seen
    return seen


def raised(scene, lift):
    return scene.data.y + lift * np.isin(np.arange(len(scene.data)), scene.drag.rows)


def slack(scene):
    """A distance in y that only rounding explains."""
    return 1e-7 * scene.drag.top


def on_screen(case, gaps):
    return np.abs(gaps).max() * case.frame.scene.plot.y_scale


def key_of(case):
    return case.name.partition("_")[0]


@lru_cache(maxsize=32)
def best_line(scene, key, lift):
    x, y = scene.data.x, raised(scene, lift)
    if key == "huber":
        return oracle.least_huber(x, y, scene.delta)
    return oracle.least_squares(x, y) if key == "mse" else oracle.least_pinball(x, y)


def is_best(scene, key, lift, predictions):
    """Whether no line costs less. Lines may tie, so this compares costs."""
    x, y = scene.data.x, raised(scene, lift)

    def cost(line):
        if key == "huber":
            return oracle.huber(line, x, y, scene.delta) / scene.delta
        return oracle.mse(line, x, y) ** 0.5 if key == "mse" else oracle.mae(line, x, y)

    return cost(lambda _: predictions) <= cost(best_line(scene, key, lift)) + slack(scene) / 10


def first_lines(case):
    if case.beat == "fits":
        return {key: line_on(case.frame, key).predict(case.data.x) for key in KEYS}
    return seen_in(case, "grab")[0].lines


def last_lines(case):
    """Words may look ahead to the top of the drag before it is drawn."""
    scene = case.frame.scene
    lines = {rival.key: rival.response.last.line.predict(case.data.x) for rival in scene.rivals}
    if case.beat != "follow":
        drawn = seen_in(case, "let_go")[-1].lines
        assert max(np.abs(lines[key] - drawn[key]).max() for key in KEYS) <= slack(scene)
    return lines


def slope_of(case, predictions):
    x = case.data.x
    return (predictions[x.argmax()] - predictions[x.argmin()]) / np.ptp(x)


def gap_of(lines):
    return np.ptp(list(lines.values()), axis=0)


@claims.at_end_of("fits")
def each_line_is_the_best_under_its_loss(case):
    for key, predictions in first_lines(case).items():
        assert is_best(case.frame.scene, key, 0, predictions), key


@claims.about("agree")
def agree(case):
    gap, size = gap_of(first_lines(case)).max(), case.data.y.std() or 1
    case.is_true(gap < 1e-8 * size, unless=gap > 1e-5 * size)


@claims.about("close")
def close(case):
    """Slopes within a quarter of each other, and lines near each other beside most of the data."""
    lines = first_lines(case)
    slopes = np.array([slope_of(case, each) for each in lines.values()])
    gap, size = gap_of(lines).max(), stats.median_abs_deviation(case.data.y, scale="normal")
    if gap <= 1e-5 * (case.data.y.std() or 1):
        return
    unlike = max(np.ptp(slopes) - slack(case.frame.scene) / np.ptp(case.data.x), 0)
    case.is_true(
        unlike < 0.05 * np.abs(slopes).max() and gap < 0.1 * size,
        unless=unlike > 0.25 * np.abs(slopes).max() or gap > size / 3,
    )


@claims.about("apart")
def apart(case):
    gap = on_screen(case, gap_of(first_lines(case)))
    case.is_true(gap > 0.06, unless=gap < 0.03)


@claims.about("group")
def group(case):
    case.is_true(len(case.frame.scene.drag.rows) > 1)


@claims.about("dragged")
def dragged(case):
    case.is_number(len(set(case.frame.scene.drag.rows)))


@claims.about("tied_last")
def tied_last(case):
    x, rows = case.data.x, case.frame.scene.drag.rows
    assert np.delete(x, rows).max() <= x[rows].min(), "they are not the rightmost"
    case.is_true(np.delete(x, rows).max() == x[rows].min())


@claims.about(*(f"{key}_{end}" for key in KEYS for end in ("first", "last")))
def slope(case):
    scene, key = case.frame.scene, key_of(case)
    lift, lines = (0, first_lines) if "first" in case.name else (scene.drag.top, last_lines)
    assert is_best(scene, key, lift, lines(case)[key])
    case.is_number(slope_of(case, lines(case)[key]), slack(scene) / np.ptp(case.data.x))


@claims.about("gain")
def gain(case):
    scene, x = case.frame.scene, case.data.x
    for lift in scene.drag.top * np.array([1, 1000]):
        before, after = (oracle.slope_of(best_line(scene, "mse", each), x) for each in (0, lift))
        case.is_number((after - before) / lift)
    assert case.said > 0


def holds_for_good(case, key, predictions, lift):
    """Whether the line is a best one at this lift and at any above it."""
    scene = case.frame.scene
    lifts = lift, scene.drag.top, 30 * scene.drag.top
    return all(is_best(scene, key, each, predictions) for each in lifts)


def is_above(case, key, predictions, lift, by=0.0):
    """Whether every dragged row is so far above the line, or for Huber above its band."""
    scene = case.frame.scene
    gaps = (raised(scene, lift) - predictions)[scene.drag.rows]
    return gaps.min() - (scene.delta if key == "huber" else 0) > by


@claims.about("huber_still", "mae_still")
def still(case):
    key, first = key_of(case), first_lines(case)[key_of(case)]
    moves = np.abs(last_lines(case)[key] - first).max() > slack(case.frame.scene)
    case.is_true(not moves and holds_for_good(case, key, first, 0))


def travel(case, key):
    return seen_in(case, "follow")[-1].lines[key] - first_lines(case)[key]


@claims.about("huber_moved", "mae_moved")
def moved(case):
    way, noise = np.abs(travel(case, key_of(case))).max(), slack(case.frame.scene)
    case.is_true(way > noise, unless=way < noise / 1000)


@claims.about("huber_barely", "mae_barely")
def barely(case):
    way, mse = (on_screen(case, travel(case, key)) for key in (key_of(case), "mse"))
    plain = way > 0.6 * mse or way > max(0.06, mse / 5)
    case.is_true(1e-6 < way < max(min(0.03, mse / 3), mse / 10), unless=plain or way < 1e-10)


@claims.at_end_of("follow")
def what_follows_rises_where_the_rows_do(case):
    rows = case.frame.scene.drag.rows
    assert on_screen(case, travel(case, "mse")) > 0.04, "MSE is not seen to follow"
    assert travel(case, "mse")[rows].mean() > 0
    if case.facts["huber_moved"] and not case.facts["huber_barely"]:
        assert travel(case, "huber")[rows].mean() > 0


@claims.about("huber_stops", "mae_stops", "mae_unsettled")
def stops(case):
    key, top = key_of(case), case.frame.scene.drag.top
    settled = holds_for_good(case, key, last_lines(case)[key], top)
    clear = is_above(case, key, last_lines(case)[key], top)
    # Where lines tie, the middle one can go on moving although it would stay among the best.
    sure = settled and clear and is_the_only_best(case, key)
    if "unsettled" in case.name:
        case.is_true(not settled, unless=sure)
    else:
        case.is_true(sure, unless=not settled)


def is_the_only_best(case, key):
    """A solver ends on a corner of a tie and the lesson in its middle, so the two then differ."""
    scene = case.frame.scene
    theirs = best_line(scene, key, scene.drag.top)(case.data.x)
    return np.abs(theirs - last_lines(case)[key]).max() < 10 * slack(scene)


def stop_of(case, key):
    """The lift at which the words say that this line stops."""
    return case.facts[f"{key}_stop"].value - case.data.y[case.frame.scene.drag.rows].mean()


@claims.about("huber_stop", "mae_stop")
def stop(case):
    scene, key = case.frame.scene, key_of(case)
    lift, last, noise = stop_of(case, key), last_lines(case)[key], slack(scene)
    case.is_number(case.said)
    assert holds_for_good(case, key, last, lift)
    if lift > noise and is_the_only_best(case, key):
        assert not is_above(case, key, last, lift, by=10 * noise), "it stops sooner"
    for seen in seen_in(case, "follow", "let_go"):
        way = np.abs(seen.lines[key] - last).max()
        assert way <= noise or seen.lift < lift, "it moves after its stop"
        assert way > noise / 1000 or seen.lift > lift - 1000 * noise, "it stops sooner"


@claims.about("huber_stopped", "mae_stopped")
def stopped(case):
    key, noise = key_of(case), slack(case.frame.scene)
    paused, first = seen_in(case, "follow")[-1].lines[key], first_lines(case)[key]
    done = np.abs(paused - last_lines(case)[key]).max() <= noise
    case.is_true(done and np.abs(paused - first).max() > noise)


@claims.at_end_of("follow", "let_go")
def a_stop_is_announced_in_its_own_beat(case):
    lifts = [seen.lift for seen in seen_in(case, case.beat)]
    for key in ("huber", "mae"):
        caption = case.frame.scene.words.of_beat(
            case.beat, "say", {**case.facts, f"{key}_stop": "§"}
        )
        happens = f"{key}_stop" in case.facts and not case.facts[f"{key}_still"]
        happens = happens and min(lifts) < stop_of(case, key) <= max(lifts)
        assert ("§" in caption) == happens, key


@claims.at_end_of("let_go")
def mse_climbs_straight(case):
    seen = seen_in(case, "follow", "let_go")
    lifts, slopes = np.array([(each.lift, slope_of(case, each.lines["mse"])) for each in seen]).T
    assert stats.pearsonr(lifts, slopes).statistic > 1 - 1e-9


def arrows(case):
    """For each frame with the beat's arrow: the lift, its length upward, and the rows' gaps."""
    scene, key = case.frame.scene, STUDIED[case.beat]
    rows, found = scene.drag.rows, []
    for seen in seen_in(case, case.beat):
        if seen.arrow:
            foot, length = seen.arrow
            middle = case.data.x[rows].mean(), seen.lines[key][rows].mean()
            assert foot is None or foot == approx(scene.plot.point(*middle), abs=1e-5)
            gaps = (raised(scene, seen.lift) - seen.lines[key])[rows] * scene.plot.y_scale
            found.append((seen.lift, length, gaps))
    assert keyed(case.frame, "pull")
    lifts, lengths, gaps = map(np.array, zip(*found, strict=True))
    assert np.ptp(lifts) > 0.05 * scene.drag.top, "the ring hardly moves"
    return lifts, lengths, gaps


@claims.at_end_of("squared")
def the_arrow_is_the_mean_error_of_what_is_dragged(case):
    lifts, lengths, gaps = arrows(case)
    assert lengths == approx(gaps.mean(axis=1), abs=2e-3)
    if not case.facts["keeps_up"]:
        assert lengths.min() > 0, "it points down"
        assert lengths[lifts.argmax()] > lengths[lifts.argmin()] + 0.1, "it does not grow"


@claims.about("keeps_up")
def keeps_up(case):
    scene, rows = case.frame.scene, case.frame.scene.drag.rows
    before, after = (best_line(scene, "mse", lift)(case.data.x) for lift in (0, scene.drag.top))
    share = (after - before)[rows].mean() / scene.drag.top
    case.is_true(share > 0.97, unless=share < 0.7)


@claims.about("huber_capped", "mae_capped")
def capped(case):
    scene, key = case.frame.scene, key_of(case)
    by = (slack(scene), -slack(scene))
    clear, nearly = (is_above(case, key, last_lines(case)[key], scene.drag.top, b) for b in by)
    case.is_true(clear, unless=not nearly or (key == "mae" and not clear))
    if key == "mae" and not case.facts["group"]:
        assert nearly, "the line neither keeps up with the point nor is below it"


@claims.at_end_of("absolute")
def only_the_side_sets_the_arrow(case):
    _, lengths, gaps = arrows(case)
    sides = np.sign(gaps.round(7)).mean(axis=1)
    assert lengths == approx(sides * np.abs(lengths).max() / (np.abs(sides).max() or 1), abs=2e-3)
    if case.facts["mae_capped"]:
        assert lengths.min() >= 0, "it points down"
        assert lengths[-1] == approx(lengths.max())
        assert lengths[-1] > 0.3


@claims.at_end_of("huber")
def the_arrow_grows_to_the_edge_of_the_band(case):
    scene, (_, lengths, gaps) = case.frame.scene, arrows(case)
    cap = scene.delta * scene.plot.y_scale
    assert lengths == approx(gaps.clip(-cap, cap).mean(axis=1), abs=2e-3)
    assert lengths.min() >= 0 or not case.facts["huber_capped"], "it points down"


@claims.about("thin_band")
def thin_band(case):
    reach = on_screen(case, case.frame.scene.delta)
    case.is_true(reach < 0.03, unless=reach > 0.06)
