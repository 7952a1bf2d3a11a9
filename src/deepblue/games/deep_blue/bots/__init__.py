"""The built-in players. Each is handed its seat's view and nothing else."""

from collections.abc import Sequence

from deepblue.core.bots import random_bot
from deepblue.core.english import one_of
from deepblue.core.errors import SetupError
from deepblue.core.judgment import Judgment
from deepblue.core.rules import Bot
from deepblue.games.deep_blue.bots.counting import figures, tally, wins
from deepblue.games.deep_blue.engine.events import Event
from deepblue.games.deep_blue.engine.moves import Move
from deepblue.games.deep_blue.engine.view import View

__all__ = ["LEVELS", "bot", "chances_before_luck", "figures", "hint", "judge", "tally", "win_chances", "wins"]

LEVELS = {
    "random": "It plays any legal move.",
    "casual": "It plays by rules of thumb, like a decent first-timer.",
    "skilled": "It plays well, but misjudges close calls, as people do.",
    "expert": "It taught itself, and plays every move for the win.",
}


def bot(level: str) -> Bot[View, Move]:
    if one_of("bot", level, LEVELS, SetupError) == "random":
        return random_bot
    from deepblue.games.deep_blue.bots import casual, expert, skilled

    return {"casual": casual.choose, "skilled": skilled.choose, "expert": expert.choose}[level]


def hint(view: View, seat: int, legal: Sequence[Move]) -> tuple[Move, str]:
    from deepblue.games.deep_blue.bots import expert, reasons

    move = expert.best_move(view, legal)
    return move, reasons.reason(view, move, legal)


def win_chances(view: View) -> Sequence[float]:
    from deepblue.games.deep_blue.bots import review

    return review.win_chances(view)


def judge(view: View, legal: Sequence[Move], move: Move) -> Judgment[Move] | None:
    from deepblue.games.deep_blue.bots import review

    return review.judge(view, legal, move)


def chances_before_luck(view: View, move: Move, events: Sequence[Event]) -> Sequence[float] | None:
    from deepblue.games.deep_blue.bots import review

    return review.chances_before_luck(view, move, events)
