"""The list of saved games."""

import time
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path

from deepblue.core.files import short_path
from deepblue.records.saves import delete
from deepblue.shell.app import App
from deepblue.shell.saved_games import SavedGame, saved_games
from deepblue.shell.start import DamagedRecord, go_on_beside, try_to_resume
from deepblue.shell.table import Table
from deepblue.terminal.markup import literal
from deepblue.terminal.menu import MenuItem, Popup, draw_menu
from deepblue.terminal.page import Page
from deepblue.terminal.screen import Screen

BATCH = 200  # games read at a time, so that a long list opens quickly


class SavedGamesScreen(Screen):
    """Lists the saved games, to choose one or delete it."""

    is_menu = True

    def __init__(self, app: App, on_choose: Callable[[Path], None]) -> None:
        self.app, self.on_choose = app, on_choose
        self.games: list[SavedGame] = []
        self._unread = saved_games()
        self._next = next(self._unread, None)
        self._read_more()

    def _read_more(self) -> None:
        """Add the next batch of games to the list, the unfinished ones first."""
        self.focus = f"game-{len(self.games)}"
        if self._next:
            batch = [self._next, *islice(self._unread, BATCH - 1)]
            self._next = next(self._unread, None)
            self.games += sorted(batch, key=lambda game: game.finished or bool(game.problem))
            self.app.allow_names(name for game in batch for name in game.names)

    def draw(self, page: Page) -> None:
        page.title_bar("[title]SAVED GAMES", f"The latest {len(self.games)} " if self._next else "")
        items = [self._item(number, game) for number, game in enumerate(self.games)]
        older = [MenuItem("o", "Show older games", self._read_more)] if self._next else []
        draw_menu(page, page.body.inset(1, 1).row(0, page.body.height - 3), items + older)
        for item in items:  # a click only chooses at first, so that a game can also be deleted by mouse
            if (row := page.choices[item.key].at) and item.key != self.focus:
                page.offer_click(row, partial(setattr, self, "focus", item.key))
        for item, game in zip(items, self.games, strict=True):
            if item.key == self.focus:
                page.write(page.body.row(-1).inset(1), f"[quiet]{literal(short_path(game.path))}")
                page.offer("d", partial(self._ask_to_delete, game), "Delete")
        if older:
            page.label_keys("o", "Older games")
        elif not items:
            page.write(page.body.row(2), "There are no saved games yet. Every game saves itself.", "center")
        page.offer("escape", self.app.pop, "Back")

    def _ask_to_delete(self, game: SavedGame) -> None:
        no, yes = (
            MenuItem("n", "No, keep it", lambda: None),
            MenuItem("y", "Yes", partial(self._delete, game)),
        )
        self.app.push(Popup(self.app, self, "Delete this game for good?", [no, yes]))
        self.app.refuse(f"{', '.join(game.names)}: {game.summary}, in {game.path.name}")

    def _delete(self, game: SavedGame) -> None:
        delete(game.path)
        place = self.games.index(game)
        del self.games[place]
        self.focus = f"game-{min(place, len(self.games) - 1)}"
        if not self.games:
            self._read_more()
        self.app.inform(f"Deleted {game.path.name}.")

    def _item(self, number: int, game: SavedGame) -> MenuItem:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.modified))
        return MenuItem(
            f"game-{number}",
            literal(", ".join(game.names)),
            partial(self.on_choose, game.path),
            f"{literal(game.summary)}  {when}",
        )


def open_to_continue(app: App) -> Screen:
    return SavedGamesScreen(app, partial(go_on_with, app, app.switch))


def open_to_replay(app: App) -> Screen:
    return SavedGamesScreen(app, partial(app.open, "viewer"))


def go_on_with(app: App, show: Callable[[str, Table], None], path: Path) -> None:
    """Go on with a saved game. If it is damaged, offer to go on from its last good move."""
    if not isinstance(found := try_to_resume(path), DamagedRecord):
        show("play", found)
        return
    mend = MenuItem("y", found.remedy, lambda: show("play", go_on_beside(found.history, path)))
    app.push(Popup(app, app.screens[-1], "This record is damaged", [mend]))
    app.refuse(f"Line {found.error.line}: {found.error.reason}")
