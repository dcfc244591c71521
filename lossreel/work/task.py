"""A task is one piece of slow work for a worker. Its take is what it leaves: named parts."""

import errno
import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import TypeVar
from zipfile import ZipFile

import msgspec
import numpy as np

from lossreel.work.keys import digest, environment
from lossreel.work.reads import Reads
from scenes.kit.errors import InputError, TaskError

T = TypeVar("T")
Keep = Callable[[str, object], None]
_ENCODER = msgspec.msgpack.Encoder(enc_hook=np.generic.item)  # numpy scalars, wherever they are
_OUT_OF_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
READS = "reads"
"""The name of the part, if there is one, that says which files the take depends on."""


@dataclass(frozen=True)
class Task(ABC):
    """Its fields are all that its take depends on, except those marked `compare=False`."""

    @abstractmethod
    def make(self, keep: Keep) -> None:
        """Do the work, and hand over the parts one at a time. Heavy imports belong in here."""

    @cached_property
    def key(self) -> str:
        values = (getattr(self, field.name) for field in fields(self) if field.compare)
        named = [getattr(value, "key", value) for value in values]
        return digest(self.tools(), type(self).__name__, named)

    def tools(self) -> str:
        """The code and libraries that do the work."""
        return environment()

    @property
    def cost(self) -> float:
        """Roughly the seconds that it takes, to start the longest first."""
        return 0.2

    @property
    def portable(self) -> bool:
        """Whether another machine can do it, with none of this one's files."""
        return True

    @property
    def reads(self) -> Reads:
        """The user's files as they were when the key was made."""
        return {}

    @property
    def reads_are_unknown(self) -> bool:
        """Whether it may open files that are not in `reads`. Its take then lists them."""
        return False

    def shares(self, count: int) -> Sequence["Task"]:
        """Up to `count` tasks whose parts together are this one's."""
        return [self]


@dataclass(frozen=True)
class Take:
    """A zip file, so every part that is read is checked against its checksum."""

    path: Path

    def part(self, name: str, kind: type[T]) -> T:
        with ZipFile(self.path) as archive:
            return msgspec.msgpack.decode(archive.read(name), type=kind)


def perform(task: Task, path: Path, tools: str) -> None:
    """What a worker does: write the task's take to `path`."""
    if task.tools() != tools:
        raise TaskError("the worker has another version of Lossreel, Python or their libraries")
    try:
        with ZipFile(path, "w") as archive:
            task.make(lambda name, part: archive.writestr(name, _ENCODER.encode(part)))
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        if isinstance(error, OSError) and error.errno in _OUT_OF_ROOM:
            raise TaskError(f"{error.strerror}, in the cache {path.parents[1]}") from None
        # As text, since the class of a user's exception may exist only in this process.
        raise TaskError("".join(traceback.format_exception(error)).strip()) from None
