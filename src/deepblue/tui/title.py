"""The title screen."""

from functools import partial
from pathlib import Path

from deepblue.games import DEFAULT_GAME
from deepblue.learning.script import list_lessons
from deepblue.records.reader import read_file
from deepblue.records.sets import Edition
from deepblue.settings import Settings
from deepblue.table.replay import Replay
from deepblue.table.start import DamagedRecord, NewGame, branch, try_to_resume
from deepblue.tui.app import App
from deepblue.tui.kit.art import Sprite, fade_down
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.menu import Item, Popup, menu
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import ALARM, GOLD, GOOD, PANEL, SAND, SEA, SKY, TEXT, WOOD
from deepblue.tui.kit.screen import Screen
from deepblue.tui.lesson import LessonListScreen, LessonScreen
from deepblue.tui.play import PlayScreen
from deepblue.tui.reading import HelpScreen
from deepblue.tui.saved_games import SavedGamesScreen
from deepblue.tui.setup import SetupScreen
from deepblue.tui.viewer.board import ViewerScreen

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


class TitleScreen(Screen):
    is_menu = True

    def __init__(self, app: App) -> None:
        self.app = app
        self.focus = "f"

    def draw(self, page: Page) -> None:
        water = page.area.row(0, page.area.height - 1)
        fade_down(page, water, SEA[::-1])
        scale = 2 if water.width >= 130 and water.height >= 32 else 1
        middle = water.centered(80, 17 + 4 * scale)
        LOGO.draw(page, middle.row(0, 4 * scale), scale)
        page.write(
            middle.row(4 * scale + 1), "[b]Hire a crew. Find the wrecks. Dive one gem too far.", "center"
        )
        self._seabed(page, water, middle)
        items = self._items()
        if page.focus not in [item.key for item in items]:
            self.focus = page.focus = items[0].key
        page.fill(box := middle.row(4 * scale + 3, len(items) + 2).inset(21), PANEL)
        menu(page, box.inset(0, 1), items)

    def _seabed(self, page: Page, water: Rect, middle: Rect) -> None:
        page.fill(water.row(-1), SAND)
        page.write(water.row(-1), "[#5b4a26]An unofficial version of the board game", "center")
        floor = Rect(middle.x, water.bottom - 6, middle.width, 5)
        WRECK.draw(page, floor.columns(1, 19))
        CITY.draw(page, floor.columns(61, 18))
        for x, y, markup in (
            (14, -2, "o"),
            (15, -4, "°"),
            (13, -6, "°"),
            (66, -4, f"[{GOOD}]><>"),
            (72, -7, "[gold]<><"),
        ):
            page.put(floor.x + x, floor.y + y, f"[{SKY}]{markup}")

    def _items(self) -> list[Item]:
        app, known = self.app, Settings.load()
        first = Item(
            "f", "New here? Take a first dive", lambda: app.push(LessonScreen(app, list_lessons()[0]))
        )
        return [
            *[first] * (not (known.lessons or known.recent)),
            Item("n", "New game", partial(self._set_up, DEFAULT_GAME)),
            Item("c", "Continue a saved game", lambda: app.push(SavedGamesScreen(app, self._resume))),
            Item("l", "Lessons", lambda: app.push(LessonListScreen(app))),
            Item("p", "Practice a dive", self._practice),
            Item("r", "Replay a game", lambda: app.push(SavedGamesScreen(app, self._replay))),
            Item("d", "Deep Sea Diving, for families", partial(self._set_up, "deep-sea-diving")),
            Item("?", "Rules", self._rules),
            Item("q", "Quit", app.quit),
        ]

    def _set_up(self, game: str) -> None:
        self.app.push(SetupScreen(self.app, NewGame(game)))

    def _resume(self, path: Path) -> None:
        app, found = self.app, try_to_resume(path)
        if not isinstance(found, DamagedRecord):
            app.replace(PlayScreen(app, found))
            return
        mend = Item("y", found.remedy, lambda: app.replace(PlayScreen(app, branch(found.history, path))))
        app.push(Popup(app, app.screens[-1], "This record is damaged", [mend]))
        app.refuse(f"Line {found.error.line}: {found.error.reason}")

    def _replay(self, path: Path) -> None:
        reading = read_file(path)
        self.app.push(ViewerScreen(self.app, Replay(reading.history, path, reading.error)))
        if reading.doubt:
            self.app.inform(reading.doubt)

    def _practice(self) -> None:
        from deepblue.learning.practice_setup import PracticeSetup
        from deepblue.tui.deep_blue.practice import PracticeSetupScreen

        self.app.push(PracticeSetupScreen(self.app, PracticeSetup.usual()))

    def _rules(self) -> None:
        self.app.push(HelpScreen(self.app, Edition().at_random().reference()))
