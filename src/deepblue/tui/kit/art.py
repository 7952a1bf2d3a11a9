"""The sea and gradients."""

from collections.abc import Sequence
from functools import lru_cache

from deepblue.core.luck import roll
from deepblue.tui.kit.canvas import Canvas, Rect
from deepblue.tui.kit.palette import FOAM, SEA, wave_tint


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
