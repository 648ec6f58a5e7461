"""A bar for long work, where a person is watching."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from haski.messages import Text


@contextmanager
def progress_bar(label: Text) -> Iterator[Callable[[int, int], None]]:
    """Gives a function that takes how much is done, and how much there is."""
    if not sys.stderr.isatty():
        yield lambda *_: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        line = bar.add_task(str(label), total=None)
        yield lambda done, total: bar.update(line, completed=done, total=total)
