"""The full screen: what all its screens share while the program runs."""

import signal
import sys
from collections.abc import Callable, Iterable, Sequence

from deepblue.catalog import SCREENS, load
from deepblue.core.rules import Seat
from deepblue.shell.exits import crash_report
from deepblue.shell.settings import Settings
from deepblue.shell.styles import PlayerStyles
from deepblue.shell.table import Table
from deepblue.terminal.caps import TerminalCaps
from deepblue.terminal.console import Console
from deepblue.terminal.driver import TerminalDriver
from deepblue.terminal.markup import simplified
from deepblue.terminal.screen import Screen, ScreenStack
from deepblue.terminal.signals import ignore_signals


class App(ScreenStack):
    """The stack of screens, with the settings and what the terminal can show."""

    def __init__(self, caps: TerminalCaps) -> None:
        super().__init__()
        self.caps = caps
        self.settings = Settings.load()
        self.table: Table | None = None  # the latest game, to say what became of it
        self.last_words: Callable[[], str] | None = None  # makes text to leave in the terminal

    @property
    def motion(self) -> str:
        return self.settings.motion

    @property
    def wants_mouse(self) -> bool:
        return self.settings.mouse

    def screen(self, name: str, *arguments: object) -> Screen:
        """Make a screen of the catalog."""
        screen: Screen = load(SCREENS[name].screen)(self, *arguments)
        return screen

    def open(self, name: str, *arguments: object) -> None:
        """Open a screen of the catalog, on top of this one."""
        self.push(self.screen(name, *arguments))

    def switch(self, name: str, *arguments: object) -> None:
        """Open a screen of the catalog, in place of this one."""
        self.replace(self.screen(name, *arguments))

    def quit(self) -> None:
        """Close every screen. The title screen may follow, so leave word if the game's save failed."""
        super().quit()
        if self.table and (save := self.table.save):
            if save.unsaved:
                self.refuse("The last game is NOT SAVED. Its record will be printed when you quit.")
            elif save.rescue:
                self.inform(f"{save.rescue} It is now among the saved games.")

    def allow_names(self, names: Iterable[str]) -> None:
        """Let the letters of these names show even with `--ascii`."""
        self.caps.allow(simplified("".join(names)))

    def player_styles(self, seats: Sequence[Seat]) -> PlayerStyles:
        """Return the markup for these players, and let their names show."""
        self.allow_names(seat.name for seat in seats)
        return PlayerStyles(seats)


class FullScreen:
    """The way into the full screen. Making one raises `NoConsole` if there is nothing to draw on."""

    def __init__(self, console: Console) -> None:
        self.console = console
        self.app = App(TerminalCaps(console.ascii))
        self.driver = TerminalDriver(self.app, self.app.caps)

    def show(self, name: str, *arguments: object) -> None:
        """Open a screen of the catalog, and return when the player quits."""
        self.app.open(name, *arguments)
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
