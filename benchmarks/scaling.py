"""How time grows with the number of rows, and memory with the length of the video."""

import json
import sys
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.timing import print_table, timed, tool
from scenes.catalog import LESSONS, MOST_ROWS

LONG_LESSON = """
import sys
from pathlib import Path
from lossreel.jobs import Job, run
from lossreel.quality import QUALITIES
from scenes.catalog import source_file
from scenes.kit.context import Context
from scenes.kit.words import Words
from scenes.squares import Squares

class Long(Squares):
    def construct(self):
        super().construct()
        for _ in range(int(sys.argv[1])):
            self.improve_the_line()

context = Context(words=Words.beside(source_file("squares")))
list(run(Job("long", Long, context, QUALITIES["high"], frozenset({"mp4", "json"}), Path("long"))))
"""


def rows(folder: Path) -> None:
    random = np.random.default_rng(11)
    for count in (100, 100_000):
        x = random.gamma(4, 20, count)
        points = np.c_[x, 50 + 1.7 * x + 25 * random.standard_t(5, count)]
        np.savetxt(folder / f"{count}.csv", points, "%.3f", ",", header="size,price", comments="")
    table = []
    for lesson in (name for name in LESSONS if name not in MOST_ROWS):
        few, many = (
            timed(
                tool("lossreel"), "render", lesson, "--data", f"{count}.csv", folder=folder
            ).seconds
            for count in (100, 100_000)
        )
        table.append([lesson, f"{few:.1f}", f"{many:.1f}", f"{many / few:.2f}×"])
    print_table(["MP4 and GIF", "100 rows, s", "100,000 rows, s", "Ratio"], table)


def length(folder: Path) -> None:
    table = []
    for repeats in (0, 40):
        run = timed(sys.executable, "-c", LONG_LESSON, str(repeats), folder=folder)
        seconds = json.loads((folder / "long.json").read_text())["duration"]
        table.append([f"{seconds:.0f}", f"{run.megabytes:.0f}"])
    print_table(["Video, s", "Peak MB"], table)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        rows(Path(scratch))
        length(Path(scratch))
