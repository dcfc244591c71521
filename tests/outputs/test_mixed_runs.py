"""A folder that several runs wrote. Its gallery shows together only what belongs together."""

import re
from contextlib import chdir
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from PIL import Image

from lossreel import render as render_in_python
from tests.running import (
    BRIEF_LESSON,
    BRIEF_WORDS,
    MANIFEST,
    lossreel,
    run_here,
    write_brief_lesson,
)


@pytest.fixture(autouse=True)
def folder(tmp_path):
    write_brief_lesson(tmp_path)
    (tmp_path / "pay.csv").write_text("age,salary\n1,2\n2,4\n3,77\n")
    (tmp_path / "words.toml").write_text('lessons."brief.py".beats.back.say = "Home again."')
    with chdir(tmp_path):
        yield tmp_path


def render(formats, **options):
    """The files that it names as out of date, each with what has changed."""
    outcome = run_here(**{"lessons": "brief.py", "formats": formats, "quality": "low"} | options)
    assert outcome.failed == {}
    return outdated(outcome)


def outdated(outcome):
    notes = (re.fullmatch(r"out/(.*) is out of date.*: (.*)\.", note) for note in outcome.notes)
    return dict(found.groups() for found in notes if found)


def page():
    return BeautifulSoup(Path("out/index.html").read_text("utf-8"), "html.parser")


def cards():
    return [[a.text for a in card.select(".files a")] for card in page().select("article")]


def pictures():
    return {image["src"]: image["alt"] for image in page().select("img")}


def test_other_data_leave_nothing_of_the_old_in_the_page():
    render("webm,gif", data="pay.csv")
    assert "salary" in str(page())
    assert render("mp4") == {"brief.gif": "data", "brief.webm": "data"}
    assert cards() == [["brief.mp4", "brief.png", "brief.vtt", "brief.json"]]
    assert [word for word in ("salary", "brief.webm", "brief.gif") if word in str(page())] == []
    assert Path("out/brief.webm").exists()
    assert render("webm,gif") == {}
    assert cards()[0][:3] == ["brief.mp4", "brief.webm", "brief.gif"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("change", "changed"),
    [
        ({"script": "words.toml"}, "words"),
        ({"delta": 2.0}, "data"),
        ({"themes": "light"}, "theme"),
        ({"beats": "back"}, "beats"),
        ({"quality": "medium"}, "quality"),
        ({"burn_captions": True}, "burn_captions"),
    ],
)
def test_a_player_never_has_two_videos_that_differ(change, changed):
    render("mp4")
    assert render("webm", **change) == {"brief.mp4": changed}
    assert [source["src"] for source in page().select("video source")] == ["brief.webm"]


@pytest.mark.slow
def test_a_whole_timeline_outdates_a_clip_until_the_clip_is_asked_for_again():
    render("mp4", beats="back")
    assert render("json") == dict.fromkeys(("brief.mp4", "brief.png", "brief.vtt"), "beats")
    assert cards() == []
    assert render("gif").keys() == {"brief.mp4", "brief.png", "brief.vtt"}
    assert render("mp4", beats="back") == {}
    assert cards() == [["brief.mp4", "brief.gif", "brief.png", "brief.vtt", "brief.json"]]


@pytest.mark.slow
def test_what_a_file_does_not_depend_on_does_not_outdate_it():
    render("gif")
    assert render("mp4", script="words.toml", beats="back") == {}
    assert render("gif", width=320) == {}
    assert render("vtt", script="words.toml", beats="back", quality="medium") == {}
    assert len(cards()[0]) == 5


@pytest.mark.slow
def test_an_edited_lesson_outdates_its_files_and_no_others(folder):
    write_brief_lesson(folder, name="other")
    render("gif", lessons=["brief.py", "other.py"])
    write_brief_lesson(folder, BRIEF_LESSON.replace("0.5", "0.7"))
    assert render("png") == {"brief.gif": "source"}
    assert list(pictures()) == ["brief.png", "other.gif"]


@pytest.mark.slow
@pytest.mark.parametrize("change", [{}, {"data": "pay.csv"}, {"beats": "back"}])
def test_a_readme_snippet_pairs_only_the_same_picture(folder, change):
    (folder / "night.toml").write_text('colors.background = "#000"')
    render("gif", themes="dark,light")
    render("gif", themes="dark,night.toml", **change)
    snippet = page().select_one('[data-theme="dark"] [data-for="GitHub README"] pre').text
    assert ("brief-light.gif" in snippet) == (not change)


