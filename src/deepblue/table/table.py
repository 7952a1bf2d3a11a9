"""The table: it saves after every move, lets moves make themselves, and knows whose hand may be shown."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from deepblue.core.bots import decision, dice, interjection
from deepblue.core.english import one_of, who
from deepblue.core.errors import IllegalMove, SetupError
from deepblue.core.piles import swapped
from deepblue.core.rules import Bot, Move, View
from deepblue.files.data import command
from deepblue.records.history import History, Step
from deepblue.records.layout import MAX_MOVES
from deepblue.records.saves import SaveFile
from deepblue.records.writer import write
from deepblue.table.options import Options, held_cards
from deepblue.table.undo import UndoLimit

PERSON = "person"


class Table:
    def __init__(self, history: History, save: SaveFile | None = None) -> None:
        self.history, self.rules, self.save = history, history.rules, save
        self.options = Options.of(history)
        self.held = held_cards(history)
        self.automatic = True  # whether people's forced moves and scoring cards make themselves
        self.looking: int | None = None  # the seat that has lifted the curtain
        self.latest: Sequence[Step] = ()  # the last move, and those that it set off
        self.undo_limit = UndoLimit()
        self._unasked = 0  # how many of the last moves are cards that played themselves

    @property
    def bots(self) -> dict[int, Bot]:
        """A seat whose bot is unknown is a person's."""
        seats = enumerate(self.history.header.seats)
        return {
            number: self.rules.bots.bot(seat.bot)
            for number, seat in seats
            if seat.bot in self.rules.bots.LEVELS
        }

    @property
    def people(self) -> Sequence[int]:
        return [
            n for n, seat in enumerate(self.history.header.seats) if seat.bot not in self.rules.bots.LEVELS
        ]

    def stand_in(self, seat: int, level: str) -> None:
        one_of("bot", level, (*self.rules.bots.LEVELS, PERSON), SetupError)
        header = self.history.header
        taken = replace(header.seats[seat], bot=None if level == PERSON else level)
        self.history.header = replace(header, seats=swapped(header.seats, seat, taken))
        self.look_away()
        self.play()

    @property
    def open_seats(self) -> Sequence[int]:
        """The hands that need no curtain. Someone who plays alone has nobody to hide from."""
        if self.options.open_hands or not self.rules.manners.SECRETS or not (people := self.people):
            return self.history.seats
        return people if len(people) == 1 else ()

    @property
    def eyes(self) -> Sequence[int]:
        return self.open_seats or (() if self.looking is None else (self.looking,))

    @property
    def view(self) -> View:
        return self.rules.view(self.history.state, self.eyes)

    @property
    def public_view(self) -> View:
        return self.rules.view(self.history.state, self.history.seats if self.options.open_hands else ())

    @property
    def curtain(self) -> int | None:
        """The seat that must lift the curtain before play goes on."""
        asked = self.history.asked
        hidden = asked in self.people and asked not in self.eyes
        return asked if hidden and self.rules.manners.is_private(self.history.state) else None

    def look(self, seat: int) -> None:
        if seat in self.open_seats:
            return
        self.looking = seat
        if self._unasked and self.history.steps[-1].move.seat != seat:
            self._unasked = 0
        self.undo_limit.looked(seat)

    def look_away(self) -> None:
        self.looking = None

    def log(self, first: int = 0, last: int | None = None) -> list[str]:
        """Moves `first` to `last` in sentences. Move 0 is the opening."""
        history, eyes = self.history, self.eyes
        told = [history.tell(step, eyes) for step in history.steps[max(first - 1, 0) : last]]
        return told if first > 0 else [history.introduction(), *told]

    def missed(self, seat: int) -> int:
        """The number of the first move that a seat has not seen from behind the curtain."""
        for number, step in reversed(list(enumerate(self.history.steps, 1))):
            if step.move.seat == seat and self.rules.manners.is_private(step.before):
                return number
        return 0

    def play(self, *moves: Move) -> None:
        """Make the moves, and then those that make themselves. All are saved before any is shown."""
        if (before := len(self.history.steps)) > MAX_MOVES - 100:
            raise IllegalMove(f"This game is too long to go on: a record holds {MAX_MOVES:,} moves.")
        for move in moves:
            step = self.history.play(move)
            if not self.rules.manners.lingers(step.state, step.events):
                self.look_away()
            self._unasked = 0
        self._settle()
        steps = self.history.steps[before:]
        if moves:
            self.undo_limit.decided(before, {move.seat for move in moves}, steps)
        if any(step.move.seat not in self.people for step in steps):
            self.undo_limit.seal("a bot has moved")
        self.latest = steps or self.latest
        self.store()

    def _settle(self) -> None:
        history, bots = self.history, self.bots
        while True:
            if move := interjection(self.rules, history.state, bots, self._dice):
                self._unasked = 0
            elif self.automatic and (
                move := self.rules.manners.automatic(history.state, self.people, self.open_seats, self.held)
            ):
                self._unasked = self._unasked + 1 if self.rules.manners.holdable(move) else 0
            else:
                return
            history.play(move)

    def _dice(self, seat: int) -> Random:
        """Fresh for each decision, so that a resumed game goes on as it would have."""
        return dice(self.history.header.seed, seat, len(self.history.steps))

    @property
    def bot_to_move(self) -> bool:
        return self.history.asked is not None and self.history.asked not in self.people

    @property
    def bot_waits(self) -> bool:
        """Whether people get a chance to move before the bot does."""
        return self.bot_to_move and self.rules.manners.waits(self.history.state, self.people)

    def let_bot_move(self) -> None:
        seat = self.history.asked
        assert seat is not None
        self.play(decision(self.rules, self.history.state, self.bots[seat], seat, self._dice(seat)))

    def hint(self) -> str:
        seat, state = self.history.asked, self.history.state
        if not self.options.hints:
            raise IllegalMove("This table plays without hints. Setup can allow them.")
        if seat not in self.people or seat is None:
            raise IllegalMove("There is no choice for a person to make just now.")
        if seat not in self.eyes:
            raise IllegalMove(
                f"A hint depends on {who(seat)}'s hand, so ask for it while that hand is showing."
            )
        move, reason = self.rules.bots.hint(
            self.rules.view(state, [seat]), seat, self.rules.legal(state, seat)
        )
        return f"Hint: {self.rules.write(move)}. {reason}"

    @property
    def can_undo(self) -> bool:
        return bool(self._unasked or not self.undo_limit.refusal)

    def close_undo(self) -> None:
        self._unasked = 0
        self.undo_limit.seal("the final scores have been shown")

    def undo(self) -> str:
        """Take back the last decision with all that it set off, and say what went back."""
        history = self.history
        if self._unasked and self.undo_limit.refusal:
            move, self._unasked, self.latest = history.take_back().move, self._unasked - 1, ()
            self._hold(move.seat, self.rules.manners.holdable(move) or "", True)
            self.store()
            return f"Undone: {history.write(move)}. That card is now held."
        mark = self.undo_limit.pop()
        first = history.steps[mark]
        while len(history.steps) > mark:
            history.take_back()
        self._unasked, self.latest = 0, ()
        if self.looking != history.asked or not self.rules.manners.is_private(history.state):
            self.look_away()
        self.store()
        return f"Undone: {history.write(first.move)}."

    def toggle_hold(self, seat: int, card: str) -> None:
        """A held card does not play itself."""
        self._hold(seat, card, (seat, card) not in self.held)
        self.play()

    def _hold(self, seat: int, card: str, hold: bool) -> None:
        self.held = self.held | {(seat, card)} if hold else self.held - {(seat, card)}
        self.history.notes.append(f"@hold {who(seat)} {card}{'' if hold else ' off'}")

    def store(self) -> None:
        if self.save:
            self.save.write(write(self.history))

    def close(self) -> None:
        if self.save:
            if self.save.warning:
                self.store()
            self.save.close()

    def farewell(self) -> str:
        """Where the game is, for when the program ends."""
        if not self.save:
            return ""
        if self.save.warning:
            return f"The last moves could not be saved. Here is the whole record:\n\n{write(self.history)}"
        verb = "replay" if self.history.asked is None else "resume"
        return f"Saved. To come back to it: {command(verb, self.save.path)}"
