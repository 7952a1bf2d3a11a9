"""Showing how many games a long command has played."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from deepblue.console import Console


@contextmanager
def progress(
    console: Console, total: int, noun: str = "games", always: bool = False
) -> Iterator[Callable[[int], object]]:
    """Yield a function to call with the number done. Off a terminal it shows nothing, unless `always`.

    Plain output gets a line now and then, because a screen reader would read out every change of a bar.
    """
    next_line = time.monotonic() + 5

    def in_words(done: int) -> None:
        nonlocal next_line
        if time.monotonic() > next_line:
            console.complain(f"{done} of {total} {noun}")
            next_line = time.monotonic() + 5

    if not sys.stderr.isatty():
        yield in_words if always else lambda done: None
    elif console.plain or console.is_dumb or console.ascii:
        yield in_words
    else:
        import rich.console
        from rich.progress import MofNCompleteColumn, Progress

        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        with Progress(
            *columns,
            console=rich.console.Console(stderr=True),
            transient=True,
            auto_refresh=False,
            redirect_stdout=False,
        ) as bar:
            bar.console.show_cursor()  # or Ctrl-Z would leave the shell without one
            task = bar.add_task(noun.title(), total=total)
            yield lambda done: bar.update(task, completed=done, refresh=True)
