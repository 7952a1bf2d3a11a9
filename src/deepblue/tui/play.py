"""A game on screen. This hosts the game's own scenes, and adds what every game has."""

from functools import partial

from deepblue.core.rules import Move
from deepblue.files.data import short_path
from deepblue.table.opening import Plan
from deepblue.table.table import Table
from deepblue.tui.face import Scene, Sight, face_of
from deepblue.tui.kit.markup import literal
from deepblue.tui.kit.menu import Item, dialog, menu
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.screen import REFUSAL, Screen
from deepblue.tui.reading import HelpScreen, LogScreen
from deepblue.tui.stage import Stage

NEWS = 24  # more moves than any log panel has room for


class PlayScreen(Screen):
    def __init__(self, stage: Stage, table: Table) -> None:
        self.stage, self.table = stage, table
        self.cast = stage.cast(table.history.header.seats)
        self.face = face_of(table.rules.ID)
        stage.table = table if table.save else stage.table
        self.carry_on()

    def sight(self, moves_back: int = 0) -> Sight:
        table, moves = self.table, len(self.table.history.steps) - moves_back
        view = table.rules.view(table.history.state_at(moves), table.eyes)
        held = {(seat, card) for seat, card in table.held if seat in table.eyes}
        news, fresh = table.log(moves - NEWS, moves), max(len(table.latest), 1) - moves_back
        return Sight(view, self.cast, news, news[-fresh:] if fresh else (), held, table.options.memory)

    def play(self, *moves: Move) -> None:
        self.table.play(*moves)
        self.stage.moves_made += 1
        self.show(self.face.aftermath(self) or self.face.scene(self))

    def show(self, scene: Scene) -> None:
        self.scene = scene
        self.focus = self.last_focus = None

    def carry_on(self) -> None:
        self.show(self.face.scene(self))

    def draw(self, page: Page) -> None:
        self.scene.draw(page)
        self.draw_frame(page)

    def draw_frame(self, page: Page) -> None:
        if not page.any_key:
            for item in self.commands():
                page.offer(
                    item.key, item.action, item.label if item.key in "l?" else "", why_not=item.why_not
                )
            page.offer("escape", lambda: self.stage.push(GameMenu(self)), "Menu")
        if (save := self.table.save) and (problem := save.warning or save.notice):
            page.fill(page.area.row(0), REFUSAL)
            page.write(page.area.row(0).inset(1), f"[b]{literal(problem)}")

    def commands(self) -> list[Item]:
        stage, table = self.stage, self.table
        topics = partial(table.rules.reference, table.history.box)
        return [
            Item("l", "Log", lambda: stage.push(LogScreen(stage, self.cast, table.log()))),
            Item("?", "Help", lambda: stage.push(HelpScreen(stage, topics(), self.scene.topic))),
            Item("q", "Save and quit" if table.save else "Quit", stage.quit),
        ]

    def offer_ending(self, page: Page) -> None:
        from deepblue.tui.setup import SetupScreen

        stage, again = self.stage, Plan.rematch(self.table)
        line = page.body.row(-1).inset(2)
        text = f"Seed {self.table.history.header.seed}"
        if self.table.save:
            path, room = short_path(self.table.save.path), line.width - len(text) - 12
            text += f"   Saved as {literal(path if len(path) <= room else '…' + path[1 - room :])}"
        page.write(line, f"[quiet]{text}")
        page.offer("r", lambda: stage.replace(PlayScreen(stage, again.begin())), "Rematch")
        page.offer("n", lambda: stage.replace(SetupScreen(stage, again)), "New game")
        page.offer("q", stage.quit, "Quit")

    def phrase(self, sentence: str) -> str:
        return self.cast.prose(sentence)

    def hide_secrets(self) -> None:
        self.table.look_away()
        self.carry_on()
        while self.stage.screens[-1] is not self:  # the log names what a Rest drew
            self.stage.pop()

    def close(self) -> None:
        self.table.close()


class GameMenu(Screen):
    is_menu = True
    focus: str | None = "b"

    def __init__(self, game: PlayScreen) -> None:
        self.game, self.stage = game, game.stage

    def draw(self, page: Page) -> None:
        self.game.scene.draw(page)
        page.withdraw()
        suspense = self.stage.settings.suspense
        items = [
            Item("b", "Back to the game", self.stage.pop),
            *(item._replace(action=partial(self._choose, item)) for item in self.game.commands()),
            Item("t", "Save and go to the title", self._title),
            Item("s", "Suspense before a draw", self._toggle_suspense, "on" if suspense else "off"),
        ]
        menu(page, dialog(page, 44, len(items), "Menu"), items)
        page.offer("escape", self.stage.pop, "Back")

    def _choose(self, item: Item) -> None:
        self.stage.pop()
        item.action()

    def _title(self) -> None:
        from deepblue.tui.title import TitleScreen

        self.stage.quit()
        self.stage.push(TitleScreen(self.stage))

    def _toggle_suspense(self) -> None:
        self.stage.settings = self.stage.settings.changed(suspense=not self.stage.settings.suspense)

    def phrase(self, sentence: str) -> str:
        return self.game.phrase(sentence)
