"""Tasks on a Dask cluster. A task carries all its inputs, and its take comes back as bytes."""

import tempfile
import threading
import uuid
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from lossreel.work.executors import Executor
from lossreel.work.task import Task, perform
from scenes.kit.errors import InputError, TaskError

CONNECTION_SECONDS = 10
_MOST_IN_FLIGHT = 256
# Manim's settings are global, so a worker with several threads still draws one task at a time.
_drawing = threading.Lock()


class ClusterExecutor:
    """Tasks that need this machine's files go to `local`."""

    def __init__(self, address: str, local: Executor) -> None:
        try:
            from distributed import Client
        except ImportError as error:
            raise InputError("--scheduler needs Dask. Install Lossreel's `dask` extra.") from error
        try:
            self._client = Client(address, timeout=CONNECTION_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from error
        try:
            self._client.wait_for_workers(1, timeout=CONNECTION_SECONDS)
        except TimeoutError as error:
            self._client.close()
            raise InputError(f"the Dask scheduler at {address} has no workers.") from error
        self.workers = len(self._client.nthreads())
        self._local = local
        self._downloads = ThreadPoolExecutor(_MOST_IN_FLIGHT)
        self._submitted = 0

    def submit(self, task: Task, path: Path) -> Future[None]:
        if not task.portable:
            return self._local.submit(task, path)
        self._submitted += 1
        remote = self._client.submit(
            _take_as_bytes,
            _Parcel(task, task.tools()),
            key=f"lossreel-{uuid.uuid4().hex}",
            priority=-self._submitted,
        )

        def download() -> None:
            try:
                path.write_bytes(remote.result())
            except (InputError, OSError, TaskError):
                raise
            except Exception as error:
                raise TaskError(f"the cluster failed: {error}") from error
            finally:
                remote.release()

        return self._downloads.submit(download)

    def expect(self, tasks: int) -> None:
        pass

    def close(self) -> None:
        self._downloads.shutdown(wait=False, cancel_futures=True)
        self._client.close()
        self._local.close()


class _Parcel:
    """Keeps Dask from taking a dataclass apart in search of futures."""

    def __init__(self, task: Task, tools: str) -> None:
        self.task, self.tools = task, tools


def _take_as_bytes(parcel: _Parcel) -> bytes:
    with _drawing, tempfile.TemporaryDirectory(prefix="lossreel-") as folder:
        path = Path(folder, "take")
        perform(parcel.task, path, parcel.tools)
        return path.read_bytes()
