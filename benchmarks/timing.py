"""Timing a command from launch to exit."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import loky

CORES = loky.cpu_count()


class Run(NamedTuple):
    seconds: float
    megabytes: float
    """The peak of its largest process."""


def tool(name: str) -> Path:
    return Path(sys.executable).with_name(name)


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


def timed(*command: object, folder: Path, status: int = 0) -> Run:
    """Lossreel's cache is in `folder`. Call it while this process is small: a child is a copy."""
    folder.mkdir(exist_ok=True)
    environment = os.environ | {"LOSSREEL_CACHE_DIR": str(folder / "cache")}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    start = time.perf_counter()
    with subprocess.Popen(list(map(str, command)), cwd=folder, env=environment, **quiet) as child:
        _, ending, usage = os.wait4(child.pid, 0)
    if os.waitstatus_to_exitcode(ending) != status:
        raise SystemExit(f"failed: {' '.join(map(str, command))}")
    return Run(time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6)


def lossreel(*arguments: object, folder: Path) -> float:
    """Seconds. In a new folder the run is cold."""
    return timed(tool("lossreel"), *arguments, folder=folder).seconds


def on_every_core(commands: dict[Path, tuple[object, ...]]) -> float:
    """Seconds for them all, each in its folder, with one process to a core."""
    start = time.perf_counter()
    with ThreadPoolExecutor(CORES) as pool:
        list(pool.map(lambda folder: timed(*commands[folder], folder=folder), commands))
    return time.perf_counter() - start


def print_table(heads: list[str], rows: list[list[str]]) -> None:
    for row in (heads, ["---"] * len(heads), *rows):
        print("|", " | ".join(row), "|")
    print(flush=True)


class Scores:
    """Ratios beside their targets."""

    def __init__(self) -> None:
        self._rows: list[list[str]] = []

    def speed(self, work: str, ours: float, theirs: float, target: float) -> None:
        ratio = theirs / ours
        self._add(work, ours, theirs, f"{ratio:.1f}× as fast", f"{target:g}×", ratio >= target)

    def share(self, work: str, ours: float, whole: float, target: float) -> None:
        ratio, form = ours / whole, "{:.1%}" if target < 1 else "{:.2f}×"
        goal = f"{target:.0%}" if target < 1 else f"{target:g}×"
        self._add(work, ours, whole, form.format(ratio), goal, ratio <= target)

    def _add(self, work: str, ours: float, other: float, ratio: str, goal: str, met: bool) -> None:
        pair = " / ".join(f"{value:.{1 if value >= 10 else 2}f}" for value in (ours, other))
        self._rows.append([work, pair, ratio, goal if met else f"{goal}, **missed**"])

    def print(self, unit: str = "Seconds") -> None:
        print_table(["Work", unit, "Ratio", "Target"], self._rows)
