"""Stepping through a record."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from deepblue.adviser import reasons
from deepblue.adviser.ranking import Judgment, judge, rank
from deepblue.core.english import listed, quoted, who, with_names
from deepblue.core.errors import IllegalMove, RecordError
from deepblue.core.games import DEFAULT_GAME
from deepblue.core.rules import Grade, SomeView, Step, StepSize, Verdict
from deepblue.engine.moves import unpaid
from deepblue.engine.words import phrase
from deepblue.records.history import History
from deepblue.records.saves import write_once
from deepblue.records.seats import shown_name
from deepblue.records.text import read_file
from deepblue.review.position import as_test
from deepblue.shell.options import Options, tell_changes
from deepblue.shell.start import branch
from deepblue.shell.table import Table

SUMMARIES = {
    Grade.BEST: "Best move",
    Grade.GOOD: "Good move",
    Grade.INACCURACY: "Inaccuracy",
    Grade.MISTAKE: "Mistake",
}


class Replay:
    """A place in a record, and the seats whose hands are shown there. The history itself never changes."""

    def __init__(
        self,
        history: History,
        path: Path,
        error: RecordError | None = None,
        at: int | None = None,
        viewers: Sequence[int] | None = None,
    ) -> None:
        self.history, self.rules, self.path, self.error = history, history.rules, path, error
        self.last, self.has_review = len(history.steps), history.rules.ID == DEFAULT_GAME
        self.warning = ""  # about how its file was read
        if at is None:
            at = self.last if error else 0  # a damaged record opens where it breaks off
        self.at = min(at, self.last)
        # A game that is still being played opens as the whole table saw it.
        self.hides_secrets = (
            self.rules.hot_seat.SECRETS and history.to_move is not None and not Options.of(history).open_hands
        )
        self.viewers = viewers or (() if self.hides_secrets else history.seats)
        self.hides_secrets &= len(self.viewers) < len(history.seats)
        step_sizes = [self.rules.step_size(step.state, step.events) for step in history.steps]
        self._step_sizes = [StepSize.DIVE, *step_sizes[:-1], StepSize.DIVE]
        self._judgments: dict[tuple[int, tuple[int, ...]], Judgment | None] = {}
        self._reasons: dict[tuple[int, tuple[int, ...], bool], str] = {}

    @classmethod
    def of(cls, source: "Replay | Table | Path") -> "Replay":
        """Return the replay of a game in progress or of a file."""
        if isinstance(source, Table):
            assert source.save
            return cls(source.history, source.save.path)
        if isinstance(source, Path):
            reading = read_file(source)
            source = cls(reading.history, source, reading.error)
            source.warning = reading.encoding_warning
        return source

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
        self.at = self.next_stop(self.at, direction, to)

    def next_stop(self, start: int, direction: int, size: StepSize) -> int:
        """Return the move that a step of this size leads to from `start`."""
        return next(
            (move for move in self._onward(start, direction) if self._step_sizes[move] >= size), start
        )

    def _onward(self, start: int, direction: int) -> range:
        return range(start + direction, self.last + 1 if direction > 0 else -1, direction)

    def find(self, words: str) -> None:
        """Go to the next move that mentions these words, going round at the end. Secrets are not searched."""
        wanted = " ".join(words.casefold().split())
        for move in (*self._onward(self.at, 1), *range(self.at + 1)):
            told = self.narrate(move)
            texts = [told, with_names(told, self.history.names), *self.comments(move)]
            if move:
                texts.append(self.history.line(self.history.steps[move - 1], luck=False))
            if any(wanted in text.casefold() for text in texts):
                self.at = move
                return
        raise IllegalMove(f"No move mentions {quoted(words)}.")

    @property
    def viewpoint(self) -> str:
        """Whose hands are shown, in words."""
        if len(self.viewers) > 1:
            return "everything"
        return f"as {who(self.viewers[0])}" if self.viewers else "public"

    def require_no_stakes(self) -> None:
        """Raise an error if this is an unfinished leg or daily dive, whose secrets and luck must keep."""
        if self.history.has_stakes and self.history.to_move is not None:
            raise IllegalMove("This game counts toward a result, so it keeps its secrets until it is over.")

    def narrate(self, move: int, history: History | None = None) -> str:
        """Return a move in sentences, with any change at the table that followed it. Move 0 is the opening.

        Its labels are for the players of the whole game, or else of this `history`, which is a part of it.
        """
        history = history or self.history
        if not move:
            return history.introduction()
        told = history.narrate(history.steps[move - 1], self.viewers)
        return f"{told} {_changes_after(history, move)}".rstrip()

    def story(self, is_judged: bool, with_seed: bool) -> Iterator[str]:
        """Yield the story up to this place, a line at a time, as the `viewers` saw it."""
        history, names = self.history, self.history.names
        players = listed(
            f"{name} ({who(number)})" for number, name in enumerate(map(shown_name, history.header.seats))
        )
        seed = f" Seed {history.header.seed}." if with_seed else ""
        yield f"{self.rules.TITLE}, played by {players}.{seed} It uses {history.header.edition.set_name}."
        yield with_names(f"{history.introduction()} {history.tell_arrivals(0)}".strip(), names)
        for move, step in enumerate(history.steps[: self.at], 1):
            yield from (f"     # {comment}" for comment in self.comments(move))
            yield f"{move:>3}. {with_names(history.narrate(step, self.viewers), names)}"
            verdict = self.verdict(move, self.viewers) if is_judged else None
            asides = filter(None, [verdict, _changes_after(history, move)])
            yield from (f"     {with_names(str(aside), names)}" for aside in asides)
        if (to_move := self.rules.to_move(history.state_at(self.at))) is not None:
            yield f"The game is not over: {names[to_move]} is to move."

    def comments(self, move: int) -> list[str]:
        """Return the comments above a move. They may speak of any hand, so they need all hands shown."""
        notes = self.history.steps[move - 1].notes if move and len(self.viewers) > 1 else ()
        return [note.lstrip("# ") for note in notes if note.startswith("#")]

    def require_review(self) -> None:
        """Raise an error if the game has no review."""
        if not self.has_review:
            raise IllegalMove(f"{self.rules.TITLE} has no review, because its players win or lose together.")

    def judgment(self, move: int, viewers: Sequence[int]) -> Judgment | None:
        """Judge a move by what its player knew, or by public facts if they are not among the `viewers`.

        Returns None if there was no choice. The first answer for a move may take a moment.
        """
        if not (move and self.has_review):
            return None
        step, known = self.history.steps[move - 1], self._known(move, viewers)
        if (move, known) not in self._judgments:
            has_choice = len(self.rules.legal(step.before, step.seat)) > 1
            judged = judge(self.view_before(move, viewers), step.move) if has_choice else None
            self._judgments[move, known] = judged
        return self._judgments[move, known]

    def view_before(self, move: int, viewers: Sequence[int]) -> SomeView:
        """Return the position that a move is judged in."""
        return self.rules.view(self.history.steps[move - 1].before, self._known(move, viewers))

    def _known(self, move: int, viewers: Sequence[int]) -> tuple[int, ...]:
        seat = self.history.steps[move - 1].move.seat
        return (seat,) if seat in viewers else ()

    def verdict(self, move: int, viewers: Sequence[int]) -> Verdict | None:
        """Say how a move looked beforehand, to tell a bad choice from bad luck. It may take a moment."""
        if not move:
            return None
        played = self.history.steps[move - 1].move
        if not (judgment := self.judgment(move, viewers)):
            return self.rules.words.remark(self.view_before(move, viewers), played)
        basis = "" if played.seat in viewers else " By public facts only."
        grade = judgment.played.grade
        size = f" (size {judgment.played.size})" if grade.is_fault else ""
        return Verdict(SUMMARIES[grade] + size, self.reason(move, viewers) + basis, grade)

    def reason(self, move: int, viewers: Sequence[int]) -> str:
        """Say what a judged move got that its rival did not, or what the best move would have got."""
        key = move, self._known(move, viewers), self.hides_secrets
        if key not in self._reasons:
            judgment = self.judgment(move, viewers)
            assert judgment
            self._reasons[key] = self._explain(self.view_before(move, viewers), judgment)
        return self._reasons[key]

    def _explain(self, view: SomeView, judgment: Judgment) -> str:
        best, played, grade = judgment.best.move, judgment.played.move, judgment.played.grade
        hide_scores = self.hides_secrets and not Options.of(self.history).open_scores
        reason = partial(reasons.reason, view, hide_scores=hide_scores)
        if played == best:
            return reason(best, rank(view, best.seat)[:2][-1].move)
        alternative = phrase(view, best if unpaid(best) == unpaid(played) else unpaid(best))
        if grade is Grade.BEST:
            return f"It was just as good to {alternative}."
        better = "A little better" if grade is Grade.GOOD else "Better"
        return f"{better} to {alternative}. {reason(best, played)}"

    def next_mistake(self, start: int, direction: int, viewers: Sequence[int]) -> int:
        """Return the nearest mistake after (1) or before (-1) move `start`, or 0. It may take seconds."""
        judged = ((move, self.judgment(move, viewers)) for move in self._onward(start, direction))
        return next((move for move, judgment in judged if judgment and judgment.is_mistake), 0)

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
        self.require_no_stakes()
        return branch(self.history.first_moves(self.at), self.path)

    def write_test(self) -> str:
        """Write this position as a test for `deepblue check`, in a new file, and say where."""
        self.require_no_stakes()
        path = self.path.with_name(f"{self.path.stem}-move-{self.at}.txt")
        path = write_once(as_test(self.history.first_moves(self.at)), path)
        return f"Wrote this move as a test for deepblue check: {path.name}, beside the record."


def _changes_after(history: History, move: int) -> str:
    """Say which players and options the table changed just after a move, if any."""
    notes = history.steps[move].notes if move < len(history.steps) else history.notes
    return f"{history.tell_arrivals(move)} {tell_changes(notes)}".strip()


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
