"""What `rmse` says of the errors' sizes, the two gradients and the two descents."""

import numpy as np
from pytest import approx

from mathcore import Dataset
from tests.reading_back import assert_quotes, bar_heights, line_on, points_on
from tests.scenes.test_rmse import arrows_on
from tests.truth import oracle
from tests.truth.claims import Claims
from tests.watching import pieces, read_off, readout

claims = Claims(
    Dataset.of([1, 2, 3, 4], [3, 3, 5, 9], name="errors of one size"),
    Dataset.of([1, 2, 3, 4, 5], [10.1, 19.8, 30.3, 39.9, 50], name="almost on a line"),
    Dataset.of(range(100), np.arange(100) + 200 * (np.arange(100) == 50), name="one large miss"),
)


def sizes(case):
    """Of the errors of the line that the lesson opens with, in all the rows."""
    if "sizes" not in case.notes:
        line = line_on(case.frame, case.frame.scene.view.plot)
        case.notes["sizes"] = np.abs(line.predict(case.data.x) - case.data.y)
    return case.notes["sizes"]


def root_mean_square(values):
    return np.sqrt(np.mean(values**2))


def scatter(data):
    return oracle.least_mse(data.x, data.y) ** 0.5


def arrow_lengths(case, panel):
    tails, tips = arrows_on(case.frame, panel.plot)
    assert len(tails) >= 5
    return np.abs(tips - tails)


def bars(case):
    """From left to right, each bar's size and its share of the width of them all."""
    drawn = case.frame.scene.sizes
    across = pieces([drawn.bars], 4)[..., 0]
    order, widths = across.mean(axis=1).argsort(), np.ptp(across, axis=1)
    return bar_heights(drawn.bars)[order] / drawn.plot.y_scale, widths[order] / widths.sum()


@claims.about("perfect")
def the_points_lie_exactly_on_a_line(case):
    noise = oracle.rounding(case.data.y)
    case.is_true(scatter(case.data) <= 1e-4 * noise, unless=scatter(case.data) > noise)


@claims.about("tight")
def the_points_are_almost_on_a_line_and_the_first_line_is_tilted(case):
    least, size = scatter(case.data), case.data.y.std()
    noise = oracle.rounding(case.data.y)
    case.is_true(least <= 0.05 * size, unless=least > 0.15 * size + noise)
    case.is_true(root_mean_square(sizes(case)) > 1.001 * least + noise)


@claims.at_end_of("side")
def the_square_and_its_side_are_those_of_the_line(case):
    assert_quotes(readout(case.frame, "mse_of_square"), np.mean(sizes(case) ** 2))
    assert_quotes(readout(case.frame, "rmse_of_square"), root_mean_square(sizes(case)))


@claims.about("rmse")
def rmse_of_the_line(case):
    case.is_number(root_mean_square(sizes(case)))


@claims.about("mae")
def mae_of_the_line(case):
    case.is_number(sizes(case).mean())


@claims.about("untypical")
def most_misses_are_far_smaller(case):
    shares = sizes(case) / root_mean_square(sizes(case))
    case.is_true(np.mean(shares < 1 / 3) > 0.5, unless=np.mean(shares < 1 / 2) <= 0.5)


@claims.about("best_slope")
def slope_of_least_squares(case):
    x, y = case.data.x, case.data.y
    case.is_number(oracle.slope_of(oracle.least_squares(x, y), x), oracle.rounding(y) / np.ptp(x))


@claims.about("bound")
def deviation_of_x(case):
    case.is_number(case.data.x.std())


@claims.at_end_of("linear")
def each_arrow_is_shorter_than_the_last(case):
    assert (np.diff(arrow_lengths(case, case.frame.scene.mse)) < 0).all()


@claims.at_end_of("divided")
def the_arrows_stay_long_for_longer(case):
    lesson = case.frame.scene
    on_mse, on_rmse = (arrow_lengths(case, panel) for panel in (lesson.mse, lesson.rmse))
    kept = on_rmse / on_rmse[0]
    assert (kept[1:] > on_mse[1:] / on_mse[0]).all()
    if case.facts["perfect"]:
        assert kept == approx(1, abs=1e-4)
    elif case.facts["tight"]:
        assert kept.min() > 0.6
    else:
        assert (np.diff(kept) < 0).all()


