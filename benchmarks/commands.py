"""Each command against the others: courses, talks, second runs, and the quick commands."""

import sys
from pathlib import Path
from statistics import median

from benchmarks.timing import Scores, lossreel, scratch, timed, tool

NEW_CAPTION = 'lessons.bowl.beats.step.say = "One step takes the cost from {first_mse} to {mse}."'


def quick_commands(folder: Path, scores: Scores) -> None:
    (folder / "points.csv").write_text(
        "size,price\n" + "".join(f"{n},{n * n}\n" for n in range(200))
    )
    commands = {"--help": 0, "list": 0, "fit five": 0, "fit points.csv": 0, "render sqares": 2}
    times = {command: [] for command in (*commands, "manim")}
    for _ in range(9):
        times["manim"].append(timed(sys.executable, "-c", "import manim", folder=folder).seconds)
        for command, status in commands.items():
            run = timed(tool("lossreel"), *command.split(), folder=folder, status=status)
            times[command].append(run.seconds)
    for command in commands:
        work = f"`lossreel {command}`, against `import manim`"
        scores.share(work, median(times[command]), median(times["manim"]), 0.25)


def wholes(folder: Path, scores: Scores) -> None:
    render = "render", "--format", "mp4"
    cold = lossreel(*render, folder=folder / "render")
    again = lossreel(*render, folder=folder / "render")
    scores.share("`render` with nothing changed, against cold", again, cold, 0.02)
    joining = lossreel("course", folder=folder / "render")
    scores.share("`course` from rendered lessons, against rendering them", joining, cold, 0.1)
    (folder / "words.toml").write_text(NEW_CAPTION)
    reworded = lossreel("course", "--script", folder / "words.toml", folder=folder / "render")
    scores.share("`course` with one caption changed, against cold", reworded, cold + joining, 0.08)
    scores.share(
        "`talk`, cold, against `render`", lossreel("talk", folder=folder / "talk"), cold, 2
    )


if __name__ == "__main__":
    from benchmarks.deck import time_deck

    with scratch() as temporary:
        table = Scores()
        quick_commands(temporary, table)
        wholes(temporary, table)
        table.print()
        time_deck(temporary / "talk/out/talk.html")
