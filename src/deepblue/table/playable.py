"""What a game, a lesson, a puzzle and a practice dive have in common."""

from typing import Protocol

from deepblue.core.rules import C, E, M, S, V
from deepblue.table.table import Table


class Playable(Protocol[C, S, V, M, E]):
    """Something that a front end can show and send moves to.

    A real game is a `Table`. The others each hold one, and decide what becomes of a move before it sees any.
    """

    @property
    def table(self) -> Table[C, S, V, M, E]:
        """The position, and who may see what. Moves go to `play`, never straight to this table."""

    def play(self, *moves: M) -> None:
        """Take a person's moves, or raise `IllegalMove` with the reason."""

    def toggle_hold(self, seat: int, card: str) -> None:
        """Hold a card back or release it, or raise `IllegalMove` with the reason."""

    def log(self, first: int = 0, last: int | None = None, as_recap: bool = False) -> list[str]:
        """Return moves `first` to `last` in sentences. Move 0 is the opening. See `Table.log`."""
