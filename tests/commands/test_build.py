"""Project files."""

import json
import shutil
from contextlib import chdir
from pathlib import Path

import pytest

from lossreel.project import read_project
from tests.running import files_in, lossreel, write_brief_lesson

STORED = Path(__file__).with_name("stored")


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "my course").mkdir()
    write_brief_lesson(folder)
    (folder / "sales.csv").write_text("TV,Radio,Sales\n1,9,2\n2,7,4\n3,8,5\n4,5,9\n")
    return folder


def test_a_stored_project_of_version_1_builds_from_another_folder(folder):
    shutil.copy(STORED / "project-1.toml", folder / "lossreel.toml")
    lossreel(folder.parent, "build", folder / "lossreel.toml")
    endings = "-chapters.txt", "-thumbnail.png", "-transcript.md", ".mp4", ".srt", ".vtt"
    pictures = [f"brief-{theme}.{kind}" for theme in ("dark", "light") for kind in ("gif", "json")]
    assert files_in(folder / "site") == [
        *(f"own/{name}" for name in (*pictures, "index.html", "talk.pdf")),
        *(f"sales/{name}" for name in (*pictures, *(f"course{e}" for e in endings), "index.html")),
    ]
    facts = json.loads((folder / "site/sales/brief-light.json").read_text())["facts"]
    assert (facts["y"], facts["last"], facts["delta"]) == ("Sales", 9, "2.0")
    again = lossreel(folder, "build").stdout.splitlines()
    assert len(again) == 17
    assert all(line.endswith("unchanged") for line in again)


def test_an_empty_project_is_every_lesson_with_the_defaults(folder):
    (folder / "lossreel.toml").touch()
    with chdir(folder):
        (request,) = read_project(Path("lossreel.toml"))
    assert (len(request.sources), request.formats) == (14, {"mp4", "gif"})


def test_a_key_at_the_top_that_a_section_does_not_take_is_pointed_out(folder, capsys):
    text = 'lessons = "brief.py"\nbeats = "back"\nquality = "low"\n[[render]]\n[[course]]'
    (folder / "lossreel.toml").write_text(text)
    with chdir(folder):
        render, course = read_project(Path("lossreel.toml"))
    assert (render.beats, course.beats) == (["back"], [])
    assert capsys.readouterr().err == "lossreel.toml: [[course]] ignores beats at the top.\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[[render]]\n[[render]]\nquality = "low"', "two jobs would both write out/brief"),
        ('[[render]]\n[[render]]\nout = "a/../OUT"', "two jobs would both write"),
        ('[render]\n[talk]\nformats = ["mp4"]', "[talk]: unknown format 'mp4'"),
        ('[render]\n[course]\nlessons = ["sqares"]', "Did you mean 'squares'"),
        ('[render]\n[[talk]]\nvoice = "a"', "[talk]: unknown key 'voice'"),
        ('theme = "dark"', "Did you mean 'themes'"),
        ('width = "wide"', "width: Expected `int`, got `str`"),
        ('[datasets.a]\ndata = "sales.csv"\nx = "TV"\ny = "Sale"', "[datasets.a]: sales.csv"),
        ('[datasets.sales]\n[render]\ndatasets = ["sale"]', "Did you mean 'sales'"),
        ('[datasets."../up"]', "cannot be one"),
        ('data = "five"\n[datasets.a]', "cannot go with datasets"),
        ('[[render]]\n[[render]]\nout = "b"\nbeats = "bak"', "Did you mean 'back'"),
        ("version = 9", "reads version 1"),
    ],
)
def test_a_mistake_anywhere_stops_the_build_before_it_renders(folder, text, cause):
    (folder / "lossreel.toml").write_text(f'lessons = ["brief.py"]\n{text}\n')
    assert cause in lossreel(folder, "build", status=2).stderr
    assert not (folder / "out").exists()
