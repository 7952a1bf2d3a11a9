"""What the table agreed on, and which cards are held. Both are kept as annotations in the record."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from deepblue.core.english import listed, nearest, quoted, who
from deepblue.records.history import History
from deepblue.records.parts import annotated

_SWITCH = {
    **dict.fromkeys(("on", "yes", "y", "true", "1", "enable", "enabled", ""), True),
    **dict.fromkeys(("off", "no", "n", "false", "0", "disable", "disabled", "none"), False),
}

LABELS = {
    "open_hands": "Open hands",
    "open_scores": "Open scores",
    "memory": "Table memory",
    "odds": "Odds",
    "hints": "Hints",
    "coach": "Coach",
    "skip_curtains": "Skip curtains",
}
MEANINGS = {
    "open_hands": "Every hand shows, with no curtains between turns. Good for learners.",
    "open_scores": "Everyone's VP show all game, so you can tell who is winning.",
    "memory": "A dive lists the cards that anyone could know to be in each hand.",
    "odds": "A dive shows the leader's exact odds, worked out from public facts only.",
    "hints": "A person may ask for the best bot's suggestion, with its reason.",
    "coach": "A coach points out each part of the screen once, and asks before a blunder.",
    "skip_curtains": "A curtain falls only before a hand that the table could not work out.",
}


class TableStyle(NamedTuple):
    """A way to play, which sets several options at once."""

    label: str
    meaning: str
    options: dict[str, bool]


STYLES = (
    TableStyle(
        "Few curtains",
        "The laptop stays in the middle. A curtain falls only for a real secret.",
        {"open_hands": False, "open_scores": False, "skip_curtains": True},
    ),
    TableStyle(
        "By the book",
        "Hands stay behind curtains, and chests stay shut until the end.",
        {"open_hands": False, "open_scores": False, "skip_curtains": False},
    ),
    TableStyle(
        "Quick",
        "Hands are open and scores are on show, so nobody passes the laptop.",
        {"open_hands": True, "open_scores": True},
    ),
)
LINE_MODE_STYLES = STYLES[1:]  # it has no curtains to skip


class Options(NamedTuple):
    """What the players have agreed to show or allow. None of it changes the rules."""

    open_hands: bool = False
    memory: bool = True
    odds: bool = False
    hints: bool = False
    open_scores: bool = False
    coach: bool = False
    skip_curtains: bool = False

    @classmethod
    def of(cls, history: History) -> "Options":
        """Read the options from a game's `@option` lines, ignoring any that are not understood."""
        return cls(**dict(_settings(history.annotations("option"))))

    @property
    def unusual(self) -> dict[str, bool]:
        """The options that differ from their defaults."""
        return {name: on for name, on in self._asdict().items() if on != self._field_defaults[name]}

    def write_to(self, history: History) -> None:
        """Add an `@option` line to the history for each option that differs from its own."""
        for name, now, before in zip(self._fields, self, Options.of(history), strict=True):
            if now != before:
                history.notes.append(f"@option {name.replace('_', '-')} {'on' if now else 'off'}")


def _settings(texts: Iterable[str]) -> Iterator[tuple[str, bool]]:
    """Yield the name and value of each `@option` line that is understood."""
    for name, word in map(_name_and_value, texts):
        if name in Options._fields and word in _SWITCH:
            yield name, _SWITCH[word]


def tell_changes(notes: Iterable[str]) -> str:
    """Say which options these notes turn on or off, or return nothing if there are none."""
    settings = _settings(annotated(notes, "option"))
    changes = [f"{LABELS[name].lower()} {'on' if on else 'off'}" for name, on in settings]
    return f"The table turned {listed(changes)}." if changes else ""


def misread_options(history: History) -> list[str]:
    """Return a complaint for each `@option` line that was ignored.

    A name like none of ours may be a later version's, and gets no complaint.
    """
    complaints = []
    for text in dict.fromkeys(history.annotations("option")):
        name, value = _name_and_value(text)
        if name in Options._fields:
            if value not in _SWITCH:
                complaints.append(f"Ignored the option {quoted(text)}: write on or off.")
        elif close := _likely_meant(name):
            complaints.append(f"Ignored the option {quoted(text)}. Did you mean {close.replace('_', '-')}?")
    return complaints


def _likely_meant(name: str) -> str | None:
    """Return the option that a name is a misspelling of, or one word of."""
    partly_named = (field for field in Options._fields if name in field.split("_"))
    return nearest(name, Options._fields, 0.65) or next(partly_named, None)


def _name_and_value(text: str) -> tuple[str, str]:
    name, _, value = " ".join(text.partition("#")[0].lower().split()).partition(" ")
    return name.replace("-", "_"), value


def held_cards(history: History) -> set[tuple[int, str]]:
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
