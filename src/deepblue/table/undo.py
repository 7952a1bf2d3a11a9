"""How far back a slip can be undone: never past luck, and never past another player's look or move."""

from collections.abc import Sequence

from deepblue.core.errors import IllegalMove
from deepblue.records.history import Step


class UndoLimit:
    def __init__(self) -> None:
        self._marks: list[int] = []  # the length of the history before each decision that can be undone
        self._movers: set[int] = set()
        self._reason = "There is nothing to undo."

    def decided(self, before: int, movers: set[int], steps: Sequence[Step]) -> None:
        """`steps` are the movers' own, and those that made themselves after them."""
        if movers != self._movers:
            self.seal("another player has moved")
        self._movers = movers
        self._marks.append(before)
        if any(step.luck for step in steps):
            self.seal("luck has been turned up")

    def looked(self, seat: int) -> None:
        if self._movers - {seat}:
            self.seal("another player has looked at their hand")

    def seal(self, because: str) -> None:
        self._marks.clear()
        self._reason = f"Too late to undo: {because}."

    @property
    def refusal(self) -> str | None:
        return None if self._marks else self._reason

    def pop(self) -> int:
        if self.refusal:
            raise IllegalMove(self.refusal)
        return self._marks.pop()
