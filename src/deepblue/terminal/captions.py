"""Teaching text laid over a page, and pointing at the parts that it speaks of."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from deepblue.terminal.canvas import Canvas, Rect
from deepblue.terminal.markup import DARK, GOLD, ROW, blend, brightness, wrapped
from deepblue.terminal.page import Page

LIGHT_TEXT = 0.4  # text that is brighter than this needs a dark background

WIDTHS = (80, 62, 48, 36)
KEPT_CLEAR = ("buttons", "hand", "market", "risk:")  # the parts that a choice is made from
BACKGROUND = "#4d3a10"  # warm, so that it is not taken for one of the game's panels
# What it costs to cover a cell. Empty ones cost a little, so that a wide box is preferred to a tall one.
EMPTY, PICTURE, TEXT, POINTED_AT = 1, 3, 20, 1000


def caption_height(paragraphs: Sequence[str], width: int) -> int:
    """Return how many rows a caption of this width needs."""
    return sum(len(wrapped(paragraph, width - 3)) for paragraph in paragraphs)


def draw_caption(canvas: Canvas, room: Rect, paragraphs: Sequence[str]) -> None:
    """Draw a caption at the top of `room`, no taller than it needs to be."""
    height = min(room.height, caption_height(paragraphs, room.width))
    box = room.row(0, height)
    canvas.fill(box, ROW)
    canvas.fill(box.columns(0, 1), GOLD)
    canvas.paragraphs(box.columns(2, box.width - 3), paragraphs)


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
