"""Weighing a real game's moves and luck, which is done early, while people think, if advice is wanted."""

from collections.abc import Iterator

from deepblue.core.rules import SomeView, Step
from deepblue.records.history import History
from deepblue.shell.table import Table

NOTABLE_LUCK = 0.1  # a whole game's luck that is more than average


class ThinkAhead:
    """Steps for a `Worker`. The adviser remembers its answers, so whoever asks later has them at once."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._reviewed: dict[int, Step] = {}  # by the move's index; an undo may replace it

    def steps(self, with_review: bool = True) -> Iterator[None] | None:
        """Return the work that the game as it stands calls for, which is none without hints or the coach."""
        table, seat = self.table, self.table.history.to_move
        if not (table.options.hints or table.options.coach):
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
        from deepblue.adviser.ranking import judge

        rules = self.table.rules
        for index, step in enumerate(played):
            if self._reviewed.get(index) is not step:
                self._reviewed[index] = step
                if len(rules.legal(step.before, step.seat)) > 1:
                    judge(rules.view(step.before, [step.seat]), step.move)
                luck_in(self.table.history, step)
                rules.bots.win_chances(rules.view(step.state, ()))
                yield


def luck_in(history: History, step: Step) -> list[float]:
    """Return what the bag, the deck or the tiles added to each seat's chance in one move."""
    from deepblue.adviser.ranking import chances_before_luck  # the adviser is slow to import

    rules = history.rules
    before = rules.view(step.before, ())
    expected = chances_before_luck(before, step.move, step.events) if step.luck else None
    if not expected:
        return [0.0] * len(history.seats)
    chances = rules.bots.win_chances(rules.view(step.state, ()))
    return [now - then for now, then in zip(chances, expected, strict=True)]


def luck_of_game(history: History) -> list[float]:
    """Return each seat's luck over the whole game. It takes seconds, unless the moves were weighed before."""
    moves = [luck_in(history, step) for step in history.steps]
    return [sum(luck[seat] for luck in moves) for seat in history.seats]
