"""A file of ordinary Manim scenes, through Lossreel and through Manim: times and pictures."""

import ast
import sys
from pathlib import Path

import av
import numpy as np

from benchmarks.timing import lossreel, print_table, scratch, timed, tool

EVERY = 7


def samples(video: Path) -> list[np.ndarray]:
    with av.open(video) as container:
        frames = enumerate(container.decode(video=0))
        return [frame.to_ndarray(format="rgb24")[::2, ::2] for n, frame in frames if n % EVERY == 0]


def main(source: Path, folder: Path) -> None:
    classes = [
        node for node in ast.parse(source.read_bytes()).body if isinstance(node, ast.ClassDef)
    ]
    times = {}
    for scene in classes:
        # Lossreel renders all of a file's scenes, so each gets a file to itself.
        module = ast.parse(source.read_bytes())
        module.body = [
            n
            for n in module.body
            if getattr(n, "name", "") not in {c.name for c in classes} - {scene.name}
        ]
        (file := folder / f"{scene.name}.py").write_text(ast.unparse(module), "utf-8")
        ours = lossreel("render", file, "--format", "mp4", folder=folder)
        manims = timed(tool("manim"), "render", "-qh", "--disable_caching", file, folder=folder)
        times[scene.name] = ours, manims.seconds
    rows = []
    for name, (ours, manims) in times.items():
        (video,) = folder.glob(f"media/videos/{name}/1080p60/*.mp4")
        pairs = zip(samples(folder / f"out/{name}.mp4"), samples(video), strict=True)
        worst = max(np.square(a.astype(np.float32) - b).mean() for a, b in pairs)
        decibels = 10 * np.log10(255**2 / worst)
        rows.append(
            [name, f"{ours:.1f} / {manims:.1f}", f"{manims / ours:.1f}×", f"{decibels:.1f}"]
        )
    print_table(["Scene", "Seconds", "Speed", "Least alike frames, dB"], rows)


if __name__ == "__main__":
    with scratch() as temporary:
        main(Path(sys.argv[1]), temporary)
