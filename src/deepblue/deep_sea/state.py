"""The pieces, a position, the moves and what they cause. A face-down card is undecided until turned up."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from deepblue.core.piles import Pile, replaced
from deepblue.core.routes import distances

SHIP = 0
AIR = "air"  # in a solution: one air token of any number
LINE = "line"

Route = tuple[int, ...]  # both ends included

# The rule sets. They differ only in when a caught diver may climb a line.
SHEET = "sheet"  # as a last resort
GENTLE = "gentle"  # at any time
RESCUE = "rescue"  # what players call `SHEET`
RULE_SET_NAMES = {SHEET: RESCUE, GENTLE: GENTLE}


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


def routes(board: Board, route: Route, steps: int) -> Iterator[Route]:
    """Yield each way to swim on until a route has so many steps. No space repeats, and the ship ends it."""
    if len(route) > steps or (len(route) > 1 and route[-1] == SHIP):
        yield route
        return
    for space in board.steps[route[-1]]:
        if space not in route:
            yield from routes(board, (*route, space), steps)


@lru_cache(maxsize=1024)
def landings(board: Board, start: int, steps: int) -> tuple[int, ...]:
    """Return where a swim of exactly so many steps can end."""
    return tuple(sorted({route[-1] for route in routes(board, (start,), steps)}))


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


class Diver(NamedTuple):
    """Where a diver is, and the air and equipment that they hold."""

    at: int
    tokens: Pile

    @property
    def air(self) -> int:
        """Return how many steps all the diver's air would swim."""
        return sum(air_in(self.tokens))


class Ending(NamedTuple):
    """How a game ended."""

    lost: tuple[int, ...] = ()  # if nobody is, the team is home
    no_way_out: bool = False


class State(NamedTuple):
    """A whole position."""

    components: Components
    borrowing: bool  # the borrow-a-line variant
    divers: tuple[Diver, ...]
    spare: Pile
    left: Mapping[int, Pile]  # the tokens left on each space
    rule_set: str = GENTLE
    spent: Pile = ()
    dangers: tuple[tuple[str, str], ...] = ()  # spot and card, in the order turned up
    treasures: tuple[tuple[int, str], ...] = ()  # starfish and card
    safe: tuple[int, ...] = ()
    raised: tuple[int, ...] = ()  # the starfish whose treasure is aboard
    turns: int = 0
    swam: bool = False  # in this turn
    gifts: frozenset[tuple[int, int]] = frozenset()  # who has given to whom, in this turn
    idle: int = 0  # turns in a row
    ending: Ending | None = None

    @property
    def turn(self) -> int:
        return self.turns % len(self.divers)

    @property
    def diver(self) -> Diver:
        """Return the diver whose turn it is."""
        return self.divers[self.turn]

    @property
    def is_sharing_out(self) -> bool:
        """Return whether the team is still dividing its gear, because no diver has moved yet."""
        return self.turns == 0 and all(diver.at == SHIP for diver in self.divers)

    @property
    def faces_a_card(self) -> bool:
        """Return whether the current diver is caught, or has just landed on a treasure."""
        return self.swam or self.is_caught(self.turn)

    @property
    def held(self) -> Pile:
        """Return all the tokens that the divers hold between them."""
        return tuple(sorted(token for diver in self.divers for token in diver.tokens))

    @property
    def score(self) -> int:
        """Return the value of the treasure aboard, or 0 if a diver was lost."""
        if self.ending and self.ending.lost:
            return 0
        return sum(
            self.components.treasures[card].value for space, card in self.treasures if space in self.raised
        )

    def danger_key(self, space: int) -> str | None:
        """Return the id of the unsolved danger that is known to be on a space, or None."""
        board = self.components.board
        known = board.printed.get(space) or dict(self.dangers).get(board.spots.get(space, ""))
        return None if space in self.safe else known

    def danger(self, space: int) -> Danger | None:
        """Return the unsolved danger that is known to be on a space, or None."""
        return self.components.dangers.get(self.danger_key(space) or "")

    def treasure(self, space: int) -> Treasure | None:
        """Return the face-up treasure that is waiting on a space, or None."""
        card = dict(self.treasures).get(space, "")
        return None if space in self.raised else self.components.treasures.get(card)

    def is_face_down(self, space: int) -> bool:
        board = self.components.board
        if space in board.spots:
            return board.spots[space] not in dict(self.dangers)
        return space in board.starfish and space not in dict(self.treasures)

    def is_caught(self, seat: int) -> bool:
        return self.danger_key(self.divers[seat].at) is not None

    def is_swimming(self, seat: int) -> bool:
        """Return whether a diver is in the water, free, and has air."""
        diver = self.divers[seat]
        return diver.at != SHIP and not self.is_caught(seat) and diver.air > 0

    def is_short_of_air(self, seat: int) -> bool:
        """Return whether a diver has too little air for the shortest way to the ship."""
        return self.divers[seat].air < self.components.board.to_finish[self.divers[seat].at]

    def with_diver(self, seat: int, diver: Diver) -> "State":
        return self._replace(divers=replaced(self.divers, seat, diver))

    def next_turn(self, idle: bool = False) -> "State":
        """Pass the turn on. An `idle` turn, in which nothing was done, counts toward a standstill."""
        return self._replace(
            turns=self.turns + 1, swam=False, gifts=frozenset(), idle=self.idle + 1 if idle else 0
        )


@dataclass(frozen=True, slots=True)
class Move:
    """The base of every move: the seat that makes it."""

    seat: int


@dataclass(frozen=True, slots=True)
class Swim(Move):
    """Spend the air token with this number, to swim so many steps."""

    number: int
    to: int


@dataclass(frozen=True, slots=True)
class Solve(Move):
    """Spend tokens to get past a danger."""

    tokens: Pile


@dataclass(frozen=True, slots=True)
class Line(Move):
    """Climb a line from a danger to the ship."""

    starfish: int | None = None  # to borrow it from


@dataclass(frozen=True, slots=True)
class Give(Move):
    """Hand tokens to a buddy on the same space."""

    taker: int
    tokens: Pile


class Collect(Move):
    """Raise the treasure that the diver has just landed on."""

    __slots__ = ()


class Pass(Move):
    """End the turn without doing anything more."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class TurnedUp:
    """A diver landed on a face-down card and turned it up."""

    space: int
    card: str


@dataclass(frozen=True, slots=True)
class Boarded:
    """A diver reached the ship, and took this spare air."""

    seat: int
    air: Pile


@dataclass(frozen=True, slots=True)
class Ended:
    """The game ended. If nobody is `lost`, the team is home."""

    score: int
    lost: tuple[int, ...]
    no_way_out: bool


Event = Move | TurnedUp | Boarded | Ended  # a move is its own first event
