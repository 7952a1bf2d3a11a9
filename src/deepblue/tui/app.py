"""What all screens share while the program runs."""

from collections.abc import Iterable, Sequence

from deepblue.records.header import Seat
from deepblue.settings import Settings
from deepblue.table.table import Table
from deepblue.tui.kit.markup import simplified
from deepblue.tui.kit.player_styles import PlayerStyles
from deepblue.tui.kit.screen import ScreenStack
from deepblue.tui.kit.terminal_caps import TerminalCaps


class App(ScreenStack):
    def __init__(self, caps: TerminalCaps) -> None:
        super().__init__()
        self.caps = caps
        self.settings = Settings.load()
        self.table: Table | None = None  # the latest game, to say what became of it

    def quit(self) -> None:
        """Close every screen. The title screen may follow, so leave word if the game's save failed."""
        super().quit()
        if save := self.table and self.table.save:
            if save.unsaved:
                self.refuse("The last game is NOT SAVED. Its record will be printed when you quit.")
            elif save.rescue:
                self.inform(f"{save.rescue} It is now among the saved games.")

    def admit(self, names: Iterable[str]) -> None:
        self.caps.allow(simplified("".join(names)))

    def styles(self, seats: Sequence[Seat]) -> PlayerStyles:
        self.admit(seat.name for seat in seats)
        return PlayerStyles(seats)
