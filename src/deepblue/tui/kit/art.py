"""The sea, and pixel pictures: two pixels a cell, one above the other."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from deepblue.core.luck import roll
from deepblue.tui.kit.canvas import Canvas, Rect
from deepblue.tui.kit.palette import FOAM, SEA, WOOD, blend


@lru_cache(maxsize=16)
def sea(width: int, height: int) -> Canvas:
    """Deep at the top left, shallow at the bottom right. Shared, so paste it before drawing on it."""
    canvas = Canvas(width, height)
    for y in range(height):
        for x in range(width):
            canvas.rows[y][x] = (" ", FOAM, SEA[int(len(SEA) * (0.6 * x / width + 0.4 * y / height))], False)
    for wave in range(width * height // 70):
        luck = roll(wave, "waves")
        x, y = luck % width, luck // width % height
        canvas.put(x, y, f"[{blend(canvas.rows[y][x][2], FOAM, 0.3)}]{'~' * (1 + wave % 2)}")
    return canvas


def fade_down(canvas: Canvas, rect: Rect, shades: Sequence[str]) -> None:
    for number in range(rect.height):
        canvas.fill(rect.row(number), shades[number * len(shades) // rect.height])


class Sprite(NamedTuple):
    """Rows of letters, each a key of `colors`. A dot is clear."""

    picture: str
    colors: Mapping[str, str]

    def size(self, scale: int = 1) -> tuple[int, int]:
        rows = self.picture.split()
        return len(rows[0]) * scale, (len(rows) * scale + 1) // 2

    def shadow(self, color: str) -> "Sprite":
        return Sprite(self.picture, dict.fromkeys(self.colors, color))

    def draw(self, canvas: Canvas, within: Rect, scale: int = 1) -> None:
        at = within.centered(*self.size(scale))
        rows = [
            [self.colors.get(dot, "") for dot in row for _ in range(scale)] for row in self.picture.split()
        ]
        rows = [row for row in rows for _ in range(scale)] + [[""] * at.width]
        for y in range(at.height):
            for x, (upper, lower) in enumerate(zip(rows[2 * y], rows[2 * y + 1], strict=True)):
                if upper == lower != "":
                    canvas.stamp(at.x + x, at.y + y, [("█", upper, "", False)])
                elif upper or lower:
                    canvas.stamp(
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
