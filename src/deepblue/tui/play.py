"""A real game on screen: its saves, bots, undo, hints, coach, menu and rematch."""

from functools import partial

from deepblue.core import commands
from deepblue.core.rules import SomeMove
from deepblue.files.data import short_path
from deepblue.judging.replay import Replay
from deepblue.judging.series import rematch_of
from deepblue.table.start import NewGame
from deepblue.table.table import Table
from deepblue.tui.app import App
from deepblue.tui.bot_turn import BotTurnScene, ThinkingScene
from deepblue.tui.coach import CoachQuestion, callout_for
from deepblue.tui.game_menu import GameMenu
from deepblue.tui.kit.callout import Callout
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
        self.coach = game_ui.coach(self)
        self._tip: tuple[Scene, Callout] | None = None  # with the scene that it speaks of
        if table.save:
            app.table, table.makes_automatic_moves = table, True
        if table.save and table.catch_up():
            self.after_move()
        else:
            self.show_next_scene()

    def play(self, *moves: SomeMove) -> None:
        """Make the moves, but ask first if the coach or the game has a warning about them."""
        make_moves = partial(super().play, *moves)
        caution = self.table.rules.hot_seat.caution(self.table.history.state, moves[0])
        if objection := self.coach.objection(moves[0], in_private=moves[0].seat in self.table.viewers):
            self.app.push(CoachQuestion(self, [caution, *objection] if caution else objection, make_moves))
        elif caution:
            answers = [MenuItem("n", "No, think again", lambda: None), MenuItem("y", "Yes", make_moves)]
            self.app.push(Popup(self.app, self.scene, "Do it anyway?", answers, caution))
        else:
            make_moves()

    def after_move(self) -> None:
        self.app.moves_made += 1
        is_settled = self.table.seating.thinking is None
        self.show((is_settled and self.game_ui.scene_after_move(self)) or self.next_scene())

    def next_scene(self) -> Scene:
        self.table.end_peek()  # the scene after a peek at a hand may be public, however the peek ended
        if self.table.seating.thinking is not None:
            return ThinkingScene(self)
        if self.table.bot_to_move and not self.table.bot_waits:
            return BotTurnScene(self)
        scene = super().next_scene()
        if self.table.curtain is None and (tip := self.coach.tip()):
            self._tip = scene, callout_for(self, tip)
        return scene

    def draw(self, page: Page) -> None:
        self.scene.draw(page)
        if self._tip and self._tip[0] is self.scene and self.table.options.coach and not page.on_any_key:
            self._tip[1].draw(page)
            if self._tip[1].is_shown:
                page.timer = None  # a bot that leads waits while the tip is read
        if not page.on_any_key:
            self.offer_commands(page)
            page.offer("escape", GameMenu(self).open, "Menu")
        if (save := self.table.save) and (problem := save.warning or save.notice):
            page.fill(page.area.row(0), REFUSAL)
            page.write(page.area.row(0).inset(1), f"[b]{literal(problem)}")

    def commands(self) -> list[MenuItem]:
        no_undo, no_hint = self.table.undo_limit.refusal, self.table.hint_refusal
        return [
            MenuItem.of(commands.UNDO, self._undo, no_undo, on_bar=not no_undo),
            MenuItem.of(commands.HINT, self._hint, no_hint, on_bar=not no_hint),
            *super().commands(),
        ]

    def _undo(self) -> None:
        self.app.inform(self.table.undo())
        self.show_next_scene()

    def _hint(self) -> None:
        self.app.inform(self.table.hint())

    def offer_ending(self, page: Page) -> None:
        app, rematch, line = self.app, rematch_of(self.table), page.body.row(-1).inset(2)
        self.table.undo_limit.close("the final scores have been shown")
        header = self.table.history.header
        text = f"Seed {header.seed}, with {header.edition.set_name}"
        if self.table.save and (room := line.width - len(text) - 12) >= SHORTEST_PATH:
            path = short_path(self.table.save.path)
            text += f"   Saved as {literal(path if len(path) <= room else '…' + path[1 - room :])}"
        page.write(line, f"[quiet]{text}")
        page.offer("r", lambda: app.replace(app.router.play(rematch.begin())), "Rematch", primary=True)
        page.offer("w", lambda: app.push(app.router.review(self._replay())), "Review", primary=True)
        page.offer("n", lambda: app.replace(app.router.setup(NewGame.like(self.table))), "New")
        page.offer("v", lambda: app.push(app.router.viewer(self._replay())), "Replay")
        page.offer("q", app.quit, "Quit")

    def close(self) -> None:
        self.table.close()

    def _replay(self) -> Replay:
        assert self.table.save
        return Replay(self.table.history, self.table.save.path)
