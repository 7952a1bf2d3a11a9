"""Scrolling through text, or over a picture, that is larger than its room."""

from collections.abc import Mapping, Sequence
from functools import partial

from deepblue.terminal.canvas import Point, Rect
from deepblue.terminal.markup import BAR, Cells, width
from deepblue.terminal.page import ARROWS, Page

SIGNS = {"left": "◄", "up": "▲", "down": "▼", "right": "►"}
HINT = "[key]Shift-arrows[/] [quiet]scroll "


class Pager:
    """Remembers how far some text is scrolled. `top` is its first line in sight."""

    END = 10**9  # as `top`, starts at the last lines

    def __init__(self, top: int = 0) -> None:
        self.top = top

    def draw(self, page: Page, rect: Rect, lines: Sequence[Cells]) -> None:
        """Draw the lines that are in sight, and offer the keys that scroll."""
        last = max(0, len(lines) - rect.height)
        top = self.top = max(0, min(self.top, last))
        page.lines(rect, lines[top : top + rect.height])
        leap = rect.height - 1
        steps = {
            "up": -1,
            "down": 1,
            "pageup": -leap,
            "pagedown": leap,
            "space": leap,
            "home": -top,
            "end": last,
        }
        for key, step in steps.items():
            page.offer(key, partial(self._scroll, step))
        if last:
            page.label_keys("↑↓ PgUp PgDn", "Scroll")
        if top > 0:
            page.put(rect.right, rect.y, "[key]↑")
            page.offer_click(Rect(rect.right - 1, rect.y, 3), partial(self._scroll, -leap))
        if top < last:
            page.put(rect.right, rect.bottom - 1, "[key]↓")
            page.offer_click(Rect(rect.right - 1, rect.bottom - 1, 3), partial(self._scroll, leap))

    def _scroll(self, lines: int) -> None:
        self.top += lines


class Viewport:
    """Remembers how far a picture is scrolled. `corner` is the picture's top left cell in sight."""

    def __init__(self) -> None:
        self.corner: Point = (0, 0)
        self._followed: object = None
        self._was_scrolled = False

    def follow(self, picture: Rect, room: Rect, wanted: Sequence[Rect], stay: bool = False) -> None:
        """Scroll as little as will show these parts of the picture, of which the first matters most.

        It stays put while they are the same as last time, so that the player can scroll away from them.
        """
        x, y = self.corner
        if (room, wanted) != self._followed and not (stay or self._was_scrolled):
            for part in reversed(wanted):
                x = min(max(x, part.right - room.width), part.x)
                y = min(max(y, part.bottom - room.height), part.y)
        self._followed, self._was_scrolled = (room, wanted), False
        self.corner = _within(x, picture.width - room.width), _within(y, picture.height - room.height)

    def offer_scrolling(self, page: Page, room: Rect, parts: Mapping[str, Rect], step: Point) -> None:
        """Name the parts that are beyond each edge of `room`, in the row under it, and offer to scroll."""
        beyond = {
            "left": [name for name, part in parts.items() if part.x < room.x],
            "up": [name for name, part in parts.items() if part.y < room.y],
            "down": [name for name, part in parts.items() if part.bottom > room.bottom],
            "right": [name for name, part in parts.items() if part.right > room.right],
        }
        page.fill(row := room.row(room.height), BAR)
        labels = {way: f" [key]{SIGNS[way]}[/] {' '.join(names)} " for way, names in beyond.items() if names}
        if width("".join(labels.values()) + HINT) > row.width:
            labels = {way: f" [key]{SIGNS[way]}[/] {len(beyond[way])} more " for way in labels}
        x = row.x
        for way, (across, down) in ARROWS.items():
            page.offer(f"s-{way}", partial(self._scroll, across * step[0], down * step[1]))
        for way, label in labels.items():
            button = Rect(x, row.y, width(label))
            x = page.put(x, row.y, label)
            page.offer_click(button, page.choices[f"s-{way}"].action, f"Scroll {way}.")
            page.glow_if_pointed_at(button)
        page.write(row, HINT, "right")

    def _scroll(self, across: int, down: int) -> None:
        self.corner = self.corner[0] + across, self.corner[1] + down
        self._was_scrolled = True


def _within(offset: int, excess: int) -> int:
    """Keep an offset inside the picture. One that is smaller than its room goes in the middle."""
    return max(0, min(offset, excess)) if excess > 0 else -(-excess // 2)
