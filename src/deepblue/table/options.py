"""What the table agreed on, and which cards are held. Both are kept as annotations in the record."""

from typing import NamedTuple

from deepblue.core.english import nearest, quoted, who
from deepblue.core.rules import C, E, M, S, V
from deepblue.records.history import History

_SWITCH = {
    **dict.fromkeys(("on", "yes", "y", "true", "1", "enable", "enabled", ""), True),
    **dict.fromkeys(("off", "no", "n", "false", "0", "disable", "disabled", "none"), False),
}


class Options(NamedTuple):
    """What the players have agreed to show or allow. None of it changes the rules."""

    open_hands: bool = False
    memory: bool = True
    odds: bool = False
    hints: bool = False
    open_scores: bool = False

    @classmethod
    def of(cls, history: History[C, S, V, M, E]) -> "Options":
        """Read the options from a game's `@option` lines, ignoring any that are not understood."""
        lines = map(_name_and_value, history.annotations("option"))
        chosen = {name: _SWITCH[word] for name, word in lines if name in cls._fields and word in _SWITCH}
        return cls(**chosen)

    def write_to(self, history: History[C, S, V, M, E]) -> None:
        """Add an `@option` line to the history for each option that differs from its own."""
        for name, now, before in zip(self._fields, self, Options.of(history), strict=True):
            if now != before:
                history.notes.append(f"@option {name.replace('_', '-')} {'on' if now else 'off'}")


def misread_options(history: History[C, S, V, M, E]) -> list[str]:
    """Return a complaint for each `@option` line that was ignored.

    A name like none of ours may be a later version's, and gets no complaint.
    """
    complaints = []
    for text in dict.fromkeys(history.annotations("option")):
        name, value = _name_and_value(text)
        if name in Options._fields:
            if value not in _SWITCH:
                complaints.append(f"Ignored the option {quoted(text)}: write on or off.")
        elif close := nearest(name, Options._fields, 0.55):
            complaints.append(f"Ignored the option {quoted(text)}. Did you mean {close.replace('_', '-')}?")
    return complaints


def _name_and_value(text: str) -> tuple[str, str]:
    name, _, value = " ".join(text.partition("#")[0].lower().split()).partition(" ")
    return name.replace("-", "_"), value


def held_cards(history: History[C, S, V, M, E]) -> set[tuple[int, str]]:
    """Return the seat and card of each card that the `@hold` lines keep from playing itself."""
    seats = {who(seat).lower(): seat for seat in history.seats}
    held: set[tuple[int, str]] = set()
    for text in history.annotations("hold"):
        match text.lower().split():
            case [seat, card] if seat in seats:
                held.add((seats[seat], card))
            case [seat, card, "off"] if seat in seats:
                held.discard((seats[seat], card))
    return held
