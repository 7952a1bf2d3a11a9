"""Menus, and the dialog box that they pop up in."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from deepblue.core.commands import Command
from deepblue.terminal.canvas import Rect
from deepblue.terminal.markup import DARK, GOLD, ROW, blend, wrapped
from deepblue.terminal.page import Action, Page
from deepblue.terminal.screen import Screen, ScreenStack

POPUP_WIDTH = 48


class MenuItem(NamedTuple):
    """One entry of a menu."""

    key: str  # a longer key than one letter is reached by the arrows alone
    label: str
    action: Action
    detail: str = ""  # shown at the right end of its row
    why_not: str | None = None
    bar_label: str = ""  # its label on the key bar, if it has one there
    about: str = ""  # markup that explains it

    @classmethod
    def of(
        cls, command: Command, action: Action, why_not: str | None = None, on_bar: bool = True
    ) -> "MenuItem":
        """Return the entry for a command, under its own key and labels."""
        label = command.label if on_bar else ""
        return cls(command.key, command.title or command.label, action, why_not=why_not, bar_label=label)


def offer_on_key_bar(page: Page, items: Sequence[MenuItem]) -> None:
    """Offer the keys of a menu that is not open."""
    for item in items:
        page.offer(item.key, item.action, item.bar_label, why_not=item.why_not, about=item.about)


def highlight_row(page: Page, row: Rect) -> None:
    """Mark a row as chosen: gold, with a pointer for those who see no color."""
    page.recolor(row, lambda cell: (cell[0], DARK, GOLD, True))
    page.put(row.x, row.y, "[chosen]►")


def draw_menu(page: Page, rect: Rect, items: Sequence[MenuItem]) -> None:
    """Draw a list and offer its items. It turns whole pages, so that a row stays under the pointer."""
    current = next((n for n, item in enumerate(items) if item.key == page.focus), 0)
    first = current - current % max(rect.height, 1)
    for number, item in enumerate(items):
        row, shown = rect.row(max(number - first, 0)), first <= number < first + rect.height
        page.offer(item.key, item.action, at=row if shown else None, why_not=item.why_not, about=item.about)
        if shown:
            key = item.key if len(item.key) == 1 else " "
            label = f"[faint]{key}  {item.label}" if item.why_not else f"[key]{key}[/]  {item.label}"
            page.write_ends(row.inset(2), label, f"[quiet] {item.detail}" if item.detail else "")
            if item.key == page.focus:
                highlight_row(page, row)
            else:
                page.glow_if_pointed_at(row)
    if first > 0:
        page.put(rect.right - 1, rect.y, "[key]↑")
    if first + rect.height < len(items):
        page.put(rect.right - 1, rect.bottom - 1, "[key]↓")
    page.label_keys("↑↓", "Move")
    page.label_keys("Enter", "Choose")


def draw_dialog(page: Page, columns: int, height: int, title: str) -> Rect:
    """Dim the page, draw a titled box over it, and return the room inside the box."""
    box = page.body.centered(columns, height + 3)
    page.recolor(
        page.area, lambda cell: (cell[0], blend(cell[1], DARK, 0.7), blend(cell[2], DARK, 0.7), False)
    )
    page.fill(page.area.row(box.y, box.height), DARK)  # right across, so that no word is cut in two
    page.fill(box, ROW)
    page.write(box.row(0), f"[title]{title}", "center")
    return box.row(2, height)


class Popup(Screen):
    """A menu over another screen. Choosing closes it, and so does a click outside it."""

    is_menu = is_overlay = True

    def __init__(
        self, stack: ScreenStack, behind: Screen, title: str, items: Sequence[MenuItem], message: str = ""
    ) -> None:
        """`message` is a sentence to read before choosing."""
        self.stack, self.behind, self.title, self.message = stack, behind, title, message
        self.items = [item._replace(action=partial(self._choose, item.action)) for item in items]
        self.focus = items[0].key

    def draw(self, page: Page) -> None:
        self.behind.draw(page)
        page.clear_choices()
        page.offer_click(page.body, self.stack.pop)
        lines = [*wrapped(self.markup_for(self.message), POPUP_WIDTH - 4), ()] if self.message else []
        room = draw_dialog(page, POPUP_WIDTH, len(lines) + len(self.items), self.title)
        page.lines(room.inset(2), lines)
        page.offer_click(room.row(-room.height - 2, room.height + 3), lambda: None)  # only outside closes it
        draw_menu(page, room.below(len(lines)), self.items)
        page.offer("escape", self.stack.pop, "Back")

    def markup_for(self, sentence: str) -> str:
        return self.behind.markup_for(sentence)

    def _choose(self, action: Action) -> None:
        self.stack.pop()
        action()
