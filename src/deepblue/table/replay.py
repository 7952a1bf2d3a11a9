"""Stepping through a record."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from deepblue.core.english import who
from deepblue.core.errors import IllegalMove, RecordError
from deepblue.core.rules import Step, StepSize, Verdict
from deepblue.records.history import History
from deepblue.table.options import Options
from deepblue.table.start import branch
from deepblue.table.table import Table


class Replay:
    """A place in a record, and the seats whose hands are shown there. The history itself never changes."""

    def __init__(
        self,
        history: History,
        path: Path,
        error: RecordError | None = None,
        at: int | None = None,
        seat: int | None = None,
    ) -> None:
        self.history, self.rules, self.path, self.error = history, history.rules, path, error
        self.last = len(history.steps)
        if at is None:
            at = self.last if error else 0  # a damaged record opens where it breaks off
        self.at = min(at, self.last)
        # A game that is still being played opens as the whole table saw it.
        self.hides_secrets = (
            self.rules.hot_seat.SECRETS and history.to_move is not None and not Options.of(history).open_hands
        )
        self.viewers: Sequence[int] = (
            (seat,) if seat is not None else () if self.hides_secrets else history.seats
        )
        step_sizes = [self.rules.step_size(step.state, step.events) for step in history.steps]
        self._step_sizes = [StepSize.DIVE, *step_sizes[:-1], StepSize.DIVE]

    @property
    def step(self) -> Step | None:
        """The move that led to this place, or None at the opening."""
        return self.history.steps[self.at - 1] if self.at else None

    def go_to(self, move: int) -> None:
        if not 0 <= move <= self.last:
            raise IllegalMove(f"There is no move {move}: the record has {self.last}.")
        self.at = move

    def skip(self, direction: int, to: StepSize = StepSize.MOVE) -> None:
        """Go forward (1) or back (-1) by one move, turn or dive, or stay if there is none."""
        onward = range(self.at + direction, self.last + 1 if direction > 0 else -1, direction)
        self.at = next((move for move in onward if self._step_sizes[move] >= to), self.at)

    @property
    def viewpoint(self) -> str:
        """Whose hands are shown, in words."""
        if len(self.viewers) > 1:
            return "everything"
        return f"as {who(self.viewers[0])}" if self.viewers else "public"

    def narrate(self, move: int) -> str:
        """Return a move in sentences. Move 0 is the opening."""
        history = self.history
        return history.narrate(history.steps[move - 1], self.viewers) if move else history.introduction()

    def comments(self, move: int) -> list[str]:
        """Return the comments above a move. They may speak of any hand, so they need all hands shown."""
        notes = self.history.steps[move - 1].notes if move and len(self.viewers) > 1 else ()
        return [note.lstrip("# ") for note in notes if note.startswith("#")]

    def verdict(self, move: int, viewers: Sequence[int]) -> Verdict | None:
        """Judge how a move looked beforehand, to tell a bad choice from bad luck. It may take a moment."""
        if not move:
            return None
        step = self.history.steps[move - 1]
        return self.rules.words.judge(self.rules.view(step.before, viewers), step.move)

    def changes(self) -> list[str]:
        """List what the current move changed, with a line for each value."""
        if not self.step:
            return []
        before, after = (
            _flattened(self.rules.as_json(state, list(map(who, self.history.seats)), self.viewers))
            for state in (self.step.before, self.step.state)
        )
        keys = [key for key in before | after if before.get(key) != after.get(key)]
        return [f"{key}: {_describe_change(before.get(key), after.get(key))}" for key in keys]

    def score_history(self) -> list[tuple[int, Sequence[int]]]:
        """Return the number of each move that changed the scores, with the points won by then."""
        start = self.rules.scores(self.history.opening.state)
        found: list[tuple[int, Sequence[int]]] = [(0, [0] * len(start))]
        for number, step in enumerate(self.history.steps, 1):
            won = [now - then for now, then in zip(self.rules.scores(step.state), start, strict=True)]
            if won != found[-1][1]:
                found.append((number, won))
        return found

    def take_over(self) -> Table:
        """Return a table that plays on from this place, in a new file."""
        return branch(self.history.first_moves(self.at), self.path)


def _flattened(position: dict[str, Any]) -> dict[str, Any]:
    """Return a position's JSON as one level of values, keyed by readable labels."""

    def items(prefix: str, table: dict[str, Any]) -> Iterator[tuple[str, Any]]:
        for key, value in table.items():
            if key == "players":
                yield from (item for player in value for item in items(f"{player['name']} ", player))
            elif isinstance(value, dict):
                yield from items(f"{key} ", value)
            else:
                yield prefix + key.replace("_", " "), value

    return dict(items("", position))


def _describe_change(before: Any, after: Any) -> str:
    if isinstance(before, list) or isinstance(after, list):
        old, new = Counter(before or ()), Counter(after or ())
        return " ".join(
            [*(f"-{gone}" for gone in (old - new).elements()), *(f"+{n}" for n in (new - old).elements())]
        )
    return " to ".join(
        "none" if value is None else str(value).removeprefix("?") or "face down" for value in (before, after)
    )
