"""The lessons as 1080p60 MP4s, through Lossreel and through plain Manim."""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median
from unittest.mock import patch

from benchmarks.timing import (
    CORES,
    Scores,
    lossreel,
    on_every_core,
    print_table,
    scratch,
    timed,
    tool,
)
from scenes.catalog import LESSONS, source_file

HEADLINE = ("squares", "bowl", "outlier")
MANIM = tool("manim"), "render", "-qh", "--disable_caching"
AT_ITS_BEST = "--encoder-option", "preset=veryfast", "--max-inflight-encoders", 4
MP4 = "--format", "mp4"


def race(lessons: list[str], folder: Path, scores: Scores) -> float:
    """Lossreel runs before, between and after Manim's runs, in case the machine's speed drifts."""
    cold = [lossreel("render", *lessons, *MP4, folder=folder / "ours")]
    plain, alone = {}, {}
    for lesson in lessons:
        plain[lesson] = timed(*MANIM, source_file(lesson), folder=folder / "plain").seconds
        if lesson in HEADLINE:
            folders = (folder / f"{lesson}-{turn}" for turn in range(3))
            alone[lesson] = median(lossreel("render", lesson, *MP4, folder=f) for f in folders)
    cold.append(lossreel("render", *lessons, *MP4, folder=folder / "again"))
    longest_first = sorted(lessons, key=plain.get, reverse=True)
    best = on_every_core(
        {
            folder / f"best-{name}": (*MANIM, *AT_ITS_BEST, source_file(name))
            for name in longest_first
        }
    )
    ours = sum(cold) / len(cold)
    scores.speed("All lessons, against one Manim after another", ours, sum(plain.values()), 8)
    scores.speed("All lessons, against Manim at its best", ours, best, 4)
    for lesson, seconds in alone.items():
        scores.speed(f"`{lesson}` alone", seconds, plain[lesson], 6)
    return ours


def encoder_seconds(lesson: str) -> float:
    """The processor time that the lesson's moving frames take in the encoder, and nowhere else."""
    from lossreel.engine.codecs import Encoder
    from lossreel.engine.filming import SegmentRecorder
    from lossreel.engine.renderer import record
    from lossreel.lessons import scene_of
    from lossreel.quality import QUALITIES
    from scenes.kit.context import Context

    add, seconds, high = Encoder.add, [], QUALITIES["high"]

    def timed_add(encoder, samples):
        start = time.thread_time()
        add(encoder, samples)
        seconds.append(time.thread_time() - start)

    with (
        patch.object(Encoder, "add", timed_add),
        SegmentRecorder("h264", high, lambda number, segments: None) as recorder,
    ):
        record(scene_of(lesson), Context(), high, [recorder])
    return sum(seconds)


def fidelity(lesson: str, folder: Path) -> list[str]:
    from benchmarks.fidelity import lossreel_psnr, manim_psnr
    from lossreel.lessons import scene_of
    from scenes.kit.context import Context

    scene, ours = scene_of(lesson), folder / f"ours/out/{lesson}.mp4"
    (manims,) = folder.glob(f"plain/media/videos/{source_file(lesson).stem}/1080p60/*.mp4")
    pairs = zip(lossreel_psnr(ours, scene, Context()), manim_psnr(manims, scene), strict=True)
    return [
        lesson,
        *(f"{a:.1f} / {b:.1f}{', **lower**' * (a < b)}" for a, b in pairs),
        " / ".join(f"{file.stat().st_size / 1e6:.1f}" for file in (ours, manims)),
    ]


def main(lessons: list[str], folder: Path) -> None:
    scores = Scores()
    ours = race(lessons, folder, scores)
    with ProcessPoolExecutor(CORES) as pool:
        floor = sum(pool.map(encoder_seconds, lessons)) / CORES
        scores.share("All lessons, against the encoder alone on every core", ours, floor, 2)
        scores.print()
        rows = list(pool.map(fidelity, lessons, [folder] * len(lessons)))
    print_table(["Lesson", "RGB PSNR, dB", "Luma PSNR, dB", "MB"], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", default=list(LESSONS))
    with scratch() as temporary:
        main(parser.parse_args().lessons, temporary)
