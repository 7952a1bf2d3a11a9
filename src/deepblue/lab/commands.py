"""`deepblue check`, `find`, `components` and `train`."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import click

from deepblue.core.english import counted, one_of, upper_first
from deepblue.core.errors import DeepBlueError, SetupError
from deepblue.core.files import quoted_word, without_controls
from deepblue.records.conditions import BadCondition, Condition, Positions
from deepblue.records.history import History
from deepblue.records.text import read_file
from deepblue.shell import cli
from deepblue.terminal.console import Console

FILES_A_PROCESS = 20  # fewer are not worth starting one for
MOST_JOBS = 60
NO_FILES = "0 records: no .txt file was found."

R = TypeVar("R")

paths_argument = click.argument("paths", type=cli.FILE, nargs=-1, required=True, metavar="PATH...")
jobs_option = click.option(
    "--jobs", type=click.IntRange(1, MOST_JOBS), metavar="N", help="Processes. [default: up to one a core]"
)


class SearchResult(NamedTuple):
    """The number of moves before each position found in one file, and what cut the search short."""

    moves: list[int]
    error: DeepBlueError | None


def search_file(path: Path, where: Sequence[str], find_all: bool, encoding: str | None) -> SearchResult:
    """Replay a record as far as the first position that meets every condition, or find them all."""
    found: list[int] = []
    tests: list[Callable[[], bool]] = []

    def is_done(history: History) -> bool:
        if not history.steps:
            positions = Positions(history, str(path))
            tests.extend(_test_of(text, positions) for text in where)
        if all(test() for test in tests):
            found.append(len(history.steps))
        return bool(found) and not find_all

    try:
        return SearchResult(found, read_file(path, encoding, is_done).error)
    except DeepBlueError as error:
        return SearchResult(found, error)


def _test_of(text: str, positions: Positions) -> Callable[[], bool]:
    """Return a function that says whether a condition holds in the current position."""
    condition = Condition.parse(text, positions)
    if fault := condition.fault(positions):
        raise BadCondition(fault)
    before: list[Any] = []
    holds = False

    def test() -> bool:
        nonlocal before, holds
        if condition.other:
            return condition.holds(positions.current)
        if (values := condition.path.values(positions.current)) != before:  # most moves leave them alone
            before, holds = values, condition.accepts(values)
        return holds

    return test


@click.command(epilog=cli.examples("deepblue check game.txt", "deepblue check tests/records"))
@paths_argument
@cli.components_option
@cli.change_option
@jobs_option
@cli.encoding_option
@cli.terminal_options
def check(
    console: Console,
    paths: tuple[Path, ...],
    components: str | None,
    changes: tuple[str, ...],
    jobs: int | None,
    encoding: str | None,
) -> int:
    """Test records against their @expect and @illegal lines.

    A folder stands for every .txt file under it. The exit status is 1 if any fails, or if there is none.

    \b
      @expect P1.vp >= 12             this condition, as `find` takes it, holds here
      @illegal P2 dive A | no boat    the rules refuse this move, in these words
    """
    from deepblue.records.checks import check_file
    from deepblue.records.sets import with_other_set

    with cli.as_usage():
        named = cli.named_edition(None, components).with_changes(changes) if components else None
    other_set = partial(with_other_set, named, changes) if named or changes else None
    if not (files := _files(paths)):
        console.say(NO_FILES)
        return 1
    held = failed = 0
    with _results(partial(check_file, encoding=encoding, other_set=other_set), files, jobs) as results:
        for checked in results:
            held += checked.held
            failed += bool(checked.failures)
            for failure in checked.failures:
                console.say(without_controls(str(failure)))
    totals = f"{len(files) - failed} passed, {failed} failed"
    console.say(f"{counted(len(files), 'record')}: {totals}. {counted(held, 'check')} held.")
    return 1 if failed else 0


@click.command(
    epilog=cli.examples(
        'deepblue find games --where "players.*.vp >= 100"',
        'deepblue find games --where "phase hazard" --where "to_move P2" --all',
    )
)
@paths_argument
@click.option("--where", multiple=True, required=True, metavar="CONDITION", help="It may be repeated.")
@click.option("--all", "find_all", is_flag=True, help="Print every such position, and not only the first.")
@jobs_option
@cli.encoding_option
@cli.terminal_options
def find(
    console: Console,
    paths: tuple[Path, ...],
    where: tuple[str, ...],
    find_all: bool,
    jobs: int | None,
    encoding: str | None,
) -> int:
    """Search records for a position that meets every condition.

    It prints FILE:MOVE, which other commands take. A folder stands for every .txt file under
    it. The exit status is 1 if nothing is found, and 2 for a bad condition or file.

    \b
      phase draw               a part of the position has this value
      dive.gems.red >= 2       or compares so, by ==, !=, <, <=, > or >=
      P1.vp > P2.vp            with a value or another path
      P1.hand has doctor       a list has, or lacks, these items
      players.*.vp > 50        * stands for any item
      last_move has surface    the words of the move just made
    """
    if not (files := _files(paths)):
        console.complain(NO_FILES)
        return 1
    found = searched = damaged = 0
    misfits: Counter[str] = Counter()  # a condition may suit only some records: those of one game, say
    search = partial(search_file, where=where, find_all=find_all, encoding=encoding)
    with _results(search, files, jobs) as results:
        for file, (moves, error) in zip(files, results, strict=True):
            for move in moves:
                place = f"{file}:{move}"  # quoted for pasting, unless a program reads it
                console.say(without_controls(quoted_word(place) if console.is_interactive else place))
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
    from deepblue.lab import processes

    jobs = jobs or min(processes.cores(), len(files) // FILES_A_PROCESS, MOST_JOBS) or 1
    with processes.mapper(jobs) as mapper:
        yield iter(mapper(read, files))


def _files(paths: Sequence[Path]) -> list[Path]:
    return list(dict.fromkeys(file for path in paths for file in _files_at(Path(cli.file_and_move(path)[0]))))


def _files_at(path: Path) -> Iterator[Path]:
    """Yield every `.txt` file under a folder, or else the path itself, for the reader to judge."""
    if not os.path.isdir(path):  # noqa: PTH112 (never raises)
        yield path
        return
    unreadable: list[OSError] = []
    for folder, _, names in sorted(os.walk(path, onerror=unreadable.append)):
        yield from (Path(folder, name) for name in sorted(names) if name.lower().endswith(".txt"))
    yield from (Path(error.filename) for error in unreadable)


@click.command(
    epilog=cli.examples(
        "deepblue components pearl-bay > mine.toml",
        "deepblue components --check mine.toml",
        "deepblue play Ada Ben --components mine.toml",
    )
)
@click.argument("set_id", required=False, metavar="[ID]")
@click.option("--check", metavar="ID|FILE", help="Say whether this set can be played, and if not, why.")
@cli.game_option
@cli.change_option
@cli.terminal_options
def components(
    console: Console, set_id: str | None, game: str | None, check: str | None, changes: tuple[str, ...]
) -> None:
    """Print a built-in set of cards, tiles and map as TOML, to edit.

    ID is pearl-bay (the default), coral-sea or lantern-reef.
    """
    from deepblue.core.files import DATA
    from deepblue.records.sets import built_in_sets

    if check and set_id:
        raise click.UsageError("Give a set's ID to print, or --check FILE, but not both.")
    if check:
        with cli.as_usage():
            edition = cli.named_edition(None, check).with_changes(changes)
        console.say(f"{check}: OK. {upper_first(edition.set_name)} can be played.")
        for warning in edition.warnings:
            console.notify(f"{check}: Warning: {warning}")
        return
    edition = cli.named_edition(game, None, changes)
    if set_id is not None:
        sets = {key: each for key, each in built_in_sets().items() if game in (None, each.game)}
        with cli.as_usage():
            edition = sets[one_of("set", set_id.lower(), sets, SetupError)]
    guide = (DATA / "components" / f"{edition.game}-guide.txt").read_text(encoding="utf-8")
    with cli.as_usage():
        changed = edition.with_changes(changes)
    console.write_file(f"{guide}\n{changed.text.rstrip()}\n")
    cli.tell_new_warnings(console, edition, changed)


@click.command(epilog=cli.examples("deepblue train --seed 1 --games 2000 --out expert.json"))
@cli.seed_option
@click.option("--games", type=click.IntRange(1), required=True, metavar="N", help="How many to play in all.")
@click.option("--players", type=click.IntRange(2, 5), metavar="N", help="In every game. [default: any]")
@click.option("--jobs", type=click.IntRange(1, 8), metavar="N", help="Processes. [default: one a core]")
@click.option("--out", type=cli.FILE, default="expert.json", metavar="FILE", help="Write the weights here.")
@click.option("--from", "start", type=cli.FILE, metavar="FILE", help="Begin with these weights.")
@click.option("--force", is_flag=True, help="Replace a file that this command did not write.")
@cli.terminal_options
def train(
    console: Console,
    seed: int | None,
    games: int,
    players: int | None,
    jobs: int | None,
    out: Path,
    start: Path | None,
    force: bool,
) -> int:
    """Train the expert by self-play. Ctrl-C stops it, and the same command goes on."""
    from deepblue.lab import processes
    from deepblue.lab.training import TrainingRun

    run = TrainingRun(seed or 0, games, out, force, start, players)
    try:
        with (
            processes.mapper(jobs or min(processes.cores(), 8)) as mapper,
            cli.progress(console, games, always=True) as show,
        ):
            for played in run.rounds(mapper):
                show(played)
    except KeyboardInterrupt:
        console.complain(f"Stopped. The same command goes on from game {run.saved}.")
        return 130
    console.say(f"Trained on {games} games. The weights are in {out}.")
    return 0