@pytest.mark.slow
def test_sections_of_one_project_with_other_data_get_a_card_each(folder):
    (folder / "lossreel.toml").write_text(
        'lessons = "brief.py"\n[[render]]\nformats = "gif"\ndata = "pay.csv"\n'
        '[[render]]\nformats = "png"\nquality = "low"\n'
    )
    lossreel(folder, "build")
    assert cards() == [["brief.gif"], ["brief.png"]]


@pytest.mark.slow
def test_a_talk_names_its_older_files_and_the_gallery_drops_them():
    render("gif")
    talk = {"lessons": "brief.py", "quality": "low"}
    run_here("talk", **talk, formats="pdf", data="pay.csv")
    assert outdated(run_here("talk", **talk, formats="html")) == {"talk.pdf": "data"}
    assert [link.text for link in page().select("p.hint a")] == ["talk.html"]


@pytest.mark.slow
def test_a_talk_leaves_an_edited_gallery_alone():
    render("png")
    Path("out/index.html").write_text(edited := f"{page()}<p>Mine", "utf-8")
    assert run_here("talk", lessons="brief.py", formats="pdf").failed == {}
    assert Path("out/index.html").read_text("utf-8") == edited


@pytest.mark.slow
def test_a_plain_scene_is_outdated_by_a_picture_that_it_shows_and_not_by_a_theme():
    Path("p.py").write_text(
        "from manim import *\nclass P(Scene):\n"
        "    def construct(self): self.add(ImageMobject('logo.png')).wait(0.2)\n"
    )
    Image.new("RGB", (8, 8), "red").save("logo.png")
    render("mp4", lessons="p.py")
    assert render("webm", lessons="p.py", themes="light") == {}
    assert cards() == [["p.mp4", "p.webm", "p.png", "p.vtt", "p.json"]]
    Image.new("RGB", (8, 8), "blue").save("logo.png")
    assert render("webm", lessons="p.py") == {"p.mp4": "source"}


@pytest.mark.slow
def test_a_check_outdates_nothing_but_its_sheet_can_be_outdated():
    render("gif")
    assert outdated(run_here("check", lessons="brief.py", data="pay.csv")) == {}
    assert render("png") == {"brief.sheet.png": "data"}
    assert cards() == [["brief.gif", "brief.png"]]


@pytest.mark.slow
def test_an_option_with_no_effect_and_a_gif_from_python_outdate_nothing():
    render("png,json", lessons="squares")
    assert render("vtt", lessons="squares", delta=2.0) == {}
    render("mp4")
    assert list(render_in_python("brief.py", formats="gif", out="out").files) == ["gif"]
    assert cards()[1][:2] == ["brief.mp4", "brief.gif"]


@pytest.mark.slow
@pytest.mark.parametrize("lost", ["out/index.html", f"out/{MANIFEST}", "out/other.gif"])
def test_a_file_that_the_gallery_cannot_vouch_for_is_named(folder, lost):
    write_brief_lesson(folder, name="other")
    render("gif", lessons="other.py")
    if lost.endswith(".gif"):
        Image.new("RGB", (8, 8)).save(lost)
    else:
        Path(lost).unlink()
    notes = run_here(lessons="brief.py", formats="gif", force=True).notes
    assert notes == ["out/index.html leaves out other.gif, until rendered again."]
    assert cards() == [["brief.gif"]]


@pytest.mark.slow
def test_a_deleted_page_is_made_again_with_the_videos_of_earlier_runs(folder):
    write_brief_lesson(folder, name="other")
    render("mp4", lessons="other.py")
    Path("out/index.html").unlink()
    render("gif")
    assert [card[0] for card in cards()] == ["brief.gif", "other.mp4"]


OWN_ALTS = 'gif_alt = "Back to {last}."\nposter_alt = "At rest."\n'


@pytest.mark.parametrize(
    ("words", "options", "gif", "poster"),
    [
        ("", {}, "A dot over y.", "A dot over y."),
        (OWN_ALTS, {}, "Back to 5.", "At rest."),
        (OWN_ALTS, {"beats": "right"}, "To the right.", "To the right"),
        (OWN_ALTS, {"script": "de.toml"}, "Ein Punkt.", "Ein Punkt."),
    ],
)
def test_alt_text_describes_what_each_file_shows(folder, words, options, gif, poster):
    source = BRIEF_LESSON.replace("    def con", '    highlight = ("back",)\n\n    def con')
    write_brief_lesson(folder, source, words + BRIEF_WORDS)
    (folder / "de.toml").write_text('lessons."brief.py".alt = "Ein Punkt."')
    render("gif,png", width=160, **options)
    assert pictures() == {"brief.gif": gif, "brief.png": poster}
