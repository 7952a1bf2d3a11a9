"""The title screen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from deepblue.challenges.progress import Progress
from deepblue.core.english import listed
from deepblue.games import DEFAULT_GAME, FAMILY_GAME
from deepblue.judging.replay import Replay
from deepblue.learning.script import list_lessons
from deepblue.records.reader import read_file
from deepblue.records.sets import Edition
from deepblue.settings import Settings
from deepblue.table.start import DamagedRecord, NewGame, game_to_continue, go_on_beside, try_to_resume
from deepblue.tui.app import App
from deepblue.tui.kit.art import fill_gradient
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.markup import literal, simplified
from deepblue.tui.kit.menu import MenuItem, Popup, draw_menu, offer_on_key_bar
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import ALARM, GOLD, GOOD, PANEL, SAND, SEA, SKY, TEXT, WOOD
from deepblue.tui.kit.screen import Screen
from deepblue.tui.kit.sprites import Sprite

LOGO = Sprite(
    """
    wwwww...wwwwww.wwwwww.wwwwww......wwwwww..ww.....ww...ww.wwwwww
    wwwwww..wwwwww.wwwwww.wwwwwww.....wwwwwww.ww.....ww...ww.wwwwww
    ww..www.ww.....ww.....ww...ww.....ww...ww.ww.....ww...ww.ww....
    ww...ww.wwwww..wwwww..wwwwwww.....wwwwww..ww.....ww...ww.wwwww.
    ss...ss.sssss..sssss..ssssss......sssssss.ss.....ss...ss.sssss.
    ss..sss.ss.....ss.....ss..........ss...ss.ss.....ss...ss.ss....
    bbbbbb..bbbbbb.bbbbbb.bb..........bbbbbbb.bbbbbb.bbbbbbb.bbbbbb
    bbbbb...bbbbbb.bbbbbb.bb..........bbbbbb..bbbbbb..bbbbb..bbbbbb
    """,
    {"w": TEXT, "s": SKY, "b": "#4db2f0"},
)
WRECK = Sprite(
    """
    ........m........
    ........mmm......
    ....m...m........
    ....m...m........
    ...mmm..m.....hh.
    ....m...m....hhh.
    hh..m...m..hhhhh.
    hhhhhhhhhhhhhhhh.
    .hhohhohh.hohhh..
    ..hhhhhh...hhh...
    """,
    {"h": WOOD, "m": "#6b4526", "o": GOLD},
)
CITY = Sprite(
    """
    .......f.......
    .....wwwww.....
    ...wwwwwwwww...
    .wwwwwwwwwwwww.
    ..c..c...c..c..
    ..c..c...c..c..
    ..c..c...c.....
    ..c..c.r.c..c..
    .wwwwwwwwwwwww.
    wwwwwwwwwwwwwww
    """,
    {"w": "#ece8dc", "c": "#b9c4cc", "f": GOLD, "r": ALARM},
)


def _is_newcomer() -> bool:
    """Return whether no lesson has been finished here, and no game played."""
    return not (Settings.load().recent or Progress().done["lessons"])


class TitleScreen(Screen):
    """The logo over the sea, and the main menu."""

    is_menu = True

    def __init__(self, app: App) -> None:
        self.app = app
        self.on_return()

    def on_return(self) -> None:
        self.unfinished = game_to_continue()
        self.is_newcomer = _is_newcomer()
        if self.unfinished:
            self.app.allow_names(self.unfinished.names)
        if self.focus not in (keys := [item.key for item in self._items()]):
            self.focus = keys[0]

    def draw(self, page: Page) -> None:
        water = page.area.row(0, page.area.height - 1)
        fill_gradient(page, water, SEA[::-1])
        scale = 2 if water.width >= 130 and water.height >= 32 else 1
        middle = water.centered(80, 15 + 4 * scale)
        LOGO.draw(page, middle.row(0, 4 * scale), scale)
        page.write(
            middle.row(4 * scale + 1), "[b]Hire a crew. Find the wrecks. Dive one gem too far.", "center"
        )
        self._draw_seabed(page, water, middle)
        items = self._items()
        page.fill(box := middle.row(4 * scale + 3, len(items) + 2).inset(19), PANEL)
        draw_menu(page, box.inset(0, 1), items)
        offer_on_key_bar(page, self._ways_to_learn() + self._ways_to_reopen())  # as shortcuts

    def _draw_seabed(self, page: Page, water: Rect, middle: Rect) -> None:
        page.fill(water.row(-1), SAND)
        page.write(water.row(-1), "[#5b4a26]An unofficial version of the board game", "center")
        floor = Rect(middle.x, water.bottom - 6, middle.width, 5)
        WRECK.draw(page, floor.columns(0, 19))
        CITY.draw(page, floor.columns(62, 18))
        for x, y, markup in (
            (14, -2, "o"),
            (15, -4, "°"),
            (13, -6, "°"),
            (66, -4, f"[{GOOD}]><>"),
            (72, -7, "[gold]<><"),
        ):
            page.put(floor.x + x, floor.y + y, f"[{SKY}]{markup}")

    def _items(self) -> list[MenuItem]:
        items = [
            MenuItem("n", "New game", partial(self._set_up, DEFAULT_GAME)),
            MenuItem("v", "The voyage: seven captains", lambda: self.app.push(self.app.router.voyage())),
            MenuItem("t", "Today's dive", lambda: self.app.push(self.app.router.daily())),
            self._submenu("w", "Ways to learn", self._ways_to_learn()),
            self._submenu("s", "Saved games", self._ways_to_reopen()),
            MenuItem("d", "Deep Sea Diving, for families", partial(self._set_up, FAMILY_GAME)),
            MenuItem("q", "Quit", self.app.quit),
        ]
        if saved := self.unfinished:
            label = f"Go on with {literal(simplified(listed(saved.names)))}"
            items.insert(0, MenuItem("g", label, partial(self._resume, self.app.push, saved.path)))
        elif self.is_newcomer:
            items.insert(0, MenuItem("f", "New here? Take a first dive", self._first_lesson))
        return items

    def _submenu(self, key: str, title: str, items: list[MenuItem]) -> MenuItem:
        return MenuItem(key, f"{title}...", lambda: self.app.push(Popup(self.app, self, title, items)))

    def _ways_to_learn(self) -> list[MenuItem]:
        push, router = self.app.push, self.app.router
        return [
            MenuItem("l", "Lessons", lambda: push(router.lesson_list())),
            MenuItem("a", "A first game, with a coach", lambda: push(router.first_game())),
            MenuItem("u", "Puzzles", lambda: push(router.puzzle_list())),
            MenuItem("p", "Practice a dive", lambda: push(router.practice_setup())),
            MenuItem("?", "Rules", self._rules, bar_label="Rules"),
        ]

    def _ways_to_reopen(self) -> list[MenuItem]:
        push, router = self.app.push, self.app.router
        resume = partial(self._resume, self.app.replace)
        return [
            MenuItem("c", "Continue a game", lambda: push(router.saved_games(resume))),
            MenuItem("r", "Replay a game", lambda: push(router.saved_games(self._replay))),
            MenuItem("h", "Hall of fame", lambda: push(router.hall_of_fame())),
        ]

    def _first_lesson(self) -> None:
        self.app.push(self.app.router.lesson(list_lessons()[0]))

    def _set_up(self, game: str) -> None:
        self.app.push(self.app.router.setup(NewGame(game)))

    def _resume(self, show: Callable[[Screen], None], path: Path) -> None:
        """Go on with a saved game. If it is damaged, offer to go on from its last good move."""
        app, found = self.app, try_to_resume(path)
        if not isinstance(found, DamagedRecord):
            show(app.router.play(found))
            return
        mend = MenuItem("y", found.remedy, lambda: show(app.router.play(go_on_beside(found.history, path))))
        app.push(Popup(app, app.screens[-1], "This record is damaged", [mend]))
        app.refuse(f"Line {found.error.line}: {found.error.reason}")

    def _replay(self, path: Path) -> None:
        reading = read_file(path)
        self.app.push(self.app.router.viewer(Replay(reading.history, path, reading.error)))
        if reading.encoding_warning:
            self.app.inform(reading.encoding_warning)

    def _rules(self) -> None:
        self.app.push(self.app.router.rules(Edition().reference()))
