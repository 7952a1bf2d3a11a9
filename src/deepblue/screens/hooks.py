"""What features add to a real game of Deep Blue: a coach, and a challenge that the game counts toward."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

from deepblue.catalog import HOOKS, load
from deepblue.engine.moves import Move
from deepblue.records.history import CHALLENGE
from deepblue.shell.table import Table

if TYPE_CHECKING:
    from deepblue.shell.app import App
    from deepblue.terminal.menu import MenuItem


class Tip(NamedTuple):
    """A sentence or two about some parts of the screen."""

    key: str
    text: str
    parts: tuple[str, ...]  # their names in `Page.parts`


class Opinion(NamedTuple):
    """What the coach has to say about a move that has been chosen."""

    objection: Sequence[str] = ()  # sentences to read before the move is made
    praise: str = ""  # to read after it


class Coach(Protocol):
    """Gives tips, questions mistakes and praises."""

    def tip(self) -> Tip | None:
        """Return the tip for this position, if one is due."""

    def consider(self, move: Move, in_private: bool) -> Callable[[], Opinion] | None:
        """Return a function that judges a move, or None if the coach has nothing to say.

        The function may take a second, and any thread may call it. Unless the opinion is to be shown
        `in_private`, it rests on public facts alone, and so does the time that it takes.
        """

    def note_said(self, move: Move, opinion: Opinion) -> None:
        """Remember that an opinion was given, so that the coach does not nag."""


class Challenge(Protocol):
    """What a game is played for, such as a leg's stars."""

    def goals(self) -> Sequence[str]:
        """Say what the game is played for, and how far that has come."""

    def news(self) -> str:
        """Store the result if the game is over, and cheer what the latest moves achieved, if anything."""

    def tell_result(self, complain: Callable[[str], None]) -> Iterable[str]:
        """Store a finished game's result, and say what it earned."""

    def sequel(self, app: "App") -> "MenuItem | None":
        """Store a finished game's result, and return the way on, whose detail says what it earned."""


class Hooks:
    """A table's coach and challenge. Neither is imported for a game that does without it."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._coach: Coach | None = None
        is_challenge = table.history.annotations(CHALLENGE)
        self.challenge: Challenge | None = load(HOOKS["challenge"])(table) if is_challenge else None

    @property
    def coach(self) -> Coach | None:
        """The coach, while the table's options ask for one."""
        if not self._table.options.coach:
            return None
        self._coach = self._coach or load(HOOKS["coach"])(self._table)
        return self._coach
