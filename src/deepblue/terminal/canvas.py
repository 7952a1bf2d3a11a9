"""A grid of cells to draw on. Later drawing covers earlier, and text keeps the background under it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from deepblue.terminal.markup import PANEL, TEXT, Align, Cell, Cells, Column, cells, table_row, wrapped

Point = tuple[int, int]  # a column and a row


class Rect(NamedTuple):
    """A rectangle of cells. `right` and `bottom` are just outside it."""

    x: int
    y: int
    width: int
    height: int = 1

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def contains(self, point: Point | None) -> bool:
        return point is not None and self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def row(self, number: int, height: int = 1) -> "Rect":
        """Return `height` rows from row `number` on. A negative number counts from the bottom."""
        return Rect(self.x, self.y + number if number >= 0 else self.bottom + number, self.width, height)

    def below(self, rows: int) -> "Rect":
        """Return what is left under the first `rows` rows."""
        return self.row(rows, self.height - rows)

    def columns(self, start: int, width: int | None = None) -> "Rect":
        """Return `width` columns from `start` on, or all the rest."""
        return Rect(self.x + start, self.y, self.width - start if width is None else width, self.height)

    def inset(self, across: int, down: int = 0) -> "Rect":
        """Return the rectangle with these margins taken off each side."""
        return Rect(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def within(self, other: "Rect") -> "Rect":
        """Return the part that is inside another rectangle, which may have no cells."""
        x, y = max(self.x, other.x), max(self.y, other.y)
        return Rect(
            x, y, max(min(self.right, other.right) - x, 0), max(min(self.bottom, other.bottom) - y, 0)
        )

    def centered(self, width: int, height: int) -> "Rect":
        return Rect(self.x + (self.width - width) // 2, self.y + (self.height - height) // 2, width, height)


class Canvas:
    """A grid of cells, with ways to paint markup onto it. Whatever falls outside is clipped."""

    def __init__(self, width: int, height: int) -> None:
        self.area = Rect(0, 0, width, height)
        self.rows: list[list[Cell]] = [[(" ", TEXT, PANEL, False)] * width for _ in range(height)]

    def fill(self, rect: Rect, background: str) -> None:
        left, right = max(rect.x, 0), max(min(rect.right, self.area.width), 0)
        for row in self.rows[max(rect.y, 0) : max(rect.bottom, 0)]:
            row[left:right] = [(" ", TEXT, background, False)] * (right - left)

    def recolor(self, rect: Rect, change: Callable[[Cell], Cell]) -> None:
        """Pass every cell of a rectangle through `change`."""
        left, right = max(rect.x, 0), max(rect.right, 0)
        for row in self.rows[max(rect.y, 0) : max(rect.bottom, 0)]:
            row[left:right] = map(change, row[left:right])

    def paste(self, other: "Canvas", x: int, y: int) -> None:
        """Copy another canvas onto this one, with its top left corner at `x`, `y`."""
        for row, source in zip(self.rows[y:], other.rows, strict=False):
            row[x : x + len(source)] = source[: len(row) - x]

    @contextmanager
    def clipped(self, rect: Rect) -> Iterator[None]:
        """Keep only what the block draws inside a rectangle."""
        rows, self.rows = self.rows, [row.copy() for row in self.rows]
        yield
        for y in range(rect.y, rect.bottom):
            rows[y][rect.x : rect.right] = self.rows[y][rect.x : rect.right]
        self.rows = rows

    def put_cells(self, x: int, y: int, line: Sequence[Cell]) -> None:
        """Draw a line of cells. Those with no background keep the one under them."""
        if not 0 <= y < len(self.rows):
            return
        row = self.rows[y]
        if x < 0 or x + len(line) > len(row):
            x, line = max(x, 0), line[max(-x, 0) : max(len(row) - x, 0)]
        for letter, color, background, bold in line:
            row[x] = (letter, color or TEXT, background or row[x][2], bold)
            x += 1

    def put(self, x: int, y: int, markup: str) -> int:
        """Draw markup from `x`, `y` on, and return the column after it."""
        self.put_cells(x, y, line := cells(markup))
        return x + len(line)

    def write(self, rect: Rect, markup: str, align: Align = "left") -> None:
        """Draw one line of markup in the top row of `rect`, cut with an ellipsis if it is too long."""
        line = cells(markup)
        if len(line) > rect.width:
            line = (*line[: rect.width - 1], ("…", *line[rect.width - 1][1:])) if rect.width > 0 else ()
        spare = rect.width - len(line)
        self.put_cells(rect.x + {"left": 0, "center": spare // 2, "right": spare}[align], rect.y, line)

    def write_ends(self, rect: Rect, left: str, right: str) -> None:
        """Draw markup at both ends of one line. If they do not fit, the left end is cut."""
        self.write(rect._replace(width=rect.width - len(cells(right))), left)
        self.write(rect, right, "right")

    def table_row(self, row: Rect, columns: tuple[Column, ...], texts: Iterable[str]) -> None:
        """Draw one row of a table, with markup for as many of its columns as there are texts."""
        self.put_cells(row.x, row.y, table_row(columns, tuple(texts), row.width))

    def lines(self, rect: Rect, lines: Sequence[Cells]) -> None:
        """Draw as many ready-made lines as fit."""
        for number, line in enumerate(lines[: max(rect.height, 0)]):
            self.put_cells(rect.x, rect.y + number, line[: rect.width])

    def paragraphs(self, rect: Rect, texts: Iterable[str]) -> None:
        """Wrap paragraphs of markup, and draw as many lines as fit."""
        self.lines(rect, [line for text in texts for line in wrapped(text, rect.width)])

    def last_paragraphs(self, rect: Rect, texts: Sequence[str]) -> None:
        """Draw as many of the last paragraphs as fit whole."""
        shown: list[Cells] = []
        for text in reversed(texts):
            lines = wrapped(text, rect.width)
            if len(shown) + len(lines) > rect.height and shown:
                break
            shown[:0] = lines
        self.lines(rect, shown[max(0, len(shown) - rect.height) :])
