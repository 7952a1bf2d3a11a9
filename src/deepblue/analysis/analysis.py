"""A line of moves that a learner tries from a position of a game. Nothing is saved unless they ask."""

import secrets
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from deepblue.adviser.ranking import judge, rank
from deepblue.adviser.reasons import GivesUp, gives_up, reason, top_moves
from deepblue.analysis.explain import what_happened, what_next
from deepblue.core.errors import IllegalMove
from deepblue.core.files import home
from deepblue.core.luck import Luck, ReshuffledLuck
from deepblue.core.rules import Advice, Step
from deepblue.engine.moves import Draw, Move, unpaid
from deepblue.engine.view import View
from deepblue.engine.words import phrase
from deepblue.records.history import History
from deepblue.records.parts import annotated
from deepblue.records.saves import write_once
from deepblue.records.seats import PERSON
from deepblue.records.text import write
from deepblue.review.replay import Replay
from deepblue.shell.options import Options
from deepblue.shell.start import branch
from deepblue.shell.table import Seating, Table

BRANCH_NOTICE = "This is a branch, in a file of its own. It does not count for the hall of fame."
NOBODY = -1  # as the seat whose secrets a sample keeps


class Candidate(NamedTuple):
    """One of the ranked moves, and where it loses to the first."""

    advice: Advice
    gives_up: GivesUp | None
    is_ahead: bool  # it is the next move of the game, or of the line


def candidates(view: View, seat: int, ahead: Move | None, hide_scores: bool) -> list[Candidate]:
    """Rank a seat's best few moves, and the move that lies `ahead`. It may take a moment."""
    best, *others = ranked = top_moves(view, seat)
    is_ahead = [bool(ahead and unpaid(ahead) == unpaid(each.move)) for each in ranked]
    if ahead and not any(is_ahead) and (judged := judge(view, ahead)):
        others, is_ahead = [*others, judged.played], [*is_ahead, True]
    rivals = [*others[:1], *others] or [best]  # the first is compared with the second, and the rest with it
    return [
        Candidate(
            Advice(
                each.move,
                each.chance,
                each.grade,
                reason(view, best.move, rival.move, hide_scores=hide_scores),
            ),
            gives_up(view, each.move),
            is_next,
        )
        for each, rival, is_next in zip([best, *others], rivals, is_ahead, strict=True)
    ]


class LuckChoice(NamedTuple):
    """One thing that a move turns up, and all that it could be."""

    what: str  # such as "gem in the bag"
    among: Sequence[str]


class _NotedLuck(Luck):
    """Luck that notes what each thing could have been."""

    def __init__(self, written: Sequence[str]) -> None:
        super().__init__(0, written, allow_partial=True)
        self.choices: list[LuckChoice] = []

    def reveal(self, what: str, seeded: str, among: Collection[str]) -> str:
        self.choices.append(LuckChoice(what, tuple(among)))
        return super().reveal(what, seeded, among)


