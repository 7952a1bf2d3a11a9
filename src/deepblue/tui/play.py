"""A game on screen. This hosts the game's own scenes, and adds what every game has."""

from functools import partial

from deepblue.core.rules import SomeMove
from deepblue.files.data import short_path
from deepblue.table.replay import Replay
from deepblue.table.start import NewGame
from deepblue.table.table import Table
from deepblue.tui.app import App
from deepblue.tui.game_menu import GameMenu
from deepblue.tui.kit.markup import literal
from deepblue.tui.kit.menu import Item, Popup
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.screen import REFUSAL, Screen
from deepblue.tui.reading import HelpScreen, LogScreen
from deepblue.tui.scene import RenderInput, Scene, ui_for

NEWS = 12  # more moves than any log panel has room for
SHORTEST_PATH = 8  # columns; with less room, a saved game's path is left out
BOT_PACE = 1.1  # seconds; twice that while a person could still undo a slip


class PlayScreen(Screen):
    def __init__(self, app: App, table: Table) -> None:
        self.app, self.table = app, table
        self.styles = app.styles(table.history.header.seats)
        self.game_ui = ui_for(table.rules.ID)
        if table.save:  # a real game, not a lesson or a practice dive
            app.table, table.makes_automatic_moves = table, True
        if table.save and table.catch_up():
            self._after_a_move()
        else:
            self.show_next_scene()

    def render_input(self, moves_back: int = 0) -> RenderInput:
        table, moves = self.table, len(self.table.history.steps) - moves_back
        view = table.rules.view(table.history.state_at(moves), table.viewers)
        held = {(seat, card) for seat, card in table.held if seat in table.viewers}
        news, fresh = table.log(moves - NEWS, moves), max(len(table.latest), 1) - moves_back
        return RenderInput(
            view, self.styles, news, news[-fresh:] if fresh else (), held, table.options.memory
        )

    def play(self, *moves: SomeMove) -> None:
        if caution := self.table.rules.hot_seat.caution(self.table.history.state, moves[0]):
            no, yes = (
                Item("n", "No, think again", lambda: None),
                Item("y", "Yes", partial(self._make, *moves)),
            )
            self.app.push(Popup(self.app, self.scene, "Do it anyway?", [no, yes]))
            self.app.refuse(caution)
        else:
            self._make(*moves)

    def _make(self, *moves: SomeMove) -> None:
        self.table.play(*moves)
        self._after_a_move()

    def let_bot_move(self) -> None:
        self.table.let_bot_move()
        self._after_a_move()

    def _after_a_move(self) -> None:
        self.app.moves_made += 1
        self.show(self.game_ui.scene_after_move(self) or self.next_scene())

    def show(self, scene: Scene) -> None:
        self.scene = scene
        self.focus = self.last_focus = None

    def next_scene(self) -> Scene:
        self.table.end_peek()  # however a look at a hand was left, the scene after it may be public
        watching = self.table.bot_to_move and not self.table.bot_waits
        return WatchScene(self) if watching else self.game_ui.scene(self)

    def show_next_scene(self) -> None:
        self.show(self.next_scene())

    def draw(self, page: Page) -> None:
        self.scene.draw(page)
        self.draw_frame(page)

    def draw_frame(self, page: Page) -> None:
        if not page.any_key:
            for item in self._commands():
                page.offer(item.key, item.action, item.detail, why_not=item.why_not)
            page.offer(
                "escape", lambda: GameMenu(self, self.scene).open(self._commands(), self._to_title), "Menu"
            )
        if (save := self.table.save) and (problem := save.warning or save.notice):
            page.fill(page.area.row(0), REFUSAL)
            page.write(page.area.row(0).inset(1), f"[b]{literal(problem)}")

    def _commands(self) -> list[Item]:
        """A detail puts a command on the key bar."""
        app, table = self.app, self.table
        topics = partial(table.rules.words.reference, table.history.components)
        in_play = [
            Item("z", "Undo", self._undo, "Undo" * table.undo_limit.is_open),
            Item("!", "Hint", lambda: app.inform(table.hint()), "Hint" * table.options.hints),
        ]
        return [
            *(in_play if table.save else ()),
            Item("l", "Log", lambda: app.push(LogScreen(app, self.styles, table.log())), "Log"),
            Item("?", "Help", lambda: app.push(HelpScreen(app, topics(), self.scene.topic)), "Help"),
            Item("q", "Save and quit" if table.save else "Quit", app.quit),
        ]

    def _undo(self) -> None:
        self.app.inform(self.table.undo())
        self.show_next_scene()

    def _to_title(self) -> None:
        from deepblue.tui.title import TitleScreen

        self.app.quit()
        self.app.push(TitleScreen(self.app))

    def offer_ending(self, page: Page) -> None:
        from deepblue.tui.setup import SetupScreen

        app, again, line = self.app, NewGame.rematch(self.table), page.body.row(-1).inset(2)
        self.table.undo_limit.close("the final scores have been shown")
        header = self.table.history.header
        text = f"Seed {header.seed}, with {header.edition.set_name}"
        if self.table.save and (room := line.width - len(text) - 12) >= SHORTEST_PATH:
            path = short_path(self.table.save.path)
            text += f"   Saved as {literal(path if len(path) <= room else '…' + path[1 - room :])}"
        page.write(line, f"[quiet]{text}")
        page.offer("r", lambda: app.replace(PlayScreen(app, again.begin())), "Rematch")
        page.offer("n", lambda: app.replace(SetupScreen(app, again)), "New game")
        page.offer("v", self._review, "View the replay")
        page.offer("q", app.quit, "Quit")

    def _review(self) -> None:
        from deepblue.tui.viewer.board import ViewerScreen

        assert self.table.save
        self.app.push(ViewerScreen(self.app, Replay(self.table.history, self.table.save.path)))

    def markup_for(self, sentence: str) -> str:
        return self.styles.prose(sentence)

    def hide_secrets(self) -> None:
        self.table.hide_hand()
        self.app.inform("")  # a hint or a refusal may speak of the hand
        self.show_next_scene()
        # The log names what a Rest drew, and a menu shows the hand behind it. A replay or another game stays.
        above = self.app.screens[self.app.screens.index(self) + 1 :]
        if all(isinstance(screen, LogScreen | HelpScreen | Popup) for screen in above):
            for _ in above:
                self.app.pop()

    def close(self) -> None:
        self.table.close()


class WatchScene(Scene):
    """Bots move at a pace that people can follow."""

    def __init__(self, screen: PlayScreen) -> None:
        super().__init__(screen)
        self.screen = screen

    def draw(self, page: Page) -> None:
        table, screen = self.table, self.screen
        seat = table.people[0] if len(table.people) == 1 else table.history.to_move or 0
        screen.game_ui.draw_position(
            page, screen.render_input, table.latest[-1].events if table.latest else (), seat
        )
        page.timer = BOT_PACE * (1 + table.undo_limit.is_open), screen.let_bot_move
        page.offer("space", self._skip, "Skip ahead")

    def _skip(self) -> None:
        for _ in range(200):  # a table of bots alone could go on for a long time
            if isinstance(self.screen.scene, WatchScene):
                self.screen.let_bot_move()
