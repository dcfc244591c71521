"""The terminal. Markup is off, so that a column called `[red]` prints as it is."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from rich.console import Console

_plain = partial(Console, markup=False, emoji=False, highlight=False, soft_wrap=True)
stdout, stderr = _plain(), _plain(stderr=True)


def notice(message: str, style: str | None = None) -> None:
    stderr.print(message, style=style)


@contextmanager
def progress_bar() -> Iterator[Callable[[float, float], None]]:
    """Yields a function of the work done and the work in all. It shows on a terminal only."""
    if not stderr.is_terminal:
        yield lambda done, total: None
        return
    from rich import progress

    columns = progress.BarColumn(), progress.TaskProgressColumn(), progress.TimeElapsedColumn()
    with progress.Progress(*columns, console=stderr, transient=True) as bar:
        task = bar.add_task("", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
