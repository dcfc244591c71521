"""Real processes, stopped and starved. Every file stays whole, and the next run resumes."""

import os
import resource
import signal
import subprocess
import time
from contextlib import suppress

import psutil
import pytest

from tests.running import (
    BRIEF_LESSON,
    LOSSREEL,
    decoded,
    files_in,
    lossreel,
    video_packets,
    write_brief_lesson,
)

RENDER = "render", "brief.py", "slow.py", "--format", "mp4", "--quality", "low", "--jobs", "2"
RENDER += ("--force",)  # over the old file
KINDS = "json", "mp4", "png", "vtt"
# In the middle of being filmed it says which process it is, and waits for as long as `hold` exists.
SLOW_LESSON = (
    BRIEF_LESSON.replace("place.to(target)", "place.along(wait)").replace("1.2", "0.4")
    + """

import os, time

def wait(share):
    if 0 < share < 1 and os.path.exists("hold"):
        os.mkdir(f"worker-{os.getpid()}")
        while os.path.exists("hold"):
            time.sleep(0.02)
    return share
"""
)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("LOSSREEL_CACHE_DIR", str(tmp_path / "cache"))
    write_brief_lesson(tmp_path)
    write_brief_lesson(tmp_path, SLOW_LESSON, name="slow")
    (tmp_path / "out").mkdir()
    (tmp_path / "out/slow.mp4").write_text("old")
    (tmp_path / "out/.notes.part").write_text("mine")
    return tmp_path


def until(condition):
    deadline = time.monotonic() + 90
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


def start(folder, *arguments, before=lambda: None):
    def prepare():
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        before()

    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    command = [LOSSREEL, *arguments]
    return subprocess.Popen(command, cwd=folder, process_group=0, preexec_fn=prepare, **pipes)


def held(folder):
    """A run in which one video is finished and a worker is in the middle of the other."""
    (folder / "hold").touch()
    process = start(folder, *RENDER)
    until(lambda: (folder / "out/brief.mp4").exists() and any(folder.glob("worker-*")))
    return process


def kill_the_waiting_worker(folder):
    marker = until(lambda: next(folder.glob("worker-*"), None))
    marker.rmdir()
    os.kill(int(marker.name.partition("-")[2]), signal.SIGKILL)


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE


def assert_complete(folder):
    names = [f"{lesson}.{kind}" for lesson in ("brief", "slow") for kind in KINDS]
    assert files_in(folder / "out") == sorted([".notes.part", "index.html", *names])
    assert all(path.is_file() for path in (folder / "cache").iterdir())
    for lesson in ("brief", "slow"):
        assert sum(1 for _ in decoded(folder / f"out/{lesson}.mp4")) > 30


@pytest.mark.parametrize(
    "stop", [signal.SIGINT, pytest.param(signal.SIGTERM, marks=pytest.mark.slow), signal.SIGKILL]
)
def test_a_stopped_run_leaves_whole_files_and_no_worker_and_then_resumes(folder, stop):
    process = held(folder)
    children = psutil.Process(process.pid).children(recursive=True)
    assert len(children) >= 2
    # A terminal sends Ctrl-C to the whole group.
    (os.killpg if stop == signal.SIGINT else os.kill)(process.pid, stop)
    assert "Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode == (-stop if stop == signal.SIGKILL else 128 + stop)
    until(lambda: not any(map(is_alive, children)))
    assert (folder / "out/slow.mp4").read_text() == "old"
    (folder / f"out/.{process.pid}-0123abcd.lossreel-draft").write_text("killed while writing")

    (folder / "hold").unlink()
    lines = dict(line.split(maxsplit=1) for line in lossreel(folder, *RENDER).stdout.splitlines())
    assert lines["out/brief.mp4"].endswith("unchanged")
    assert_complete(folder)


def test_a_killed_worker_is_replaced(folder):
    process = held(folder)
    kill_the_waiting_worker(folder)
    (folder / "hold").unlink()
    assert process.communicate(timeout=90)[1] == ""
    assert process.returncode == 0
    assert_complete(folder)


