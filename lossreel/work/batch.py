"""A job writes one file from takes. A batch runs many, and one that fails stops no other."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from lossreel.outputs.atomic import prepare_folder, replacing
from lossreel.outputs.exhibit import Exhibit
from lossreel.work.keys import digest, environment
from lossreel.work.reads import unchanged
from lossreel.work.studio import Studio
from lossreel.work.task import Task
from scenes.kit.errors import InputError


@dataclass(frozen=True)
class Job:
    """The file depends on nothing but its name, its `tasks` and its other `inputs`."""

    target: Path
    write: Callable[[Path], object]
    tasks: Sequence[Task] = ()
    inputs: object = None
    exhibit: Callable[[], Exhibit] | None = None
    """What the folder's gallery says of the file, if it shows it."""

    @classmethod
    def of_text(
        cls, target: Path, text: Callable[[], str], tasks: Sequence[Task], inputs: object
    ) -> "Job":
        return cls(target, lambda draft: draft.write_bytes(text().encode()), tasks, inputs)

    @classmethod
    def of_part(
        cls,
        target: Path,
        studio: Studio,
        task: Task,
        part: str,
        exhibit: Callable[[], Exhibit] | None = None,
    ) -> "Job":
        """For a file that a task makes whole."""

        def write(draft: Path) -> None:
            draft.write_bytes(studio.take(task).part(part, bytes))

        return cls(target, write, [task], part, exhibit)

    def receipt(self, file: os.stat_result) -> str:
        """A key that says that this job wrote that very file."""
        keys = [task.key for task in self.tasks]
        written = self.target.absolute(), file.st_ino, file.st_size, file.st_mtime_ns
        return digest(environment(), keys, self.inputs, written)


@dataclass
class Outcome:
    """What became of each file. A fault that came before its files were known is under a name."""

    written: list[Path] = field(default_factory=list)
    unchanged: list[Path] = field(default_factory=list)
    failed: dict[Path | str, Exception] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @property
    def files(self) -> list[Path]:
        return sorted([*self.written, *self.unchanged])


def check_targets(targets: Sequence[Path]) -> None:
    """Refuse two jobs for one file, and folders that cannot be written."""
    seen: set[str] = set()
    for target in targets:
        if (name := str(target.resolve()).casefold()) in seen:
            raise InputError(f"two jobs would both write {target}. Give one another `out`.")
        seen.add(name)
    for folder in dict.fromkeys(target.parent for target in targets):
        prepare_folder(folder)


def run_jobs(jobs: Sequence[Job], studio: Studio, outcome: Outcome) -> None:
    due = []
    for job in jobs:
        if job.target.is_file() and studio.cache.is_marked(job.receipt(job.target.stat())):
            outcome.unchanged.append(job.target)
        else:
            due.append(job)
    studio.start(task for job in due for task in job.tasks)
    # In the order in which their last takes arrive, so that writing overlaps rendering.
    for job in sorted(due, key=lambda job: -min((t.cost for t in job.tasks), default=1e9)):
        try:
            _run(job, studio)
            outcome.written.append(job.target)
        except Exception as error:
            outcome.failed[job.target] = error


def _run(job: Job, studio: Studio) -> None:
    for task in job.tasks:
        studio.take(task)
    with replacing(job.target) as draft:
        job.write(draft)
        # A file that was edited during the run may have been drawn in either state.
        if all(unchanged(task.reads) for task in job.tasks):
            # Before the rename, so that a run killed just after it still counts the file as done.
            studio.cache.mark(job.receipt(draft.stat()))
