"""What a front end asks of a game's coach."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple

from deepblue.core.rules import M


class Tip(NamedTuple):
    """A sentence or two about some parts of the screen."""

    key: str
    text: str
    parts: tuple[str, ...]  # their names in `Page.parts`


class Opinion(NamedTuple):
    """What the coach has to say about a move that has been chosen."""

    objection: Sequence[str] = ()  # sentences to read before the move is made
    praise: str = ""  # to read after it


class Coach(Generic[M]):
    """Gives tips, questions mistakes and praises. The defaults suit a game that has no coach."""

    def tip(self) -> Tip | None:
        """Return the tip for this position, if one is due."""
        return None

    def consider(self, move: M, in_private: bool) -> Callable[[], Opinion] | None:
        """Return a function that judges a move, or None if the coach has nothing to say.

        The function may take a second, and any thread may call it. Unless the opinion is to be shown
        `in_private`, it rests on public facts alone, and so does the time that it takes.
        """
        return None

    def note_said(self, move: M, opinion: Opinion) -> None:
        """Remember that an opinion was given, so that the coach does not nag."""
