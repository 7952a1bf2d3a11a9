"""The built-in players. Each is handed its seat's view and nothing else."""

from collections.abc import Sequence

from deepblue.core.bots import random_bot
from deepblue.core.rules import Bot
from deepblue.games.deep_blue.bots.counting import figures, tally, wins
from deepblue.games.deep_blue.engine.moves import Move
from deepblue.games.deep_blue.engine.view import View

__all__ = ["LEVELS", "bot", "figures", "hint", "tally", "wins"]

LEVELS = {
    "random": "It plays any legal move.",
    "casual": "It plays by rules of thumb, like a decent first-timer.",
    "expert": "It knows the odds, and what each card is worth.",
}


def bot(level: str) -> Bot:
    if level == "random":
        return random_bot
    from deepblue.games.deep_blue.bots import casual, expert

    return casual.choose if level == "casual" else expert.choose


def hint(view: View, seat: int, legal: Sequence[Move]) -> tuple[Move, str]:
    from deepblue.games.deep_blue.bots import expert

    return expert.suggest(view, seat, legal)