@claims.at_end_of("perfect")
def on_one_line_the_gradient_keeps_its_size(case):
    lesson = case.frame.scene
    x, y = points_on(case.frame, lesson.view.plot)
    assert oracle.least_mse(x, y) ** 0.5 * lesson.view.plot.y_scale < 1e-3
    lengths = arrow_lengths(case, lesson.rmse)
    assert lengths / lengths[0] == approx(1, abs=1e-4)
    assert_quotes(readout(case.frame, "gradient_is"), -case.data.x.std())


@claims.at_end_of("overshoot")
def steps_settle_on_the_parabola_and_hop_across_the_v(case):
    lesson, x = case.frame.scene, case.data.x
    best = oracle.slope_of(oracle.least_squares(x, case.data.y), x)
    shrinking, equal = (arrow_lengths(case, panel) for panel in (lesson.mse, lesson.rmse))
    assert (np.diff(shrinking) < 0).all() and equal / shrinking[0] == approx(1, abs=1e-4)
    settled, hopping = (arrows_on(case.frame, p.plot)[1] - best for p in (lesson.mse, lesson.rmse))
    assert abs(settled[-1]) < 0.05 * shrinking[0]
    assert (hopping[-4:] * hopping[-5:-1] < 0).all()


@claims.about("alike")
def rmse_is_about_the_mae(case):
    ratio = root_mean_square(sizes(case)) / sizes(case).mean()
    higher = read_off(str(case.facts["rmse"]))[0] > read_off(str(case.facts["mae"]))[0]
    case.is_true(not higher, unless=ratio > 1.1)


@claims.at_end_of("sizes")
def the_bars_are_sorted_and_show_what_share_of_the_errors_is_large(case):
    heights, widths = bars(case)
    slack = 1e-5 * heights.max()
    assert (np.diff(heights) > -slack).all()
    for height, before in zip(heights, np.cumsum(widths) - widths / 2, strict=True):
        smaller, no_larger = (np.mean(sizes(case) < height + way * slack) for way in (-1, 1))
        assert smaller - 0.1 < before < no_larger + 0.1


@claims.about("equal")
def the_sizes_hardly_spread(case):
    spread = sizes(case).std() / sizes(case).mean()
    case.is_true(spread < 0.005, unless=spread > 0.05)


@claims.at_end_of("triangle")
def the_spread_is_the_deviation_of_the_sizes(case):
    assert_quotes(readout(case.frame, "spread"), sizes(case).std())


@claims.at_end_of("even")
def the_same_total_is_shared_equally(case):
    assert bars(case)[0] / sizes(case).mean() == approx(1, abs=1e-5)
    for key in ("mae_is", "rmse_is"):
        assert_quotes(readout(case.frame, key), sizes(case).mean())


def lopsided(case):
    """All the sizes, if `few` are as tall as the last bar and the rest share what is left."""
    few, rows, tallest = case.facts["few"], case.data.x.size, bars(case)[0][-1]
    rest = (sizes(case).sum() - few * tallest) / (rows - few)
    return np.repeat([rest, tallest], [rows - few, few])


@claims.about("few")
def so_many_points_have_most_of_the_total(case):
    shared, (heights, widths) = lopsided(case), bars(case)
    assert heights[0] == approx(shared[0], rel=1e-3, abs=0)
    assert shared[-case.said :].sum() > 0.75 * shared.sum()
    assert widths[heights > shared.mean()].sum() == approx(case.said / shared.size, abs=0.1)


@claims.about("several")
def more_than_one_bar_shoots_up(case):
    case.is_true(np.sum(bars(case)[0] > sizes(case).mean()) > 1)


@claims.about("ratio")
def rmse_is_so_many_times_the_mae(case):
    rmse, mae = root_mean_square(lopsided(case)), sizes(case).mean()
    case.is_number(rmse / mae, slack=1e-5)
    assert case.said > 1.5
    assert_quotes(readout(case.frame, "mae_is"), mae)
    assert_quotes(readout(case.frame, "rmse_is"), rmse)
