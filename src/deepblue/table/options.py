"""What the table agreed on, and which cards are held. Both are kept as annotations in the record."""

from typing import NamedTuple

from deepblue.core.english import who
from deepblue.records.history import History


class Options(NamedTuple):
    open_hands: bool = False
    memory: bool = True
    odds: bool = False
    hints: bool = False

    @classmethod
    def of(cls, history: History) -> "Options":
        said = cls()._asdict()
        for text in history.annotations("option"):
            name, _, value = " ".join(text.lower().split()).partition(" ")
            said[name.replace("-", "_")] = value != "off"
        return cls(*(said[name] for name in cls._fields))

    def note_in(self, history: History) -> None:
        for name, now, before in zip(self._fields, self, Options.of(history), strict=True):
            if now != before:
                history.notes.append(f"@option {name.replace('_', '-')} {'on' if now else 'off'}")


def held_cards(history: History) -> set[tuple[int, str]]:
    seats = {who(seat).lower(): seat for seat in history.seats}
    held: set[tuple[int, str]] = set()
    for text in history.annotations("hold"):
        match text.lower().split():
            case [seat, card] if seat in seats:
                held.add((seats[seat], card))
            case [seat, card, "off"] if seat in seats:
                held.discard((seats[seat], card))
    return held
