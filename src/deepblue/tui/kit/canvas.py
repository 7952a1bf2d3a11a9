"""A grid of cells to draw on. Later drawing covers earlier, and text keeps the background under it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

from deepblue.tui.kit.markup import Cell, Cells, cells, wrapped
from deepblue.tui.kit.palette import PANEL, TEXT

Align = Literal["left", "center", "right"]
Columns = Sequence[tuple[int, int, Align]]  # the start and width of each; a width of 0 takes the rest


class Rect(NamedTuple):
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

    def row(self, number: int, height: int = 1) -> "Rect":
        """Negative numbers count from the bottom."""
        return Rect(self.x, self.y + number if number >= 0 else self.bottom + number, self.width, height)

    def below(self, rows: int) -> "Rect":
        return self.row(rows, self.height - rows)

    def columns(self, start: int, width: int | None = None) -> "Rect":
        return Rect(self.x + start, self.y, self.width - start if width is None else width, self.height)

    def inset(self, across: int, down: int = 0) -> "Rect":
        return Rect(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def centered(self, width: int, height: int) -> "Rect":
        return Rect(self.x + (self.width - width) // 2, self.y + (self.height - height) // 2, width, height)


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.area = Rect(0, 0, width, height)
        self.rows: list[list[Cell]] = [[(" ", TEXT, PANEL, False)] * width for _ in range(height)]

    def fill(self, rect: Rect, back: str) -> None:
        left, right = max(rect.x, 0), min(rect.right, self.area.width)
        for row in self.rows[max(rect.y, 0) : max(rect.bottom, 0)]:
            row[left:right] = [(" ", TEXT, back, False)] * (right - left)

    def recolor(self, rect: Rect, change: Callable[[Cell], Cell]) -> None:
        left = max(rect.x, 0)
        for row in self.rows[max(rect.y, 0) : max(rect.bottom, 0)]:
            row[left : rect.right] = map(change, row[left : rect.right])

    def paste(self, other: "Canvas", x: int, y: int) -> None:
        for row, source in zip(self.rows[y:], other.rows, strict=False):
            row[x : x + len(source)] = source[: len(row) - x]

    def stamp(self, x: int, y: int, line: Iterable[Cell]) -> None:
        if not 0 <= y < len(self.rows):
            return
        row = self.rows[y]
        for at, (letter, color, back, bold) in enumerate(line, x):
            if 0 <= at < len(row):
                row[at] = (letter, color or TEXT, back or row[at][2], bold)

    def put(self, x: int, y: int, markup: str) -> int:
        """Returns the column after the text."""
        self.stamp(x, y, line := cells(markup))
        return x + len(line)

    def write(self, rect: Rect, markup: str, align: Align = "left") -> None:
        """One line, cut to fit."""
        line = cells(markup)
        if len(line) > rect.width:
            line = (*line[: rect.width - 1], ("…", *line[rect.width - 1][1:])) if rect.width > 0 else ()
        spare = rect.width - len(line)
        self.stamp(rect.x + {"left": 0, "center": spare // 2, "right": spare}[align], rect.y, line)

    def between(self, rect: Rect, left: str, right: str) -> None:
        """One line with two ends. The left end gives way."""
        self.write(rect._replace(width=rect.width - len(cells(right))), left)
        self.write(rect, right, "right")

    def columns(self, row: Rect, columns: Columns, texts: Iterable[str]) -> None:
        for (start, width, align), text in zip(columns, texts, strict=False):
            self.write(row.columns(start, width or None), text, align)

    def lines(self, rect: Rect, lines: Sequence[Cells]) -> None:
        for number, line in enumerate(lines[: max(rect.height, 0)]):
            self.stamp(rect.x, rect.y + number, line[: rect.width])

    def paragraphs(self, rect: Rect, texts: Iterable[str]) -> None:
        self.lines(rect, [line for text in texts for line in wrapped(text, rect.width)])

    def tail(self, rect: Rect, texts: Sequence[str]) -> None:
        """As many of the last paragraphs as fit."""
        shown: list[Cells] = []
        for text in reversed(texts):
            lines = wrapped(text, rect.width)
            if len(shown) + len(lines) > rect.height and shown:
                break
            shown[:0] = lines
        self.lines(rect, shown[max(0, len(shown) - rect.height) :])
