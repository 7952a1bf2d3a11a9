"""The title screen."""

from functools import partial

from deepblue.app.saved_games import go_on_with
from deepblue.catalog import MENU, MenuEntry
from deepblue.core.english import listed
from deepblue.shell.app import App
from deepblue.shell.settings import Settings
from deepblue.shell.start import game_to_continue
from deepblue.terminal.canvas import Rect
from deepblue.terminal.markup import ALARM, GOLD, GOOD, PANEL, SAND, SEA, SKY, TEXT, WOOD, literal, simplified
from deepblue.terminal.menu import MenuItem, Popup, draw_menu, offer_on_key_bar
from deepblue.terminal.page import Page
from deepblue.terminal.screen import Screen
from deepblue.terminal.sprites import Sprite, fill_gradient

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
    if Settings.load().recent:
        return False
    from deepblue.shell.progress import Progress  # pydantic is slow to import

    return not Progress().done["lessons"]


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
        offer_on_key_bar(
            page, [self._item(entry) for entry in MENU if entry.group and entry.key]
        )  # shortcuts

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
        items = {}
        if saved := self.unfinished:
            label = f"Go on with {literal(simplified(listed(saved.names)))}"
            items["g"] = MenuItem("g", label, partial(go_on_with, self.app, self.app.open, saved.path))
        elif self.is_newcomer:
            items["f"] = MenuItem("f", "New here? Take a first dive", partial(self.app.open, "lesson"))
        for entry in MENU:
            item = self._submenu(entry.group) if entry.group else self._item(entry)
            items[item.key] = item
        return [*items.values(), MenuItem("q", "Quit", self.app.quit)]

    def _submenu(self, group: str) -> MenuItem:
        items = [self._item(entry) for entry in MENU if entry.group == group and entry.key]
        return MenuItem(
            group[0].lower(), f"{group}...", lambda: self.app.push(Popup(self.app, self, group, items))
        )

    def _item(self, entry: MenuEntry) -> MenuItem:
        action = partial(self.app.open, entry.screen, *entry.arguments)
        return MenuItem(entry.key, entry.label, action, bar_label=entry.label if entry.key == "?" else "")
