"""Who sits in each seat: people and bots, their names, and the `@seat` lines that change them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress

from deepblue.core.english import quoted, seat_of, who
from deepblue.core.errors import SetupError
from deepblue.core.files import CONTROL
from deepblue.core.games import captains
from deepblue.core.piles import replaced
from deepblue.core.rules import Seat
from deepblue.records.parts import annotated

COLORS = ("orange", "green", "pink", "cyan", "violet")
BOT_NAMES = ("Cod", "Eel", "Ray", "Gar", "Koi")
BOT_SUFFIX = " (bot)"
PERSON = "person"  # in place of a bot's level
GUEST = "guest"  # the level in a record of a tester's own bot, whose file is never named there
MAX_NAME = 24
_SEAT_LINE = re.compile(r"(\S+)\s+(?:bot\s+([\w-]+)|person\s+(.+))", re.IGNORECASE)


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
    names = [f"{name}{BOT_SUFFIX}" for name in (*BOT_NAMES[seat:], *BOT_NAMES[:seat])]
    return next((name for name in names if folded(name) not in map(folded, taken)), names[0])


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


def shown_name(player: Seat) -> str:
    """Return a player's name, marked as a bot's if it is one. A header can give a bot any name."""
    return player.name.removesuffix(BOT_SUFFIX) + BOT_SUFFIX if player.bot else player.name


def other_names(seated: Sequence[Seat], seat: int) -> list[str]:
    """List the names in every seat but this one."""
    return [player.name for other, player in enumerate(seated) if other != seat]


def seat_line(seat: int, level: str, name: str = "") -> str:
    """Return the annotation that gives a seat to a bot of this level, or to the person of this name."""
    return f"@seat {who(seat)} {PERSON} {name}" if level == PERSON else f"@seat {who(seat)} bot {level}"


def after_seat_line(seated: tuple[Seat, ...], text: str) -> tuple[Seat, ...]:
    """Return who sits where after `@seat` and this text, or raise `SetupError`."""
    if not (match := _SEAT_LINE.fullmatch(text.strip())):
        raise SetupError("Write this line as '@seat P4 person NAME' or '@seat P3 bot LEVEL'.")
    seat = seat_of(match[1], len(seated), SetupError)
    before, taken = seated[seat], other_names(seated, seat)
    if not match[2]:
        return replaced(seated, seat, Seat(checked_name(match[3], taken), before.color))
    level = match[2].lower()
    return replaced(seated, seat, Seat(bot_name(seat, level, taken), before.color, level))


def after_notes(seated: tuple[Seat, ...], notes: Iterable[str]) -> tuple[Seat, ...]:
    """Return who sits where after these notes. A `@seat` line that makes no sense is left for `check`."""
    for text in annotated(notes, "seat"):
        with suppress(SetupError):
            seated = after_seat_line(seated, text)
    return seated
