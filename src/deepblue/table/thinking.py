"""Works out advice and the review on another thread, while the people at a table think."""

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from threading import Thread
from typing import Generic

from deepblue.core.rules import C, E, M, S, Step, V
from deepblue.table.table import Table

# Seconds that a key may have to wait for the interpreter, at each of its reads and writes.
SWITCH_INTERVAL = 0.0003


class ThinkAhead(Generic[C, S, V, M, E]):
    """Asks the adviser early what hints, the coach and the review will ask. It remembers its answers.

    At a table with neither hints nor the coach, it does nothing.
    """

    def __init__(self, table: Table[C, S, V, M, E]) -> None:
        self.table, self.rules = table, table.rules
        self.thread = Thread()
        self._jobs: list[Callable[[], object]] = []  # the next is last
        self._ranked: V | None = None
        self._reviewed: dict[int, Step[S, M, E]] = {}  # by the move's index; an undo may replace it

    def resume(self, with_review: bool = True) -> None:
        """Start on whatever the game as it stands calls for. The thread ends when that is done."""
        self._jobs = [*self._jobs_due(with_review)][::-1]
        if self._jobs and not self.thread.is_alive():
            sys.setswitchinterval(SWITCH_INTERVAL)
            self.thread = Thread(target=self._work, daemon=True)  # a daemon, so that quitting never waits
            self.thread.start()

    def pause(self) -> None:
        """Start nothing more."""
        self._jobs = []

    def _jobs_due(self, with_review: bool) -> Iterator[Callable[[], object]]:
        table, state, seat = self.table, self.table.history.state, self.table.history.to_move
        if not (self.rules.words.review and (table.options.hints or table.options.coach)):
            return
        if seat is not None and seat in table.people:
            # Everyone sees how long the coach takes over a public choice, so no hand may bear on that.
            is_public = table.options.coach and seat not in table.viewers and table.curtain is None
            if (view := self.rules.view(state, () if is_public else [seat])) != self._ranked:
                yield partial(self._rank, view, seat)
            if is_public:
                return
        for index, step in enumerate(table.history.steps if with_review else ()):
            if self._reviewed.get(index) is not step:
                yield partial(self._review, index, step)

    def _work(self) -> None:
        while jobs := self._jobs:
            with suppress(Exception):  # whoever needs the answer meets the same error, and reports it
                jobs.pop()()

    def _rank(self, view: V, seat: int) -> None:
        self._ranked = view
        self.rules.bots.advice(view, seat, 1)

    def _review(self, index: int, step: Step[S, M, E]) -> None:
        rules, move = self.rules, step.move
        self._reviewed[index] = step
        if rules.legal(step.before, move.seat)[1:]:
            rules.bots.judge(rules.view(step.before, [move.seat]), move)
        rules.bots.win_chances(rules.view(step.state, ()))
        if step.luck:
            rules.bots.chances_before_luck(rules.view(step.before, ()), move, step.events)
