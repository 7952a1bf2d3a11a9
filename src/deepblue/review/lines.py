"""Stepping through a record, in lines."""

import json
from functools import partial
from pathlib import Path

from deepblue.core import commands
from deepblue.core.english import listed, unknown, who, with_names
from deepblue.core.errors import IllegalMove, MalformedMove
from deepblue.core.rules import SomeView, StepSize
from deepblue.review.replay import Replay
from deepblue.review.review import Review, as_json, as_text
from deepblue.shell.cli import progress
from deepblue.shell.dialogue import Actions, Dialogue, show
from deepblue.shell.table import Table
from deepblue.terminal.console import Console


class ReplayDialogue(Dialogue):
    """A replay in line mode. If the reader takes over, it ends with the new table in `taken_over`."""

    instructions = "Press Enter for the next move, or type a move's number to go there."

    def __init__(self, console: Console, replay: Replay) -> None:
        super().__init__(console, replay.history)
        self.replay, self.rules = replay, replay.rules
        self.taken_over: Table | None = None
        self._sought = ""

    def commands(self) -> Actions:
        return {
            commands.NEXT: partial(self._skip, 1),
            commands.BACK: partial(self._skip, -1),
            commands.BOARD: lambda _: self.say_all(self.rules.words.describe_board(self._view(), True)),
            commands.SEEN_HANDS: self._hands,
            commands.ALL_MOVES: lambda _: self._tell(range(self.replay.last + 1), verdicts=False),
            commands.CHANGES: lambda _: self.say_all(self.replay.changes()),
            commands.SCORES: self._scores,
            commands.EYES: self._choose_viewers,
            commands.FIND: self._find,
            commands.MISTAKE: self._next_mistake,
            commands.REVIEW: self._review,
            commands.TAKE_OVER: self._take_over,
            commands.ANALYZE: lambda _: show(self.console, "analysis", self.replay),
            commands.PRACTICE: self._practice,
            commands.WRITE_TEST: self._write_test,
            **super().commands(),
        }

    def begin(self) -> None:
        self.say(f"{self.instructions} Type help for the commands. You see: {self.replay.viewpoint}.")
        self._tell_current()

    def prompt(self) -> str:
        return f"Move {self.replay.at} of {self.replay.last}"

    def handle_other(self, line: str) -> None:
        if not (word := line.strip()):
            self._skip(1, "")
        elif word.startswith("/"):
            self._find(word[1:])
        elif word.isascii() and word.isdigit():
            self.replay.go_to(int(word[:9]))
            self._tell_current()
        else:
            raise MalformedMove(unknown("command", word, [command.word for command in self.commands()]))

    def _view(self) -> SomeView:
        return self.rules.view(self.history.state_at(self.replay.at), self.replay.viewers)

    def _skip(self, direction: int, size: str) -> None:
        replay, start = self.replay, self.replay.at
        replay.skip(direction, StepSize.__members__.get(size.upper(), StepSize.MOVE))
        if replay.at == start:
            raise IllegalMove(f"This is the {'end' if direction > 0 else 'start'} of the record.")
        self._tell(range(start + 1 if direction > 0 else replay.at, replay.at + 1))

    def _find(self, words: str) -> None:
        self._sought = words.strip() or self._sought
        if not self._sought:
            raise MalformedMove("Say what to find, as in: find red gem")
        self.replay.find(self._sought)
        self._tell_current()

    def _next_mistake(self, word: str) -> None:
        replay, is_back = self.replay, word.lower() == "back"
        replay.require_review()
        if not (move := replay.next_mistake(replay.at, -1 if is_back else 1, replay.viewers)):
            raise IllegalMove(f"No mistake was found {'before' if is_back else 'after'} this move.")
        replay.go_to(move)
        self._tell_current()

    def _review(self, _: str) -> None:
        tell_review(self.console, self.replay)

    def _tell_current(self) -> None:
        self._tell(range(self.replay.at, self.replay.at + 1))

    def _tell(self, moves: range, verdicts: bool = True) -> None:
        replay = self.replay
        for move in moves:
            for comment in replay.comments(move):
                self.console.say(f"Comment: {comment}")
            self.say(f"{move}. {replay.narrate(move)}")
            if verdicts and (verdict := replay.verdict(move, replay.viewers)):
                self.say(str(verdict))
        if replay.error and replay.last in moves:
            self.console.complain(replay.error)

    def _hands(self, _: str) -> None:
        if not self.replay.viewers:
            raise IllegalMove("The public sees no hand. Choose other eyes first.")
        for seat in self.replay.viewers:
            self.say_all(self.rules.words.describe_hand(self._view(), seat))

    def _scores(self, _: str) -> None:
        for move, scores in self.replay.score_history():
            self.say(
                f"After move {move}: {listed(f'{who(seat)} {score}' for seat, score in enumerate(scores))}."
            )

    def _may_see_secrets(self) -> bool:
        """Return whether hands may be shown, asking first if the game is still being played."""
        if self.replay.hides_secrets:
            self.replay.require_no_stakes()
            self.replay.hides_secrets = not self.console.agrees("This game is not over. Give up its secrets?")
        return not self.replay.hides_secrets

    def _choose_viewers(self, word: str) -> None:
        named = {"public": (), "all": self.history.seats}
        viewers = named[word.lower()] if word.lower() in named else (self.seat(word or "?", 0),)
        if not viewers or self._may_see_secrets():
            self.replay.viewers = viewers
        self.say(f"You see: {self.replay.viewpoint}.")

    def _take_over(self, _: str) -> None:
        if self._may_see_secrets():
            self.taken_over, self.done = self.replay.take_over(), True

    def _practice(self, _: str) -> None:
        self.replay.require_review()
        show(self.console, "mistakes", self.replay.history)

    def _write_test(self, _: str) -> None:
        if self._may_see_secrets():
            self.console.say(self.replay.write_test())


def view(console: Console, *sources: Replay | Path) -> None:
    """Step through each record, and play any game that is taken over from one."""
    for replay in map(Replay.of, sources):
        if replay.warning:
            console.notify(replay.warning)
        dialogue = ReplayDialogue(console, replay)
        dialogue.run()
        if dialogue.taken_over:
            show(console, "play", dialogue.taken_over)


def review(console: Console, replay: Replay) -> None:
    """Print a game's review, and then let its moves be stepped through."""
    tell_review(console, replay)
    view(console, replay)


def tell_review(console: Console, replay: Replay, in_json: bool = False) -> None:
    """Work out a game's review, with a progress bar, and print it."""
    found, names = Review(replay), replay.history.names
    with progress(console, replay.last, "moves") as show_done:
        for move in range(replay.last + 1):
            found.extend(move)
            show_done(move)
    if in_json:
        console.say(json.dumps(as_json(found)))
    else:
        console.say("\n".join(with_names(line, names) for line in as_text(found)), names)
