"""A real game on screen: its saves, bots, undo, hints, menu and rematch."""

from collections.abc import Sequence
from functools import partial

from deepblue.core.rules import SomeMove
from deepblue.files.data import short_path
from deepblue.table.replay import Replay
from deepblue.table.start import NewGame
from deepblue.table.table import Table
from deepblue.tui.app import App
from deepblue.tui.bot_turn import BotTurnScene
from deepblue.tui.kit.markup import literal
from deepblue.tui.kit.menu import MenuItem, Popup
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.screen import REFUSAL
from deepblue.tui.scene import GameUI, Scene, SceneHost

SHORTEST_PATH = 8  # columns; with less room, a saved game's path is left out


class PlayScreen(SceneHost):
    """Shows a game's own scenes, and adds what every game has."""

    def __init__(self, app: App, table: Table, game_ui: GameUI) -> None:
        super().__init__(app, table, game_ui)
        if table.save:
            app.table, table.makes_automatic_moves = table, True
        if table.save and table.catch_up():
            self.after_move()
        else:
            self.show_next_scene()

    def play(self, *moves: SomeMove) -> None:
        """Make the moves, but ask first if the game has a warning about them."""
        make_moves = partial(super().play, *moves)
        if caution := self.table.rules.hot_seat.caution(self.table.history.state, moves[0]):
            answers = [MenuItem("n", "No, think again", lambda: None), MenuItem("y", "Yes", make_moves)]
            self.pop_up("Do it anyway?", answers)
            self.app.refuse(caution)
        else:
            make_moves()

    def after_move(self) -> None:
        self.app.moves_made += 1
        self.show(self.game_ui.scene_after_move(self) or self.next_scene())

    def next_scene(self) -> Scene:
        self.table.end_peek()  # the scene after a peek at a hand may be public, however the peek ended
        if self.table.bot_to_move and not self.table.bot_waits:
            return BotTurnScene(self)
        return super().next_scene()

    def draw(self, page: Page) -> None:
        self.scene.draw(page)
        if not page.on_any_key:
            self.offer_commands(page)
            page.offer("escape", GameMenu(self).open, "Menu")
        if (save := self.table.save) and (problem := save.warning or save.notice):
            page.fill(page.area.row(0), REFUSAL)
            page.write(page.area.row(0).inset(1), f"[b]{literal(problem)}")

    def commands(self) -> list[MenuItem]:
        table = self.table
        if not table.save:
            return super().commands()
        return [
            MenuItem("z", "Undo", self._undo, bar_label="Undo" if table.undo_limit.can_undo else ""),
            MenuItem("!", "Hint", self._hint, bar_label="Hint" if table.options.hints else ""),
            *super().commands(),
        ]

    def _undo(self) -> None:
        self.app.inform(self.table.undo())
        self.show_next_scene()

    def _hint(self) -> None:
        self.app.inform(self.table.hint())

    def pop_up(self, title: str, items: Sequence[MenuItem]) -> None:
        """Open a menu over the current scene."""
        self.app.push(Popup(self.app, self.scene, title, items))

    def offer_ending(self, page: Page) -> None:
        app, rematch, line = self.app, NewGame.rematch(self.table), page.body.row(-1).inset(2)
        self.table.undo_limit.close("the final scores have been shown")
        header = self.table.history.header
        text = f"Seed {header.seed}, with {header.edition.set_name}"
        if self.table.save and (room := line.width - len(text) - 12) >= SHORTEST_PATH:
            path = short_path(self.table.save.path)
            text += f"   Saved as {literal(path if len(path) <= room else '…' + path[1 - room :])}"
        page.write(line, f"[quiet]{text}")
        page.offer("r", lambda: app.replace(app.router.play(rematch.begin())), "Rematch")
        page.offer("n", lambda: app.replace(app.router.setup(rematch)), "New game")
        page.offer("v", self._view_replay, "View the replay")
        page.offer("q", app.quit, "Quit")

    def _view_replay(self) -> None:
        assert self.table.save
        self.app.push(self.app.router.viewer(Replay(self.table.history, self.table.save.path)))


class GameMenu:
    """The menu that Escape opens, and the menus that it leads to."""

    def __init__(self, screen: PlayScreen) -> None:
        self.screen, self.app, self.table = screen, screen.app, screen.table

    def open(self) -> None:
        suspense = f"Turn the suspense of a draw {'off' if self.app.settings.suspense else 'on'}"
        items = [
            MenuItem("b", "Back to the game", lambda: None),
            *self.screen.commands(),
            MenuItem("t", "Save and go to the title", self._go_to_title),
            MenuItem("p", "Seat a bot or a person", self._choose_seat),
            MenuItem("s", suspense, self._toggle_suspense),
        ]
        self.screen.pop_up("Menu", items)

    def _go_to_title(self) -> None:
        self.app.quit()
        self.app.push(self.app.router.title())

    def _choose_seat(self) -> None:
        name, level = self.screen.styles.name, self.table.seating.level
        items = [
            MenuItem(str(seat + 1), name(seat), partial(self._choose_player, seat), level(seat))
            for seat in self.table.history.seats
        ]
        self.screen.pop_up("Which seat?", items)

    def _choose_player(self, seat: int) -> None:
        items = [
            MenuItem(level[0], level.title(), partial(self._change_player, seat, level))
            for level in self.table.seating.choices
        ]
        self.screen.pop_up(f"Who plays for {self.screen.styles.name(seat)}?", items)

    def _change_player(self, seat: int, level: str) -> None:
        self.table.change_player(seat, level)
        self.screen.show_next_scene()

    def _toggle_suspense(self) -> None:
        self.app.settings = self.app.settings.update(suspense=not self.app.settings.suspense)
