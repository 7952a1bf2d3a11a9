"""Scrolling through more text than fits."""

from collections.abc import Sequence
from functools import partial

from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.markup import Cells
from deepblue.tui.kit.page import Page


class Pager:
    END = 10**9

    def __init__(self, top: int = 0) -> None:
        self.top = top

    def draw(self, page: Page, rect: Rect, lines: Sequence[Cells]) -> None:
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
            page.offer(key, partial(setattr, self, "top", top + step))
        if last:
            page.label_keys("↑↓ PgUp PgDn", "Scroll")
            page.put(rect.right, rect.y, "[key]↑" * (top > 0))
            page.put(rect.right, rect.bottom - 1, "[key]↓" * (top < last))
