"""Pointing at the parts of a page that a lesson or the coach is talking about."""

from collections.abc import Iterable

from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import DARK, GOLD, blend, brightness

LIGHT_TEXT = 0.4  # text that is brighter than this needs a dark background


def highlight(page: Page, names: Iterable[str]) -> None:
    """Tint the named parts of a page gold, and put pointers beside them. Call this after drawing them.

    The names are those of `page.parts`. One that is not on the page is skipped.
    """
    rects = dict.fromkeys(rect for name in names for rect in page.parts.get(name, ()))
    page.highlights_main_buttons |= page.area.row(-1) in rects
    for rect in rects:
        page.recolor(
            rect, lambda cell: (cell[0], _tinted(cell[0], cell[1]), blend(cell[2], GOLD, 0.3), cell[3])
        )
    for rect in rects:
        _point_at(page, rect)


def _tinted(letter: str, color: str) -> str:
    """Return a letter's color on the tint: the blocks of a picture are tinted too, and text stays legible."""
    if letter in "█▀▄▐▌":
        return blend(color, GOLD, 0.3)
    return blend(color, "#ffffff", 0.4) if brightness(color) > LIGHT_TEXT else color


def _point_at(page: Page, rect: Rect) -> None:
    """Put a pointer at each side, for those who see no color, in the nearest cell that holds no text."""
    middle = rect.y + (rect.height - 1) // 2
    rows = sorted(range(rect.y, rect.bottom), key=lambda y: abs(y - middle))
    for pointer, columns in (("►", (rect.x - 1, rect.x)), ("◄", (rect.right, rect.right - 1))):
        cells = [(x, y) for y in rows for x in columns if page.area.contains((x, y))]
        if free := [(x, y) for x, y in cells if page.rows[y][x][0] in " ~─│•█▀▄"]:
            page.put(*free[0], f"[b {DARK} on {GOLD}]{pointer}")
