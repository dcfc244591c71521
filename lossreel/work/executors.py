"""Where tasks run: the interface, and worker processes on this machine."""

import os
import signal
import sys
import tempfile
import threading
import time
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from importlib import import_module
from pathlib import Path
from queue import LifoQueue
from typing import Protocol

import loky
import psutil

from lossreel.work.task import Task, perform
from scenes.kit.errors import TaskError

ATTEMPTS = 2  # a worker may be killed for reasons that have nothing to do with its task
_SAFE_PATH = "PYTHONSAFEPATH"
_WORKER_ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",  # the cores are already shared out, and idle BLAS threads spin
    "LOKY_MAX_MEMORY_LEAK_SIZE": "4e9",  # loky would take a loaded voice for a leak
}


class Executor(Protocol):
    workers: int

    def submit(self, task: Task, path: Path) -> Future[None]:
        """Have the task's take written to `path`. Tasks start in the order of submission."""

    def expect(self, tasks: int) -> None:
        """A hint that so many drawing tasks are coming."""

    def close(self) -> None:
        """Stop at once, finished or not."""


class LocalExecutor:
    """Each worker has a pool to itself, so that its death takes no other task with it."""

    def __init__(self, workers: int | None, scratch: Path) -> None:
        self.workers: int = workers or loky.cpu_count()
        self._all = [_Worker(scratch) for _ in range(self.workers)]
        self._idle: LifoQueue[_Worker] = LifoQueue()
        for worker in reversed(self._all):
            self._idle.put(worker)
        self._threads = ThreadPoolExecutor(self.workers)
        # Or a new Python would import the user's random.py from the current folder. It is set
        # here because loky passes no environment to its resource tracker.
        self._sets_safe_path = _SAFE_PATH not in os.environ
        os.environ.setdefault(_SAFE_PATH, "1")

    def submit(self, task: Task, path: Path) -> Future[None]:
        return self._threads.submit(self._run, task, path)

    def expect(self, tasks: int) -> None:
        for worker in self._all[:tasks]:
            worker.warm_up()

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._all:
            worker.close()
        self._threads.shutdown()
        if self._sets_safe_path:
            os.environ.pop(_SAFE_PATH, None)

    def _run(self, task: Task, path: Path) -> None:
        worker = self._idle.get()
        try:
            worker.run(task, path)
        finally:
            self._idle.put(worker)


class _Worker:
    """One process, started when it is first needed and again if it dies."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._pool: loky.ProcessPoolExecutor | None = None
        self._closed = False
        self._lock = threading.Lock()

    def warm_up(self) -> None:
        if self._pool is None:
            self._submit(_import_engine)

    def run(self, task: Task, path: Path) -> None:
        for _ in range(ATTEMPTS):
            try:
                self._submit(perform, task, path, task.tools()).result()
            except BrokenExecutor:
                self._pool = None
            else:
                return
        raise TaskError("its worker died twice, perhaps for lack of memory; try a lower --jobs")

    def close(self) -> None:
        with self._lock:
            self._closed, pool = True, self._pool
        if pool is not None:
            pool.shutdown(kill_workers=True)

    def _submit(self, *call: object) -> Future[None]:
        with self._lock:
            if self._closed:
                raise TaskError("the run was stopped")
            self._pool = self._pool or loky.ProcessPoolExecutor(
                1,
                initializer=_become_worker,
                initargs=(os.getpid(), self._scratch),
                env=_WORKER_ENVIRONMENT,
            )
            future: Future[None] = self._pool.submit(*call)
        return future


def _become_worker(parent: int, scratch: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the main process decides what Ctrl-C means
    # What a user's lesson prints must not get among the results, which a program may be reading.
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    tempfile.tempdir = str(scratch)
    sys.dont_write_bytecode = True  # leaves no __pycache__ beside a user's lesson
    threading.Thread(target=_die_with, args=(parent,), daemon=True).start()


def _die_with(parent: int) -> None:
    while os.getppid() == parent and psutil.pid_exists(parent):
        time.sleep(0.2)
    os._exit(1)


def _import_engine() -> None:
    import_module("lossreel.engine.renderer")
