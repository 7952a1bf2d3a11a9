"""Who plays what: the part of a record's header that every game has."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from deepblue.core.english import quoted
from deepblue.core.errors import SetupError
from deepblue.core.fields import HeaderField
from deepblue.files.text import CONTROL
from deepblue.games.captains import captains
from deepblue.records.sets import Edition

COLORS = ("orange", "green", "pink", "cyan", "violet")
BOT_NAMES = ("Cod", "Eel", "Ray", "Gar", "Koi")
BOT_SUFFIX = " (bot)"
GUEST = "guest"  # the level in a record of a tester's own bot, whose file is never named there
MAX_NAME = 24


@dataclass(frozen=True)
class Seat:
    """A player's name and color, and the level of the bot that plays for them, if one does."""

    name: str
    color: str
    bot: str | None = None

    @property
    def has_stand_in(self) -> bool:
        """Whether a bot plays under a person's name."""
        return self.bot is not None and not self.name.endswith(BOT_SUFFIX)


@dataclass(frozen=True)
class Header:
    """All that is needed to set a game up again: which game, its seed, its players and its options."""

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
    """Return a seat for each person, and then one for each bot, by its level or a captain's id."""
    seats: list[Seat] = []
    for number, level in enumerate([*[None] * len(names), *bots]):
        taken = [seat.name for seat in seats]
        name = checked_name(names[number] if level is None else bot_name(number, level, taken), taken)
        seats.append(Seat(name, COLORS[number % len(COLORS)], level))
    return tuple(seats)


def bot_name(seat: int, level: str = "", taken: Sequence[str] = ()) -> str:
    """Name a bot for its seat. A captain keeps its own name, and adds the seat's number if that is taken."""
    if captain := captains().get(level):
        is_taken = folded(name := f"{captain.short_name}{BOT_SUFFIX}") in map(folded, taken)
        return f"{captain.short_name} {seat + 1}{BOT_SUFFIX}" if is_taken else name
    return f"{BOT_NAMES[seat % len(BOT_NAMES)]}{BOT_SUFFIX}"


def checked_name(typed: str, taken: Sequence[str]) -> str:
    """Return a typed name with its spaces tidied, or raise `SetupError` if it cannot be used."""
    if CONTROL.search(typed) or "\t" in typed:
        raise SetupError(f"The name {quoted(typed)} holds a control character, or bytes that are not text.")
    name = " ".join(typed.split())
    if not any(unicodedata.category(letter)[0] in "LNPS" for letter in name):
        raise SetupError("A name cannot be empty.")
    if len(name) > MAX_NAME:
        raise SetupError(f"The name {quoted(name)} is too long: the most is {MAX_NAME} characters.")
    if folded(name) in map(folded, taken):
        raise SetupError(f"Two players are called {quoted(name)}. Each needs a name of their own.")
    return name


def folded(name: str) -> str:
    """Return a name in a form that is the same however it was capitalized or composed."""
    return unicodedata.normalize("NFC", name).casefold()
