"""A captain's portrait, with some words beside it."""

from collections.abc import Sequence

from deepblue.games.captains import Captain
from deepblue.tui.kit.canvas import Canvas, Rect
from deepblue.tui.kit.palette import BAR, ROW
from deepblue.tui.kit.sprites import sprite

PORTRAIT_WIDTH, PORTRAIT_HEIGHT = 14, 6


def draw_captain(
    canvas: Canvas, box: Rect, captain: Captain, paragraphs: Sequence[str], only_ascii: bool, color: str = BAR
) -> None:
    """Draw a portrait with markup beside it. ASCII would blur a face, so there the words stand alone."""
    canvas.fill(box, color)
    if not only_ascii:
        canvas.fill(frame := box.columns(0, PORTRAIT_WIDTH), ROW)
        sprite("captains", captain.id).draw(canvas, frame)
        box = box.columns(PORTRAIT_WIDTH)
    canvas.paragraphs(box.inset(2).below(1), paragraphs)
