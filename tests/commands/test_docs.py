"""The examples in the docs, run as written."""

import json
import re
import shlex
import subprocess
from contextlib import chdir
from pathlib import Path

import av
import pytest

from lossreel.project import read_project
from lossreel.script import Script
from lossreel.themes import load_theme
from scenes.catalog import LESSONS
from tests.running import LOSSREEL

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *(ROOT / "docs").glob("*.md")]


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, flags=re.DOTALL)


def lossreel(folder, *arguments):
    return subprocess.run([LOSSREEL, *arguments], cwd=folder, capture_output=True, text=True)


@pytest.fixture
def folder(tmp_path):
    """Outside the checkout, with a space in its name and names that Lossreel uses too."""
    folder = tmp_path / "my course"
    (folder / "assets").mkdir(parents=True)
    (folder / "scenes.py").write_text("raise SystemExit('the wrong scenes')")
    (folder / "my_lesson.py").write_text(blocks("writing-a-lesson.md", "python")[0])
    (folder / "my_lesson.toml").write_text(blocks("writing-a-lesson.md", "toml")[0])
    return folder


@pytest.mark.slow
def test_the_guides_lesson_checks_and_renders(folder):
    before = set(folder.iterdir())
    for command in blocks("writing-a-lesson.md", "sh")[0].splitlines():
        done = lossreel(folder, *shlex.split(command)[1:])
        assert done.returncode == 0, done.stdout + done.stderr
    assert set(folder.iterdir()) - before == {folder / "out"}
    report = json.loads((folder / "out/my_lesson.json").read_text())
    assert report["timeline"][-1]["caption"] == "Lift it, and the MAE falls to 0.39."
    with av.open(folder / "out/my_lesson.mp4") as container:
        assert container.duration / 1e6 == pytest.approx(report["duration"])


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('highlight = ("lift",)', 'highlight = ("lfit",)', "Did you mean 'lift'"),
        ('self.beat("start")', 'self.beat("strat")', "Did you mean 'start'"),
        ("least=", "lowest=", "unknown placeholder 'least'"),
        ("(Lesson)", "", "defines no Lesson"),
    ],
)
def test_slips_in_a_users_lesson_are_named(folder, old, new, cause):
    file = folder / "my_lesson.py"
    file.write_text(file.read_text().replace(old, new))
    done = lossreel(folder, "render", "my_lesson.py", "--format", "gif")
    assert (done.returncode, cause in done.stderr) == (2, True), done.stderr


@pytest.mark.slow
def test_plain_scenes_in_a_file_called_scenes_py(folder):
    (folder / "helper.py").write_text("SIDE = 3")
    scene = (
        "class {}(Scene):\n    def construct(self): self.play(Create(Square(SIDE))); self.wait()\n"
    )
    source = (
        "from manim import *\nfrom helper import SIDE\n" + scene.format("A") + scene.format("B")
    )
    (folder / "scenes.py").write_text(source)
    assert lossreel(folder, "render", "scenes.py", "--quality", "low").returncode == 0
    for name in "AB":
        with av.open(folder / f"out/scenes-{name}.mp4") as container:
            assert container.streams.video[0].frames == 30
    for command in ("course", "talk"):
        done = lossreel(folder, command, "scenes.py", "--quality", "low")
        assert done.returncode == 0, done.stderr
    assert (folder / "out/course-chapters.txt").read_text() == "0:00 A\n0:10 B\n"


def test_workers_import_nothing_from_the_current_folder(folder):
    for name in ("random", "signal", "loky"):
        (folder / f"{name}.py").write_text("open('imported', 'w'); raise SystemExit(9)")
    done = lossreel(folder, "render", "bowl", "--seed", "31", "--format", "json")
    assert (done.returncode, (folder / "imported").exists()) == (0, False), done.stderr


def test_a_users_file_cannot_overwrite_a_lesson_of_the_same_run(folder):
    for kind in ("py", "toml"):
        (folder / f"my_lesson.{kind}").rename(folder / f"bowl.{kind}")
    assert "both be written as 'bowl'" in lossreel(folder, "render", "bowl", "bowl.py").stderr


def test_the_mathcore_example():
    exec(blocks("mathcore.md", "python")[0], names := {})
    assert names["robust"].slopes == pytest.approx((1 / 3, 3 / 4))


def test_the_mathematics_page_runs():
    exec("\n".join(blocks("mathematics.md", "python")), names := {})
    with pytest.raises(AssertionError):
        names["agree"](names["mse"], 0.49)


@pytest.mark.slow
def test_the_api_example(tmp_path):
    with chdir(tmp_path):
        exec(blocks("embedding.md", "python")[0], {})
    assert [path.name for path in tmp_path.iterdir()] == ["squares.mp4"]


def test_the_script_and_project_examples(tmp_path):
    (tmp_path / "de.toml").write_text(blocks("course.md", "toml")[0], "utf-8")
    words = Script.read(tmp_path / "de.toml").words("bowl")
    assert words.of_beat("step", "heading", {}) == "Ein Schritt bergab"
    (tmp_path / "lossreel.toml").write_text(blocks("build.md", "toml")[0])
    (tmp_path / "sales.csv").write_text("TV,Sales\n1,2\n2,3\n3,5\n")
    with chdir(tmp_path):
        requests = read_project(Path("lossreel.toml"))
    assert [f"{request.command} {request.folder}" for request in requests] == [
        "render site/built-in",
        "render site/sales",
        "course site/sales",
        "talk site/built-in",
    ]


def test_the_theme_example(tmp_path):
    example = blocks("themes.md", "toml")[0].replace("DejaVu Sans", "Inter")
    (tmp_path / "campus.toml").write_text(example)
    assert load_theme(str(tmp_path / "campus.toml")).colors.model == "#0066aa"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists(), target


def test_the_gallery_shows_every_lesson_within_its_budget():
    gallery = (ROOT / "docs/gallery.md").read_text(encoding="utf-8")
    assert re.findall(r"\(media/(.*)\.gif\)", gallery) == [*LESSONS]
    assert sum(file.stat().st_size for file in (ROOT / "docs/media").iterdir()) < 15_000_000
