"""A box of teaching text, laid over a game's picture."""

from collections.abc import Sequence

from deepblue.tui.kit.canvas import Canvas, Rect
from deepblue.tui.kit.markup import wrapped
from deepblue.tui.kit.palette import GOLD, ROW


def caption_height(paragraphs: Sequence[str], width: int) -> int:
    """Return how many rows a caption of this width needs."""
    return sum(len(wrapped(paragraph, width - 3)) for paragraph in paragraphs)


def draw_caption(canvas: Canvas, room: Rect, paragraphs: Sequence[str], from_bottom: bool = False) -> None:
    """Draw a caption at the top or bottom of `room`, no taller than it needs to be."""
    height = min(room.height, caption_height(paragraphs, room.width))
    box = room.row(room.height - height if from_bottom else 0, height)
    canvas.fill(box, ROW)
    canvas.fill(box.columns(0, 1), GOLD)
    canvas.paragraphs(box.columns(2, box.width - 3), paragraphs)
