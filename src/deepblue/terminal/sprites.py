"""Pixel pictures, at two pixels a cell, and the sea behind them. Sprites are kept in `data/sprites`."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import zip_longest
from typing import NamedTuple

import tomli

from deepblue.core.files import DATA
from deepblue.core.luck import roll
from deepblue.terminal.canvas import Canvas, Rect
from deepblue.terminal.markup import FOAM, SEA, Cell, wave_tint


class Sprite(NamedTuple):
    """A pixel picture, as rows of letters. Each letter is a key of `colors`, and a dot is clear."""

    picture: str
    colors: Mapping[str, str]

    def size(self, scale: int = 1) -> tuple[int, int]:
        """Return the width and height in cells."""
        rows = self.picture.split()
        return len(rows[0]) * scale, (len(rows) * scale + 1) // 2

    def recolored(self, **letters: str) -> "Sprite":
        """Return the same picture with other colors for some letters. An empty color is clear."""
        return Sprite(self.picture, {**self.colors, **letters})

    def shadow(self, color: str) -> "Sprite":
        """Return the same shape in one color."""
        return Sprite(self.picture, dict.fromkeys(self.colors, color))

    def draw(self, canvas: Canvas, within: Rect, scale: int = 1) -> None:
        """Draw the picture in the middle of `within`."""
        at = within.centered(*self.size(scale))
        self.put(canvas, at.x, at.y, scale)

    def put(self, canvas: Canvas, x: int, y: int, scale: int = 1) -> None:
        """Draw the picture with its top left corner at `x`, `y`."""
        rows, width, height = canvas.rows, canvas.area.width, canvas.area.height
        for across, down, cell in _cells(self.picture, tuple(self.colors.items()), scale):
            if 0 <= x + across < width and 0 <= y + down < height:
                row = rows[y + down]
                row[x + across] = cell if cell[2] else (cell[0], cell[1], row[x + across][2], False)


def sprite(sheet: str, name: str) -> Sprite:
    """Return a picture from `data/sprites/SHEET.toml`."""
    return sprite_sheet(sheet)[name]


@cache
def sprite_sheet(sheet: str) -> Mapping[str, Sprite]:
    """Return all the pictures of a sheet, by name."""
    tables = tomli.loads((DATA / "sprites" / f"{sheet}.toml").read_text(encoding="utf-8"))
    return {name: Sprite(picture, tables["colors"]) for name, picture in tables["pictures"].items()}


@lru_cache(maxsize=512)
def _cells(
    picture: str, colors: tuple[tuple[str, str], ...], scale: int
) -> tuple[tuple[int, int, Cell], ...]:
    """Return the column, row and cell of each part of a picture that is not clear."""
    ink = dict(colors)
    pixels = [
        [ink.get(letter, "") for letter in row for _ in range(scale)]
        for row in picture.split()
        for _ in range(scale)
    ]
    return tuple(
        (x, y, _cell(upper, lower))
        for y, (uppers, lowers) in enumerate(zip(pixels[::2], [*pixels[1::2], []], strict=False))
        for x, (upper, lower) in enumerate(zip_longest(uppers, lowers, fillvalue=""))
        if upper or lower
    )


def _cell(upper: str, lower: str) -> Cell:
    if upper == lower:
        return "█", upper, "", False
    return ("▀", upper, lower, False) if upper else ("▄", lower, "", False)


@lru_cache(maxsize=16)
def sea_backdrop(width: int, height: int) -> Canvas:
    """Return a sea with waves, darkest at the top left. It is cached, so paste it and draw on the copy."""
    canvas = Canvas(width, height)
    for y in range(height):
        for x in range(width):
            canvas.rows[y][x] = (" ", FOAM, SEA[int(len(SEA) * (0.6 * x / width + 0.4 * y / height))], False)
    for wave in range(width * height // 70):
        luck = roll(wave, "waves")
        x, y = luck % width, luck // width % height
        canvas.put(x, y, f"[{wave_tint(canvas.rows[y][x][2])}]{'~' * (1 + wave % 2)}")
    return canvas


def fill_gradient(canvas: Canvas, rect: Rect, shades: Sequence[str]) -> None:
    """Fill a rectangle with these shades, from top to bottom."""
    for number in range(rect.height):
        canvas.fill(rect.row(number), shades[number * len(shades) // rect.height])
