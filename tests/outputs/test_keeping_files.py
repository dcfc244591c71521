"""A run replaces only what Lossreel wrote, and never what it reads."""

import json
import shutil
from contextlib import chdir
from pathlib import Path

import pytest
from PIL import Image

from lossreel.outputs.manifest import Entry, Manifest, content_of
from lossreel.outputs.origin import Origin
from scenes.kit.errors import InputError
from tests.running import BRIEF_LESSON, MANIFEST, files_in, run_here, write_brief_lesson

POINTS = "secret_x,secret_y\n1,2\n2,4\n3,5\n"
CAPTIONS = {"lessons": "brief.py", "formats": "vtt,json"}


@pytest.fixture(autouse=True)
def folder(tmp_path):
    write_brief_lesson(tmp_path)
    with chdir(tmp_path):
        yield tmp_path


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("render", "brief.mp4"),
        ("render", "brief.png"),
        ("course", "course.vtt"),
        ("talk", "talk.pptx"),
        ("check", "brief.sheet.png"),
    ],
)
def test_someone_elses_file_stops_the_run_before_anything_is_drawn(folder, command, name):
    (folder / name).write_text("mine")
    before = contents(folder)
    with pytest.raises(InputError, match=f"{name}: Lossreel has no record of writing it") as caught:
        run_here(command, lessons="brief.py", out=".")
    assert "--force" in str(caught.value)
    assert contents(folder) == before


def test_edited_files_are_all_named_and_only_force_replaces_them(folder):
    run_here(**CAPTIONS)
    written = contents(folder / "out")
    for name in ("brief.vtt", "brief.json"):
        with (folder / "out" / name).open("a") as file:
            file.write(" ")
    edited = contents(folder / "out")
    with pytest.raises(InputError, match=r"brief.vtt: it has been edited\n.*brief.json: it has"):
        run_here(**CAPTIONS)
    assert contents(folder / "out") == edited
    assert len(run_here(**CAPTIONS, force=True).written) == 2
    assert contents(folder / "out") == written


def test_an_edited_gallery_stops_the_run(folder):
    run_here(lessons="brief.py", formats="png", quality="low")
    page = folder / "out/index.html"
    page.write_text(page.read_text("utf-8").replace("Lossreel gallery", "My gallery"), "utf-8")
    with pytest.raises(InputError, match=r"index\.html: it has been edited"):
        run_here(**CAPTIONS)
    run_here(**CAPTIONS, force=True)
    assert "My gallery" not in page.read_text("utf-8")


def test_a_folder_that_git_checked_out_elsewhere_is_still_lossreels(folder):
    run_here(**CAPTIONS)
    shutil.copytree(folder / "out", folder / "clone", copy_function=shutil.copyfile)
    for file in (folder / "clone").iterdir():
        file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    assert len(run_here(**CAPTIONS, out="clone").unchanged) == 2
    assert len(run_here(**CAPTIONS, out="clone", data="eleven").written) == 2


@pytest.mark.parametrize(
    ("manifest", "cause"), [(None, "2 files would be lost"), ("<<<<<<< HEAD", "json is damaged")]
)
def test_a_folder_without_a_manifest_needs_force_once(folder, manifest, cause):
    run_here(**CAPTIONS)
    (folder / "out" / MANIFEST).unlink()
    if manifest:
        (folder / "out" / MANIFEST).write_text(manifest)
    with pytest.raises(InputError, match=cause):
        run_here(**CAPTIONS)
    run_here(**CAPTIONS, force=True)
    assert len(run_here(**CAPTIONS).unchanged) == 2


@pytest.mark.parametrize("force", [False, True])
@pytest.mark.parametrize("name", ["brief.json", "link.csv", "./out/../brief.json"])
def test_the_data_are_never_replaced(folder, name, force):
    (folder / "out").mkdir()
    (folder / "brief.json").write_text(POINTS)
    (folder / "link.csv").symlink_to("brief.json")
    with pytest.raises(InputError, match=r"brief\.json: this run reads it"):
        run_here(**CAPTIONS, data=name, out=".", force=force)
    assert (folder / "brief.json").read_text() == POINTS


def test_a_file_that_a_lesson_opens_is_never_replaced(folder):
    write_brief_lesson(folder, f"open('brief.json').close()\n{BRIEF_LESSON}")
    (folder / "brief.json").write_text("{}")
    with pytest.raises(InputError, match=r"brief\.json: this run reads it"):
        run_here(**CAPTIONS, out=".", force=True)


@pytest.mark.slow
@pytest.mark.parametrize("picture", ["logo.png", "brief.png"])
def test_a_picture_that_a_plain_scene_shows_is_never_replaced(folder, picture):
    Image.new("RGB", (8, 8), "red").save(picture)
    before = Path(picture).read_bytes()
    Path("logo.py").write_text(
        "from manim import *\nclass Logo(Scene):\n"
        f"    def construct(self): self.add(ImageMobject('{picture}')).wait(0.2)\n"
    )
    settings = {"lessons": ["brief.py", "logo.py"], "formats": "mp4", "quality": "low", "out": "."}
    ((failed, error),) = run_here(**settings, force=True).failed.items()
    assert (failed.name, "this run reads it" in str(error)) == (picture, True)
    assert Path(picture).read_bytes() == before
    assert Path("logo.mp4").exists()


def test_a_folder_in_a_files_place_is_refused(folder):
    (folder / "out/brief.vtt").mkdir(parents=True)
    with pytest.raises(InputError, match=r"brief\.vtt: it is not a file"):
        run_here(**CAPTIONS, force=True)


def test_the_manifest_holds_no_path_and_no_data(folder):
    (folder / "payroll.csv").write_text(POINTS)
    run_here(lessons="brief.py", formats="png,json", quality="low", data="payroll.csv")
    text = (folder / "out" / MANIFEST).read_text()
    assert list(json.loads(text)["files"]) == files_in(folder / "out")
    assert [word for word in ("payroll", "secret", "/", ".py") if word in text] == []


@pytest.mark.parametrize("is_renamed", [False, True])
def test_a_run_that_dies_around_a_rename_leaves_a_true_manifest(folder, is_renamed):
    class Dying(type(folder)):
        def replace(self, target):
            if is_renamed:
                super().replace(target)
            raise KeyboardInterrupt

    def drafted(draft, text):
        draft.write_text(text)
        return draft, "a.txt", Entry(content_of(draft, ".txt"), Origin(text))

    manifest = Manifest(folder, folder / "lock")
    manifest.install(*drafted(folder / "draft", "old"))
    with pytest.raises(KeyboardInterrupt):
        manifest.install(*drafted(Dying(folder / "draft"), "new"))
    kept = "new" if is_renamed else "old"
    assert (Path("a.txt").read_text(), manifest.entries()["a.txt"].origin.subject) == (kept, kept)
    assert manifest.objection("a.txt") is None
