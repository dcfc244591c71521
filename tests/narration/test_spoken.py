import re

import pytest

from lossreel.narration.spoken import spoken
from lossreel.quality import CHECK_QUALITY
from scenes.catalog import LESSONS
from tests.watching import DATASETS, watch


@pytest.mark.parametrize(
    ("caption", "said"),
    [
        ("R² is 0.60.", "R squared is 0 point 6."),
        ("ŷ − y = −1.05", "y hat minus y equals minus 1 point 0 5"),
        ("It costs 5.00, or 250,000.", "It costs 5, or 250,000."),
        ("2.5×10⁻¹²", "2 point 5 times 10 to the power of minus 12"),
        ("within ±5% of δ", "within plus or minus 5 percent of delta"),
        ("0.6x + 2", "0 point 6 x plus 2"),
        ("the MAE, or θ.", "the [[ˈɛm ˈeɪ ˈiː,]] or [[θˈeɪtə.]]"),
        ("Laplace's noise", "[[ləplˈɑːsɪz]] noise"),
        ("use LinearRegression", "use Linear Regression"),
        ("a column called [[kˈæt]]", "a column called kˈæt"),
    ],
)
def test_symbols_are_said_as_a_teacher_would(caption, said):
    assert spoken(caption, "en-us") == said


def test_other_languages_keep_their_own_numbers():
    assert spoken("Der MAE ist 0,64.", "de") == "Der MAE ist 0,64."


@pytest.mark.parametrize("lesson", LESSONS)
def test_no_symbol_is_left_for_the_voice_to_guess(lesson):
    for data in DATASETS.values():
        for cue in watch(lesson, lambda _: None, data, moving=False, quality=CHECK_QUALITY).cues:
            said = re.sub(r"\[\[.*?\]\]", "", spoken(cue.beat.caption, "en"))
            assert re.fullmatch(r"[A-Za-z\d ,.;:?!'()-]+", said), said
            assert not re.search(r"[A-Z]{2}|\d\.\d", said), said
