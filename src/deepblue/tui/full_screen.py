"""The ways into the full-screen front end. Each imports only its own screens, for a quick first frame."""

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from deepblue.console import Console
from deepblue.core.rules import Topic
from deepblue.table.exits import crash_report, ignore_signals
from deepblue.table.replay import Replay
from deepblue.table.start import NewGame
from deepblue.table.table import Table
from deepblue.tui.app import App
from deepblue.tui.kit.driver import TerminalDriver
from deepblue.tui.kit.screen import Screen
from deepblue.tui.kit.terminal_caps import TerminalCaps
from deepblue.tui.play import PlayScreen
from deepblue.tui.reading import HelpScreen

if TYPE_CHECKING:
    from deepblue.learning.practice_setup import PracticeSetup
    from deepblue.learning.script import LessonFile


class FullScreen:
    def __init__(self, console: Console) -> None:
        self.console = console
        self.app = App(TerminalCaps(console.ascii))
        self.driver = TerminalDriver(self.app, self.app.caps)

    def title(self) -> None:
        from deepblue.tui.title import TitleScreen

        self._run(TitleScreen(self.app))

    def set_up(self, new_game: NewGame) -> None:
        from deepblue.tui.setup import SetupScreen

        self._run(SetupScreen(self.app, new_game))

    def play(self, table: Table) -> None:
        self._run(PlayScreen(self.app, table))

    def learn(self, lesson_file: "LessonFile | None") -> None:
        from deepblue.tui.lesson import LessonListScreen, LessonScreen

        self._run(LessonScreen(self.app, lesson_file) if lesson_file else LessonListScreen(self.app))

    def practice(self, setup: "PracticeSetup") -> None:
        from deepblue.tui.deep_blue.practice import PracticeSetupScreen

        self._run(PracticeSetupScreen(self.app, setup))

    def replay(self, replays: Sequence[Replay]) -> None:
        """Closing one opens the next."""
        from deepblue.tui.viewer.board import ViewerScreen

        self._run(*(ViewerScreen(self.app, replay) for replay in reversed(replays)))

    def read(self, topics: Sequence[Topic]) -> None:
        self._run(HelpScreen(self.app, topics))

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
        if self.driver.signal:
            sys.exit(128 + self.driver.signal)
