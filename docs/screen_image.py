"""Draws a terminal's cells as an image."""

from functools import cache

from PIL import Image, ImageDraw, ImageFont
from pyte.screens import Char

Cells = tuple[tuple[Char, ...], ...]
Box = tuple[int, int, int, int]

WIDTH, HEIGHT, BASELINE, FONT_SIZE = 12, 24, 19, 20  # of a cell, in pixels
MARGIN = 12
FOREGROUND, BACKGROUND = "#d0d0d0", "#0a1420"

# A font's block characters leave seams, so they are filled as boxes: left, top, right and bottom, in eighths.
UPPER, LOWER = (0, 0, 8, 4), (0, 4, 8, 8)
UPPER_LEFT, UPPER_RIGHT, LOWER_LEFT, LOWER_RIGHT = (0, 0, 4, 4), (4, 0, 8, 4), (0, 4, 4, 8), (4, 4, 8, 8)
BLOCKS: dict[str, list[Box]] = {
    **{block: [(0, 8 - height, 8, 8)] for height, block in enumerate("▁▂▃▄▅▆▇█", 1)},
    **{block: [(0, 0, width, 8)] for width, block in enumerate("▏▎▍▌▋▊▉", 1)},
    "▀": [UPPER],
    "▔": [(0, 0, 8, 1)],
    "▐": [(4, 0, 8, 8)],
    "▕": [(7, 0, 8, 8)],
    "▘": [UPPER_LEFT],
    "▝": [UPPER_RIGHT],
    "▖": [LOWER_LEFT],
    "▗": [LOWER_RIGHT],
    "▚": [UPPER_LEFT, LOWER_RIGHT],
    "▞": [UPPER_RIGHT, LOWER_LEFT],
    "▛": [UPPER, LOWER_LEFT],
    "▜": [UPPER, LOWER_RIGHT],
    "▙": [LOWER, UPPER_LEFT],
    "▟": [LOWER, UPPER_RIGHT],
}
SHADES = {"░": 0.25, "▒": 0.5, "▓": 0.75}


def draw_screen(cells: Cells) -> Image.Image:
    """Draw rows of cells, inside a margin."""
    size = len(cells[0]) * WIDTH + 2 * MARGIN, len(cells) * HEIGHT + 2 * MARGIN
    image = Image.new("RGB", size, BACKGROUND)
    for y, row in enumerate(cells):
        for x, cell in enumerate(row):
            image.paste(_draw_cell(cell), (MARGIN + x * WIDTH, MARGIN + y * HEIGHT))
    return image


@cache
def _draw_cell(cell: Char) -> Image.Image:
    color = FOREGROUND if cell.fg == "default" else f"#{cell.fg}"
    image = Image.new("RGB", (WIDTH, HEIGHT), BACKGROUND if cell.bg == "default" else f"#{cell.bg}")
    if cell.data in BLOCKS:
        for left, top, right, bottom in BLOCKS[cell.data]:
            image.paste(
                color, (left * WIDTH // 8, top * HEIGHT // 8, right * WIDTH // 8, bottom * HEIGHT // 8)
            )
    elif cell.data in SHADES:
        image = Image.blend(image, Image.new("RGB", image.size, color), SHADES[cell.data])
    else:
        ImageDraw.Draw(image).text((0, BASELINE), cell.data, color, _font(cell.bold), anchor="ls")
    return image


@cache
def _font(bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype("DejaVuSansMono-Bold.ttf" if bold else "DejaVuSansMono.ttf", FONT_SIZE)
