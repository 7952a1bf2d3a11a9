"""The ways into the full-screen front end. Each imports only its own screens, for a quick first frame."""

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from deepblue.console import Console
from deepblue.core.rules import Topic
from deepblue.table.leaving import crash_report, ignore_signals
from deepblue.table.opening import Plan
from deepblue.table.replay import Replay
from deepblue.table.table import Table
from deepblue.tui.kit.look import Look
from deepblue.tui.kit.screen import Screen
from deepblue.tui.kit.shell import Shell
from deepblue.tui.play import PlayScreen
from deepblue.tui.reading import HelpScreen
from deepblue.tui.stage import Stage

if TYPE_CHECKING:
    from deepblue.learning.drill import Drill
    from deepblue.learning.script import Listing


class FullScreen:
    def __init__(self, console: Console) -> None:
        self.console = console
        self.stage = Stage(Look(console.ascii))
        self.shell = Shell(self.stage, self.stage.look)

    def title(self) -> None:
        from deepblue.tui.title import TitleScreen

        self._run(TitleScreen(self.stage))

    def set_up(self, plan: Plan) -> None:
        from deepblue.tui.setup import SetupScreen

        self._run(SetupScreen(self.stage, plan))

    def play(self, table: Table) -> None:
        self._run(PlayScreen(self.stage, table))

    def learn(self, listing: "Listing | None") -> None:
        from deepblue.tui.lesson import LessonScreen, SyllabusScreen

        self._run(LessonScreen(self.stage, listing) if listing else SyllabusScreen(self.stage))

    def practice(self, drill: "Drill") -> None:
        from deepblue.tui.deep_blue.practice import DrillScreen

        self._run(DrillScreen(self.stage, drill))

    def replay(self, replays: Sequence[Replay]) -> None:
        """Closing one opens the next."""
        from deepblue.tui.viewer.board import ViewerScreen

        self._run(*(ViewerScreen(self.stage, replay) for replay in reversed(replays)))

    def read(self, topics: Sequence[Topic]) -> None:
        self._run(HelpScreen(self.stage, topics))

    def _run(self, *screens: Screen) -> None:
        self.stage.screens += screens
        if self.console.notice:
            self.stage.inform(self.console.notice)
        try:
            self.shell.run()
        except Exception as error:
            raise crash_report(error, self.stage.table) from error
        finally:
            ignore_signals()
            self.stage.quit()
        if self.shell.signal:
            sys.exit(128 + self.shell.signal)
