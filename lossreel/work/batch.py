"""A job writes one file from takes. A batch runs many, and one that fails stops no other."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from lossreel.outputs.atomic import drafting
from lossreel.outputs.destinations import Destinations
from lossreel.outputs.exhibit import Exhibit
from lossreel.outputs.manifest import Entry, content_of
from lossreel.outputs.origin import Origin
from lossreel.work.keys import digest, environment
from lossreel.work.reads import Reads, unchanged
from lossreel.work.studio import Studio
from lossreel.work.task import READS, Task
from scenes.kit.errors import InputError, TaskError


@dataclass(frozen=True)
class Job:
    """The file depends on nothing but its name, its `tasks` and its other `inputs`."""

    target: Path
    write: Callable[[Path], object]
    tasks: Sequence[Task] = ()
    inputs: object = None
    origin: Origin = field(default_factory=Origin)
    exhibit: Callable[[], Exhibit] | None = None
    """What the folder's gallery says of the file, if it shows it."""

    @classmethod
    def of_text(
        cls, target: Path, text: Callable[[], str], tasks: Sequence[Task], inputs: object
    ) -> "Job":
        return cls(target, lambda draft: draft.write_bytes(text().encode()), tasks, inputs)

    @classmethod
    def of_part(cls, target: Path, studio: Studio, task: Task, part: str) -> "Job":
        """For a file that a task makes whole."""

        def write(draft: Path) -> None:
            draft.write_bytes(studio.take(task).part(part, bytes))

        return cls(target, write, [task], part)

    def receipt(self, content: str) -> str:
        """A key that says that this job writes a file with that digest."""
        keys = [task.key for task in self.tasks]
        return digest(environment(), keys, self.inputs, self.target.name, content)


@dataclass
class Outcome:
    """What became of each file. A fault that came before its files were known is under a name."""

    written: list[Path] = field(default_factory=list)
    unchanged: list[Path] = field(default_factory=list)
    failed: dict[Path | str, Exception] = field(default_factory=dict)
    exhibits: dict[Path, Exhibit] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @property
    def files(self) -> list[Path]:
        return sorted([*self.written, *self.unchanged])


def run_jobs(
    jobs: Sequence[Job], studio: Studio, destinations: Destinations, outcome: Outcome
) -> None:
    due = []
    for job in jobs:
        entry = destinations.intact_entry(job.target)
        is_current = entry and entry.origin.matches(job.origin)
        if entry and is_current and studio.cache.is_marked(job.receipt(entry.content)):
            _note(job, outcome.unchanged, outcome)
        else:
            due.append(job)
    tasks = {task.key: task for job in due for task in job.tasks}.values()
    studio.start(tasks)
    if any(job.target.exists() for job in due):
        for task in tasks:
            destinations.protect(map(Path, _found_by(task, studio)))
    # In the order in which their last takes arrive, so that writing overlaps rendering.
    for job in sorted(due, key=lambda job: -min((t.cost for t in job.tasks), default=1e9)):
        try:
            _run(job, studio, destinations)
            _note(job, outcome.written, outcome)
        except Exception as error:
            outcome.failed[job.target] = error


def _note(job: Job, files: list[Path], outcome: Outcome) -> None:
    if job.exhibit:
        outcome.exhibits[job.target] = job.exhibit()
    files.append(job.target)


def _found_by(task: Task, studio: Studio) -> Reads:
    """What a plain scene reads, which is known only once it has been drawn."""
    if task.reads_are_unknown:
        with suppress(InputError, TaskError):  # its own job reports that
            return studio.take(task).part(READS, dict[str, str])
    return {}


def _run(job: Job, studio: Studio, destinations: Destinations) -> None:
    origin = job.origin
    for task in job.tasks:
        studio.take(task)
        origin = origin.reading(_found_by(task, studio))
    with drafting(job.target) as draft:
        job.write(draft)
        entry = Entry(content_of(draft, job.target.suffix), origin)
        # A file that was edited during the run may have been drawn in either state.
        if all(unchanged(task.reads) for task in job.tasks):
            # Before the rename, so that a run killed just after it still counts the file as done.
            studio.cache.mark(job.receipt(entry.content))
        destinations.install(draft, job.target, entry)
