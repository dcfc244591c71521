"""Which recordings are still heard once the words, the data or the ledger's version differ."""

import json
import shutil
import wave
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lossreel.narration.recordings import LEDGER, Recordings
from lossreel.narration.wording import Wording
from scenes.kit.errors import InputError
from scenes.kit.facts import Numeral
from scenes.kit.words import fill
from tests.running import BRIEF_LESSON, lossreel, write_brief_lesson

STORED = Path(__file__).with_name("stored") / "recorded-words-1.json"
STILL, SHIFTS = "The MAE line does not move.", "The MAE line shifts too."
MOVES = ["Drag it up.", {"still": STILL, "otherwise": SHIFTS}]
FALLS = "{y} falls from {first} to {last}."
FACTS = {"y": "Sales", "first": Numeral(5, "5.0"), "last": Numeral(3, "3.0"), "still": True}
SWAPPED = {"first": FACTS["last"], "last": FACTS["first"]}


def wording(templates, facts):
    return Wording(fill(templates[0], facts), facts, templates)


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(
    ("then", "now", "changes", "verdict"),
    [
        (MOVES, [MOVES], {"still": False}, "facts"),
        (MOVES, [["Pull it.", MOVES[1]]], {}, "wording"),
        (MOVES, [["Pull it.", MOVES[1]]], {"still": False}, "facts"),
        (MOVES, [{"still": "The MAE line stays put.", "otherwise": SHIFTS}], {}, "wording"),
        # A script's words, and then the lesson's own.
        (MOVES, [{"still": "Sie bleibt.", "otherwise": "Sie folgt."}, MOVES], {}, "wording"),
        (MOVES, ["Schau hin.", MOVES], {"still": False}, "facts"),
        # The caption has gained variants since.
        (STILL, [MOVES[1]], {"still": False}, "facts"),
        (STILL, [{"still": "The MAE line does not move at all."}], {}, "wording"),
        (STILL, [{"still": f"Now {STILL}", "otherwise": SHIFTS}], {"still": False}, "facts"),
        (["Look.", {"still": STILL}], [["Look.", {"still": STILL}]], {"still": False}, "facts"),
        ("Look.", [["Look.", {"still": STILL}]], {}, "facts"),
        (FALLS, [FALLS], SWAPPED, "numbers"),
        (FALLS, [FALLS], {"last": FACTS["first"]}, "numbers"),
        (FALLS, ["{y} goes from {first} to {last}."], SWAPPED, "numbers"),
        (FALLS, ["{y} goes from {first} to {last}."], {}, "wording"),
        (FALLS, ["{y} reaches {last}, from {first}.", FALLS], {}, "wording"),
        (FALLS, ["{y} reaches {last}, from {first}.", FALLS], SWAPPED, "numbers"),
        (FALLS, [FALLS], {"y": "Price"}, "facts"),
        ("The value of {y} falls.", ["The {y} falls."], {}, "wording"),
        ("a < b", [{"still": "a < b", "otherwise": "a > b"}], {"still": False}, "facts"),
        ("{y}, " * 60 + "and so on.", ["{y}, " * 60 + "and more."], {}, "wording"),
        ("It is 2 in 3.", ["It is 3 in 2."], {}, "numbers"),
    ],
)
def test_only_rewording_keeps_a_recording(version, then, now, changes, verdict):
    recorded = wording([then], FACTS)
    basis = recorded.basis_of(recorded.caption) if version == 2 else None
    assert wording(now, FACTS | changes).change_from(recorded.caption, basis) == verdict


@given(*[st.tuples(st.booleans(), st.booleans(), st.integers(1, 2), st.integers(1, 2))] * 2)
def test_whatever_the_rewording_the_facts_decide(then, now):
    def facts(values):
        return dict(zip(("up", "far", "a", "b"), values, strict=True))

    old = ["From {a} to {b}.", {"up": {"far": "It soars.", "otherwise": "It rises."}}]
    new = [{"up": {"far": "It rises.", "otherwise": "It creeps."}}, "To {b}, from {a}."]
    recorded = wording([old], facts(then))
    change = wording([new], facts(now)).change_from(
        recorded.caption, recorded.basis_of(recorded.caption)
    )
    assert (change == "wording") == (fill(old, facts(now)) == recorded.caption)


