"""Sprites that are put together as they are needed: divers in their colors, big numbers and heaps."""

from collections.abc import Sequence
from functools import lru_cache

from deepblue.tui.kit.canvas import Canvas, Rect
from deepblue.tui.kit.palette import blend
from deepblue.tui.kit.sprites import Sprite, sprite


def place(canvas: Canvas, picture: Sprite, x: int, y: int, scale: int = 1) -> Rect:
    """Draw a sprite with its top left corner at `x`, `y`, and return the cells that it covers."""
    picture.put(canvas, x, y, scale)
    return Rect(x, y, *picture.size(scale))


def shade(color: str, share: float = 0.25) -> str:
    return blend(color, "#000000", share)


def fill_rounded(canvas: Canvas, rect: Rect, color: str) -> None:
    """Fill a rectangle, but for a pixel at each corner."""
    canvas.fill(rect.inset(1), color)
    canvas.fill(rect.inset(0, 1), color)
    for x in (rect.x, rect.right - 1):
        canvas.put(x, rect.y, f"[{color}]▄")
        canvas.put(x, rect.bottom - 1, f"[{color}]▀")


@lru_cache(maxsize=64)
def suited(name: str, color: str) -> Sprite:
    """Return a picture from the divers' sheet in a player's color."""
    suit = {"h": blend(color, "#ffffff", 0.55), "a": color, "l": shade(color), "K": shade(color, 0.55)}
    return sprite("dive-divers", name).recolored(**suit)


@lru_cache(maxsize=256)
def big_number(text: str, color: str, is_raised: bool = False) -> Sprite:
    """Return digits and signs three rows high. The spare half row is on top, unless `is_raised`."""
    signs = [sprite("dive-digits", sign).picture.split() for sign in text]
    rows = [".".join(row) for row in zip(*signs, strict=True)]
    return Sprite(" ".join(rows if is_raised else ["." * len(rows[0]), *rows]), {"x": color})


def collage(parts: Sequence[tuple[Sprite, int, int]], columns: int, rows: int) -> Sprite:
    """Join sprites of one sheet into a picture of so many cells. Each comes with its corner, in pixels."""
    pixels = [["."] * columns for _ in range(2 * rows)]
    for part, left, top in parts:
        for y, line in enumerate(part.picture.split(), top):
            pixels[y][left : left + len(line)] = line
    return Sprite(" ".join(map("".join, pixels)), parts[0][0].colors)
