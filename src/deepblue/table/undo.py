"""How far back a slip can be undone: never past luck, or what another player has revealed."""

from collections.abc import Sequence

from deepblue.core.errors import IllegalMove
from deepblue.core.rules import E, M, S, Step


class UndoLimit:
    """Tracks which of the latest moves may still be undone, and why the earlier ones may not."""

    def __init__(self) -> None:
        self.automatic_cards: list[int] = []  # whose cards played themselves in the very last moves
        self._decisions: list[int] = []  # the length of the history before each decision that can be undone
        self._movers: set[int] = set()
        self._reason = "There is nothing to undo."

    def decided(self, before: int, movers: set[int], steps: Sequence[Step[S, M, E]], is_public: bool) -> None:
        """Note a decision that was made when the history had `before` moves.

        `steps` are the movers' own, and the automatic moves that followed them. A decision that
        `is_public` gives nothing away, so it leaves other players' decisions open.
        """
        if movers != self._movers and not is_public:
            self.forbid("another player has moved")
        self._movers = movers | self._movers if self._decisions else movers
        self._decisions.append(before)
        if any(step.luck for step in steps):
            self.forbid("luck has been turned up")

    def hand_was_shown(self, seat: int) -> None:
        """Note that a seat has looked at its hand, which makes other seats' decisions final."""
        if self.automatic_cards[-1:] != [seat]:
            self.automatic_cards.clear()
        if self._movers - {seat}:
            self.forbid("another player has looked at their hand")

    def forbid(self, because: str) -> None:
        """Make every decision so far final. A card that played itself can still be undone."""
        self._decisions.clear()
        self._reason = f"Too late to undo: {because}."

    def close(self, because: str) -> None:
        """Make every move so far final, even a card that played itself."""
        self.automatic_cards.clear()
        self.forbid(because)

    @property
    def can_undo(self) -> bool:
        """Whether there is anything to undo."""
        return bool(self._decisions or self.automatic_cards)

    @property
    def refusal(self) -> str | None:
        """The reason why nothing can be undone, or None if something can."""
        return None if self.can_undo else self._reason

    def pop(self) -> int | None:
        """Use up one undo, and return the length to cut the history back to.

        None means that only the last card that played itself goes back. Raise `IllegalMove` if it is too
        late.
        """
        if self._decisions:
            self.automatic_cards.clear()
            return self._decisions.pop()
        if not self.automatic_cards:
            raise IllegalMove(self._reason)
        self.automatic_cards.pop()
        return None
