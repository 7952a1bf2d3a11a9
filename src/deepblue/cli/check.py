"""`deepblue check` and `deepblue find`, which read many records."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TypeVar

import click

from deepblue.cli.options import FILE, encoding_option, examples, terminal_options
from deepblue.console import Console
from deepblue.core.english import counted
from deepblue.files.text import without_controls

FILES_A_PROCESS = 20  # fewer are not worth starting one for
MOST_JOBS = 60
NO_FILES = "0 records: no .txt file was found."

R = TypeVar("R")

paths_argument = click.argument("paths", type=FILE, nargs=-1, required=True, metavar="PATH...")
jobs_option = click.option(
    "--jobs", type=click.IntRange(1, MOST_JOBS), metavar="N", help="Processes. [default: up to one a core]"
)


@click.command(epilog=examples("deepblue check game.txt", "deepblue check tests/records"))
@paths_argument
@jobs_option
@encoding_option
@terminal_options
def check(console: Console, paths: tuple[Path, ...], jobs: int | None, encoding: str | None) -> int:
    """Test records against their @expect and @illegal lines.

    A folder stands for every .txt file under it. The exit status is 1 if any fails, or if there is none.

    \b
      @expect P1.vp >= 12             this condition, as `find` takes it, holds here
      @illegal P2 dive A | no boat    the rules refuse this move, in these words
    """
    from deepblue.records.checks import check_file

    if not (files := _files(paths)):
        console.say(NO_FILES)
        return 1
    held = failed = 0
    with _results(partial(check_file, encoding=encoding), files, jobs) as results:
        for checked in results:
            held += checked.held
            failed += bool(checked.failures)
            for failure in checked.failures:
                console.say(without_controls(str(failure)))
    totals = f"{len(files) - failed} passed, {failed} failed"
    console.say(f"{counted(len(files), 'record')}: {totals}. {counted(held, 'check')} held.")
    return 1 if failed else 0


@click.command(
    epilog=examples(
        'deepblue find games --where "players.*.vp >= 100"',
        'deepblue find games --where "phase hazard" --where "to_move P2" --all',
    )
)
@paths_argument
@click.option("--where", multiple=True, required=True, metavar="CONDITION", help="It may be repeated.")
@click.option("--all", "find_all", is_flag=True, help="Print every such position, and not only the first.")
@jobs_option
@encoding_option
@terminal_options
def find(
    console: Console,
    paths: tuple[Path, ...],
    where: tuple[str, ...],
    find_all: bool,
    jobs: int | None,
    encoding: str | None,
) -> int:
    """Search records for a position that meets every condition.

    It prints FILE:MOVE, where MOVE is what `replay --at` takes. A folder stands for every .txt file under
    it. The exit status is 1 if nothing is found, and 2 for a bad condition or file.

    \b
      phase draw               a part of the position has this value
      dive.gems.red >= 2       or compares so, by !=, <, <=, > or >=
      P1.hand has doctor       a list has, or lacks, these items
      players.*.vp > 50        * stands for any item
      last_move has surface    the words of the move just made
    """
    from deepblue.records.paths import BadCondition
    from deepblue.records.search import search_file

    if not (files := _files(paths)):
        console.complain(NO_FILES)
        return 1
    found = searched = damaged = 0
    misfits: Counter[str] = Counter()  # a condition may suit only some records: those of one game, say
    with _results(
        partial(search_file, where=where, find_all=find_all, encoding=encoding), files, jobs
    ) as results:
        for file, (moves, error) in zip(files, results, strict=True):
            for move in moves:
                console.say(without_controls(f"{file}:{move}"))
            found += len(moves)
            if isinstance(error, BadCondition):
                misfits[str(error)] += 1
            elif error:
                console.complain(error)
                damaged += 1
            else:
                searched += 1
    if misfits:
        [(reason, _)] = misfits.most_common(1)
        if not (searched or found):
            raise click.UsageError(reason)
        console.complain(f"Skipped {counted(misfits.total(), 'record')}. {reason}")
    return 2 if damaged else 0 if found else 1


@contextmanager
def _results(read: Callable[[Path], R], files: Sequence[Path], jobs: int | None) -> Iterator[Iterator[R]]:
    """Read the files on as many cores as pay, and give the results in the files' order."""
    from deepblue.simulation import pool

    with pool.mapper(jobs or min(pool.cores(), len(files) // FILES_A_PROCESS, MOST_JOBS) or 1) as mapper:
        yield iter(mapper(read, files))


def _files(paths: Sequence[Path]) -> list[Path]:
    return list(dict.fromkeys(file for path in paths for file in _files_at(path)))


def _files_at(path: Path) -> Iterator[Path]:
    """Yield every `.txt` file under a folder, or else the path itself, for the reader to judge."""
    if not os.path.isdir(path):  # noqa: PTH112 (never raises)
        yield path
        return
    unreadable: list[OSError] = []
    for folder, _, names in sorted(os.walk(path, onerror=unreadable.append)):
        yield from (Path(folder, name) for name in sorted(names) if name.lower().endswith(".txt"))
    yield from (Path(error.filename) for error in unreadable)
