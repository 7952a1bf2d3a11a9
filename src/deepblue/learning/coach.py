"""What a front end asks of a game's coach."""

from typing import Generic, NamedTuple

from deepblue.core.rules import M


class Tip(NamedTuple):
    """A sentence or two about some parts of the screen."""

    key: str
    text: str
    parts: tuple[str, ...]  # their names in `Page.parts`


class Coach(Generic[M]):
    """Gives tips, and speaks up before a blunder. The defaults suit a game that has no coach."""

    def tip(self) -> Tip | None:
        """Return the tip for this position, if one is due."""
        return None

    def objection(self, move: M, in_private: bool) -> list[str]:
        """Return sentences that say why a move is a blunder. Unless `in_private`, they tell no secret."""
        return []
