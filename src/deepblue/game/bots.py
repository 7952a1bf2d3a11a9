"""The built-in players. Each is handed its seat's view and nothing else."""

from collections.abc import Sequence
from functools import partial
from random import Random

from deepblue.adviser.endgame import sensible, stop_shares_the_win
from deepblue.core.bots import random_bot
from deepblue.core.english import one_of
from deepblue.core.errors import SetupError
from deepblue.core.games import captains
from deepblue.core.rules import Advice, Bot
from deepblue.engine.moves import Move, unpaid
from deepblue.engine.view import View
from deepblue.game.counting import figures, tally, wins

__all__ = ["LEVELS", "advice", "bot", "figures", "tally", "win_chances", "wins"]

LEVELS = {
    "random": "It plays any legal move.",
    "casual": "It plays by rules of thumb, like a decent first-timer.",
    "skilled": "It plays well, but misjudges close calls, as people do.",
    "expert": "It taught itself, and plays every move for the win.",
}


def bot(level: str) -> Bot:
    if level not in LEVELS:
        from deepblue.game.captain import Style

        known = captains("deep-blue")
        style = Style.read(known[one_of("bot", level, [*LEVELS, *known], SetupError)].style)
        return partial(_play_to_win, style.choose)
    if level == "random":
        return random_bot
    from deepblue.game import casual

    if level == "casual":
        return partial(_play_to_win, casual.choose)
    from deepblue.adviser import ranking
    from deepblue.game import captain  # numpy and the weights are slow to load

    return partial(_play_to_win, captain.choose) if level == "skilled" else ranking.choose


def _play_to_win(choose: Bot, view: View, seat: int, legal: Sequence[Move], rng: Random) -> Move | None:
    """Return a bot's move, but have it choose again if that move would throw the game away."""
    if stop_shares_the_win(view, seat):  # rare, and only a search can weigh it
        return bot("expert")(view, seat, legal, rng)
    # It first chooses among all the moves, so that it uses the same random numbers unless it is overruled.
    move = choose(view, seat, legal, rng)
    allowed = sensible(view, legal, move)
    if allowed is legal or move is None or unpaid(move) in allowed:
        return move
    return choose(view, seat, allowed, rng)


def advice(view: View, seat: int, most: int | None = None) -> Sequence[Advice]:
    from deepblue.adviser import reasons

    return reasons.advice(view, seat, most)


def win_chances(view: View) -> Sequence[float]:
    from deepblue.adviser import ranking

    return ranking.win_chances(view)
