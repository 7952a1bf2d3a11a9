"""All that shared code needs from a game. Modules implement the protocols."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from enum import IntEnum
from fractions import Fraction
from random import Random
from typing import Any, NamedTuple, Protocol, TypeAlias

from deepblue.core.fields import Field
from deepblue.core.luck import Luck

# Each game has its own types for these. Shared code only hands them back to the game.
Components: TypeAlias = Any
State: TypeAlias = Any
View: TypeAlias = Any
Event: TypeAlias = Any
Move: TypeAlias = Any  # has a `seat`
Seats = Collection[int]
Tally = Counter[tuple[Any, ...]]
# Given a seat's view, that seat, its legal moves and its own dice. Out of turn, None declines.
Bot = Callable[[View, int, Sequence[Move], Random], Move | None]
Holds = Collection[tuple[int, str]]  # seat and card


class Opening(NamedTuple):
    state: State
    options: tuple[Field, ...]  # what the table chose
    dealt: tuple[Field, ...]  # what luck decided
    position: tuple[Field, ...] = ()


class Step(NamedTuple):
    """One move of a game, with the luck that it met and the position that it led to."""

    before: State
    move: Move
    luck: tuple[str, ...]
    state: State
    events: Sequence[Event]
    notes: tuple[str, ...]  # the comments and annotations above it in the record


class Redeal(NamedTuple):
    """Other secrets for a game so far."""

    position: tuple[Field, ...]
    luck: Mapping[int, tuple[str, ...]]  # by the move's index


class Variant(NamedTuple):
    """A header line that the setup screen lets the table choose."""

    key: str
    label: str
    choices: Mapping[str, str]  # each value, and what it means


class Topic(NamedTuple):
    key: str
    title: str
    text: str  # Markdown
    aliases: tuple[str, ...] = ()
    minor: bool = False  # found by name, but not listed


class Milestone(IntEnum):
    """The sizes of step that a replay can take."""

    MOVE = 0
    TURN = 1
    DIVE = 2


class Rules(Protocol):
    """The game itself: enough to play it, record it and replay it."""

    ID: str
    TITLE: str
    SEATS: range
    HEADERS: tuple[str, ...]
    SETS: dict[str, str]  # each built-in set's id, and what it is like
    DEFAULT_SET: str  # what a record or a seed means if it names none, so this never changes
    AT_RANDOM: dict[str, str]  # header lines that have another default in a game without a seed

    @property
    def words(self) -> "Words": ...

    @property
    def manners(self) -> "Manners": ...

    @property
    def bots(self) -> "Bots": ...

    def components(self, text: str) -> Components:
        """Read and check a component file. The result has an `id`."""

    def start(self, box: Components, seats: int, seed: int, fields: Sequence[Field]) -> Opening: ...

    def asked(self, state: State) -> int | None:
        """The seat that the game is waiting for, or None once it is over."""

    def bystanders(self, state: State) -> Sequence[int]:
        """The seats that may move out of turn now, and need not."""

    def legal(self, state: State, seat: int) -> Sequence[Move]:
        """Moves of a kind are listed together."""

    def play(self, state: State, move: Move, luck: Luck) -> tuple[State, Sequence[Event]]: ...

    def view(self, state: State, eyes: Seats) -> View: ...

    def redeal(self, opening: Opening, steps: Sequence[Step], seat: int, seed: int) -> Redeal:
        """Draw afresh all that has been hidden from a seat so far."""

    def scores(self, state: State) -> Sequence[int]: ...

    def result(self, state: State) -> str | None:
        """What follows `result:` in a finished record."""

    def milestone(self, state: State, events: Sequence[Event]) -> Milestone:
        """What kind of stretch the move that led to `state` ended or began."""

    def parse(self, state: State, seat: int, words: Sequence[str]) -> Move: ...

    def write(self, move: Move, events: Sequence[Event] = ()) -> str:
        """The move without its seat or luck. Its events complete what the player left out."""

    def as_json(self, state: State, names: Sequence[str], eyes: Seats) -> dict[str, Any]: ...


class Words(Protocol):
    """The game in sentences, for logs, help and line mode."""

    def variants(self, box: Components) -> Sequence[Variant]: ...

    def reference(self, box: Components) -> Sequence[Topic]:
        """The rules, with the numbers of this set."""

    def introduce(self, opening: View) -> str: ...

    def tell(self, state: State, events: Sequence[Event], eyes: Seats) -> str:
        """The move that was made in `state`."""

    def phrase(self, view: View, move: Move) -> str:
        """A move as advice to its player, such as "hire the Doctor for $2"."""

    def judge(self, before: View, move: Move) -> str:
        """How a move looked beforehand, as "Short verdict: details", or nothing."""

    def describe_board(self, view: View, memory: bool) -> Iterable[str]: ...

    def describe_routes(self, view: View) -> str: ...

    def describe_hand(self, view: View, seat: int) -> Iterable[str]: ...

    def describe_choice(self, view: View, with_odds: bool) -> Iterable[str]:
        """What the asked player has to decide."""


class Bots(Protocol):
    """The game's own players, and what a simulation reports."""

    LEVELS: dict[str, str]  # each, from the weakest, and how it plays

    def bot(self, level: str) -> Bot: ...

    def hint(self, view: View, seat: int, legal: Sequence[Move]) -> tuple[Move, str]:
        """The best bot's move, and its reason."""

    def win_chances(self, view: View) -> Sequence[float]:
        """Each seat's chance of winning. They sum to 1."""

    def wins(self, state: State) -> Sequence[Fraction]:
        """Each seat's share of a finished game."""

    def tally(self, opening: State, events: Sequence[Event]) -> Tally:
        """What to count in one game."""

    def figures(self, counts: Tally, games: int) -> dict[str, Any]:
        """Numbers, and tables of them, from the tallies of many games."""


class Manners:
    """How a game goes around one laptop. The defaults suit a game with nothing to hide."""

    SECRETS = False
    OPTIONS: tuple[str, ...] = ("hints",)  # the table options that mean something in this game

    def is_private(self, state: State) -> bool:
        """Whether the asked player decides with their hand showing, and so behind a curtain."""
        return False

    def lingers(self, state: State, events: Sequence[Event]) -> bool:
        """Whether the mover's hand stays up after this move."""
        return False

    def is_secret(self, move: Move) -> bool:
        """Whether listing this move would say something about a hand."""
        return False

    def automatic(self, state: State, people: Seats, eyes: Seats, held: Holds) -> Move | None:
        """A move that makes itself for one of `people`, given the hands that everyone sees."""
        return None

    def holdable(self, move: Move) -> str | None:
        """The card whose holding would keep this move from making itself."""
        return None

    def waits(self, state: State, people: Seats) -> bool:
        """Whether a bot that is asked to move first gives these people their chance."""
        return False

    def caution(self, state: State, move: Move) -> str:
        """Why a person should think twice before this move, if they should."""
        return ""
