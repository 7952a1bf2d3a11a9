"""The ways into the full-screen front end."""

import sys
from contextlib import suppress

from deepblue.console import Console
from deepblue.table.crash import crash_report
from deepblue.table.opening import Plan
from deepblue.table.table import Table
from deepblue.tui.kit.look import Look
from deepblue.tui.kit.screen import Screen
from deepblue.tui.kit.shell import Shell
from deepblue.tui.play import PlayScreen
from deepblue.tui.setup import SetupScreen
from deepblue.tui.stage import Stage
from deepblue.tui.title import TitleScreen


class FullScreen:
    def __init__(self, console: Console) -> None:
        self.console = console
        self.stage = Stage(Look(console.ascii))
        self.shell = Shell(self.stage, self.stage.look)

    def title(self) -> None:
        self._run(TitleScreen(self.stage))

    def set_up(self, plan: Plan) -> None:
        self._run(SetupScreen(self.stage, plan))

    def play(self, table: Table) -> None:
        self._run(PlayScreen(self.stage, table))

    def _run(self, screen: Screen) -> None:
        self.stage.push(screen)
        try:
            self.shell.run()
        except Exception as error:
            raise crash_report(error, self.stage.table) from error
        finally:
            self.stage.quit()
        if (table := self.stage.table) and (words := table.farewell()):
            with suppress(OSError):  # the window may be gone
                self.console.say(words, table.history.header.names)
        if self.shell.signal:
            sys.exit(128 + self.shell.signal)
