"""A caption that finds its own place on a finished page."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.caption import caption_height, draw_caption
from deepblue.tui.kit.highlight import highlight
from deepblue.tui.kit.page import Page

WIDTHS = (80, 62, 48, 36)
KEPT_CLEAR = ("buttons", "hand", "market", "risk:")  # the parts that a choice is made from
BACKGROUND = "#4d3a10"  # warm, so that it is not taken for one of the game's panels
# What it costs to cover a cell. Empty ones cost a little, so that a wide box is preferred to a tall one.
EMPTY, PICTURE, TEXT, POINTED_AT = 1, 3, 20, 1000


class Callout:
    """Highlights some parts of a page, and puts its text where that hides least. It can be put away."""

    def __init__(self, paragraphs: Sequence[str], parts: Sequence[str] = (), name: str = "tip") -> None:
        self.paragraphs, self.parts, self.name = paragraphs, parts, name
        self.is_shown = True
        self._boxes: dict[Rect, Rect] = {}  # by the page's size, so that it stays put while things move

    def draw(self, page: Page) -> None:
        """Draw over the page. Call this after all else is drawn."""
        page.offer("backspace", self._toggle, f"{'Hide' if self.is_shown else 'Show'} {self.name}")
        if not self.is_shown:
            return
        if page.area not in self._boxes:
            self._boxes[page.area] = self._best_box(page)
        highlight(page, self.parts)
        draw_caption(page, box := self._boxes[page.area], self.paragraphs)
        page.recolor(box.columns(1), lambda cell: (cell[0], cell[1], BACKGROUND, cell[3]))
        page.offer_click(box, self._toggle)

    def _toggle(self) -> None:
        self.is_shown = not self.is_shown

    def _best_box(self, page: Page) -> Rect:
        pointed_at = [rect for name in self.parts for rect in page.parts.get(name, ())]
        costs = [[_cost(cell[0]) for cell in row] for row in page.rows]
        needed = [rect for name, rects in page.parts.items() if name.startswith(KEPT_CLEAR) for rect in rects]
        for rect in pointed_at + needed:
            for row in costs[max(rect.y, 0) : rect.bottom]:
                row[rect.x : rect.right] = [POINTED_AT] * len(row[rect.x : rect.right])
        sums = [[0, *accumulate(row)] for row in costs]
        subject = pointed_at[0] if pointed_at else page.area.centered(1, 1)

        def cost(box: Rect) -> int:
            covered = sum(row[box.right] - row[box.x] for row in sums[box.y : box.bottom])
            return covered + 3 * abs(box.y - subject.y) + abs(box.x + box.width // 2 - subject.x) // 2

        return min(self._boxes_on(page.body), key=cost)

    def _boxes_on(self, room: Rect) -> Iterator[Rect]:
        for width in WIDTHS:
            height = caption_height(self.paragraphs, width)
            for x in range(room.width - width, -1, -2):
                yield from (Rect(x, y, width, height) for y in range(room.y, room.bottom - height + 1))


def _cost(letter: str) -> int:
    if letter.isspace():
        return EMPTY
    return TEXT if letter.isalnum() else PICTURE
