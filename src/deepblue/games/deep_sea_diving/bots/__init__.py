"""The built-in buddies, and what a simulation counts: `core.rules.Bots`."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import Any

from deepblue.core.bots import random_bot
from deepblue.core.english import one_of
from deepblue.core.errors import SetupError
from deepblue.core.judgment import Advice, Grade, RankedMove
from deepblue.core.rules import Bot, Tally
from deepblue.games.deep_sea_diving.bots.casual import choose, hint
from deepblue.games.deep_sea_diving.engine.moves import Collect, Ended, Event, Give, Line, Move, Solve, Swim
from deepblue.games.deep_sea_diving.engine.state import State
from deepblue.games.deep_sea_diving.engine.turn import legal

__all__ = [
    "LEVELS",
    "advice",
    "bot",
    "chances_before_luck",
    "figures",
    "judge",
    "reason",
    "tally",
    "win_chances",
    "wins",
]

LEVELS = {
    "random": "It moves at random, and never gives.",
    "casual": "It plans its air, shares and rescues.",
}
COUNTED = {Swim: "swims", Solve: "dangers_solved", Line: "lines_climbed", Give: "gifts", Collect: "treasures"}


def bot(level: str) -> Bot[State, Move]:
    """Return the player of a level, or raise `SetupError`."""
    return _at_random if one_of("bot", level, LEVELS, SetupError) == "random" else choose


def _at_random(state: State, seat: int, legal: Sequence[Move], rng: Random) -> Move | None:
    """Return a move at random, but climb a line rather than wait while nobody is swimming."""
    lines = [move for move in legal if isinstance(move, Line)]
    must_climb = lines and not any(map(state.is_swimming, range(len(state.divers))))
    return random_bot(state, seat, lines if must_climb else legal, rng)


def win_chances(state: State) -> Sequence[float]:
    """Return an equal share for each diver, since the team wins or loses together."""
    return [1 / len(state.divers)] * len(state.divers)


def advice(state: State, seat: int, most: int | None = None) -> Sequence[Advice[Move]]:
    """Return the casual bot's move alone, since it does not rank the others."""
    if not (moves := legal(state, seat)):
        return []
    move, why = hint(state, seat, moves)
    return [Advice(move, None, Grade.BEST, why)]


def reason(state: State, move: Move, other: Move, *, hide_scores: bool = False) -> str:
    """Give no comparison, as in `judge`."""
    return ""


def rank(state: State, seat: int) -> list[RankedMove[Move]]:
    """List no move, since none can be judged."""
    return []


def judge(state: State, move: Move) -> None:
    """Give no judgment: no bot here can estimate the team's chance."""


def chances_before_luck(state: State, move: Move, events: Sequence[Event]) -> None:
    """Give no estimate, as in `judge`."""


def wins(state: State) -> Sequence[Fraction]:
    """Return each diver's share of one win if the team is home with treasure, and otherwise zeros."""
    return [Fraction(state.score > 0, len(state.divers))] * len(state.divers)


def tally(opening: State, events: Sequence[Event]) -> Tally:
    """Count the moves of each kind in one game, and how it ended."""
    counts: Tally = Counter((COUNTED[type(event)],) for event in events if type(event) in COUNTED)
    if isinstance(end := events[-1], Ended):
        counts["lost" if end.lost else "treasure" if end.score else "empty",] += 1
    return counts


def figures(counts: Tally, games: int) -> dict[str, Any]:
    """Turn the tallies of many games into shares and averages."""
    tried = games + counts["failed",]  # a game that a bot fails is the team's loss
    return {
        "share_home": (games - counts["lost",]) / tried,
        "share_home_with_treasure": counts["treasure",] / tried,
        **{f"{name}_per_game": counts[name,] / games for name in COUNTED.values()},
    }
