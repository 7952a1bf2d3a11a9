"""What line mode adds to Deep Sea Diving: sharing out the gear, the starfish and the team's best."""

from collections.abc import Sequence

from deepblue.deep_sea.haul import best_score, describe_best, describe_rating
from deepblue.deep_sea.state import RULE_SET_NAMES, Move, State
from deepblue.deep_sea.words import gear_advice
from deepblue.shell.play_lines import GameDialogue
from deepblue.shell.table import Table
from deepblue.terminal.console import Console

SHARE_OUT = "First, share out the gear. Give like this: p1 give p2 line knife"


class DeepSeaDialogue(GameDialogue):
    """A real game of Deep Sea Diving in line mode."""

    def __init__(self, console: Console, table: Table[State]) -> None:
        super().__init__(console, table)
        self._gear_accepted = not table.people

    def begin(self) -> None:
        super().begin()
        if self.table.view.is_sharing_out:
            if best := best_score(self.history):
                self.say(f"Your team's best is ${best}. Can you beat it?")
            self.say(SHARE_OUT, *gear_advice(self.table.view))

    def prompt(self) -> str:
        if not self._awaits_gear():
            return super().prompt()
        self.numbered = self.history.legal(self.table.people)
        return "Give, or press Enter to start"

    def handle_other(self, line: str) -> None:
        if self._awaits_gear() and not line.strip():
            self._gear_accepted = True
        else:
            super().handle_other(line)

    def make(self, move: Move, luck: Sequence[str] | None) -> None:
        super().make(move, luck)
        if self.table.view.is_sharing_out:
            self.say_all(gear_advice(self.table.view))

    def tell_ending(self) -> None:
        state = self.table.view
        self.say(describe_rating(state), describe_best(state.score, best_score(self.history)))
        self.say(f"You played by the {RULE_SET_NAMES[state.rule_set]} rules.")

    def _awaits_gear(self) -> bool:
        return self.table.view.is_sharing_out and not self._gear_accepted
