"""A lesson in progress: the learner reads, answers and makes the moves, and the script makes the others."""

from collections.abc import Sequence

from deepblue.core.errors import IllegalMove
from deepblue.core.luck import Luck
from deepblue.core.rules import Move, Step
from deepblue.learning.script import Ask, Listing, Say, Task, beats, syllabus
from deepblue.records.reader import read_file
from deepblue.settings import Settings
from deepblue.table.table import Table


class Lesson(Table):
    def __init__(self, listing: Listing) -> None:
        script = read_file(listing.path).whole()
        super().__init__(script.cut(0))
        self.listing = listing
        self.options = self.options._replace(open_hands=True)
        self._beats = list(beats(script))
        self.beat: Say | Ask | Task | None = None  # None once the lesson is finished
        self.go_on()

    @property
    def people(self) -> Sequence[int]:
        return [self.beat.step.move.seat] if isinstance(self.beat, Task) else []

    @property
    def bot_to_move(self) -> bool:
        return False

    @property
    def following(self) -> Listing | None:
        lessons = syllabus()
        return next(iter(lessons[lessons.index(self.listing) + 1 :]), None)

    def go_on(self, made: Sequence[Step] = ()) -> None:
        """Move on to the next thing that needs the learner."""
        self.latest, self.beat = list(made), None
        while self._beats:
            if not isinstance(beat := self._beats.pop(0), Step):
                self.beat = beat
                return
            self.latest.append(self.history.play(beat.move, beat.luck or None))
        Settings.changed(lessons=sorted({*Settings.load().lessons, self.listing.key}))

    def answer(self, number: int) -> None:
        assert isinstance(self.beat, Ask)
        answer = self.beat.answers[number]
        if not answer.right:
            raise IllegalMove(f"Not quite. {answer.reason} Try again.")
        self.beat = Say(f"Right! {answer.reason}")

    def play(self, *moves: Move) -> None:
        task, [move] = self.beat, moves
        if not isinstance(task, Task):
            raise IllegalMove("There is no move to make just now.")
        _, events = self.rules.play(self.history.state, move, Luck(self.history.header.seed))
        tried, wanted = self.rules.write(move, events), self.rules.write(task.step.move, task.step.events)
        if (move.seat, tried) != (task.step.move.seat, wanted):
            reasons = [reason for start, reason in task.mistakes if tried.startswith(start)]
            if self.history.write(move) == self.history.write(task.step.move):
                reasons.insert(0, f"Right move, but this time pay with {wanted.partition(' with ')[2]}.")
            raise IllegalMove(
                f"{next(iter(reasons), 'That is allowed, but the lesson needs another move.')} Try again."
            )
        self.go_on([self.history.play(task.step.move, task.step.luck or None)])

    def toggle_hold(self, seat: int, card: str) -> None:
        raise IllegalMove("In a lesson you play every card yourself, so there is no need to hold one.")
