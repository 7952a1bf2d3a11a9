"""What never moves: the sky, the ship, and rock with a chamber for each space and a tunnel for each link."""

from functools import lru_cache
from itertools import combinations, pairwise

from deepblue.core.luck import roll
from deepblue.games.deep_sea_diving.engine.pieces import SHIP, Board
from deepblue.tui.deep_sea_diving.layout import SMALL, Layout
from deepblue.tui.kit.canvas import Canvas, Rect
from deepblue.tui.kit.palette import blend
from deepblue.tui.kit.sprites import sprite

AIR, WATER, HULL = "#a5dcf7", "#1468b0", "#74451f"
ROCK, PEBBLE, LEDGE = "#2a2144", "#382c50", "#8c7066"
ROCK_CELL = ("░", ROCK, ROCK, False)  # the shading shows only where colors do not


@lru_cache(maxsize=2)
def backdrop(board: Board, layout: Layout) -> Canvas:
    """Return the empty reef. It is cached, so paste it and draw on the copy."""
    canvas = Canvas(layout.sea.width, layout.sea.height)
    canvas.recolor(canvas.area, lambda _: ROCK_CELL)
    links = _links(board, layout)
    shallows = _shallows(layout)
    for water in (*layout.cells.values(), *shallows, *(_tunnel(*link) for link in links)):
        canvas.fill(water, WATER)
    for one, other in combinations(sorted(layout.spaces.values()), 2):
        if (one.right, one.y) == other[:2] and (one, other) not in links:
            canvas.recolor(other.columns(0, 1), lambda _: ROCK_CELL)
    _decorate(canvas, layout, shallows)
    draw_sky(canvas, layout.surface, has_weather=layout.size is not SMALL)
    _draw_ship(canvas, layout)
    return canvas


def _links(board: Board, layout: Layout) -> set[tuple[Rect, Rect]]:
    """Return the pairs of cells that a tunnel joins, the left or upper one first."""
    cells, spaces = layout.cells, layout.spaces
    way_down = [cells[label] for label in ("ship", "start") if label in cells] + [spaces[board.start]]
    way_up = [spaces[board.finish]] + [cells[label] for label in ("finish", "ship") if label in cells]
    pairs = (*pairwise(way_down), *pairwise(way_up), *((spaces[a], spaces[b]) for a, b in board.links))
    return {(min(pair), max(pair)) for pair in pairs if pair[0].x == pair[1].x or pair[0].y == pair[1].y}


def _tunnel(one: Rect, other: Rect) -> Rect:
    if one.y == other.y:
        return one._replace(width=other.right - one.x)
    return one._replace(height=other.bottom - one.y).inset(1)


def _shallows(layout: Layout) -> list[Rect]:
    """Return the open water on each side of the top row of spaces."""
    row = layout.sea.row(layout.surface, layout.size.height)
    cells = sorted(cell for cell in layout.cells.values() if cell.y == row.y)
    return [row.columns(0, cells[0].x), row.columns(cells[-1].right)] if cells else [row]


def _decorate(canvas: Canvas, layout: Layout, shallows: list[Rect]) -> None:
    """Add sand under the water, pebbles in the rock, and coral wherever it is in nobody's way."""
    for y, (above, row) in enumerate(pairwise(canvas.rows), 1):
        for x, cell in enumerate(row):
            if cell == ROCK_CELL and above[x][2] == WATER:
                row[x] = ("▀", LEDGE, ROCK, False)
            elif cell == ROCK_CELL and roll(x // 2, f"pebble {y}") % 9 == 0:
                row[x] = ("░", PEBBLE, PEBBLE, False)
    size, suffix = layout.size, "-small" if layout.size is SMALL else ""
    for side in shallows:
        for x in range(side.x + 1, side.right - size.width + 1, size.width + 1):
            coral = sprite("reef", f"coral{x // (size.width + 1) % 4 + 1}{suffix}")
            coral.put(canvas, x, side.bottom - coral.size()[1])
    for y in sorted({cell.y for cell in layout.cells.values()})[1:2]:
        for number, x in enumerate(range(1, canvas.area.width - size.width, size.width + 3)):
            if all(cell[2] != WATER for cell in canvas.rows[y][x - 1 : x + size.width + 1]):
                coral = sprite("reef", f"coral{number % 4 + 1}{suffix}")
                dim = {letter: blend(color, ROCK, 0.45) for letter, color in coral.colors.items()}
                coral.recolored(**dim).put(canvas, x, y + size.height - coral.size()[1])


def draw_sky(canvas: Canvas, surface: int, has_weather: bool) -> None:
    """Draw the sky and the waves, above the row `surface`."""
    columns = canvas.area.width
    canvas.fill(canvas.area.row(0, surface), AIR)
    canvas.put(0, surface - 1, f"[{WATER}]{'▂▃▅▅▃▂' * columns}")
    if has_weather:
        sprite("reef", "sun").put(canvas, columns - 13, surface - 5)
        sprite("reef", "cloud").put(canvas, columns // 7, surface - 4)
        sprite("reef", "cloud").put(canvas, columns * 7 // 10, surface - 3)


def _draw_ship(canvas: Canvas, layout: Layout) -> None:
    cells, board_row = layout.cells, 0 if layout.size is SMALL else 1
    if hull := layout.hull:
        ship = sprite("reef", "ship-small" if layout.size is SMALL else "ship")
        columns, rows = ship.size()
        ship.put(canvas, hull.centered(columns, 1).x, hull.y + board_row + 2 - rows)
        name_board = hull.row(board_row).centered(min(hull.width, columns - 2), 1)
        canvas.fill(name_board, HULL)
        is_leftward = cells["start"].x < cells["finish"].x
        left, right = ("←DIVE", "⌂HOME←") if is_leftward else ("→HOME⌂", "DIVE→")
        canvas.write_ends(name_board, f"[b]{left}", f"[b]{right}")
        return
    canvas.fill(layout.spaces[SHIP], HULL)
    for label, word in (("start", "DIVE"), ("ship", "⌂SHIP"), ("finish", "HOME")):
        if label in cells:
            canvas.write(cells[label], f"[b]{word}", "center")
