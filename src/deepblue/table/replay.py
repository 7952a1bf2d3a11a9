"""Looking through a record: where we are in it, and through whose eyes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Generic

from deepblue.core.english import who
from deepblue.core.errors import IllegalMove, RecordError
from deepblue.core.rules import C, E, M, S, Step, StepSize, V
from deepblue.records.history import History
from deepblue.table.options import Options
from deepblue.table.start import branch
from deepblue.table.table import Table


class Replay(Generic[C, S, V, M, E]):
    def __init__(
        self,
        history: History[C, S, V, M, E],
        path: Path,
        error: RecordError | None = None,
        at: int | None = None,
        seat: int | None = None,
    ) -> None:
        self.history, self.rules, self.path, self.error = history, history.rules, path, error
        self.last = len(history.steps)
        self.at = min(self.last, at if at is not None else self.last if self.error else 0)
        # A game that is still being played opens as the whole table saw it.
        self.guarded = (
            self.rules.hot_seat.SECRETS and history.to_move is not None and not Options.of(history).open_hands
        )
        self.viewers: Sequence[int] = (seat,) if seat is not None else () if self.guarded else history.seats
        step_sizes = [self.rules.step_size(step.state, step.events) for step in history.steps]
        self._step_sizes = [StepSize.DIVE, *step_sizes[:-1], StepSize.DIVE]

    @property
    def step(self) -> Step[S, M, E] | None:
        return self.history.steps[self.at - 1] if self.at else None

    def go_to(self, move: int) -> None:
        if not 0 <= move <= self.last:
            raise IllegalMove(f"There is no move {move}: the record has {self.last}.")
        self.at = move

    def skip(self, direction: int, to: StepSize = StepSize.MOVE) -> None:
        onward = range(self.at + direction, self.last + 1 if direction > 0 else -1, direction)
        self.at = next((move for move in onward if self._step_sizes[move] >= to), self.at)

    @property
    def viewpoint(self) -> str:
        return (
            "everything" if self.viewers[1:] else f"as {who(self.viewers[0])}" if self.viewers else "public"
        )

    def told(self, move: int) -> str:
        history = self.history
        return history.narrate(history.steps[move - 1], self.viewers) if move else history.introduction()

    def comments(self, move: int) -> list[str]:
        """A comment may speak of any hand, so it shows only with everything else."""
        notes = self.history.steps[move - 1].notes if move and self.viewers[1:] else ()
        return [note.lstrip("# ") for note in notes if note.startswith("#")]

    def verdict(self, move: int, viewers: Sequence[int]) -> str:
        """How the choice looked beforehand, to tell a bad choice from bad luck. It may take a moment."""
        if not move:
            return ""
        step = self.history.steps[move - 1]
        return self.rules.words.judge(self.rules.view(step.before, viewers), step.move)

    def changes(self) -> list[str]:
        if not self.step:
            return []
        before, after = (
            _flat(self.rules.as_json(state, list(map(who, self.history.seats)), self.viewers))
            for state in (self.step.before, self.step.state)
        )
        keys = [key for key in before | after if before.get(key) != after.get(key)]
        return [f"{key}: {_change(before.get(key), after.get(key))}" for key in keys]

    def score_history(self) -> list[tuple[int, Sequence[int]]]:
        """The points won so far, after each move that changed them. Payouts are public."""
        start = self.rules.scores(self.history.opening.state)
        found: list[tuple[int, Sequence[int]]] = [(0, [0] * len(start))]
        for number, step in enumerate(self.history.steps, 1):
            won = [now - then for now, then in zip(self.rules.scores(step.state), start, strict=True)]
            if won != found[-1][1]:
                found.append((number, won))
        return found

    def take_over(self) -> Table[C, S, V, M, E]:
        return branch(self.history.first_moves(self.at), self.path)


def _flat(position: dict[str, Any]) -> dict[str, Any]:
    def items(prefix: str, table: dict[str, Any]) -> Iterator[tuple[str, Any]]:
        for key, value in table.items():
            if key == "players":
                yield from (item for player in value for item in items(f"{player['name']} ", player))
            elif isinstance(value, dict):
                yield from items(f"{key} ", value)
            else:
                yield prefix + key.replace("_", " "), value

    return dict(items("", position))


def _change(before: Any, after: Any) -> str:
    if isinstance(before, list) or isinstance(after, list):
        old, new = Counter(before or ()), Counter(after or ())
        return " ".join(
            [*(f"-{gone}" for gone in (old - new).elements()), *(f"+{n}" for n in (new - old).elements())]
        )
    return " to ".join(
        "none" if value is None else str(value).removeprefix("?") or "face down" for value in (before, after)
    )