def test_a_fact_that_the_lesson_no_longer_has_is_judged_by_the_words():
    recorded = wording([[FALLS, MOVES]], FACTS)
    basis = recorded.basis_of(recorded.caption)
    for end, verdict in ((3, "wording"), (4, "numbers")):
        now = wording(["From 5.0 to {end}.0.", [FALLS, MOVES]], {"end": end})
        assert now.change_from(recorded.caption, basis) == verdict


def record(folder, *names):
    """The same bytes on any machine, since the stored ledger has their digest."""
    for name in names:
        (path := folder / f"voice/{name}.wav").parent.mkdir(parents=True, exist_ok=True)
        with wave.open(str(path), "wb") as file:
            file.setparams((1, 1, 8000, 0, "NONE", ""))
            file.writeframes(bytes([100] * 10 + [156] * 10) * 400)


def left_out(told):
    return {Path(line.split(":")[0]).stem for line in told.splitlines() if "is left out" in line}


def test_a_ledger_of_version_1_is_judged_by_its_variants_and_kept_whole(tmp_path):
    """It was written by `render outlier`, on the lesson's own data."""
    record(tmp_path, "outlier/grab", "outlier/follow", "outlier/compare")
    shutil.copy(STORED, tmp_path / "voice" / LEDGER)
    (tmp_path / "lossreel.toml").write_text(
        'lessons = "outlier"\nformats = "json"\nrecordings = "voice"\n'
        '[[render]]\ndata = "five"\nout = "five"\n[[render]]\nout = "own"'
    )
    told = lossreel(tmp_path, "build").stdout
    assert left_out(told) == {"follow", "compare"}
    assert told.count("is left out") == 2  # and so neither with the lesson's own data
    assert f"{STILL}\n  now:" in told

    before, after = (json.loads(f.read_bytes()) for f in (STORED, tmp_path / "voice" / LEDGER))
    assert after["version"] == 2
    assert after["recordings"]["outlier/follow"]["basis"]["chosen"]["mae_still"] is True
    for entry in after["recordings"].values():
        del entry["basis"]
    assert after["recordings"] == before["recordings"]


@pytest.mark.slow
def test_datasets_that_share_recordings_each_hear_only_what_is_true_of_them(tmp_path):
    source = BRIEF_LESSON.replace("last=", "high=self.data.y[-1] > 9, last=").replace(
        '("back", 0.0)):', '("back", 0.0), ("more", 1.0))[: 2 + (len(self.data.y) == 5)]:'
    )
    words = """\
        labels.name = "{y}"
        beats.right.say = "The dot goes right."
        beats.back.say = { high = "It ends high.", otherwise = "It ends low." }
        beats.more.say = "Once more."
    """
    write_brief_lesson(tmp_path, source, words)
    record(tmp_path, "brief/right", "brief/back", "brief/more")
    (tmp_path / "four.csv").write_text("x,y\n1,2\n2,3\n3,5\n4,40\n")
    datasets = ['a.data = "five"', 'b.data = "four.csv"']
    for order in (datasets, datasets[::-1]):
        (tmp_path / "lossreel.toml").write_text(
            'lessons = "brief.py"\nformats = "json"\nrecordings = "voice"\n'
            f"datasets = {{ {', '.join(order)} }}"
        )
        told = lossreel(tmp_path, "build").stdout
        assert told.count("the words have changed") == 1
        assert "left out.\n  then: It ends low.\n  now:  It ends high." in told


def test_a_beat_that_is_played_twice_is_judged_each_time(tmp_path):
    record(tmp_path, "brief/back")
    recordings, notes = Recordings(tmp_path / "voice"), []
    recording = recordings.of_lesson("brief", ["back"])["back"]
    turns = [wording(["Step {step}."], {"step": step}) for step in (1, 2, 1, 2)]
    assert [recordings.fits(recording, turn, notes) for turn in turns] == [True, False] * 2
    assert len(notes) == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [('{"version": 3, "recordings": []}', "later Lossreel"), ('{"version": 2}', "is damaged")],
)
def test_a_ledger_that_cannot_be_read_is_named_and_left_alone(tmp_path, text, cause):
    record(tmp_path, "brief/back")
    (tmp_path / "voice" / LEDGER).write_text(text)
    recordings = Recordings(tmp_path / "voice")
    with pytest.raises(InputError, match=cause):
        recordings.fits(recordings.of_lesson("brief", ["back"])["back"], wording(["A"], {}), [])
    assert (tmp_path / "voice" / LEDGER).read_text() == text
