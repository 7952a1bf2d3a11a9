"""Where the sea, each space and the side panel go, for any board in any window."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from deepblue.games.deep_sea_diving.engine.pieces import SHIP, Board
from deepblue.games.deep_sea_diving.notation import space_word
from deepblue.tui.kit.canvas import Rect

NARROWEST_PANEL, WIDEST_PANEL = 25, 47


class Size(NamedTuple):
    """The cells that a space takes, the least gap beside it, and the rows of sky."""

    width: int
    height: int
    gap: int
    sky: int


HUGE, LARGE, SMALL = SIZES = Size(11, 5, 1, 6), Size(7, 3, 1, 6), Size(5, 2, 0, 2)


@dataclass(frozen=True, eq=False)
class Layout:
    """The parts of the page."""

    size: Size
    sea: Rect
    panel: Rect
    cells: Mapping[str, Rect]  # by their labels in the board's grid
    spaces: Mapping[int, Rect]
    surface: int  # the first row of water
    hull: Rect | None  # if Start, the ship and Finish lie side by side at the surface

    @property
    def ship(self) -> Rect:
        return self.hull or self.spaces[SHIP]


@lru_cache(maxsize=4)
def layout_for(board: Board, area: Rect) -> Layout:
    """Return the layout with the largest spaces that fit."""
    columns, rows = max(map(len, board.grid)), len(board.grid)
    height = area.height - 2  # the explaining line and the key bar are below
    least_panel = max(NARROWEST_PANEL, min(area.width // 4, 31))
    fitting = (
        size
        for size in SIZES
        if columns * (size.width + size.gap) <= area.width - least_panel
        and size.sky + rows * (size.height + 1) <= height
    )
    size = next(fitting, SMALL)
    spare = area.width - columns * (size.width + size.gap) - size.gap
    panel_width = max(least_panel, min(spare, area.width * 3 // 10, WIDEST_PANEL))
    sea = Rect(0, 0, area.width - panel_width, height)
    across = min(sea.width // columns, size.width + 5)
    down = max(size.height + 1, min((height - size.sky) // rows, size.height + 2))
    left = (sea.width - (columns - 1) * across - size.width) // 2
    top = size.sky + max(0, height - size.sky - rows * down) // 2
    cells = {
        label: Rect(left + x * across, top + y * down, size.width, size.height)
        for y, row in enumerate(board.grid)
        for x, label in enumerate(row)
        if label
    }
    spaces = {space: cells[space_word(space)] for space in board.steps}
    hull = Rect(cells["ship"].x - across, top, 2 * across + size.width, size.height)
    ends = {cells.get("start"), cells.get("finish")}
    is_whole = ends == {hull.columns(0, size.width), hull.columns(2 * across)} and cells["ship"].y == top
    panel = Rect(sea.width, 0, panel_width, height + 1)
    return Layout(size, sea, panel, cells, spaces, top, hull if is_whole else None)
