"""The sea, gradients and the treasure chest."""

from collections.abc import Sequence
from functools import lru_cache

from deepblue.core.luck import roll
from deepblue.tui.kit.canvas import Canvas, Rect
from deepblue.tui.kit.palette import FOAM, SEA, WOOD, wave_tint
from deepblue.tui.kit.sprites import Sprite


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
