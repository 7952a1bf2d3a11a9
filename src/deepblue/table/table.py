"""The table: it saves after every move, lets moves make themselves, and knows whose hand may be shown."""

from collections.abc import Sequence

from deepblue.core.english import who
from deepblue.core.rules import Move, View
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
    def curtain(self) -> int | None:
        """The seat that must lift the curtain before play goes on."""
        asked = self.history.asked
        return asked if self.rules.is_private(self.history.state) and asked not in self.eyes else None

    def look(self, seat: int) -> None:
        self.looking = seat

    def look_away(self) -> None:
        self.looking = None

    def news(self, seat: int) -> list[str]:
        """What has happened since a seat's last turn, in public words."""
        history, told = self.history, []
        for number in reversed(range(len(history.steps))):
            step = history.steps[number]
            told.append(history.tell(step, self.open_seats))
            if step.move.seat == seat and self.rules.is_private(history.state_at(number)):
                return told[::-1]
        return [history.introduction(), *told[::-1]]

    def log(self) -> list[str]:
        return [self.history.introduction(), *(self.history.tell(s, self.eyes) for s in self.history.steps)]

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
