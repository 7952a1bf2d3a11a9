"""The sea, and pixel pictures: two pixels a cell, one above the other."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from deepblue.core.luck import roll
from deepblue.tui.kit.canvas import Canvas, Rect
from deepblue.tui.kit.palette import FOAM, SEA, WOOD, blend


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
        canvas.put(x, y, f"[{blend(canvas.rows[y][x][2], FOAM, 0.3)}]{'~' * (1 + wave % 2)}")
    return canvas


def fill_gradient(canvas: Canvas, rect: Rect, shades: Sequence[str]) -> None:
    """Fill a rectangle with these shades, from top to bottom."""
    for number in range(rect.height):
        canvas.fill(rect.row(number), shades[number * len(shades) // rect.height])


class Sprite(NamedTuple):
    """A pixel picture, as rows of letters. Each letter is a key of `colors`, and a dot is clear."""

    picture: str
    colors: Mapping[str, str]

    def size(self, scale: int = 1) -> tuple[int, int]:
        """Return the width and height in cells."""
        rows = self.picture.split()
        return len(rows[0]) * scale, (len(rows) * scale + 1) // 2

    def shadow(self, color: str) -> "Sprite":
        """Return the same shape in one color."""
        return Sprite(self.picture, dict.fromkeys(self.colors, color))

    def draw(self, canvas: Canvas, within: Rect, scale: int = 1) -> None:
        """Draw the picture in the middle of `within`."""
        at = within.centered(*self.size(scale))
        rows = [
            [self.colors.get(dot, "") for dot in row for _ in range(scale)] for row in self.picture.split()
        ]
        rows = [row for row in rows for _ in range(scale)] + [[""] * at.width]
        for y in range(at.height):
            for x, (upper, lower) in enumerate(zip(rows[2 * y], rows[2 * y + 1], strict=True)):
                if upper == lower != "":
                    canvas.put_cells(at.x + x, at.y + y, [("█", upper, "", False)])
                elif upper or lower:
                    canvas.put_cells(
                        at.x + x, at.y + y, [("▀" if upper else "▄", upper or lower, upper and lower, False)]
                    )


CHEST = Sprite(
    """
    ....wwwwwwwwwwww....
    ...wwtwwwwwwwwtww...
    ...wwtwwwwwwwwtww...
    ...kkkkggkrkkkkkk...
    ...kgglgggsggpggk...
    ..gggrggglggggeggg..
    ...ttttttlltttttt...
    ...wwtwwwllwwwtww...
    g..wwtwwwwwwwwtww..s
    gg.dddddddddddddd.rg
    """,
    {"w": WOOD, "t": "#c9963c", "d": "#5b3a20", "k": "#24160b", "g": "#ffcf40", "l": "#fff0a8"}
    | {"r": "#f24a55", "s": "#dde5ee", "p": "#b573f2", "e": "#4fd47c"},
)
