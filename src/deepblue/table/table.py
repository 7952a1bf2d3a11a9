"""The table: it saves after every move, lets moves make themselves, and knows whose hand may be shown."""

from collections.abc import Sequence

from deepblue.core.english import who
from deepblue.core.rules import Move, View
from deepblue.files.data import command
from deepblue.records.history import History, Step
from deepblue.records.saves import SaveFile
from deepblue.records.writer import write
from deepblue.table.options import Options, held_cards


class Table:
    def __init__(self, history: History, save: SaveFile | None = None) -> None:
        self.history, self.rules, self.save = history, history.rules, save
        self.options = Options.of(history)
        self.held = held_cards(history)
        self.looking: int | None = None  # the seat that has lifted the curtain
        self.latest: Sequence[Step] = ()  # the last move, and those that it set off

    @property
    def people(self) -> Sequence[int]:
        return self.history.seats

    @property
    def open_seats(self) -> Sequence[int]:
        """The hands that need no curtain."""
        return self.history.seats if self.options.open_hands else ()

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
        return asked if self.rules.is_private(self.history.state) and asked not in self.eyes else None

    def look(self, seat: int) -> None:
        self.looking = seat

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
            if step.move.seat == seat and self.rules.is_private(step.before):
                return number
        return 0

    def play(self, *moves: Move) -> None:
        """Make the moves, and then those that make themselves. All are saved before any is shown."""
        before = len(self.history.steps)
        for move in moves:
            step = self.history.play(move)
            if not self.rules.lingers(step.state, step.events):
                self.look_away()
        while move := self.rules.automatic(self.history.state, self.people, self.open_seats, self.held):
            self.history.play(move)
        self.latest = self.history.steps[before:] or self.latest
        self.store()

    def toggle_hold(self, seat: int, card: str) -> None:
        """A held card does not play itself."""
        self.held ^= {(seat, card)}
        self.history.notes.append(f"@hold {who(seat)} {card}{'' if (seat, card) in self.held else ' off'}")
        self.play()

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
