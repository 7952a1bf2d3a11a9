"""The menu of a game in progress."""

from collections.abc import Sequence
from functools import partial

from deepblue.tui.face import Host, Scene
from deepblue.tui.kit.menu import Item, Popup
from deepblue.tui.kit.page import Action


class GameMenu:
    def __init__(self, host: Host, behind: Scene) -> None:
        self.host, self.stage, self.behind = host, host.stage, behind

    def open(self, commands: Sequence[Item], to_title: Action) -> None:
        suspense = f"Turn the suspense of a draw {'off' if self.stage.settings.suspense else 'on'}"
        items = [
            Item("b", "Back to the game", lambda: None),
            *(item._replace(detail="") for item in commands),
            Item("t", "Save and go to the title", to_title),
            Item("p", "Seat a bot or a person", self._choose_a_seat),
            Item("s", suspense, self._toggle_suspense),
        ]
        self._pop_up("Menu", items)

    def _pop_up(self, title: str, items: Sequence[Item]) -> None:
        self.stage.push(Popup(self.stage, self.behind, title, items))

    def _choose_a_seat(self) -> None:
        table, name = self.host.table, self.host.cast.name
        items = [
            Item(str(seat + 1), name(seat), partial(self._choose_a_player, seat), table.seating.level(seat))
            for seat in table.history.seats
        ]
        self._pop_up("Which seat?", items)

    def _choose_a_player(self, seat: int) -> None:
        levels = self.host.table.seating.choices
        items = [Item(level[0], level.title(), partial(self._stand_in, seat, level)) for level in levels]
        self._pop_up(f"Who plays for {self.host.cast.name(seat)}?", items)

    def _stand_in(self, seat: int, level: str) -> None:
        self.host.table.stand_in(seat, level)
        self.host.carry_on()

    def _toggle_suspense(self) -> None:
        self.stage.settings = self.stage.settings.changed(suspense=not self.stage.settings.suspense)
