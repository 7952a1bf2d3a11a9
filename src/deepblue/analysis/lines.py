"""The analysis board in line mode."""

from collections.abc import Callable, Sequence
from pathlib import Path

from deepblue.analysis.analysis import BRANCH_NOTICE, Analysis, analysis_of, candidates, gained, verdict_on
from deepblue.core import commands
from deepblue.core.english import percent, upper_first
from deepblue.core.errors import IllegalMove
from deepblue.core.files import command
from deepblue.engine.moves import Move, unpaid
from deepblue.engine.view import View
from deepblue.engine.words import phrase
from deepblue.review.replay import Replay
from deepblue.shell.dialogue import Actions, PlayDialogue, show
from deepblue.shell.table import Table
from deepblue.terminal.console import Console


class AnalysisDialogue(PlayDialogue):
    """An `Analysis` in lines. It ranks the moves of each position, unless `ranks_unasked` is off."""

    instructions = f"{PlayDialogue.instructions} To ask what if, name the luck: draw -> red"
    ranks_unasked = True

    def __init__(self, console: Console, analysis: Analysis) -> None:
        super().__init__(console, analysis)
        self.analysis = analysis

    def commands(self) -> Actions:
        return {
            commands.RANKING: lambda _: self._rank(),
            commands.ADVISER: lambda _: self._step(self.analysis.play_best),
            commands.STEP_BACK: lambda _: self._step(self.analysis.back),
            commands.STEP_FORWARD: lambda _: self._step(self.analysis.forward),
            commands.TO_THE_GAME: lambda _: self._step(self.analysis.return_to_game),
            commands.SAVE: self._save,
            commands.PLAY_ON: self._play_on,
            **super().commands(),
        }

    def begin(self) -> None:
        self.say("The analysis board. Nothing is saved unless you ask. Type help for the commands.")
        self.say(self.analysis.note)
        self.board()

    def prompt(self) -> str:
        if self.analysis.finished:
            return f"The {'dive' if self.analysis.first_move else 'game'} is over. Type back, save or quit"
        return self.ask_for_a_move()

    def hand_lines(self, view: View, seat: int) -> list[str]:
        lines = super().hand_lines(view, seat)
        return [line.partition(" Chest:")[0] for line in lines] if self.analysis.hides_scores else lines

    def _offer_moves(self, seat: int) -> None:
        if self.ranks_unasked:
            self.say(" > ".join(self.analysis.trail()))
            self._rank()
        else:
            super()._offer_moves(seat)

    def _rank(self) -> None:
        if (seat := self.history.to_move) is None:
            raise IllegalMove("The game is over.")
        view = self.analysis.view
        ranked = candidates(view, seat, self.analysis.next_move, self.analysis.hides_scores)
        self.numbered = [each.advice.move for each in ranked]
        for number, (advice, gives_up, is_ahead) in enumerate(ranked, 1):
            parts = (
                [f"{name} {gained(part)} VP" for name, part in gives_up._asdict().items()] if gives_up else []
            )
            figures = ", ".join([f"{percent(advice.chance or 0)} to win", *parts])
            move = upper_first(phrase(view, unpaid(advice.move))) + " (played)" * is_ahead
            self.say(f"  {number}) {move}: {figures}. {advice.reason}")

    def make(self, move: Move, luck: Sequence[str] | None) -> None:
        if luck is None:
            self.analysis.play(move)
        else:
            self.analysis.play_with(move, luck)
        self.say_all([verdict_on(self.history)] if self.ranks_unasked else self.analysis.explanation())

    def _step(self, action: Callable[[], None]) -> None:
        action()
        self.say_all(self.analysis.explanation())

    def _save(self, file: str) -> None:
        path = self.analysis.save_record(Path(file) if file else None)
        self.console.say(f"Saved. To see it again: {command('replay', path)}")

    def _play_on(self, _: str) -> None:
        table, self.done = self.analysis.play_on(), True
        self.say(BRANCH_NOTICE)
        show(self.console, "play", table)


def analyze(console: Console, source: Analysis | Replay | Table) -> None:
    AnalysisDialogue(console, analysis_of(source)).run()
