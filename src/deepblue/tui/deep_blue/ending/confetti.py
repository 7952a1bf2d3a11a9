"""Gems that fall to mark a win."""

from deepblue.core.luck import roll
from deepblue.tui.kit.canvas import Canvas, Rect
from deepblue.tui.kit.palette import ALARM, GOLD, GOOD, PLAYERS, TEXT

CONFETTI_SECONDS = 2.5
CONFETTI = (("●", GOLD), ("◆", ALARM), ("■", TEXT), ("▲", GOOD), ("▼", PLAYERS["violet"]))


def draw_confetti(canvas: Canvas, sea: Rect, progress: float) -> None:
    """Draw gems that fall from the top of the sea, each as far as its own resting place."""
    fallen = 1 - (1 - progress) ** 2
    for piece in range(sea.width * sea.height // 28):
        luck = roll(piece, "confetti")
        x, depth = luck % sea.width, luck // sea.width % sea.height
        if (y := round(depth - sea.height * (1 - fallen))) >= 0:
            glyph, color = CONFETTI[piece % len(CONFETTI)]
            canvas.put_cells(sea.x + x, sea.y + y, [(glyph, color, "", False)])
