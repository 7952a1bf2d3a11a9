"""The interface between a game and the code that both games share: only what both of them answer."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from fractions import Fraction
from random import Random
from typing import Any, NamedTuple, Protocol, TypeAlias

from deepblue.core.english import one_of, quoted
from deepblue.core.errors import DeepBlueError, RecordError, SetupError
from deepblue.core.luck import Luck

NULL = "null"  # among the words of a value that may be None

# What a value may be: a table with some of these keys (or None), a list of items with this one shape, one of
# these words, or any `int`, `bool` or `str`.
Shape: TypeAlias = "Mapping[str, Shape] | list[Shape] | tuple[str, ...] | type"


# A game's own types. Shared code only hands them back, though it reads a set's `id` and a move's `seat`.
SomeComponents: TypeAlias = Any
SomeState: TypeAlias = Any
SomeView: TypeAlias = Any
SomeMove: TypeAlias = Any
SomeEvent: TypeAlias = Any

Seats = Collection[int]
HeldCards = Collection[tuple[int, str]]  # seat and card
Tally = Counter[tuple[Any, ...]]
# Given a seat's view, that seat, its legal moves and its own randomness. Out of turn, None declines.
Bot = Callable[[SomeView, int, Sequence[SomeMove], Random], SomeMove | None]


class HeaderField(NamedTuple):
    """One header line: its key, and the words after the colon."""

    key: str
    words: tuple[str, ...]
    line: int = 0  # 0 if it does not come from a file

    def choice(self, choices: Collection[str]) -> str:
        """Return the line's value, or raise an error if it is not among the choices."""
        with errors_at_line(self.line):
            return one_of(self.key, " ".join(self.words), choices, SetupError)


class Opening(NamedTuple):
    """The position before the first move, and the header lines that describe it."""

    state: SomeState
    options: tuple[HeaderField, ...]  # what the table chose
    dealt: tuple[HeaderField, ...]  # what luck decided
    position: tuple[HeaderField, ...] = ()  # what a record arranged by hand


@dataclass(frozen=True)
class Seat:
    """Whoever sits in a seat: their name and color, and their level if they are a bot."""

    name: str
    color: str
    bot: str | None = None


class Step(NamedTuple):
    """One move of a game, with the luck that it met and the position that it led to."""

    before: SomeState
    move: SomeMove
    luck: tuple[str, ...]
    state: SomeState
    events: Sequence[SomeEvent]
    notes: tuple[str, ...]  # the comments and annotations above it in the record
    seated: tuple[Seat, ...]  # who sat where when it was made

    @property
    def by(self) -> Seat:
        """The person or bot that made the move."""
        return self.seated[self.seat]

    @property
    def seat(self) -> int:
        """The seat that moved."""
        seat: int = self.move.seat
        return seat


class Redeal(NamedTuple):
    """Another way that the hidden cards of a game so far could have fallen."""

    position: tuple[HeaderField, ...]
    luck: Mapping[int, tuple[str, ...]]  # by the move's index


class SetupOption(NamedTuple):
    """A header line that the setup screen lets the table choose."""

    key: str
    label: str
    choices: Mapping[str, str]  # each value, and what it means
    is_rare: bool = False  # if so, setup shows it only on request
    tip: str = ""  # one line of advice on what to choose


class Topic(NamedTuple):
    """One entry of a game's rules."""

    key: str
    title: str
    text: str  # Markdown
    aliases: tuple[str, ...] = ()
    minor: bool = False  # found by name, but not listed


class Grade(StrEnum):
    """How much a move gives up against the best one, from least to most."""

    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"

    @property
    def is_fault(self) -> bool:
        return self in (Grade.INACCURACY, Grade.MISTAKE)


class Advice(NamedTuple):
    """One of a seat's choices. The first's reason compares it with a rival, and the rest with the first."""

    move: SomeMove
    chance: float | None  # of winning; None in a game that cannot estimate it
    grade: Grade
    reason: str
    is_rough: bool = False  # as for a `RankedMove`. The reason says so too
    gives_up: Mapping[str, float] | None = None  # the VP that it loses to the first, on each count


class Verdict(NamedTuple):
    """How a move looked before it was made. `str` gives it as a sentence."""

    summary: str  # a few words, such as "Mistake"
    details: str
    grade: Grade | None = None  # None for a remark that judges nothing

    def __str__(self) -> str:
        return f"{self.summary}: {self.details}"


class StepSize(IntEnum):
    """The sizes of step that a replay can take."""

    MOVE = 0
    TURN = 1
    DIVE = 2


