"""Which seats are people's, and asking the bots in the others."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from typing import Any, Generic

from deepblue.core.bots import bot_rng, first_move, seats_to_ask
from deepblue.core.piles import replaced
from deepblue.core.rules import Bot, C, E, M, S, V
from deepblue.games.captains import bot_ids, checked_bot
from deepblue.records.header import GUEST
from deepblue.records.history import History

PERSON = "person"

# A tester's own bot. It is given the game in progress, and returns the player for it.
CustomBot = Callable[[History[Any, Any, Any, Any, Any]], Bot[Any, Any]]


class StillThinking(Exception):
    """A custom bot has no answer yet, and is to be asked again."""

    def __init__(self, seat: int) -> None:
        self.seat = seat


class Seating(Generic[C, S, V, M, E]):
    """Who plays each seat of a table, a person or a bot, and what the bots would do."""

    def __init__(self, history: History[C, S, V, M, E]) -> None:
        self.history, self.rules = history, history.rules
        self.choices = (*self.rules.bots.LEVELS, PERSON)  # for a stand-in
        self.custom_bots: dict[int, CustomBot] = {}  # by seat
        self.thinking: int | None = None  # the seat whose bot had no answer yet, when it was last asked

    def level(self, seat: int) -> str:
        """Return the level of a seat's bot, or `PERSON` if it has none or an unknown one."""
        if seat in self.custom_bots:
            return GUEST
        level = self.history.header.seats[seat].bot
        return level if level and level in bot_ids(self.rules) else PERSON

    def change(self, seat: int, player: str | CustomBot) -> None:
        """Give a seat to a bot of this level, to a person, or to a custom bot."""
        if isinstance(player, str):
            level = checked_bot(self.rules, player, PERSON)
            self.custom_bots.pop(seat, None)
        else:
            level, self.custom_bots[seat] = GUEST, player
        header = self.history.header
        taken = replace(header.seats[seat], bot=None if level == PERSON else level)
        self.history.header = replace(header, seats=replaced(header.seats, seat, taken))

    def move_for(self, seat: int) -> M | None:
        """Return the move of the bot whose turn it is, or None while it is thinking."""
        return self._ask([seat])

    def move_out_of_turn(self) -> M | None:
        """Return a move that some bot wants to make out of turn, or None."""
        return self._ask(seats_to_ask(self.rules, self.history.state)[:-1])

    def _ask(self, seats: Sequence[int]) -> M | None:
        self.thinking = None
        try:
            return first_move(self.rules, self.history.state, seats, self._bots(), self._rng)
        except StillThinking as waiting:
            self.thinking = waiting.seat
            return None

    def hint_for(self, seat: int) -> str:
        """Say what the best bot would do in this seat, and why."""
        rules, state = self.rules, self.history.state
        view = rules.view(state, [seat])
        [(move, _, _, reason, _)] = rules.bots.advice(view, seat, 1)
        return f"Hint: {rules.words.phrase(view, move)}. {reason}"

    def _bots(self) -> dict[int, Bot[V, M]]:
        levels = {seat: self.level(seat) for seat in self.history.seats}
        return {
            seat: self.custom_bots[seat](self.history) if level == GUEST else self.rules.bots.bot(level)
            for seat, level in levels.items()
            if level != PERSON
        }

    def _rng(self, seat: int) -> Random:
        """Return fresh randomness for one decision, so that a resumed game goes on as it would have."""
        return bot_rng(self.history.header.seed, seat, len(self.history.steps))
