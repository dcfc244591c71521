"""Titles: any that is allowed fits its card, thumbnail and handout, and the rest are refused."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from pptx import Presentation
from pypdf import PdfReader

from lossreel.passes.cards import Card, CardText, Thumbnail
from lossreel.passes.showing import PackedTheme
from lossreel.quality import Quality
from lossreel.titles import LONGEST_TITLE, checked_title
from scenes.kit.errors import InputError
from scenes.kit.theme import Theme
from tests.running import BRIEF_WORDS, lossreel, write_brief_lesson

LOOK = PackedTheme.of(Theme.built_in())
LONGEST = [(unit * LONGEST_TITLE)[:LONGEST_TITLE] for unit in ("a word ", "W", "‱", "Wm\n", "Ж-")]


def made(task):
    parts = {}
    task.make(parts.__setitem__)
    (part,) = parts.values()
    return part


def ink_box(luma):
    rows, columns = np.nonzero(luma > 40)
    return columns.min(), rows.min(), columns.max(), rows.max()


@pytest.mark.parametrize("title", LONGEST, ids=range(len(LONGEST)))
def test_the_longest_titles_stay_inside_the_card_and_the_thumbnail(title):
    card = Card(LOOK, Quality(640, 360, 5), CardText(title, title, title), None, None, True)
    left, top, right, bottom = ink_box(made(card)[0].final_frame().to_ndarray()[:360])
    assert min(left, 640 - right) >= 60
    assert min(top, 360 - bottom) >= 30

    Image.new("RGB", (16, 9)).save(poster := BytesIO(), "png")
    picture = Image.open(BytesIO(made(Thumbnail(LOOK, title, poster.getvalue()))))
    left, top, right, bottom = ink_box(np.asarray(picture.convert("L")))
    assert min(left, 1280 - right) >= 58
    assert 10 <= top < bottom <= 160


@pytest.mark.parametrize(
    ("title", "cause"),
    [("a" * 201, "201 characters, and the most is 200"), ("a\x01", "0001"), ("\udcff", "DCFF")],
    ids=["long", "control", "undecodable"],
)
def test_a_title_that_cannot_be_shown_is_named(title, cause):
    with pytest.raises(InputError, match=f"--title has.*{cause}"):
        checked_title(title, "--title")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "script", "cause"),
    [
        ("course", None, "--title"),
        ("talk", None, "--title"),
        ("course", "course.subtitle", "course.subtitle"),
        ("course", "course.lesson", "course.lesson"),
        ("talk", "course.title", "course.title"),
        ("course", "lessons.penalties.title", "the title of penalties"),
    ],
)
def test_a_title_of_300_words_is_refused_before_anything_is_drawn(tmp_path, command, script, cause):
    title = " ".join(["word"] * 300)
    (tmp_path / "script.toml").write_text(f'{script} = "{title}"')
    option = ("--script", "script.toml") if script else ("--title", title)
    told = lossreel(tmp_path, command, "penalties", *option, status=2).stderr
    assert f"{cause} has 1,499 characters, and the most is 200" in told
    assert len(told) < 200
    assert not (tmp_path / "out").exists()


@pytest.mark.slow
def test_a_talk_holds_the_longest_title_and_a_caption_longer_than_a_page(tmp_path):
    title, caption = LONGEST[1], "m" * 121 + " again" * 900 + " end\\u0001"
    words = BRIEF_WORDS.replace("The dot goes right.", caption).replace('"A dot"', f'"{title}"')
    lesson = write_brief_lesson(tmp_path, words=words)
    lossreel(tmp_path, "talk", lesson, "--title", title, "--quality", "low")
    assert Presentation(tmp_path / "out/talk.pptx").core_properties.title == title

    handout, pieces = PdfReader(tmp_path / "out/talk.pdf"), []

    def note(text, frame, place, *_):
        if text.strip():
            x, y, _ = np.array([*place[4:], 1]) @ np.c_[np.reshape(frame, (3, 2)), [0, 0, 1]]
            pieces.append((text, x, y))

    for page in handout.pages:
        page.extract_text(visitor_text=note)
    text = "".join("".join(text for text, *_ in pieces).split())
    assert text.startswith(title * 2)
    assert (text.count("m" * 121), text.count("again")) == (1, 900)
    assert all(40 < x < 555 and 14 < y < 842 for _, x, y in pieces)
    assert [entry.title for entry in handout.outline] == [title]
