"""A position. Nothing in it is secret: a face-down card is undetermined until it is turned up."""

from collections.abc import Mapping
from typing import NamedTuple

from deepblue.core.piles import Pile, replaced
from deepblue.games.deep_sea_diving.engine.pieces import SHIP, Components, Danger, Treasure, air_in

# The rule sets. They differ only in when a caught diver may climb a line.
SHEET = "sheet"  # as a last resort
GENTLE = "gentle"  # at any time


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
        return (
            None
            if space in self.raised
            else self.components.treasures.get(dict(self.treasures).get(space, ""))
        )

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
