"""The game's components: tokens, dangers, treasures and the board."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from deepblue.core.piles import Pile
from deepblue.core.routes import distances

SHIP = 0
AIR = "air"  # in a solution: one air token of any number
LINE = "line"


def air(number: int) -> str:
    """Return the name of the air token with this number."""
    return f"{AIR}{number}"


def is_air(token: str) -> bool:
    return token[:-1] == AIR and token[-1].isdigit()


def air_in(tokens: Iterable[str]) -> list[int]:
    """List the numbers on the air tokens among these."""
    return [int(token[-1]) for token in tokens if is_air(token)]


class Danger(NamedTuple):
    """A danger, and each set of tokens that solves it."""

    name: str
    solutions: tuple[Pile, ...]


class Treasure(NamedTuple):
    """A treasure, and the tools that it takes to raise it."""

    name: str
    value: int
    needs: Pile


@dataclass(frozen=True, eq=False)
class Board:
    """The spaces, where each is drawn, the links between them, and what lies on them."""

    grid: tuple[tuple[str, ...], ...]
    start: int
    finish: int
    links: tuple[tuple[int, int], ...]
    starfish: tuple[int, ...]
    spots: Mapping[int, str]  # the danger spot that covers a space
    printed: Mapping[int, str]  # the danger printed on a space

    @cached_property
    def steps(self) -> Mapping[int, tuple[int, ...]]:
        """Return the spaces one step from each. Divers leave the ship by Start, and board by Finish."""
        arrows = [*self.links, *((b, a) for a, b in self.links), (SHIP, self.start), (self.finish, SHIP)]
        return {
            space: tuple(sorted(b for a, b in arrows if a == space))
            for space in sorted({a for a, _ in arrows})
        }

    @cached_property
    def to_finish(self) -> Mapping[int, int]:
        """Return the fewest steps from each space to the ship."""
        to_the_last_step = distances(self.steps, self.finish, avoiding=SHIP)
        return {SHIP: 0} | {space: steps + 1 for space, steps in to_the_last_step.items()}


@lru_cache(maxsize=1024)
def landings(board: Board, start: int, steps: int) -> tuple[int, ...]:
    """Return where a swim of exactly so many steps can end. It repeats no space, and the ship ends it."""

    def swim(path: tuple[int, ...]) -> Iterator[int]:
        if len(path) > steps or (path[1:] and path[-1] == SHIP):
            yield path[-1]
            return
        for space in board.steps[path[-1]]:
            if space not in path:
                yield from swim((*path, space))

    return tuple(sorted(set(swim((start,)))))


@dataclass(frozen=True, eq=False)
class Components:
    """One component set, as read from its file."""

    id: str
    air_each: int
    air: Pile
    equipment: tuple[str, ...]  # in the order of the deal
    board: Board
    dangers: Mapping[str, Danger]  # printed ones and cards
    danger_cards: Pile
    treasures: Mapping[str, Treasure]
