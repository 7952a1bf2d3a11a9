"""The way into the full-screen front end, for the command line."""

import signal
import sys
from collections.abc import Sequence
from datetime import date
from typing import TYPE_CHECKING

from deepblue.console import Console
from deepblue.core.rules import Topic
from deepblue.judging.replay import Replay
from deepblue.table.exits import crash_report
from deepblue.table.start import NewGame
from deepblue.table.table import Table
from deepblue.terminal.signals import ignore_signals
from deepblue.tui.app import App
from deepblue.tui.kit.driver import TerminalDriver
from deepblue.tui.kit.screen import Screen
from deepblue.tui.kit.terminal_caps import TerminalCaps
from deepblue.tui.router import ScreenRouter

if TYPE_CHECKING:
    from deepblue.learning.deep_blue.practice_setup import PracticeSetup
    from deepblue.learning.deep_blue.puzzles.puzzle import PuzzleSource
    from deepblue.learning.script import LessonFile


class FullScreen:
    """Each method opens one screen in the terminal, and returns when the player quits."""

    def __init__(self, console: Console) -> None:
        self.console = console
        self.app = App(TerminalCaps(console.ascii), ScreenRouter)
        self.driver = TerminalDriver(self.app, self.app.caps)

    def title(self) -> None:
        self._run(self.app.router.title())

    def set_up(self, new_game: NewGame) -> None:
        self._run(self.app.router.setup(new_game))

    def play(self, table: Table) -> None:
        self._run(self.app.router.play(table))

    def voyage(self, names: Sequence[str]) -> None:
        self._run(self.app.router.voyage(names))

    def daily(self, names: Sequence[str], day: date | None) -> None:
        self._run(self.app.router.daily(names, day))

    def learn(self, lesson_file: "LessonFile | None") -> None:
        router = self.app.router
        self._run(router.lesson(lesson_file) if lesson_file else router.lesson_list())

    def puzzle_list(self, theme: str | None) -> None:
        self._run(self.app.router.puzzle_list(theme))

    def puzzles(self, sources: Sequence["PuzzleSource"]) -> None:
        self._run(self.app.router.puzzles(sources))

    def mistakes(self) -> None:
        self._run(self.app.router.mistakes())

    def practice(self, setup: "PracticeSetup") -> None:
        self._run(self.app.router.practice_setup(setup))

    def replay(self, replays: Sequence[Replay]) -> None:
        """Show the first replay. Closing one opens the next."""
        self._run(*map(self.app.router.viewer, reversed(replays)))

    def review(self, replay: Replay) -> None:
        self._run(self.app.router.review(replay))

    def show_rules(self, topics: Sequence[Topic]) -> None:
        self._run(self.app.router.rules(topics))

    def _run(self, *screens: Screen) -> None:
        self.app.screens += screens
        if self.console.notice:
            self.app.inform(self.console.notice)
        try:
            self.driver.run()
        except Exception as error:
            raise crash_report(error, self.app.table) from error
        finally:
            ignore_signals()
            self.app.quit()
        if self.app.last_words and self.driver.signal in (None, signal.SIGINT):
            self.console.say(self.app.last_words())
        if self.driver.signal:
            sys.exit(128 + self.driver.signal)
