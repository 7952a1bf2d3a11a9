"""The board, drawn from the set's grid. A space shows its number, what is on it, and the steps to Finish."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from deepblue.games.deep_sea_diving.engine.pieces import SHIP, Board
from deepblue.games.deep_sea_diving.engine.state import State
from deepblue.games.deep_sea_diving.notation import space_word
from deepblue.tui.kit.art import fill_gradient
from deepblue.tui.kit.canvas import Canvas, Rect
from deepblue.tui.kit.palette import DARK, FOAM, GOLD, QUIET, SEA, WOOD
from deepblue.tui.kit.player_styles import PlayerStyles

WIDTH, LINK = 6, 2  # of a space, and the column of its links up and down


class SpaceKind(NamedTuple):
    """How one kind of space looks."""

    mark: str
    background: str
    word: str


UNKNOWN = SpaceKind("?", "#3a2f5c", "unknown danger")
DANGER = SpaceKind("!", "#b8282e", "danger")
STARFISH = SpaceKind("★", "#ff9e64", "starfish")
TREASURE = SpaceKind("$", GOLD, "treasure")
SAFE = SpaceKind("✓", "#1f7a4d", "safe")
KINDS = (UNKNOWN, DANGER, STARFISH, TREASURE, SAFE)


def chip(kind: SpaceKind, text: str = "") -> str:
    """Return markup for a kind of space: its mark on its color, after any `text`."""
    mark, back, _ = kind
    return f"[b {DARK if kind in (STARFISH, TREASURE) else '#ffffff'} on {back}]{text}{mark}[/]"


def kind_of(state: State, space: int) -> SpaceKind:
    if state.is_face_down(space):
        return UNKNOWN if space in state.components.board.spots else STARFISH
    return DANGER if state.danger(space) else TREASURE if state.treasure(space) else SAFE


@lru_cache(maxsize=4)
def plot(board: Board, room: Rect) -> Mapping[str, Rect]:
    """Return where each cell of the grid goes, by its label."""
    columns, rows = max(map(len, board.grid)), len(board.grid)
    across, down = min(11, (room.width - 3) // columns), min(4, room.height // rows)
    box = room.centered((columns - 1) * across + WIDTH, (rows - 1) * down + 2)
    cells = ((cell, x, y) for y, row in enumerate(board.grid) for x, cell in enumerate(row) if cell)
    return {cell: Rect(box.x + x * across, box.y + 1 + y * down, WIDTH) for cell, x, y in cells}


def draw_reef(
    canvas: Canvas, room: Rect, state: State, styles: PlayerStyles, marks: Mapping[int, str]
) -> dict[int, Rect]:
    """Draw the board and the divers, and return where each space is. `marks` replace those distances."""
    board, cells = state.components.board, plot(state.components.board, room)
    spaces = {space: cells[space_word(space)] for space in board.steps}
    fill_gradient(canvas, room, SEA[::-1])
    way_down = [cells[label] for label in ("ship", "start") if label in cells] + [spaces[board.start]]
    way_up = [spaces[board.finish]] + [cells[label] for label in ("finish", "ship") if label in cells]
    for one, other in (
        *pairwise(way_down),
        *pairwise(way_up),
        *((spaces[a], spaces[b]) for a, b in board.links),
    ):
        _draw_link(canvas, one, other)
    for label in ("start", "finish"):
        if label in cells:
            canvas.put(cells[label].x, cells[label].y, f"[b]{label.title()}")
    for space, rect in spaces.items():
        if space == SHIP:
            canvas.put(rect.x, rect.y, f"[{WOOD}]▜[b #ffffff on {WOOD}]SHIP[/]▛")
        else:
            distance = f"[{QUIET} on {DARK}]↑{board.to_finish[space]:<2}"
            canvas.put(rect.x, rect.y, chip(kind_of(state, space), f"{space:>2}") + distance)
        if space in marks:
            canvas.write(rect, marks[space], "right")
        _draw_divers(
            canvas,
            rect,
            styles,
            [seat for seat, diver in enumerate(state.divers) if diver.at == space],
            space,
        )
    return spaces


def _draw_link(canvas: Canvas, one: Rect, other: Rect) -> None:
    first, second = sorted((one, other))
    if first.y == second.y:
        canvas.put(first.right, first.y, f"[{FOAM}]{'─' * (second.x - first.right)}")
    elif first.x == second.x:
        for y in range(first.y + 1, second.y):
            canvas.put(first.x + LINK, y, f"[{FOAM}]│")


def _draw_divers(canvas: Canvas, rect: Rect, styles: PlayerStyles, seats: list[int], space: int) -> None:
    """Draw the divers above their space, on either side of its link, with shorter names in a crowd."""
    tags = [styles.tag(seat, 3 if space == SHIP or len(seats) <= 2 else 2) for seat in seats]
    above, half = rect.row(-2), -(-len(tags) // 2)
    gap = " " if space == SHIP else ""
    canvas.write(above.columns(LINK - 8, 8), gap.join(tags[:half]), "right")
    canvas.write(above.columns(LINK + 1, 8), gap.join(tags[half:]))
