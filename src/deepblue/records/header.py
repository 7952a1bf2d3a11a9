"""Who plays what: the part of a record's header that every game has."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from deepblue.core.english import quoted
from deepblue.core.errors import SetupError
from deepblue.core.fields import HeaderField
from deepblue.files.text import CONTROL
from deepblue.records.sets import Edition

COLORS = ("orange", "green", "pink", "cyan", "violet")
BOT_NAMES = ("Cod", "Eel", "Ray", "Gar", "Koi")
MAX_NAME = 24


@dataclass(frozen=True)
class Seat:
    name: str
    color: str
    bot: str | None = None


@dataclass(frozen=True)
class Header:
    game: str
    seed: int
    seats: tuple[Seat, ...]
    fields: tuple[HeaderField, ...] = ()
    custom_set: str | None = None  # the text of a component file

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    @property
    def edition(self) -> Edition:
        return Edition(self.game, self.custom_set, self.fields)


def seats_for(names: Sequence[str], bots: Sequence[str] = ()) -> tuple[Seat, ...]:
    """The people first, and then a seat for each bot."""
    seats: list[Seat] = []
    for number, level in enumerate([*[None] * len(names), *bots]):
        name = checked_name(
            names[number] if level is None else bot_name(number), [seat.name for seat in seats]
        )
        seats.append(Seat(name, COLORS[number % len(COLORS)], level))
    return tuple(seats)


def bot_name(seat: int) -> str:
    return f"{BOT_NAMES[seat % len(BOT_NAMES)]} (bot)"


def checked_name(typed: str, taken: Sequence[str]) -> str:
    if CONTROL.search(typed) or "\t" in typed:
        raise SetupError(f"The name {quoted(typed)} holds a control character, or bytes that are not text.")
    name = " ".join(typed.split())
    if not any(unicodedata.category(letter)[0] in "LNPS" for letter in name):
        raise SetupError("A name cannot be empty.")
    if len(name) > MAX_NAME:
        raise SetupError(f"The name {quoted(name)} is too long: the most is {MAX_NAME} characters.")
    if _folded(name) in map(_folded, taken):
        raise SetupError(f"Two players are called {quoted(name)}. Each needs a name of their own.")
    return name


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
