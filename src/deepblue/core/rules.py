"""The interface between a game and the code that all games share.

Each game has its own types of components, state, view, move and event, so everything here is generic in
those five. Code that serves any game leaves the parameters out, and gets the opaque `Some...` types: it can
hand a state back to the game, but cannot look inside it or mistake it for a view.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from enum import IntEnum
from fractions import Fraction
from random import Random
from typing import Any, Generic, NamedTuple, NewType, Protocol

from typing_extensions import TypeVar  # the standard one takes a default only from Python 3.13

from deepblue.core.fields import HeaderField
from deepblue.core.judgment import Advice, Grade, Judgment, RankedMove
from deepblue.core.luck import Luck
from deepblue.core.positions import Shape


class SomeComponents(Protocol):
    """Any game's components, as shared code sees them."""

    @property
    def id(self) -> str: ...


class SomeMove(Protocol):
    """Any game's move, as shared code sees it."""

    @property
    def seat(self) -> int: ...


SomeState = NewType("SomeState", object)
SomeView = NewType("SomeView", object)
SomeEvent = NewType("SomeEvent", object)

C = TypeVar("C", bound=SomeComponents, default=SomeComponents)
S = TypeVar("S", default=SomeState)
V = TypeVar("V", default=SomeView)
M = TypeVar("M", bound=SomeMove, default=SomeMove)
E = TypeVar("E", default=SomeEvent)

Seats = Collection[int]
HeldCards = Collection[tuple[int, str]]  # seat and card
Tally = Counter[tuple[Any, ...]]
# Given a seat's view, that seat, its legal moves and its own randomness. Out of turn, None declines.
Bot = Callable[[V, int, Sequence[M], Random], M | None]


class Opening(NamedTuple, Generic[S]):
    """The position before the first move, and the header lines that describe it."""

    state: S
    options: tuple[HeaderField, ...]  # what the table chose
    dealt: tuple[HeaderField, ...]  # what luck decided
    position: tuple[HeaderField, ...] = ()  # what a record arranged by hand


class Step(NamedTuple, Generic[S, M, E]):
    """One move of a game, with the luck that it met and the position that it led to."""

    before: S
    move: M
    luck: tuple[str, ...]
    state: S
    events: Sequence[E]
    notes: tuple[str, ...]  # the comments and annotations above it in the record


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


class Verdict(NamedTuple):
    """How a move looked before it was made. `str` gives it as a sentence."""

    summary: str  # a few words, such as "Mistake"
    details: str
    grade: Grade | None = None  # None for a remark that judges nothing

    def __str__(self) -> str:
        return f"{self.summary}: {self.details}"


class Moment(NamedTuple):
    """Something that has happened to a seat, about which a captain there may have a line."""

    seat: int
    kind: str
    rival: int | None = None  # whom the line is for
    tells_scores: bool = False


class StepSize(IntEnum):
    """The sizes of step that a replay can take."""

    MOVE = 0
    TURN = 1
    DIVE = 2


class Rules(Protocol[C, S, V, M, E]):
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
    def words(self) -> "Words[C, S, V, M, E]": ...

    @property
    def hot_seat(self) -> "HotSeatPolicy[S, M, E]": ...

    @property
    def bots(self) -> "Bots[S, V, M, E]": ...

    def load_components(self, text: str) -> C:
        """Read and check a component file."""

    def start(self, components: C, seats: int, seed: int, fields: Sequence[HeaderField]) -> Opening[S]:
        """Set a game up from the header lines of its record."""

    def to_move(self, state: S) -> int | None:
        """Return the seat that the game is waiting for, or None once it is over."""

    def out_of_turn_seats(self, state: S) -> Sequence[int]:
        """List the seats that may move out of turn now, and need not."""

    def legal(self, state: S, seat: int) -> Sequence[M]:
        """List a seat's legal moves, with those of a kind together."""

    def play(self, state: S, move: M, luck: Luck) -> tuple[S, Sequence[E]]:
        """Return the next state and what happened, or raise `IllegalMove`."""

    def view(self, state: S, viewers: Seats) -> V:
        """Return the position as these seats know it. With no viewers, it is the public's."""

    def redeal(self, opening: Opening[S], steps: Sequence[Step[S, M, E]], seat: int, seed: int) -> Redeal:
        """Draw afresh all that has been hidden from a seat so far."""

    def scores(self, state: S) -> Sequence[int]:
        """Return each seat's points so far."""

    def result(self, state: S) -> str | None:
        """Return what follows `result:` in the record, or None if the game is not over."""

    def step_size(self, state: S, events: Sequence[E]) -> StepSize:
        """Return the largest kind of stretch that the move which led to `state` ended or began."""

    def parse(self, state: S, seat: int, words: Sequence[str]) -> M:
        """Read a move in the record's notation, without its seat or luck."""

    def write(self, move: M, events: Sequence[E] = ()) -> str:
        """Write a move without its seat or luck. Its events complete what the player left out."""

    def as_json(self, state: S, names: Sequence[str], viewers: Seats, full: bool = False) -> dict[str, Any]:
        """Return the position as plain data, as these seats know it. `full` adds what bots also get."""

    def position(self, state: S, names: Sequence[str]) -> Mapping[str, Any]:
        """Return every key that `as_json` has, with every hand shown. Only what is read is worked out."""

    def shape(self, components: C, seats: int) -> Mapping[str, Shape]:
        """Return what each key of `position`, and `last_move`, may ever hold, to catch misspellings."""