@pytest.mark.slow
def test_clearing_the_cache_does_not_fail_a_run(folder):
    lossreel(folder, *RENDER[:2], *RENDER[3:], "--out", "elsewhere")
    (folder / "hold").touch()
    process = start(folder, "course", *RENDER[1:3], "--quality", "low")
    until(lambda: any(folder.glob("worker-*")))
    assert ": 0.0 of" in lossreel(folder, "cache", "clear").stdout
    (folder / "hold").unlink()
    assert (process.communicate(timeout=90)[1], process.returncode) == ("", 0)
    assert sum(1 for _ in decoded(folder / "out/course.mp4")) > 300


@pytest.mark.slow
def test_a_file_that_appears_during_the_run_is_kept(folder):
    (folder / "out/slow.mp4").unlink()
    (folder / "hold").touch()
    process = start(folder, *RENDER[:-1])
    until(lambda: any(folder.glob("worker-*")))
    (folder / "out/slow.mp4").write_text("mine")
    (folder / "hold").unlink()
    assert "out/slow.mp4: Lossreel has no record" in process.communicate(timeout=90)[1]
    assert (process.returncode, (folder / "out/slow.mp4").read_text()) == (2, "mine")


def test_a_job_that_kills_every_worker_fails_alone(folder):
    process = held(folder)
    for _ in range(2):
        kill_the_waiting_worker(folder)
    assert "Failed: out/slow.mp4: its worker died twice" in process.communicate(timeout=90)[1]
    assert process.returncode == 1
    assert (folder / "out/slow.mp4").read_text() == "old"
    assert (folder / "out/slow.png").exists()


@pytest.mark.parametrize(
    ("fault", "named"),
    [
        ("place.to(1 / 0)", "slow.py"),
        ("open('gone.csv')", "slow.py"),
        ("place.along(lambda share: 1 / (share in (0, 1)))", "out/slow.mp4"),
    ],
)
def test_one_crash_stops_no_other_job(folder, fault, named):
    write_brief_lesson(folder, BRIEF_LESSON.replace("place.to(target)", fault), name="slow")
    done = lossreel(folder, *RENDER, status=1)
    assert f"Failed: {named}:" in done.stderr
    assert 'slow.py", line 13' in done.stderr
    assert "out/brief.mp4" in done.stdout
    assert (folder / "out/slow.mp4").read_text() == "old"
    told = lossreel(folder, "course", *RENDER[1:3], "--quality", "low", status=1).stderr
    assert "course" in told.partition("Traceback")[0]
    assert not (folder / "out/course.mp4").exists()


@pytest.mark.parametrize("is_cached", [False, True], ids=["the cache fills", "the folder fills"])
@pytest.mark.slow
def test_running_out_of_room_loses_nothing(folder, is_cached):
    if is_cached:
        lossreel(folder, *RENDER, "--out", "elsewhere")
    # The kernel then refuses writes part of the way through, as it does on a full disk.
    process = start(
        folder, *RENDER, before=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000))
    )
    told = process.communicate(timeout=90)[1]
    assert process.returncode == 1
    assert "out/slow.mp4" in told
    assert "File too large" in told
    assert "Traceback" not in told
    assert (folder / "out/slow.mp4").read_text() == "old"
    assert not list(folder.glob("out/*draft"))
    lossreel(folder, *RENDER)
    assert_complete(folder)


@pytest.mark.skipif(not os.path.isdir("/proc/self"), reason="needs a folder that root cannot write")  # noqa: PTH112
def test_an_unwritable_folder_is_refused(folder):
    assert "cannot write in /proc" in lossreel(folder, *RENDER, "--out", "/proc", status=2).stderr


@pytest.mark.slow
def test_two_runs_on_one_folder_leave_whole_files(folder):
    runs = [start(folder, *RENDER, "--theme", theme) for theme in ("dark", "light")]
    assert [(run.communicate(timeout=90)[1], run.returncode) for run in runs] == [("", 0)] * 2
    assert_complete(folder)
    for theme in ("dark", "light"):
        lossreel(folder, *RENDER[:-1], "--theme", theme)
        corner = next(decoded(folder / "out/slow.mp4")).to_ndarray()[0, 0]
        assert (corner > 128) == (theme == "light")


@pytest.mark.slow
def test_the_number_of_workers_does_not_change_a_packet(folder):
    for jobs in (1, 3):
        options = "--format", "mp4", "--quality", "medium", "--jobs", jobs, "--out", jobs
        lossreel(folder, "render", "squares", *options, LOSSREEL_CACHE_DIR=f"cache-{jobs}")
    assert video_packets(folder / "1/squares.mp4") == video_packets(folder / "3/squares.mp4")
