"""A real Dask scheduler and workers on this machine, each in a folder of its own."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from assets import FONTS
from tests.running import LOSSREEL, lossreel, video_packets, write_brief_lesson
from tests.work.test_faults import until

pytestmark = pytest.mark.slow
DASK = Path(sys.executable).with_name("dask")


@pytest.fixture
def dask(tmp_path):
    """Starts a process whose home, cache and temporary files are in a new folder."""
    started = []

    def start(*arguments):
        (home := tmp_path / f"machine-{len(started)}").mkdir()
        own = dict.fromkeys(("HOME", "TMPDIR", "LOSSREEL_CACHE_DIR"), str(home))
        command = [DASK, *arguments, "--host", "127.0.0.1", "--no-dashboard"]
        started.append(subprocess.Popen(command, cwd=home, env=os.environ | own))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


def test_a_cluster_that_loses_a_worker_gives_the_frames_of_a_local_run(tmp_path, dask):
    from distributed import Client

    about = tmp_path / "scheduler.json"
    dask(
        "scheduler", "--port", "0", "--dashboard-address", "127.0.0.1:0", "--scheduler-file", about
    )
    address = json.loads(until(lambda: about.exists() and about.read_text()))["address"]
    (folder := tmp_path / "user").mkdir()
    told = lossreel(folder, "render", "bowl", "--seed", 99, "--scheduler", address, status=2).stderr
    assert "has no workers" in told

    workers = {name: dask("worker", address, "--no-nanny", "--name", name) for name in "ab"}
    shutil.copy(FONTS / "Inter-SemiBold.otf", folder / "own.otf")
    (folder / "look.toml").write_text('font = "own.otf"')
    (folder / "points.csv").write_text("a,b\n1,2\n2,4\n3,5\n4,9\n")
    lessons = "squares", "outlier", "bowl", write_brief_lesson(folder).name
    render = "render", *lessons, "--format", "mp4", "--quality", "medium"
    render += "--data", "points.csv", "--theme", "look.toml"
    with Client(address) as client:
        client.wait_for_workers(2, timeout=60)
        names = {at: each["name"] for at, each in client.scheduler_info()["workers"].items()}
        command = [LOSSREEL, *render, "--scheduler", address, "--out", "far"]
        run = subprocess.Popen(command, cwd=folder, env=os.environ | {"LOSSREEL_CACHE_DIR": "one"})
        until(lambda: (folder / "far").exists())  # the outlines are done, and filming begins
        busy = until(lambda: [at for at, tasks in client.processing().items() if tasks])
        workers[names[busy[0]]].kill()
        assert run.wait(timeout=180) == 0
        assert len(client.nthreads()) == 1

    lossreel(folder, *render, "--out", "near", LOSSREEL_CACHE_DIR="two")
    for name in ("squares.mp4", "outlier.mp4", "bowl.mp4", "brief.mp4"):
        assert video_packets(folder / "far" / name) == video_packets(folder / "near" / name)
