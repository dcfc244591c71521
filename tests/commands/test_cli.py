"""The commands as a user runs them, in real processes."""

import json
import os
import pty
import subprocess
import sys
import tomllib
from contextlib import suppress
from pathlib import Path

import av
import pytest
from PIL import Image

import mathcore as mc
from scenes.catalog import LESSONS
from tests.running import BRIEF_LESSON, LOSSREEL, files_in, write_brief_lesson

ROOT = Path(__file__).parents[2]


@pytest.fixture
def lossreel(tmp_path):
    def run(*arguments, command=(LOSSREEL,), status=0):
        done = subprocess.run([*command, *arguments], cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        return done

    (tmp_path / "five.csv").write_text("[b]size,price\n1,2\n2,4\n3,5\n4,4\n5,5\n6,NA\n")
    return run


def test_list(lossreel):
    assert [entry["name"] for entry in json.loads(lossreel("list", "--json").stdout)] == [*LESSONS]
    lines = dict(line.split(maxsplit=1) for line in lossreel("list").stdout.splitlines())
    assert lines["squares"].startswith("Each error becomes a square")
    assert lines["by-hand"].endswith("It takes data of at most 8 rows.")
    assert lines["penalties"].endswith("It takes no data.")


def test_list_gives_a_lessons_beats_and_writes_nothing(lossreel, tmp_path):
    lines = lossreel("list", "squares").stdout.splitlines()
    assert lines[0].startswith("squares: The cost is the average square (")
    assert lines[1].split()[:3] == ["line", "0.0", "s"]
    options = "squares", "--data", "five.csv"
    (listed,) = json.loads(lossreel("list", *options, "--json").stdout)
    assert [path.name for path in tmp_path.iterdir()] == ["five.csv"]
    lossreel("render", *options, "--format", "json")
    assert listed == json.loads((tmp_path / "out/squares.json").read_text())


def test_version(lossreel):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert lossreel("--version").stdout == f"lossreel {project['version']}\n"


@pytest.mark.parametrize("arguments", ["list", "fit five", "render --help", "list outlier"])
def test_a_pipe_that_is_not_unicode_gets_all_the_lines(lossreel, tmp_path, arguments):
    windows = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([LOSSREEL, *arguments.split()], env=windows, capture_output=True)
    whole = lossreel(*arguments.split()).stdout
    assert "δ" in whole
    assert (done.returncode, done.stdout) == (0, whole.encode("cp1252", "backslashreplace"))


def test_what_a_lesson_prints_stays_out_of_json(lossreel, tmp_path):
    write_brief_lesson(tmp_path, f"import os\nprint('δ')\nos.write(1, b'raw')\n{BRIEF_LESSON}")
    done = lossreel("check", "brief.py", "--json")
    assert json.loads(done.stdout)["sheets"] == ["out/brief.sheet.png"]
    assert "δ\nraw" in done.stderr


@pytest.mark.slow
def test_options_that_would_do_nothing_are_pointed_out(lossreel):
    lessons = "penalties", "outlier", "squares"
    told = lossreel("render", *lessons, "--delta", "2", "--format", "json").stdout
    assert "--delta has no effect on the animation of penalties, squares." in told
    options = "--delta", "2", "--format", "svg", "--quality", "low", "--beats", "dial"
    done = lossreel("render", "penalties", *options, "--recordings", ".")
    assert "--delta" not in done.stdout
    assert done.stderr.splitlines() == [
        f"--{option} has no effect on svg files." for option in ("recordings", "quality", "beats")
    ]


def test_the_summary_names_lessons_that_kept_their_own_data(lossreel):
    lessons = "by-hand", "penalties", "errors"
    done = lossreel("render", *lessons, "--data", "eleven", "--format", "json")
    assert done.stdout.splitlines()[3:] == [
        "by-hand takes data of at most 8 rows, so it shows its own.",
        "penalties takes no data, so it shows its own.",
    ]


def test_fit(lossreel):
    report = json.loads(lossreel("fit", "five.csv", "--delta", "1", "--json").stdout)
    assert report == {
        "rows": 5,
        "skipped": 1,
        "mse": pytest.approx({"slope": 0.6, "intercept": 2.2, "cost": 0.48, "unique": True}),
        "mae": pytest.approx(
            {"slope": 13 / 24, "intercept": 55 / 24, "cost": 0.6, "unique": False}
        ),
        "huber": pytest.approx(
            {"slope": 0.6, "intercept": 2.2, "cost": 0.24, "unique": True, "delta": 1}
        ),
    }
    plain = lossreel("fit", "five.csv").stdout
    assert "price against [b]size; skipped 1" in plain
    assert "slopes from 0.333333 to 0.75 tie" in plain


@pytest.mark.parametrize(
    "arguments", [["--help"], ["list"], ["fit", "five.csv"], ["render", "nope"]]
)
def test_quick_commands_never_import_manim(lossreel, arguments):
    python = sys.executable, "-X", "importtime", "-m", "lossreel"
    imports = lossreel(*arguments, command=python, status=2 * ("nope" in arguments)).stderr
    assert " lossreel.cli" in imports
    assert " manim" not in imports


def test_render_writes_only_its_files_and_lists_them(lossreel, tmp_path):
    (tmp_path / "scenes.py").write_text("raise SystemExit('the user has a scenes.py too')")
    done = lossreel("render", "outlier", "--data", "five.csv", "--quality", "low", "--delta", "2")
    kinds = "gif", "json", "mp4", "png", "vtt"
    written = ["out/index.html", *(f"out/outlier.{kind}" for kind in kinds)]
    assert files_in(tmp_path) == ["five.csv", *written, "scenes.py"]
    assert sorted(line.split()[0] for line in done.stdout.splitlines()) == written
    assert all(line.endswith(("kB", "MB", "bytes")) for line in done.stdout.splitlines())
    assert len(done.stderr.splitlines()) == 1
    report = json.loads((tmp_path / "out/outlier.json").read_text())
    assert (report["facts"]["delta"], report["facts"]["y"]) == (2, "price")
    with av.open(tmp_path / "out/outlier.mp4") as container:
        assert container.duration / 1e6 == pytest.approx(report["duration"])


def test_render_py_with_several_themes_and_a_seed(lossreel, tmp_path):
    arguments = "--format", "png,json", "--theme", "dark,light", "--seed", "7", "--out", "a b"
    lossreel("squares", *arguments, command=(sys.executable, ROOT / "render.py"))
    folder = tmp_path / "a b"
    assert files_in(folder)[1:] == [
        f"squares-{t}.{e}" for t in ("dark", "light") for e in ("json", "png")
    ]
    with Image.open(folder / "squares-light.png") as poster:
        assert (poster.size, poster.getpixel((0, 0))) == ((1920, 1080), (255, 255, 255))
    facts, data = json.loads((folder / "squares-dark.json").read_text())["facts"], mc.synthetic(7)
    assert facts["best_mse"] == pytest.approx(mc.fit(data.x, data.y).cost)


def test_check_writes_sheets_and_no_video(lossreel, tmp_path):
    assert lossreel("check", "outlier").stdout == "out/outlier.sheet.png: no faults\n"
    assert files_in(tmp_path / "out") == ["outlier.sheet.png"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("render sqares", "Did you mean 'squares'"),
        ("render --theme ligth", "Did you mean 'light'"),
        ("render --theme gone.toml", "No such file"),
        ("render --format mp3", "Did you mean 'mp4'"),
        ("render --quality hihg", "Did you mean 'high'"),
        ("render --data fivee", "Did you mean 'five'"),
        ("render --data gone.csv", "gone.csv: No such file"),
        ("render --data five.csv --y prize", "Did you mean 'price'"),
        ("render --data five --seed 1", "cannot go with --data"),
        ("render --seed abc", "'--seed'"),
        ("rendr", "Did you mean 'render'"),
        ("render --seed -1", "0 or more"),
        ("render --x a", "none was given"),
        ("render --delta 0", "positive"),
        ("fit five --delta nan", "positive"),
        ("fit .", "directory"),
        ("render bowl --out five.csv", "it is a file"),
        ("render bowl --beats stpe", "Did you mean 'step'"),
        ("render --width 20", "from 160"),
        ("render --loop 2 --format mp4", "shape a GIF"),
        ("render --format gif --burn-captions", "is for videos"),
        ("render squares --format svg", "Other lessons have none"),
        ("render --jobs 0", "'--jobs'"),
        ("course --script gone.toml", "No such file"),
        ("course --recordings gone", "no such folder"),
        ("course bowl --title 回归", "has no '回'"),
        ("talk --format ppt", "Did you mean 'pptx'"),
        ("render --data ~$book.xlsx", "No such file"),
        ("render --script ~$words.toml", "No such file"),
        ("course --recordings ~nobody-here", "no such folder"),
        pytest.param(f"render --format {'m' * 300}", "unknown format", id="a long format"),
        pytest.param(f"render --beats {'m' * 99_000}", "at most 4,000", id="a huge value"),
        ("list --data five", "Name one"),
        ("list sqares", "Did you mean 'squares'"),
        ("build", "no such project file"),
    ],
)
def test_a_mistake_gets_two_lines_at_most_and_writes_nothing(lossreel, tmp_path, arguments, cause):
    message = lossreel(*arguments.split(), status=2).stderr
    assert cause in message
    assert len(message.splitlines()) <= 2
    assert [path.name for path in tmp_path.iterdir()] == ["five.csv"]


def test_importing_beside_a_scenes_py_says_what_is_wrong(lossreel, tmp_path):
    (tmp_path / "scenes.py").touch()
    done = lossreel("-c", "import lossreel", command=(sys.executable,), status=1)
    assert "scenes.py hides Lossreel's own `scenes`" in done.stderr


def test_a_terminal_gets_a_progress_bar(tmp_path):
    ours, theirs = pty.openpty()
    command = [LOSSREEL, "render", "bowl", "--format", "gif"]
    environment = {**os.environ, "TERM": "xterm", "LOSSREEL_CACHE_DIR": str(tmp_path / "cache")}
    with subprocess.Popen(command, cwd=tmp_path, stderr=theirs, stdout=theirs, env=environment):
        os.close(theirs)
        screen = b""
        with suppress(OSError):
            while chunk := os.read(ours, 4096):
                screen += chunk
    os.close(ours)
    assert "━" in screen.decode()
    assert "100%" in screen.decode()
