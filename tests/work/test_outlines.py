"""A lesson's words are filled in outside it, from facts that went through the cache."""

import pytest

from lossreel.outputs.report import as_json
from lossreel.passes.outline import Outline, Storyboard
from lossreel.passes.showing import PackedTheme, Showing
from lossreel.reels import Reel
from lossreel.script import Script
from lossreel.work.task import Take, perform
from scenes.kit.theme import Theme
from tests.watching import DATASETS, SQUARES_FIRST, TINY, watch


@pytest.mark.parametrize("data", DATASETS.values(), ids=DATASETS)
@pytest.mark.parametrize("lesson", SQUARES_FIRST)
def test_a_reel_has_the_words_and_times_that_the_lesson_gives_itself(lesson, data, tmp_path):
    words = Script().words(lesson)
    outline = Outline(
        Showing(lesson, PackedTheme.of(Theme.built_in()), data, None, words.on_screen())
    )
    perform(outline, tmp_path / "take", outline.tools())
    (board,) = Take(tmp_path / "take").part("boards", list[Storyboard])
    reel, own = Reel(lesson, outline.showing, board, words), watch(lesson, id, data, moving=False)
    assert as_json(lesson, "", reel.timeline(TINY.fps)) == as_json(lesson, "", own)
    assert all(reel.text(cue.beat, "shows") for cue in own.cues)
