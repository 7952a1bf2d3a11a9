"""The list of saved games."""

import time
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path

from deepblue.files.data import short_path
from deepblue.records.shelf import Saved, saved_games
from deepblue.settings import Settings
from deepblue.tui.kit.markup import literal
from deepblue.tui.kit.menu import Item, menu
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.screen import Screen
from deepblue.tui.stage import Stage


class ShelfScreen(Screen):
    is_menu = True

    def __init__(self, stage: Stage, choose: Callable[[Path], None]) -> None:
        self.stage, self.choose = stage, choose
        self.games = sorted(islice(saved_games(Settings.load().recent), 200), key=lambda g: g.finished)
        self.focus = "game-0"
        stage.admit(name for game in self.games for name in game.names)

    def draw(self, page: Page) -> None:
        page.title_bar("[title]SAVED GAMES")
        items = [self._item(number, game) for number, game in enumerate(self.games)]
        menu(page, page.body.inset(1, 1).row(0, page.body.height - 3), items)
        if self.games:
            for item, game in zip(items, self.games, strict=True):
                if item.key == self.focus:
                    page.write(page.body.row(-1).inset(1), f"[quiet]{literal(short_path(game.path))}")
        else:
            page.write(page.body.row(2), "There are no saved games yet. Every game saves itself.", "center")
        page.offer("escape", self.stage.pop, "Back")

    def _item(self, number: int, game: Saved) -> Item:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.modified))
        return Item(
            f"game-{number}",
            literal(", ".join(game.names)),
            partial(self.choose, game.path),
            f"{literal(game.summary)}  {when}",
        )
