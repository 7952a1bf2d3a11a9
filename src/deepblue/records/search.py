"""Searching a record for the positions in which some conditions hold."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from deepblue.core.errors import DeepBlueError
from deepblue.records.conditions import Condition
from deepblue.records.history import History
from deepblue.records.paths import BadCondition, Positions
from deepblue.records.reader import read_file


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
        if (values := condition.path.values(positions.current)) != before:  # most moves leave them alone
            before, holds = values, condition.accepts(values)
        return holds

    return test
