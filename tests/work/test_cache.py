"""Nothing stale or damaged reaches a file, and nothing is made twice."""

import os
import re
import shutil
import sys
from contextlib import chdir

import numpy as np
import pytest
from PIL import Image

from assets import FONTS
from lossreel.options import Options
from lossreel.production import produce
from lossreel.request import Request
from lossreel.work import keys
from lossreel.work.batch import Outcome
from lossreel.work.cache import Cache
from lossreel.work.studio import open_studio
from tests import running
from tests.running import BRIEF_LESSON, decoded, lossreel, write_brief_lesson


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("LOSSREEL_CACHE_DIR", str(tmp_path / "cache"))
    source = BRIEF_LESSON.replace("0.5), dot", "sizes.RADIUS), dot")
    source = source.replace("Knob(-3.0)", 'Knob(float(Path("start.txt").read_text()))')
    write_brief_lesson(tmp_path, f"import sizes\nfrom pathlib import Path\n{source}")
    (tmp_path / "sizes.py").write_text("RADIUS = 0.5")
    (tmp_path / "start.txt").write_text("-3")
    (tmp_path / "points.csv").write_text("a,b\n1,2\n2,4\n3,5\n")
    (tmp_path / "fonts").mkdir()
    shutil.copy(FONTS / "Inter-Regular.otf", tmp_path / "fonts/own.otf")
    (tmp_path / "look.toml").write_text('font = "fonts/own.otf"\ncolors.model = "#58a6ff"')
    (tmp_path / "words.toml").write_text('lessons."brief.py".beats.back.heading = "Home"')
    with chdir(tmp_path):
        yield tmp_path


def make(command="render", force=False, **changes):
    """The kinds of task that had to be done."""
    settings = {"lessons": "brief.py", "data": "points.csv", "themes": "look.toml", "delta": 1.0}
    settings |= {"script": "words.toml", "quality": "low"}
    settings |= {"formats": "mp4"} if command == "render" else {}
    outcome = Outcome()
    with open_studio(jobs=1) as studio:
        produce([Request.of(command, Options(**settings | changes))], studio, outcome, force)
    assert outcome.failed == {}
    return {type(task).__name__ for task in studio.made}


def edit(file, old, new):
    """Without a trace in its size or its time."""
    before, text = file.stat(), file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new), "utf-8")
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))


def picture(folder):
    frames = [frame.to_ndarray() for frame in decoded(folder / "out/brief.mp4")]
    return frames[0].tobytes() + frames[-1].tobytes()


@pytest.mark.slow
def test_each_input_in_turn_changes_the_picture(folder):
    options, seen = {}, set()
    for change in (
        lambda: None,
        lambda: edit(folder / "brief.py", '"back", 0.0', '"back", 1.0'),
        lambda: edit(folder / "sizes.py", "0.5", "0.9"),
        lambda: edit(folder / "start.txt", "-3", "-2"),
        lambda: edit(folder / "brief.toml", "To the right", "To the Right"),
        lambda: edit(folder / "words.toml", "Home", "Rome"),
        lambda: edit(folder / "points.csv", "3,5", "3,6"),
        lambda: edit(folder / "points.csv", "a,b", "a,c"),
        lambda: edit(folder / "look.toml", "58a6ff", "ffa658"),
        lambda: shutil.copy(FONTS / "Inter-SemiBold.otf", folder / "fonts/own.otf"),
        lambda: options.update(delta=2.0),
        lambda: options.update(quality="medium"),
        lambda: options.update(burn_captions=True),
        lambda: edit(folder / "brief.toml", "goes right", "gets right"),
    ):
        change()
        assert "Video" in make(**options)
        assert picture(folder) not in seen
        seen.add(picture(folder))
        assert make(**options) == set()


def test_lossreels_code_and_its_libraries_are_in_every_key(tmp_path, monkeypatch):
    def environment():
        return keys.environment.__wrapped__()

    monkeypatch.setattr(keys, "ROOT", tmp_path)
    seen = {environment()}
    for name in ("mathcore/fits.py", "scenes/kit/plot.py", "assets/fonts/a.otf", "lossreel/a.py"):
        (tmp_path / name).parent.mkdir(parents=True)
        for content in "ab":
            (tmp_path / name).write_text(content)
            seen.add(environment())
    real = keys.version
    for library in ("manim", "av", "numpy", "typst", "pycairo"):
        monkeypatch.setattr(
            keys, "version", lambda name, at=library: real(name) + "1" * (name == at)
        )
        seen.add(environment())
    assert len(seen) == 14


def test_commands_share_their_work_and_a_new_caption_draws_nothing(folder):
    make()
    assert make("course") == {"Lettering", "Card", "Stills", "Thumbnail"}
    assert make("talk", formats="html,pptx") == {"Stills"}
    before = len(running.video_packets(folder / "out/course.mp4"))
    edit(folder / "words.toml", 'heading = "Home"', f'heading = "Home"\n{LONG_CAPTION}')
    assert make() | make("course") | make("talk", formats="html,pptx") == set()
    assert len(running.video_packets(folder / "out/course.mp4")) > before
    assert "on and on" in (folder / "out/course.vtt").read_text()


LONG_CAPTION = f'lessons."brief.py".beats.back.say = "It goes {"on and " * 20}on."'


