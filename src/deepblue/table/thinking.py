"""Asking the adviser early, while people think, what hints, the coach and the review will ask."""

from collections.abc import Iterator

from deepblue.core.rules import SomeView, Step
from deepblue.judging.fortune import luck_in
from deepblue.table.table import Table


class ThinkAhead:
    """Steps for a `Worker`. The adviser remembers its answers, so whoever asks later has them at once."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._reviewed: dict[int, Step] = {}  # by the move's index; an undo may replace it

    def steps(self, with_review: bool = True) -> Iterator[None] | None:
        """Return the work that the game as it stands calls for, which is none without hints or the coach."""
        table, seat = self.table, self.table.history.to_move
        if not (table.rules.words.review and (table.options.hints or table.options.coach)):
            return None
        played = list(table.history.steps) if with_review else []
        if seat is None or seat not in table.people:
            return self._review(played)
        # Everyone sees how long the coach takes over a public choice, so no hand may bear on that.
        is_public = table.options.coach and seat not in table.viewers and table.curtain is None
        view = table.rules.view(table.history.state, () if is_public else [seat])
        return self._advise(view, seat, [] if is_public else played)

    def _advise(self, view: SomeView, seat: int, played: list[Step]) -> Iterator[None]:
        self.table.rules.bots.advice(view, seat, 1)
        yield
        yield from self._review(played)

    def _review(self, played: list[Step]) -> Iterator[None]:
        rules = self.table.rules
        for index, step in enumerate(played):
            if self._reviewed.get(index) is not step:
                self._reviewed[index] = step
                if len(rules.legal(step.before, step.move.seat)) > 1:
                    rules.bots.judge(rules.view(step.before, [step.move.seat]), step.move)
                luck_in(self.table.history, step)
                rules.bots.win_chances(rules.view(step.state, ()))
                yield