class Rules(Protocol):
    """The game itself: enough to play it, record it and replay it. Each game's `rules.py` implements it."""

    ID: str
    TITLE: str
    SEATS: range
    BEST_WITH_FOUR: bool  # whether two players should be offered two bots
    COOPERATIVE: bool  # whether the players win or lose together
    HEADERS: tuple[str, ...]
    SETS: dict[str, str]  # each built-in set's id, and what it is like. The first is the default
    FORMAT_1_DEFAULTS: dict[str, str]  # what a record means if it leaves these header lines out

    @property
    def words(self) -> "Words": ...

    @property
    def hot_seat(self) -> "HotSeatPolicy": ...

    @property
    def bots(self) -> "Bots": ...

    def load_components(self, text: str) -> SomeComponents:
        """Read and check a component file."""

    def start(
        self, components: SomeComponents, seats: int, seed: int, fields: Sequence[HeaderField]
    ) -> Opening:
        """Set a game up from the header lines of its record."""

    def to_move(self, state: SomeState) -> int | None:
        """Return the seat that the game is waiting for, or None once it is over."""

    def out_of_turn_seats(self, state: SomeState) -> Sequence[int]:
        """List the seats that may move out of turn now, and need not."""

    def legal(self, state: SomeState, seat: int) -> Sequence[SomeMove]:
        """List a seat's legal moves, with those of a kind together."""

    def play(self, state: SomeState, move: SomeMove, luck: Luck) -> tuple[SomeState, Sequence[SomeEvent]]:
        """Return the next state and what happened, or raise `IllegalMove`."""

    def view(self, state: SomeState, viewers: Seats) -> SomeView:
        """Return the position as these seats know it. With no viewers, it is the public's."""

    def scores(self, state: SomeState) -> Sequence[int]:
        """Return each seat's points so far."""

    def result(self, state: SomeState) -> str | None:
        """Return what follows `result:` in the record, or None if the game is not over."""

    def step_size(self, state: SomeState, events: Sequence[SomeEvent]) -> StepSize:
        """Return the largest kind of stretch that the move which led to `state` ended or began."""

    def parse(self, state: SomeState, seat: int, words: Sequence[str]) -> SomeMove:
        """Read a move in the record's notation, without its seat or luck."""

    def write(self, move: SomeMove, events: Sequence[SomeEvent] = ()) -> str:
        """Write a move without its seat or luck. Its events complete what the player left out."""

    def as_json(
        self, state: SomeState, names: Sequence[str], viewers: Seats, full: bool = False
    ) -> dict[str, Any]:
        """Return the position as plain data, as these seats know it. `full` adds what bots also get."""

    def position(self, state: SomeState, names: Sequence[str]) -> Mapping[str, Any]:
        """Return every key that `as_json` has, with every hand shown. Only what is read is worked out."""

    def shape(self, components: SomeComponents, seats: int) -> Mapping[str, Shape]:
        """Return what each key of `position`, and `last_move`, may ever hold, to catch misspellings."""


class Words(Protocol):
    """The game in sentences, for logs, help and line mode."""

    def setup_options(self, components: SomeComponents) -> Sequence[SetupOption]:
        """List what the table can choose before a game."""

    def reference(self, components: SomeComponents) -> Sequence[Topic]:
        """Return the rules, with the numbers of this set."""

    def set_warnings(self, components: SomeComponents) -> Iterable[str]:
        """Say what is probably a slip in a set that can be played."""

    def introduce(self, opening: SomeView) -> str:
        """Say what everyone should know before the first move."""

    def narrate(self, state: SomeState, events: Sequence[SomeEvent], viewers: Seats) -> str:
        """Tell the move that was made in `state`, as these seats saw it."""

    def recap(self, state: SomeState, events: Sequence[SomeEvent], viewers: Seats) -> str:
        """Tell a move to someone who sees the full screen's board. Some moves need no words."""

    def phrase(self, view: SomeView, move: SomeMove) -> str:
        """Return a move as advice to its player, such as "hire the Doctor for $2"."""

    def remark(self, before: SomeView, move: SomeMove) -> Verdict | None:
        """Return a fact about how a move looked beforehand, such as its odds, or None."""

    def describe_board(self, view: SomeView, memory: bool) -> Iterable[str]:
        """Describe the position, with the table's memory of each hand if `memory`."""

    def describe_routes(self, view: SomeView) -> str:
        """Say which places are joined."""

    def describe_hand(self, view: SomeView, seat: int) -> Iterable[str]:
        """Describe what a seat holds."""

    def describe_choice(self, view: SomeView, with_odds: bool) -> Iterable[str]:
        """Say what the player to move has to decide."""