@pytest.mark.slow
def test_damaged_entries_and_outputs_are_made_again(folder):
    make()
    whole, random = (folder / "out/brief.mp4").read_bytes(), np.random.default_rng(1)

    def flipped(data):
        data = bytearray(data)
        data[len(data) // 2] ^= 1
        return data

    takes = [path for path in (folder / "cache").iterdir() if path.stat().st_size]
    other = min(takes, key=lambda path: path.stat().st_size).read_bytes()
    for damage in (
        lambda d: d[: random.integers(len(d))],
        lambda d: d[:-1],
        flipped,
        lambda _: other,
    ):
        for path in takes:
            path.write_bytes(damage(path.read_bytes()))
        (folder / "out/brief.mp4").write_bytes(whole[:100])
        assert "Video" in make(force=True)
        assert (folder / "out/brief.mp4").read_bytes() == whole


def test_a_plain_scene_is_never_taken_from_the_cache(folder):
    (folder / "dice.py").write_text(
        "import os\nfrom manim import *\n"
        "class Dice(Scene):\n    def construct(self): self.wait(int(os.environ['WAIT']))\n"
    )
    for seconds in (1, 2):
        lossreel(
            folder, "render", "dice.py", "--quality", "low", "--format", "mp4", WAIT=str(seconds)
        )
        assert len(running.video_packets(folder / "out/dice.mp4")) == 15 * seconds


@pytest.mark.parametrize("kind", ["mp4", "webm"])
def test_a_plain_scenes_poster_is_from_the_same_run_as_its_video(folder, kind):
    (folder / "dice.py").write_text(
        "import os\nfrom manim import *\nclass Dice(Scene):\n    def construct(self):\n"
        "        self.add(Square(20, fill_opacity=1, color=f'#{os.urandom(3).hex()}')).wait(1)\n"
    )
    lossreel(folder, "render", "dice.py", "--quality", "low", "--format", kind)
    *_, last = decoded(folder / f"out/dice.{kind}")
    with Image.open(folder / "out/dice.png") as poster:
        assert running.rgb(last)[240, 400] == pytest.approx(poster.getpixel((400, 240)), abs=4)


def test_two_lessons_each_get_their_own_module_of_one_name(folder):
    (folder / "other").mkdir()
    shutil.copy(folder / "brief.py", folder / "other/wide.py")
    shutil.copy(folder / "brief.toml", folder / "other/wide.toml")
    (folder / "other/sizes.py").write_text("RADIUS = 1.5")
    make(lessons=["brief.py", "other/wide.py"])
    narrow, wide = (
        (running.rgb(next(decoded(folder / f"out/{name}.mp4")))[240, :, 2] > 200).sum()
        for name in ("brief", "wide")
    )
    assert wide == pytest.approx(3 * narrow, abs=4)


def test_a_run_with_nothing_to_do_starts_no_worker_and_imports_no_manim(folder):
    arguments = "render", "brief.py", "penalties", "--quality", "low", "--format", "mp4"
    lossreel(folder, *arguments)
    imports = lossreel(folder, *arguments, PYTHONPROFILEIMPORTTIME="1").stderr
    assert " lossreel.production" in imports
    assert re.findall(r" (manim|loky|av|filelock)$", imports, re.MULTILINE) == []


@pytest.mark.skipif(sys.platform != "linux", reason="the platform's folder is XDG's only there")
def test_the_cache_keeps_to_its_limit_and_clears_only_its_own(folder):
    home = {"LOSSREEL_CACHE_DIR": "", "XDG_CACHE_HOME": str(folder)}
    cache = Cache(folder / "lossreel")
    (cache.folder / "1-notes").mkdir(parents=True)
    for name in ("notes.lossreel", "1-notes/a.txt"):
        (cache.folder / name).write_text("mine")
    old = cache.folder / f"{'0' * 64}.lossreel"
    old.write_bytes(bytes(990_000))
    arguments = "render", "brief.py", "--format", "gif"
    lossreel(folder, *arguments, LOSSREEL_CACHE_MB="1", **home)
    assert not old.exists()
    assert 0 < cache.size() <= 1e6
    assert lossreel(folder, "cache", **home).stdout.startswith(f"{cache.folder}: 0.")
    lossreel(folder, "cache", "clear", **home)
    assert running.files_in(cache.folder) == ["1-notes/a.txt", "lossreel.lock", "notes.lossreel"]


@pytest.mark.parametrize("is_named", [False, True], ids=["the usual folder", "a named folder"])
@pytest.mark.skipif(sys.platform != "linux", reason="the platform's folder is XDG's only there")
def test_other_users_cannot_read_the_cache(folder, is_named):
    (cache := folder / "lossreel").mkdir(0o755)
    place = {"LOSSREEL_CACHE_DIR": str(cache) if is_named else "", "XDG_CACHE_HOME": str(folder)}
    lossreel(folder, "render", "brief.py", "--format", "json", **place)
    assert {path.stat().st_mode & 0o777 for path in cache.iterdir()} == {0o600}
    # A folder that the user names may have other uses.
    assert cache.stat().st_mode & 0o777 == (0o755 if is_named else 0o700)


def test_a_cache_that_cannot_be_written_only_costs_time(folder):
    done = lossreel(
        folder, "render", "brief.py", "--format", "gif", LOSSREEL_CACHE_DIR="sizes.py/a"
    )
    assert "nothing is cached" in done.stderr
    assert (folder / "out/brief.gif").exists()
