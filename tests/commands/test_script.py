"""Rewording and translating the course."""

import json
import re
import tomllib
from pathlib import Path

import pytest
import tomlkit

from lossreel.outputs.script_file import script_text
from lossreel.script import Script
from scenes.catalog import LESSONS, source_file
from scenes.kit.errors import InputError
from scenes.kit.words import Words
from tests.running import BRIEF_WORDS, lossreel, write_brief_lesson
from tests.watching import DATASETS, labels, watch

STORED = Path(__file__).with_name("stored")


def script(tmp_path, text):
    (tmp_path / "words.toml").write_text(text, "utf-8")
    return Script.read(tmp_path / "words.toml")


def test_an_unedited_script_changes_no_word_and_no_order_of_variants(tmp_path):
    unedited = script(tmp_path, "\ufeff" + script_text(LESSONS).replace("\n", "\r\n"))
    for lesson in LESSONS:
        theirs, own = unedited.words(lesson).table, Words.beside(source_file(lesson)).table
        assert all(json.dumps(theirs[key]) == json.dumps(own[key]) for key in own)


def translated(value):
    """Every letter outside placeholders and maths becomes an ø."""
    if isinstance(value, dict):
        return {key: each if key == "language" else translated(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(translated, value))
    if not isinstance(value, str):
        return value
    return re.sub(r"(\$[^$]+\$|\{\w+\})|[A-Za-z]", lambda found: found[1] or "ø", value)


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_translation_reaches_every_word(lesson):
    words = Script(translated(tomllib.loads(script_text([lesson])))).words(lesson)
    written = set()

    def look(frame):
        written.update(r.content for s in labels(frame) for r in s.phrase() if r.kind == "text")

    for data in DATASETS.values():
        timeline = watch(lesson, look, data, moving=False, words=words)
        written.update([timeline.title, timeline.alt], (c.beat.caption for c in timeline.cues))
    assert "ø" in "".join(written)
    assert [text for text in written if re.search("[A-Za-z]{2}", text)] == []


def test_a_script_rewords_a_users_lesson_and_is_never_overwritten(tmp_path):
    write_brief_lesson(tmp_path)
    assert lossreel(tmp_path, "script", "brief.py", "bowl").stdout == "script.toml\n"
    file = tmp_path / "script.toml"
    edited = tomlkit.parse(file.read_text("utf-8"))
    edited["lessons"]["brief.py"]["beats"]["back"] |= {"heading": "Zurück", "say": "Bei {last}."}
    file.write_text(tomlkit.dumps(edited), "utf-8")
    assert "it was kept" in lossreel(tmp_path, "script", status=2).stderr
    lossreel(tmp_path, "render", "brief.py", "--format", "json", "--script", file)
    beat = json.loads((tmp_path / "out/brief.json").read_text("utf-8"))["timeline"][1]
    assert (beat["heading"], beat["caption"]) == ("Zurück", "Bei 5.")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('lessons.bowl.beats.stpe.say = "a"', "lessons.bowl.beats: unknown beat 'stpe'"),
        (
            'lessons.bowl.beats.step.say = "{frist_mse}"',
            "step.say: unknown placeholder 'frist_mse'",
        ),
        ('lessons.bowl.beats.step.say = { arived = "a" }', "unknown placeholder 'arived'"),
        ('lessons.bowl.beats.step.say = "{first mse}"', "'{first mse}' is not a placeholder"),
        ('lessons.bowl.beats.step.sya = "a"', "Did you mean 'say'"),
        ("lessons.bowl.beats.step.say = 3", "must be text"),
        ("lessons.bowl.beats.step.pause = 1e9", "from 0 to 60"),
        ('lessons.bowl.beats.step = "a"', "must be a table"),
        ('lessons.bowl.labels.hieght = "a"', "Did you mean 'height'"),
        ('lessons.bwol.title = "a"', "Did you mean 'bowl'"),
        ('course.title = "{rows}"', "unknown placeholder 'rows'"),
        ('course.language = "German"', "not a tag"),
        ("version = 2", "reads version 1"),
        ("title = ", "not TOML"),
    ],
)
def test_a_slip_is_named(tmp_path, text, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        script(tmp_path, text)


@pytest.mark.parametrize(("entry", "cause"), [("say = 3", "in quotes"), ('pause = "a"', "0 to 60")])
def test_a_slip_in_a_users_own_words_is_named(tmp_path, entry, cause):
    write_brief_lesson(tmp_path, words=BRIEF_WORDS.replace('say = "The dot goes right."', entry))
    assert cause in lossreel(tmp_path, "render", "brief.py", status=2).stderr


def test_a_number_that_is_not_known_yet_is_named_before_anything_is_drawn(tmp_path):
    (tmp_path / "words.toml").write_text('lessons.bowl.beats.line.say = "{last_mse}"')
    done = lossreel(tmp_path, "render", "bowl", "--script", "words.toml", status=2)
    assert "bowl: beats.line.say: unknown placeholder 'last_mse'" in done.stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_stored_script_of_version_1_still_tells_every_lesson(lesson):
    words = Script.read(STORED / "script-1.toml").words(lesson)
    for data in DATASETS.values():
        timeline = watch(lesson, lambda frame: None, data, moving=False, words=words)
        assert all(cue.beat.caption for cue in timeline.cues)