class Analysis:
    """A `Playable` in which a person moves for every seat, and nothing is automatic."""

    first_move = 0  # it cannot step back any further
    note = ""  # to read on opening

    def __init__(self, game: History, at: int, path: Path | None = None, seed: int | None = None) -> None:
        """Open a game after move `at`. Its luck from here on is fresh, or else comes from `seed`."""
        self.game, self.path, self._seed = game, path, seed
        self.history = game.first_moves(at)
        self.ahead: list[Step] = game.steps[at:][::-1]  # the next one last
        self._shuffle()
        self.table = Table(self.history)
        self.table.options = Options(open_hands=True, open_scores=True, odds=True)
        self.table.seating.bots_sit_out = True
        self.toggle_hold = self.table.toggle_hold

    @staticmethod
    def of(replay: Replay, at: int, seed: int | None = None) -> "Analysis":
        """Open a replay's game. Any secrets to keep are dealt afresh, from what its viewers know."""
        replay.require_review()
        replay.require_no_stakes()
        game = replay.history
        if not replay.hides_secrets:
            return Analysis(game, at, replay.path, seed)
        guess = game.sample(next(iter(replay.viewers), NOBODY), _fresh_seed() if seed is None else seed)
        for number, step in enumerate(game.steps):
            public = [note for note in step.notes if annotated([note], "seat") or annotated([note], "option")]
            guess.steps[number] = guess.steps[number]._replace(seated=step.seated, notes=tuple(public))
        analysis = Analysis(guess, at, replay.path, seed)
        analysis.table.options = analysis.table.options._replace(open_scores=Options.of(game).open_scores)
        analysis.note = "This game is not over, so its hidden cards are dealt afresh from what is known."
        return analysis

    def _shuffle(self) -> None:
        seed = _fresh_seed() if self._seed is None else self._seed
        if seed != self.history.header.seed:
            self.history.header = replace(self.history.header, seed=seed)
            self.history.luck_class = ReshuffledLuck

    @property
    def finished(self) -> bool:
        return self.history.to_move is None

    @property
    def hides_scores(self) -> bool:
        return not self.table.options.open_scores

    @property
    def shared_moves(self) -> int:
        """How many moves the line has in common with the game."""
        return sum(own is played for own, played in zip(self.history.steps, self.game.steps, strict=False))

    @property
    def own_steps(self) -> list[Step]:
        """The moves since the line left the game."""
        return self.history.steps[self.shared_moves :]

    @property
    def view(self) -> View:
        """The position, as the seat to move knows it."""
        view: View = self.history.rules.view(self.history.state, [self.history.to_move or 0])
        return view

    @property
    def next_move(self) -> Move | None:
        """The move that `forward` would make, if it is the turn of its seat."""
        return self.ahead[-1].move if self.ahead and self.ahead[-1].seat == self.history.to_move else None

    def play(self, *moves: Move) -> None:
        for move in moves:
            self.play_with(move, ())

    def play_with(self, move: Move, luck: Sequence[str]) -> None:
        """Make a move that turns up this luck first. Repeating the step ahead keeps all that follows it."""
        step = self.history.play(move, luck, allow_partial=True)
        if self.ahead and self.history.line(self.ahead[-1]) == self.history.line(step):
            self.history.steps[-1] = self.ahead.pop()
        else:
            self.ahead = []
        self.table.latest_steps = self.history.steps[-1:]

    def play_best(self) -> None:
        """Make the move that the adviser expects."""
        if (seat := self.history.to_move) is None:
            raise IllegalMove("The game is over. Step back to try something else.")
        self.play(rank(self.view, seat)[0].move)

    def back(self) -> None:
        """Take back the last step, and keep it for `forward`."""
        if len(self.history.steps) == self.first_move:
            raise IllegalMove(f"This is the start of the {'dive' if self.first_move else 'game'}.")
        self.ahead.append(self.history.undo())
        self._shuffle()
        self.table.latest_steps = self.history.steps[-1:]

    def forward(self) -> None:
        """Make the step that lies ahead, with the same luck."""
        if not self.ahead:
            raise IllegalMove("There is nothing ahead: the next step is yours to choose.")
        self.play_with(self.ahead[-1].move, self.ahead[-1].luck)

    def return_to_game(self) -> None:
        """Go back to where the line left the game, with the game's own moves ahead."""
        while self.own_steps:
            self.back()
        self.ahead = self.game.steps[len(self.history.steps) :][::-1]

    def luck_to_choose(self, chosen: Sequence[str] = ()) -> LuckChoice | None:
        """Return what to choose after `chosen`: for the next draw, or else for the move just made."""
        if move := self._next_draw():
            state = self.history.state
        elif len(self.history.steps) > self.first_move:
            state, move = self.history.steps[-1][:2]
        else:
            return None
        self.history.rules.play(state, move, luck := _NotedLuck(chosen))
        return next(iter(luck.choices[len(chosen) :]), None)

    def choose_luck(self, chosen: Sequence[str]) -> None:
        """Make the next draw, or else the last move again, with this luck first."""
        if not (move := self._next_draw()):
            self.back()
        self.play_with(move or self.ahead[-1].move, chosen)

    def _next_draw(self) -> Draw | None:
        return next((move for move in self.history.legal(self.history.seats) if isinstance(move, Draw)), None)

    def trail(self) -> list[str]:
        """Say where the line stands in the game, and then each move since it left, in a few words."""
        view, shared, total = self.history.rules.view, self.shared_moves, len(self.game.steps)
        return [
            f"Move {shared} of {total}" if total else "A new deal",
            *(
                " ".join(step.luck)
                if isinstance(step.move, Draw)
                else phrase(view(step.before, ()), unpaid(step.move))
                for step in self.own_steps
            ),
        ]

    def log(self, first: int = 0, last: int | None = None, as_recap: bool = False) -> list[str]:
        steps = self.history.steps[max(first - 1, 0) : last]
        return [
            self.history.relabeled(what_happened(step.before, step.events), step.seated) for step in steps
        ]

    def explanation(self) -> list[str]:
        """Say what has just happened, and what comes next in a dive."""
        return [*filter(None, [*self.log(len(self.history.steps)), what_next(self.history.state)])]

    def save_record(self, path: Path | None = None) -> Path:
        """Save the line so far. Lines have their own folder, so that `resume` does not pick one up."""
        line = self.history.copy()
        if self.path and not line.annotations("branch"):
            line.notes.append("@branch")
        return write_once(
            write(line), path or home() / "dives" / ("dive.txt" if self.first_move else "line.txt")
        )

    def play_on(self) -> Table:
        """Return a table at which one person plays on from here against bots, in a new file."""
        if (mover := self.history.to_move) is None:
            raise IllegalMove("The game is over. Step back to play on from there.")
        line = self.history.copy()
        seating = Seating(line)
        people = [seat for seat in line.seats if seating.level(seat) == PERSON]
        person = people[0] if people and mover not in people else mover
        for seat in sorted({*people, person}):
            seating.change(seat, PERSON if seat == person else seating.stand_ins[0])
        return branch(line, self.path)


def _fresh_seed() -> int:
    return secrets.randbelow(10**12)


def analysis_of(source: Analysis | Replay | Table, at: int | None = None) -> Analysis:
    """Return an analysis of a puzzle, a game or a replay. By default it is before the latest move."""
    if isinstance(source, Table):
        moves = len(source.history.steps)
        if not source.save:
            return Analysis(source.history, moves)
        return Analysis.of(Replay.of(source), moves - (source.history.to_move is None))
    if isinstance(source, Replay):
        return Analysis.of(source, max(source.at - 1, 0) if at is None else at)
    return source


def verdict_on(line: History) -> str:
    """Tell the last move of a line, and how it compares with the best. It may take a moment."""
    verdict = Replay(line, Path()).verdict(len(line.steps), line.seats)
    told = line.recap(step := line.steps[-1], line.seats)
    return f"{told} {'Judged before that luck. ' if step.luck else ''}{verdict}".strip() if verdict else told


def gained(given_up: float) -> str:
    """Return what a move gains on one count, in whole VP."""
    return f"{-round(given_up):+}" if round(given_up) else "0"