class Bots(Protocol):
    """The game's own players, and what a simulation reports."""

    LEVELS: dict[str, str]  # each, from the weakest, and how it plays

    def bot(self, level: str) -> Bot:
        """Return the player of a level, or raise `SetupError`."""

    def advice(self, view: SomeView, seat: int, most: int | None = None) -> Sequence[Advice]:
        """List a seat's choices, best first, or only so many of them. The best bot plays the first."""

    def win_chances(self, view: SomeView) -> Sequence[float]:
        """Return each seat's chance of winning. They sum to 1."""

    def wins(self, state: SomeState) -> Sequence[Fraction]:
        """Return each seat's share of a finished game."""

    def tally(self, opening: SomeState, events: Sequence[SomeEvent]) -> Tally:
        """Count what happened in one game."""

    def figures(self, counts: Tally, games: int) -> dict[str, Any]:
        """Work out numbers, and tables of them, from the tallies of many games."""


class HotSeatPolicy:
    """How a game is played around one laptop. The defaults suit a game with nothing to hide."""

    SECRETS = False
    OPTIONS: tuple[str, ...] = ("hints",)  # the table options that mean something in this game

    def needs_curtain(self, state: SomeState) -> bool:
        """Return whether the player to move decides with their hand showing."""
        return False

    def is_hand_known(self, state: SomeState, seat: int) -> bool:
        """Return whether anyone who watched the table could work out a seat's whole hand."""
        return False

    def keeps_hand_visible(self, state: SomeState, events: Sequence[SomeEvent]) -> bool:
        """Return whether the mover's hand stays up after this move."""
        return False

    def reveals_hand(self, move: SomeMove) -> bool:
        """Return whether listing this move would say something about a hand."""
        return False

    def automatic_move(
        self, state: SomeState, people: Seats, viewers: Seats, held: HeldCards
    ) -> SomeMove | None:
        """Return a move that makes itself for one of `people`, given the hands that everyone sees."""
        return None

    def obvious_move(self, state: SomeState, people: Seats, viewers: Seats) -> SomeMove | None:
        """Return a move that nobody would decline. It makes itself where the table skips curtains."""
        return None

    def may_repeat(self, state: SomeState, move: SomeMove) -> bool:
        """Return whether a move that a person has asked to repeat makes itself now."""
        return False

    def holdable_card(self, move: SomeMove) -> str | None:
        """Return the card that a player could hold back to keep this move from making itself."""
        return None

    def bot_waits(self, state: SomeState, people: Seats) -> bool:
        """Return whether a bot that is to move first gives these people their chance."""
        return False

    def redeal(self, opening: Opening, steps: Sequence[Step], seat: int, seed: int) -> Redeal:
        """Draw afresh all that has been hidden from a seat so far."""
        return Redeal(opening.position, {})

    def is_finale(self, state: SomeState) -> bool:
        """Return whether the game's last stretch has begun, in which some tables show the scores."""
        return False

    def caution(self, state: SomeState, move: SomeMove) -> str:
        """Say why a person should think twice before this move, if they should."""
        return ""


@contextmanager
def errors_at_line(line: int) -> Iterator[None]:
    """Turn any error raised inside into a `RecordError` at this line. Line 0 leaves errors as they are."""
    try:
        yield
    except DeepBlueError as error:
        if isinstance(error, RecordError) or not line:
            raise
        raise RecordError(str(error), line) from error


def whole_number(what: str, text: str, most: int) -> int:
    """Read a number from 0 to `most`, or raise a `SetupError` that calls it `what`."""
    if not (text.isascii() and text.isdigit() and len(text) <= 20 and int(text) <= most):
        raise SetupError(f"The {what} must be a whole number from 0 to {most}, not {quoted(text)}.")
    return int(text)


def by_key(fields: Iterable[HeaderField]) -> dict[str, HeaderField]:
    """Return header lines by their keys, and refuse a key that is given twice."""
    found: dict[str, HeaderField] = {}
    for field in fields:
        if found.setdefault(field.key, field) is not field:
            with errors_at_line(field.line):
                raise SetupError(f"There is already a '{field.key}:' line.")
    return found


class LazyTable(Mapping[str, Any]):
    """A mapping that works out a value each time it is read, by calling that key's function on `source`."""

    def __init__(self, functions: Mapping[str, Callable[[Any], Any]], source: object) -> None:
        self._functions, self._source = functions, source

    def __getitem__(self, key: str) -> Any:
        return self._functions[key](self._source)

    def __iter__(self) -> Iterator[str]:
        return iter(self._functions)

    def __len__(self) -> int:
        return len(self._functions)

    def as_dict(self) -> dict[str, Any]:
        return {key: function(self._source) for key, function in self._functions.items()}
