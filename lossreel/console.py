"""The terminal. Markup is off, so that a column called `[red]` prints as it is."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

_plain = partial(Console, markup=False, emoji=False, highlight=False, soft_wrap=True)
stdout, stderr = _plain(), _plain(stderr=True)


def notice(message: str, style: str | None = None) -> None:
    stderr.print(message, style=style)


@contextmanager
def progress_bars() -> Iterator[Callable[[str], Callable[[float], None]]]:
    """Yields a maker of named bars, each set from 0 to 1. They show on a terminal only."""
    name = TextColumn("{task.description}", markup=False)
    columns = name, BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
    bars = Progress(*columns, console=stderr, transient=True)

    def new_bar(description: str) -> Callable[[float], None]:
        task = bars.add_task(description, total=1)
        return lambda done: bars.update(task, completed=done)

    with bars if stderr.is_terminal else nullcontext():
        yield new_bar
