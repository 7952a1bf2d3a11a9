"""A game on screen. This hosts the game's own scenes, and adds what every game has."""

from functools import partial

from deepblue.core.rules import Move
from deepblue.files.data import short_path
from deepblue.table.opening import Plan
from deepblue.table.replay import Replay
from deepblue.table.table import Table
from deepblue.tui.face import Scene, Sight, face_of
from deepblue.tui.game_menu import GameMenu
from deepblue.tui.kit.markup import literal
from deepblue.tui.kit.menu import Item, Popup
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.screen import REFUSAL, Screen
from deepblue.tui.reading import HelpScreen, LogScreen
from deepblue.tui.stage import Stage

NEWS = 12  # more moves than any log panel has room for
SHORTEST_PATH = 8  # columns; with less room, a saved game's path is left out
BOT_PACE = 1.1  # seconds; twice that while a person could still undo a slip


class PlayScreen(Screen):
    def __init__(self, stage: Stage, table: Table) -> None:
        self.stage, self.table = stage, table
        self.cast = stage.cast(table.history.header.seats)
        self.face = face_of(table.rules.ID)
        if table.save:  # a real game, not a lesson or a practice dive
            stage.table, table.automatic = table, True
        if table.save and table.catch_up():
            self._after_a_move()
        else:
            self.carry_on()

    def sight(self, moves_back: int = 0) -> Sight:
        table, moves = self.table, len(self.table.history.steps) - moves_back
        view = table.rules.view(table.history.state_at(moves), table.eyes)
        held = {(seat, card) for seat, card in table.held if seat in table.eyes}
        news, fresh = table.log(moves - NEWS, moves), max(len(table.latest), 1) - moves_back
        return Sight(view, self.cast, news, news[-fresh:] if fresh else (), held, table.options.memory)

    def play(self, *moves: Move) -> None:
        if caution := self.table.rules.manners.caution(self.table.history.state, moves[0]):
            no, yes = (
                Item("n", "No, think again", lambda: None),
                Item("y", "Yes", partial(self._make, *moves)),
            )
            self.stage.push(Popup(self.stage, self.scene, "Do it anyway?", [no, yes]))
            self.stage.refuse(caution)
        else:
            self._make(*moves)

    def _make(self, *moves: Move) -> None:
        self.table.play(*moves)
        self._after_a_move()

    def let_bot_move(self) -> None:
        self.table.let_bot_move()
        self._after_a_move()

    def _after_a_move(self) -> None:
        self.stage.moves_made += 1
        self.show(self.face.aftermath(self) or self.next_scene())

    def show(self, scene: Scene) -> None:
        self.scene = scene
        self.focus = self.last_focus = None

    def next_scene(self) -> Scene:
        self.table.end_peek()  # however a look at a hand was left, the scene after it may be public
        watching = self.table.bot_to_move and not self.table.bot_waits
        return WatchScene(self) if watching else self.face.scene(self)

    def carry_on(self) -> None:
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
        stage, table = self.stage, self.table
        topics = partial(table.rules.words.reference, table.history.box)
        in_play = [
            Item("z", "Undo", self._undo, "Undo" * table.undo_limit.is_open),
            Item("!", "Hint", lambda: stage.inform(table.hint()), "Hint" * table.options.hints),
        ]
        return [
            *(in_play if table.save else ()),
            Item("l", "Log", lambda: stage.push(LogScreen(stage, self.cast, table.log())), "Log"),
            Item("?", "Help", lambda: stage.push(HelpScreen(stage, topics(), self.scene.topic)), "Help"),
            Item("q", "Save and quit" if table.save else "Quit", stage.quit),
        ]

    def _undo(self) -> None:
        self.stage.inform(self.table.undo())
        self.carry_on()

    def _to_title(self) -> None:
        from deepblue.tui.title import TitleScreen

        self.stage.quit()
        self.stage.push(TitleScreen(self.stage))

    def offer_ending(self, page: Page) -> None:
        from deepblue.tui.setup import SetupScreen

        stage, again, line = self.stage, Plan.rematch(self.table), page.body.row(-1).inset(2)
        self.table.undo_limit.close("the final scores have been shown")
        header = self.table.history.header
        text = f"Seed {header.seed}, with {header.edition.set_name}"
        if self.table.save and (room := line.width - len(text) - 12) >= SHORTEST_PATH:
            path = short_path(self.table.save.path)
            text += f"   Saved as {literal(path if len(path) <= room else '…' + path[1 - room :])}"
        page.write(line, f"[quiet]{text}")
        page.offer("r", lambda: stage.replace(PlayScreen(stage, again.begin())), "Rematch")
        page.offer("n", lambda: stage.replace(SetupScreen(stage, again)), "New game")
        page.offer("v", self._review, "View the replay")
        page.offer("q", stage.quit, "Quit")

    def _review(self) -> None:
        from deepblue.tui.viewer.board import ViewerScreen

        assert self.table.save
        self.stage.push(ViewerScreen(self.stage, Replay(self.table.history, self.table.save.path)))

    def phrase(self, sentence: str) -> str:
        return self.cast.prose(sentence)

    def hide_secrets(self) -> None:
        self.table.look_away()
        self.stage.inform("")  # a hint or a refusal may speak of the hand
        self.carry_on()
        # The log names what a Rest drew, and a menu shows the hand behind it. A replay or another game stays.
        above = self.stage.screens[self.stage.screens.index(self) + 1 :]
        if all(isinstance(screen, LogScreen | HelpScreen | Popup) for screen in above):
            for _ in above:
                self.stage.pop()

    def close(self) -> None:
        self.table.close()


class WatchScene(Scene):
    """Bots move at a pace that people can follow."""

    def __init__(self, screen: PlayScreen) -> None:
        super().__init__(screen)
        self.screen = screen

    def draw(self, page: Page) -> None:
        table, screen = self.table, self.screen
        seat = table.people[0] if len(table.people) == 1 else table.history.asked or 0
        screen.face.picture(page, screen.sight, table.latest[-1].events if table.latest else (), seat)
        page.timer = BOT_PACE * (1 + table.undo_limit.is_open), screen.let_bot_move
        page.offer("space", self._skip, "Skip ahead")

    def _skip(self) -> None:
        for _ in range(200):  # a table of bots alone could go on for a long time
            if isinstance(self.screen.scene, WatchScene):
                self.screen.let_bot_move()
