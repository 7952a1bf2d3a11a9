"""The menu of a game in progress."""

from collections.abc import Sequence
from functools import partial

from deepblue.tui.kit.menu import Item, Popup
from deepblue.tui.kit.page import Action
from deepblue.tui.scene import Scene, SceneHost


class GameMenu:
    def __init__(self, host: SceneHost, behind: Scene) -> None:
        self.host, self.app, self.behind = host, host.app, behind

    def open(self, commands: Sequence[Item], to_title: Action) -> None:
        suspense = f"Turn the suspense of a draw {'off' if self.app.settings.suspense else 'on'}"
        items = [
            Item("b", "Back to the game", lambda: None),
            *(item._replace(detail="") for item in commands),
            Item("t", "Save and go to the title", to_title),
            Item("p", "Seat a bot or a person", self._choose_a_seat),
            Item("s", suspense, self._toggle_suspense),
        ]
        self._pop_up("Menu", items)

    def _pop_up(self, title: str, items: Sequence[Item]) -> None:
        self.app.push(Popup(self.app, self.behind, title, items))

    def _choose_a_seat(self) -> None:
        table, name = self.host.table, self.host.styles.name
        items = [
            Item(str(seat + 1), name(seat), partial(self._choose_a_player, seat), table.seating.level(seat))
            for seat in table.history.seats
        ]
        self._pop_up("Which seat?", items)

    def _choose_a_player(self, seat: int) -> None:
        levels = self.host.table.seating.choices
        items = [Item(level[0], level.title(), partial(self._stand_in, seat, level)) for level in levels]
        self._pop_up(f"Who plays for {self.host.styles.name(seat)}?", items)

    def _stand_in(self, seat: int, level: str) -> None:
        self.host.table.change_player(seat, level)
        self.host.show_next_scene()

    def _toggle_suspense(self) -> None:
        self.app.settings = self.app.settings.changed(suspense=not self.app.settings.suspense)
