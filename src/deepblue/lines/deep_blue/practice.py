"""The practice dive, in lines."""

from collections.abc import Callable, Sequence
from pathlib import Path

from deepblue.console import Console
from deepblue.files.data import command
from deepblue.games.deep_blue.commands import SAVE, STEP_BACK, STEP_FORWARD
from deepblue.games.deep_blue.engine.events import Event
from deepblue.games.deep_blue.engine.moves import Move
from deepblue.games.deep_blue.engine.pieces import Components
from deepblue.games.deep_blue.engine.state import State
from deepblue.games.deep_blue.engine.view import View
from deepblue.learning.deep_blue.practice import Practice
from deepblue.lines.dialogue import Actions
from deepblue.lines.play import PlayDialogue


class PracticeDialogue(PlayDialogue[Components, State, View, Move, Event]):
    """A practice dive in line mode, with commands to step back and forward."""

    instructions = f"{PlayDialogue.instructions} To ask what if, name the gem: draw -> red"

    def __init__(self, console: Console, practice: Practice) -> None:
        super().__init__(console, practice)
        self.practice = practice

    def commands(self) -> Actions:
        return {
            STEP_BACK: lambda _: self._step(self.practice.back),
            STEP_FORWARD: lambda _: self._step(self.practice.forward),
            SAVE: self._save,
            **super().commands(),
        }

    def begin(self) -> None:
        set_name = self.history.header.edition.set_name
        self.say(f"A practice dive, with open hands and {set_name}. Type help for the commands.")
        self.say_all(self.practice.log()[:-1])
        self.report()

    def prompt(self) -> str:
        return (
            "The dive is over. Type back, save or quit" if self.practice.finished else self.ask_for_a_move()
        )

    def make(self, move: Move, luck: Sequence[str] | None) -> None:
        if luck is None:
            self.practice.play(move)
        else:
            self.practice.play_with(move, luck)
        self.report()

    def _step(self, action: Callable[[], None]) -> None:
        action()
        self.report()

    def report(self) -> None:
        self.say_all(self.practice.explanation())

    def _save(self, file: str) -> None:
        self.console.say(
            "Saved. To see it again: "
            + command("replay", self.practice.save_record(Path(file) if file else None))
        )
