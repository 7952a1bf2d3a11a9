"""Scrolling through more text than fits."""

from collections.abc import Sequence
from functools import partial

from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.markup import Cells
from deepblue.tui.kit.page import Page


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
