"""How time grows with the rows and the pixels, and memory with the length of the film."""

from pathlib import Path

import numpy as np

from benchmarks.timing import Scores, lossreel, scratch, timed, tool
from scenes.catalog import source_file

LONG_LESSON = """
from scenes.squares import Squares

class Long(Squares):
    def construct(self):
        super().construct()
        for _ in range({repeats}):
            self.improve_the_line()
"""


def rows(folder: Path, scores: Scores) -> None:
    random, seconds = np.random.default_rng(11), []
    for count in (100_000, 100):
        x = random.gamma(4, 20, count)
        points = np.c_[x, 50 + 1.7 * x + 25 * random.standard_t(5, count)]
        file = folder / f"{count}.csv"
        np.savetxt(file, points, "%.3f", ",", header="size,price", comments="")
        arguments = "render", "--data", file, "--quality", "medium"
        seconds.append(lossreel(*arguments, folder=folder / str(count)))
    scores.share("All lessons at 720p30 with GIFs: 100,000 rows against 100", *seconds, 2)


def pixels(folder: Path, scores: Scores) -> None:
    arguments = "render", "squares", "bowl", "outlier", "--seed", 4, "--format", "mp4", "--quality"
    seconds = (lossreel(*arguments, size, folder=folder / size) for size in ("4k", "high"))
    scores.share("The three headline lessons: 4K against 1080p", *seconds, 4.5)


def length(folder: Path, scores: Scores) -> None:
    (folder / "long.toml").write_bytes(source_file("squares").with_suffix(".toml").read_bytes())
    peaks = []
    for repeats in (40, 0):
        (folder / "long.py").write_text(LONG_LESSON.format(repeats=repeats))
        cold = folder / f"repeats-{repeats}"  # or the second film's cards would be in the cache
        peaks.append(timed(tool("lossreel"), "course", folder / "long.py", folder=cold).megabytes)
    scores.share("The largest process, for a film ten times as long", *peaks, 1.1)


if __name__ == "__main__":
    with scratch() as temporary:
        times, memory = Scores(), Scores()
        length(temporary, memory)
        rows(temporary, times)
        pixels(temporary, times)
        times.print()
        memory.print("Peak MB")
