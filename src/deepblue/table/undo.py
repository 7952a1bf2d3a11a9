"""How far back a slip can be undone: never past luck, and never past another player's look or move."""

from collections.abc import Sequence

from deepblue.core.errors import IllegalMove
from deepblue.core.rules import Step


class UndoLimit:
    def __init__(self) -> None:
        self.unasked: list[int] = []  # whose cards played themselves in the very last moves
        self._marks: list[int] = []  # the length of the history before each decision that can be undone
        self._movers: set[int] = set()
        self._reason = "There is nothing to undo."

    def decided(self, before: int, movers: set[int], steps: Sequence[Step]) -> None:
        """`steps` are the movers' own, and those that made themselves after them."""
        if movers != self._movers:
            self.forbid("another player has moved")
        self._movers = movers
        self._marks.append(before)
        if any(step.luck for step in steps):
            self.forbid("luck has been turned up")

    def hand_was_shown(self, seat: int) -> None:
        if self.unasked[-1:] != [seat]:
            self.unasked.clear()
        if self._movers - {seat}:
            self.forbid("another player has looked at their hand")

    def forbid(self, because: str) -> None:
        """No decision so far can be undone. A card that played itself still can, since nobody decided it."""
        self._marks.clear()
        self._reason = f"Too late to undo: {because}."

    def close(self, because: str) -> None:
        self.unasked.clear()
        self.forbid(because)

    @property
    def is_open(self) -> bool:
        return bool(self._marks or self.unasked)

    def pop(self) -> int | None:
        """The length to cut the history back to, or None to take back just a card that played itself."""
        if self._marks:
            self.unasked.clear()
            return self._marks.pop()
        if not self.unasked:
            raise IllegalMove(self._reason)
        self.unasked.pop()
        return None
