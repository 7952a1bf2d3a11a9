"""The menu that Escape opens in a game, and the menus that it leads to."""

from collections.abc import Sequence
from functools import partial

from deepblue.core import commands
from deepblue.table.options import LABELS
from deepblue.table.table_talk import seated_captains
from deepblue.tui.kit.menu import MenuItem, Popup
from deepblue.tui.scene import SceneHost

NEXT_MOTION = {"normal": "fast", "fast": "none", "none": "normal"}


class GameMenu:
    """Opens menus over a game's scene. One that changes a setting stays open, to show the new value."""

    def __init__(self, host: SceneHost) -> None:
        self.host, self.app, self.table = host, host.app, host.table

    def open(self, focus: str = "b") -> None:
        settings = self.app.settings
        items = [
            MenuItem("b", "Back to the game", lambda: None),
            *(item for item in self.host.commands() if not item.why_not),
            MenuItem("t", "Save and go to the title", self._go_to_title),
        ]
        if self.table.history.to_move is not None:
            items += [
                MenuItem.of(commands.OPTIONS, self._open_options),
                MenuItem.of(commands.SEAT_BOT, self._choose_seat),
            ]
        items += [
            MenuItem("s", "Speed of motion", self._change_motion, settings.motion),
            MenuItem("m", "Mouse", self._toggle_mouse, _on_or_off(settings.mouse)),
        ]
        if seated_captains(self.table):
            items.append(MenuItem("k", "Captains' talk", self._toggle_talk, _on_or_off(settings.table_talk)))
        self.pop_up("Menu", items, focus)

    def pop_up(self, title: str, items: Sequence[MenuItem], focus: str = "") -> None:
        """Open a menu over the current scene."""
        self.app.push(popup := Popup(self.app, self.host.scene, title, items))
        popup.focus = focus or popup.focus

    def _go_to_title(self) -> None:
        self.app.quit()
        self.app.push(self.app.router.title())

    def _open_options(self, focus: str = "") -> None:
        """List the table's options. They concern everyone, so any hand is put away first."""
        table = self.table
        if table.visible_hand is not None:
            table.hide_hand()
            self.host.show_next_scene()
        names = [name for name in LABELS if name in table.rules.hot_seat.OPTIONS]
        items = [
            MenuItem(
                key, LABELS[name], partial(self._toggle, name, key), _on_or_off(getattr(table.options, name))
            )
            for key, name in zip("1234567", names, strict=False)
        ]
        self.pop_up(
            "Table options: everyone should agree",
            [MenuItem("b", "Back to the game", lambda: None), *items],
            focus,
        )

    def _toggle(self, name: str, key: str) -> None:
        news = self.table.change_option(name, not getattr(self.table.options, name))
        if self.table.catch_up():  # with open hands, a diver may be seen to have no defense
            self.host.after_move()
        else:
            self.host.show_next_scene()
        self._open_options(key)
        self.app.inform(news)

    def _choose_seat(self) -> None:
        name, level = self.host.styles.name, self.table.seating.level
        items = [
            MenuItem(str(seat + 1), name(seat), partial(self._choose_player, seat), level(seat))
            for seat in self.table.history.seats
        ]
        self.pop_up("Which seat?", items)
        if self.table.history.has_stakes:
            self.app.refuse("While a bot stands in, this game earns nothing.")

    def _choose_player(self, seat: int) -> None:
        items = [
            MenuItem(level[0], level.title(), partial(self._change_player, seat, level))
            for level in self.table.seating.choices
        ]
        self.pop_up(f"Who plays for {self.host.styles.name(seat)}?", items)

    def _change_player(self, seat: int, level: str) -> None:
        self.table.change_player(seat, level)
        self.host.show_next_scene()

    def _change_motion(self) -> None:
        self.app.settings = self.app.settings.update(motion=NEXT_MOTION[self.app.settings.motion])
        self.open("s")

    def _toggle_talk(self) -> None:
        self.app.settings = self.app.settings.update(table_talk=not self.app.settings.table_talk)
        self.open("k")

    def _toggle_mouse(self) -> None:
        self.app.settings = self.app.settings.update(mouse=not self.app.settings.mouse)
        self.open("m")
        if not self.app.settings.mouse:
            self.app.inform("The terminal has the mouse back, so you can select text. Press m to undo this.")


def _on_or_off(is_on: bool) -> str:
    return "on" if is_on else "off"
