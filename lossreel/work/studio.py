"""Gets takes: from the cache if it has them, and otherwise from an executor."""

import tempfile
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import ExitStack, closing, contextmanager
from functools import cached_property
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING

from lossreel.console import notice
from lossreel.work.cache import Cache
from lossreel.work.task import Take, Task

if TYPE_CHECKING:
    from lossreel.work.executors import Executor

SHORTEST_SHARE = 1.0  # seconds; a shorter one would mostly be setting up


class Studio:
    """`report` hears the estimated seconds of work done, and started."""

    def __init__(
        self,
        cache: Cache,
        scratch: Path,
        hire: Callable[[], "Executor"],
        report: Callable[[float, float], None],
    ) -> None:
        self.cache, self.scratch = cache, scratch
        self.made: list[Task] = []
        self._hire, self._report = hire, report
        self._takes: dict[str, Future[Take]] = {}
        self._done = 0.0
        self._lock = threading.Lock()

    @cached_property
    def _executor(self) -> "Executor":
        """Hired late, so that a run with nothing to do starts no process."""
        return self._hire()

    def start(self, tasks: Iterable[Task], drawing_tasks: int = 0) -> None:
        """Set going, longest first, all that are neither kept nor under way.

        If there are any, workers get ready for so many drawing tasks.
        """
        missing = [task for task in tasks if self._is_new(task) and not self._fetch(task)]
        if not missing:
            return
        self.made += missing
        self._executor.expect(drawing_tasks)
        # A task longer than an even share of the work would leave cores idle at the end.
        even = max(sum(task.cost for task in missing) / self._executor.workers, SHORTEST_SHARE)
        for task in sorted(missing, key=lambda task: -task.cost):
            self._submit(task, ceil(task.cost / even))

    def take(self, task: Task) -> Take:
        """Waits for it, and raises whatever stopped it."""
        self.start([task])
        future = self._takes[task.key]
        # On Windows, Ctrl-C does not interrupt a wait that has no end.
        while not future.done():
            wait([future], timeout=0.2)
        return future.result()

    def _is_new(self, task: Task) -> bool:
        return self._takes.setdefault(task.key, mine := Future[Take]()) is mine

    def _fetch(self, task: Task) -> bool:
        if take := self.cache.get(task.key, self.scratch):
            self._takes[task.key].set_result(take)
        return take is not None

    def _submit(self, task: Task, count: int) -> None:
        shares, whole = task.shares(count), self._takes[task.key]
        paths = [self.scratch / f"{task.key}.{index}" for index in range(len(shares))]
        futures = list(map(self._executor.submit, shares, paths))

        def collect(_: Future[None]) -> None:
            with self._lock:
                self._done += task.cost / len(shares)
                self._report(self._done, sum(each.cost for each in self.made))
                if whole.done() or not all(future.done() for future in futures):
                    return
                try:
                    for future in futures:
                        future.result()
                    whole.set_result(self.cache.put(task.key, paths))
                except Exception as error:
                    whole.set_exception(error)

        for future in futures:
            future.add_done_callback(collect)


@contextmanager
def open_studio(
    jobs: int | None = None,
    scheduler: str | None = None,
    report: Callable[[float, float], None] = lambda done, started: None,
) -> Iterator[Studio]:
    """No worker and no unfinished file outlives the block."""
    with ExitStack() as stack:
        cache = Cache.of_user()
        try:
            scratch = stack.enter_context(cache.scratch())
        except OSError as error:
            notice(f"Warning: nothing is cached: {cache.folder}: {error.strerror}", "yellow")
            cache = Cache(Path(stack.enter_context(tempfile.TemporaryDirectory())))
            scratch = stack.enter_context(cache.scratch())

        def hire() -> "Executor":
            from lossreel.work.cluster import ClusterExecutor
            from lossreel.work.executors import LocalExecutor

            local = LocalExecutor(jobs, scratch)
            return stack.enter_context(
                closing(ClusterExecutor(scheduler, local) if scheduler else local)
            )

        yield Studio(cache, scratch, hire, report)
