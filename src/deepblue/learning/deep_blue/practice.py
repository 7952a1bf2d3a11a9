"""The practice dive."""

from collections.abc import Sequence
from pathlib import Path

from deepblue.core.errors import IllegalMove
from deepblue.core.rules import Step
from deepblue.files.data import home
from deepblue.games.deep_blue.engine.events import Event
from deepblue.games.deep_blue.engine.moves import Draw, Move
from deepblue.games.deep_blue.engine.state import State
from deepblue.games.deep_blue.words.explain import scenario_note, what_happened, what_next
from deepblue.learning.deep_blue.practice_setup import PracticeSetup
from deepblue.records.saves import write_once
from deepblue.records.writer import write
from deepblue.table.table import Table


class Practice:
    """A `Playable` for one dive, in which nothing is automatic and any step can be taken back."""

    def __init__(self, setup: PracticeSetup) -> None:
        self.history = setup.history()
        self.table = Table(self.history)
        self.toggle_hold = self.table.toggle_hold
        self.setup, self.first_steps = setup, len(self.history.steps)
        dive = self.history.state.dive
        assert dive
        self._fixed_board = dive.gems + setup.gems
        self.undone: list[Step[State, Move, Event]] = []  # taken back, the next one last

    @property
    def finished(self) -> bool:
        return self.history.state.dive is None

    def play(self, *moves: Move) -> None:
        for move in moves:
            self.play_with(move, self._fixed_gems() if isinstance(move, Draw) else ())

    def play_with(self, move: Move, gems: Sequence[str]) -> None:
        """Make a move that draws these gems. The seed adds to them if the draw takes more."""
        if self.finished:
            raise IllegalMove("The dive is over. Step back, or start another.")
        step = self.history.play(move, gems, allow_partial=True)
        same = self.undone and (self.undone[-1].move, self.undone[-1].luck) == (step.move, step.luck)
        self.undone = self.undone[:-1] if same else []
        self.table.latest_steps = [step]

    def _fixed_gems(self) -> Sequence[str]:
        """Return the gems that the setup fixes for the next draw, unless the dive has strayed from them."""
        dive, fixed = self.history.state.dive, self._fixed_board
        if dive is None or dive.gems != fixed[: len(dive.gems)]:
            return ()
        return fixed[len(dive.gems) :][: dive.scenario.gems_per_draw]

    def back(self) -> None:
        """Take back the last step, and keep it for `forward`."""
        if len(self.history.steps) == 1:
            raise IllegalMove("This is the start of the dive.")
        self.undone.append(self.history.undo())
        self.table.latest_steps = self.history.steps[-1:]

    def forward(self) -> None:
        """Make the step that was last taken back, with the same luck."""
        if not self.undone:
            raise IllegalMove("There is nothing ahead: the next step is yours to choose.")
        self.play_with(self.undone[-1].move, self.undone[-1].luck)

    def log(self, first: int = 0, last: int | None = None, as_recap: bool = False) -> list[str]:
        return [
            what_happened(step.before, step.events) for step in self.history.steps[max(first - 1, 0) : last]
        ]

    def explanation(self) -> list[str]:
        """Say what has just happened, and what comes next."""
        is_opening = len(self.history.steps) == self.first_steps
        note = (
            scenario_note(self.history.components, self.setup.tile, self.setup.scenario) if is_opening else ""
        )
        return [text for text in (note, self.log()[-1], what_next(self.history.state)) if text]

    def save_record(self, path: Path | None = None) -> Path:
        """Save the dive so far. Dives have their own folder, so that `resume` does not pick one up."""
        return write_once(write(self.history), path or home() / "dives" / "dive.txt")
