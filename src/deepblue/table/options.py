"""What the table agreed on, and which cards are held. Both are kept as annotations in the record."""

from typing import NamedTuple

from deepblue.core.english import nearest, quoted, who
from deepblue.records.history import History

SWITCH = {
    **dict.fromkeys(("on", "yes", "y", "true", "1", "enable", "enabled", ""), True),
    **dict.fromkeys(("off", "no", "n", "false", "0", "disable", "disabled", "none"), False),
}


class Options(NamedTuple):
    open_hands: bool = False
    memory: bool = True
    odds: bool = False
    hints: bool = False

    @classmethod
    def of(cls, history: History) -> "Options":
        """A line that is not understood changes nothing."""
        lines = map(_name_and_value, history.annotations("option"))
        return cls(**{name: SWITCH[word] for name, word in lines if name in cls._fields and word in SWITCH})

    def note_in(self, history: History) -> None:
        for name, now, before in zip(self._fields, self, Options.of(history), strict=True):
            if now != before:
                history.notes.append(f"@option {name.replace('_', '-')} {'on' if now else 'off'}")


def misread_options(history: History) -> list[str]:
    """Say which lines were ignored. A name like none of ours may be a later version's, and passes."""
    complaints = []
    for text in dict.fromkeys(history.annotations("option")):
        name, value = _name_and_value(text)
        if name in Options._fields:
            if value not in SWITCH:
                complaints.append(f"Ignored the option {quoted(text)}: write on or off.")
        elif close := nearest(name, Options._fields, 0.55):
            complaints.append(f"Ignored the option {quoted(text)}. Did you mean {close.replace('_', '-')}?")
    return complaints


def _name_and_value(text: str) -> tuple[str, str]:
    name, _, value = " ".join(text.partition("#")[0].lower().split()).partition(" ")
    return name.replace("-", "_"), value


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
