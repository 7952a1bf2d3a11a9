"""What all screens share while the program runs."""

from collections.abc import Iterable, Sequence

from deepblue.records.header import Seat
from deepblue.settings import Settings
from deepblue.table.table import Table
from deepblue.tui.kit.cast import Cast
from deepblue.tui.kit.look import Look
from deepblue.tui.kit.markup import simplified
from deepblue.tui.kit.screen import Stack


class Stage(Stack):
    def __init__(self, look: Look) -> None:
        super().__init__()
        self.look = look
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
        self.look.allow(simplified("".join(names)))

    def cast(self, seats: Sequence[Seat]) -> Cast:
        self.admit(seat.name for seat in seats)
        return Cast(seats)
