"""The built-in players. Each is handed its seat's view and nothing else."""

from collections.abc import Sequence
from functools import partial
from random import Random

from deepblue.core.bots import random_bot
from deepblue.core.english import one_of
from deepblue.core.errors import SetupError
from deepblue.core.judgment import Advice, Judgment, RankedMove
from deepblue.core.rules import Bot
from deepblue.games.captains import captains
from deepblue.games.deep_blue.bots.counting import figures, tally, wins
from deepblue.games.deep_blue.bots.endgame import sensible, stop_shares_the_win
from deepblue.games.deep_blue.engine.events import Event
from deepblue.games.deep_blue.engine.moves import Move, unpaid
from deepblue.games.deep_blue.engine.view import View

__all__ = [
    "LEVELS",
    "advice",
    "bot",
    "chances_before_luck",
    "figures",
    "judge",
    "rank",
    "reason",
    "tally",
    "win_chances",
    "wins",
]

LEVELS = {
    "random": "It plays any legal move.",
    "casual": "It plays by rules of thumb, like a decent first-timer.",
    "skilled": "It plays well, but misjudges close calls, as people do.",
    "expert": "It taught itself, and plays every move for the win.",
}


def bot(level: str) -> Bot[View, Move]:
    if level not in LEVELS:
        from deepblue.games.deep_blue.bots.captain import Style

        known = captains("deep-blue")
        style = Style.read(known[one_of("bot", level, [*LEVELS, *known], SetupError)].style)
        return partial(_play_to_win, style.choose)
    if level == "random":
        return random_bot
    from deepblue.games.deep_blue.bots import casual

    if level == "casual":
        return partial(_play_to_win, casual.choose)
    from deepblue.games.deep_blue.bots import adviser, skilled  # numpy and the weights are slow to load

    return partial(_play_to_win, skilled.choose) if level == "skilled" else adviser.choose


def _play_to_win(
    choose: Bot[View, Move], view: View, seat: int, legal: Sequence[Move], rng: Random
) -> Move | None:
    """Return a bot's move, but have it choose again if that move would throw the game away."""
    if stop_shares_the_win(view, seat):  # rare, and only a search can weigh it
        return bot("expert")(view, seat, legal, rng)
    # It first chooses among all the moves, so that it uses the same random numbers unless it is overruled.
    move = choose(view, seat, legal, rng)
    allowed = sensible(view, legal, move)
    if allowed is legal or move is None or unpaid(move) in allowed:
        return move
    return choose(view, seat, allowed, rng)


def rank(view: View, seat: int) -> Sequence[RankedMove[Move]]:
    from deepblue.games.deep_blue.bots import adviser

    return adviser.rank(view, seat)


def advice(view: View, seat: int, most: int | None = None) -> Sequence[Advice[Move]]:
    from deepblue.games.deep_blue.bots import reasons

    return reasons.advice(view, seat, most)


def reason(view: View, move: Move, other: Move, *, hide_scores: bool = False) -> str:
    from deepblue.games.deep_blue.bots import reasons

    return reasons.reason(view, move, other, hide_scores=hide_scores)


def win_chances(view: View) -> Sequence[float]:
    from deepblue.games.deep_blue.bots import adviser

    return adviser.win_chances(view)


def judge(view: View, move: Move) -> Judgment[Move] | None:
    from deepblue.games.deep_blue.bots import adviser

    return adviser.judge(view, move)


def chances_before_luck(view: View, move: Move, events: Sequence[Event]) -> Sequence[float] | None:
    from deepblue.games.deep_blue.bots import adviser

    return adviser.chances_before_luck(view, move, events)
