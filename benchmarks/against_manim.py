"""Each lesson through Lossreel and through plain Manim: time, memory, size and fidelity."""

import argparse
import sys
import tempfile
from pathlib import Path
from statistics import median_low

from benchmarks.timing import Run, print_table, timed, tool
from scenes.catalog import LESSONS, source_file


def race(lesson: str, folder: Path, rounds: int) -> tuple[Run, Run]:
    """The two sides take turns, so that a slow spell of the machine falls on both."""
    ours = tool("lossreel"), "render", lesson, "--format", "mp4"
    manims = tool("manim"), "render", "-qh", "--disable_caching", source_file(lesson)
    runs = [(timed(*ours, folder=folder), timed(*manims, folder=folder)) for _ in range(rounds)]
    return median_low(run for run, _ in runs), median_low(run for _, run in runs)


def main(lessons: list[str], rounds: int, folder: Path) -> bool:
    races = {lesson: race(lesson, folder, rounds) for lesson in lessons}
    timed(
        tool("lossreel"),
        "render",
        *lessons,
        "--format",
        "gif",
        "--theme",
        "dark,light",
        folder=folder,
    )

    from benchmarks.fidelity import gif_fidelity, lossreel_psnr, manim_psnr
    from lossreel.lessons import scene_of
    from scenes.kit.context import Context
    from scenes.kit.theme import Theme

    videos, gifs, met = [], [], True
    for lesson, (ours, manims) in races.items():
        scene, our_file = scene_of(lesson), folder / f"out/{lesson}.mp4"
        (manims_file,) = folder.glob(f"media/videos/{source_file(lesson).stem}/1080p60/*.mp4")
        speed, size = (
            manims.seconds / ours.seconds,
            our_file.stat().st_size / manims_file.stat().st_size,
        )
        psnrs = list(
            zip(
                lossreel_psnr(our_file, scene, Context()),
                manim_psnr(manims_file, scene),
                strict=True,
            )
        )
        met &= speed >= 4 and size <= 2.5 and ours.megabytes < 600 and all(a >= b for a, b in psnrs)
        videos.append(
            [
                lesson,
                f"{ours.seconds:.1f} / {manims.seconds:.1f}",
                f"{speed:.1f}×",
                *(f"{a:.1f} / {b:.1f}" for a, b in psnrs),
                f"{size:.2f}×",
                f"{ours.megabytes:.0f} / {manims.megabytes:.0f}",
            ]
        )
        for theme in ("dark", "light"):
            gif = folder / f"out/{lesson}-{theme}.gif"
            decibels, exact = gif_fidelity(gif, scene, Context(theme=Theme.built_in(theme)))
            kilobytes = gif.stat().st_size / 1000
            met &= (
                kilobytes <= (1000 if lesson in ("squares", "outlier") else 2000)
                and decibels >= 45
                and exact
            )
            gifs.append(
                [lesson, theme, f"{kilobytes:.0f}", f"{decibels:.1f}", "yes" if exact else "no"]
            )
    print("Pairs are Lossreel / Manim.\n")
    heads = ["Lesson", "Seconds", "Speed", "RGB PSNR, dB", "Luma PSNR, dB", "Size", "Peak MB"]
    print_table(heads, videos)
    print_table(["GIF", "Theme", "kB", "PSNR, dB", "Exact background"], gifs)
    print("Every target is met." if met else "A target is missed.")
    return met


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", default=list(LESSONS))
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not main(options.lessons, options.rounds, Path(scratch)))