class Words(Protocol[C, S, V, M, E]):  # type: ignore[misc]  # it only takes these types, never returns them
    """The game in sentences, for logs, help and line mode."""

    def setup_options(self, components: C) -> Sequence[SetupOption]:
        """List what the table can choose before a game."""

    def reference(self, components: C) -> Sequence[Topic]:
        """Return the rules, with the numbers of this set."""

    def set_warnings(self, components: C) -> Iterable[str]:
        """Say what is probably a slip in a set that can be played."""

    def introduce(self, opening: V) -> str:
        """Say what everyone should know before the first move."""

    def narrate(self, state: S, events: Sequence[E], viewers: Seats) -> str:
        """Tell the move that was made in `state`, as these seats saw it."""

    def recap(self, state: S, events: Sequence[E], viewers: Seats) -> str:
        """Tell a move to someone who sees the full screen's board. Some moves need no words."""

    def moments(self, before: V, events: Sequence[E]) -> Iterable[Moment]:
        """List what a move means to each seat, the most striking first. `before` is the public's view."""

    def phrase(self, view: V, move: M) -> str:
        """Return a move as advice to its player, such as "hire the Doctor for $2"."""

    def remark(self, before: V, move: M) -> Verdict | None:
        """Return a fact about how a move looked beforehand, such as its odds, or None."""

    @property
    def review(self) -> "ReviewWords[V, M, E] | None":
        """The words of the review, or None if the game has no review."""

    def describe_board(self, view: V, memory: bool) -> Iterable[str]:
        """Describe the position, with the table's memory of each hand if `memory`."""

    def describe_routes(self, view: V) -> str:
        """Say which places are joined."""

    def describe_hand(self, view: V, seat: int) -> Iterable[str]:
        """Describe what a seat holds."""

    def describe_choice(self, view: V, with_odds: bool) -> Iterable[str]:
        """Say what the player to move has to decide."""


class ReviewWords(Protocol[V, M, E]):  # type: ignore[misc]  # as above
    """Past moves, as the review tells them."""

    def recount(self, before: V, move: M) -> str:
        """Say what a player chose, without how it turned out."""

    def alternative(self, before: V, played: M, best: M) -> str:
        """Return the better move as advice, such as "stop"."""

    def habit(self, played: M, best: M) -> str:
        """Name a kind of fault by what its player did, such as "stopped early"."""

    def dive_ended(self, before: V, events: Sequence[E]) -> str | None:
        """Return "city" or "wreck" if these events end a dive at one."""


class Bots(Protocol[S, V, M, E]):  # type: ignore[misc]  # as above
    """The game's own players, and what a simulation reports."""

    LEVELS: dict[str, str]  # each, from the weakest, and how it plays

    def bot(self, level: str) -> Bot[V, M]:
        """Return the player of a level, or raise `SetupError`."""

    def advice(self, view: V, seat: int, most: int | None = None) -> Sequence[Advice[M]]:
        """List a seat's choices, best first, or only so many of them. The best bot plays the first."""

    def reason(self, view: V, move: M, other: M, *, hide_scores: bool = False) -> str:
        """Say what a move gets that another does not. With `hide_scores`, nothing in it tells who leads."""

    def win_chances(self, view: V) -> Sequence[float]:
        """Return each seat's chance of winning. They sum to 1."""

    def rank(self, view: V, seat: int) -> Sequence[RankedMove[M]]:
        """List those of a seat's moves that can be judged from this view, best first."""

    def judge(self, view: V, move: M) -> Judgment[M] | None:
        """Compare a move with the other legal ones, or return None if it cannot be judged from this view."""

    def chances_before_luck(self, view: V, move: M, events: Sequence[E]) -> Sequence[float] | None:
        """Return the chances once a move is chosen but before its luck, or None if the luck is secret."""

    def wins(self, state: S) -> Sequence[Fraction]:
        """Return each seat's share of a finished game."""

    def tally(self, opening: S, events: Sequence[E]) -> Tally:
        """Count what happened in one game."""

    def figures(self, counts: Tally, games: int) -> dict[str, Any]:
        """Work out numbers, and tables of them, from the tallies of many games."""


class HotSeatPolicy(Generic[S, M, E]):
    """How a game is played around one laptop. The defaults suit a game with nothing to hide."""

    SECRETS = False
    OPTIONS: tuple[str, ...] = ("hints",)  # the table options that mean something in this game

    def needs_curtain(self, state: S) -> bool:
        """Return whether the player to move decides with their hand showing."""
        return False

    def is_hand_known(self, state: S, seat: int) -> bool:
        """Return whether anyone who watched the table could work out a seat's whole hand."""
        return False

    def keeps_hand_visible(self, state: S, events: Sequence[E]) -> bool:
        """Return whether the mover's hand stays up after this move."""
        return False

    def reveals_hand(self, move: M) -> bool:
        """Return whether listing this move would say something about a hand."""
        return False

    def automatic_move(self, state: S, people: Seats, viewers: Seats, held: HeldCards) -> M | None:
        """Return a move that makes itself for one of `people`, given the hands that everyone sees."""
        return None

    def obvious_move(self, state: S, people: Seats, viewers: Seats) -> M | None:
        """Return a move that nobody would decline. It makes itself where the table skips curtains."""
        return None

    def may_repeat(self, state: S, move: M) -> bool:
        """Return whether a move that a person has asked to repeat makes itself now."""
        return False

    def holdable_card(self, move: M) -> str | None:
        """Return the card that a player could hold back to keep this move from making itself."""
        return None

    def bot_waits(self, state: S, people: Seats) -> bool:
        """Return whether a bot that is to move first gives these people their chance."""
        return False

    def is_finale(self, state: S) -> bool:
        """Return whether the game's last stretch has begun, in which some tables show the scores."""
        return False

    def next_in_series(self, opening: S) -> tuple[HeaderField, ...]:
        """Return the header lines that change in the next game of a best of three."""
        return ()

    def caution(self, state: S, move: M) -> str:
        """Say why a person should think twice before this move, if they should."""
        return ""
