"""The reef, for any board and window: the rock and the ship, a sign on each space, the divers and a route."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, pairwise
from typing import NamedTuple

from deepblue.core.luck import roll
from deepblue.deep_sea.pictures import DIVER, picture_at, short_name
from deepblue.deep_sea.records import space_word
from deepblue.deep_sea.state import SHIP, Board, Danger, Route, State
from deepblue.shell.styles import PlayerStyles
from deepblue.terminal.canvas import Canvas, Rect
from deepblue.terminal.markup import DARK, GOLD, TEXT
from deepblue.terminal.sprites import sprite

NARROWEST_PANEL, WIDEST_PANEL = 25, 47

AIR, WATER, HULL = "#a5dcf7", "#1468b0", "#74451f"
ROCK, PEBBLE, LEDGE = "#2a2144", "#382c50", "#8c7066"
ROCK_CELL = ("░", ROCK, ROCK, False)  # the shading shows only where colors do not

RED, DARK_RED, BROWN = "#b8282e", "#861c28", "#74451f"
PALE, GLOW = "#bcd0e2", "#2f8fd0"
LEGEND = (
    f"[b]?[/] [quiet]surprise[/]  [on {RED}]Net[/] [quiet]danger[/]  [{GOLD} on {BROWN}]★[/] "
    "[quiet]treasure[/]  [good]✓[/] [quiet]safe[/]  [quiet]₉ to ship[/]"
)
SMALL_DIGITS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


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
    """Add sand under the water, pebbles in the rock, and coral in the shallows."""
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


def picture_room(rect: Rect) -> Rect:
    """Return where a picture stands on a space: above its last row, and if cramped, in the gap overhead."""
    return rect._replace(y=rect.y - 1).below(1 if rect.height == HUGE.height else 0)


def draw_signs(canvas: Canvas, layout: Layout, state: State, covered: Collection[int]) -> None:
    """Draw what is known of each space, and its steps home. Those that divers have `covered` are skipped."""
    for space, rect in layout.spaces.items():
        if space == SHIP or space in covered:
            continue
        steps = f"[{PALE}]{str(state.components.board.to_finish[space]).translate(SMALL_DIGITS)}"
        picture, label = picture_at(state, space), _label(state, space)
        if picture and layout.size is not SMALL:
            picture.draw(canvas, picture_room(rect))
            if not state.is_face_down(space):
                canvas.write_ends(rect.row(-1), label, steps)
                continue
        else:
            canvas.write(rect.row((rect.height - 1) // 2), label, "center")
        canvas.write(rect.row(-1), steps, "center")
    if layout.size is SMALL:
        _join_signs(canvas, layout, state, covered)


def _join_signs(canvas: Canvas, layout: Layout, state: State, covered: Collection[int]) -> None:
    """Draw one long sign over touching spaces with the same danger, whose names would run together."""
    signs: dict[Rect, Danger] = {}
    for rect, space in sorted((rect.row(0), space) for space, rect in layout.spaces.items()):
        if space not in covered and (danger := state.danger(space)):
            left = next((r for r in signs if (r.right, r.y) == rect[:2] and signs[r] == danger), None)
            sign = left._replace(width=left.width + rect.width) if left else rect
            signs[sign] = danger
            if left:
                canvas.write(sign, f"[{TEXT} on {RED}]{'─' * sign.width}")
                canvas.write(sign, f"[{TEXT} on {RED}] {short_name(danger.name)} ", "center")


def _label(state: State, space: int) -> str:
    if danger := state.danger(space):  # neighbors differ in shade, so that their names do not run together
        return f"[{TEXT} on {RED if space % 2 else DARK_RED}]{short_name(danger.name)}[/]"
    if treasure := state.treasure(space):
        return f"[b {GOLD} on {BROWN}]${treasure.value}[/]"
    if not state.is_face_down(space):
        return "[b #a0ffc8]✓"
    return "[b]?" if space in state.components.board.spots else f"[b {GOLD} on {BROWN}] ★ "


def draw_divers(canvas: Canvas, rect: Rect, state: State, styles: PlayerStyles, seats: Sequence[int]) -> None:
    """Draw the divers who share a space. The one whose turn it is, or else the first, shows a face."""
    seat = state.turn if state.turn in seats else seats[0]
    face = f"[b {DARK} on #ffffff]{'>o<' if state.is_caught(seat) else '•‿•'}"
    if rect.height == SMALL.height:
        canvas.fill(rect, styles.colors[seat])
        canvas.write(rect, face, "center")
    else:
        room = picture_room(rect)
        DIVER.within(room)[0].recolored(c=styles.colors[seat]).draw(canvas, room)
        mask = room.row(1).centered(rect.width // 2 + 2, 1)
        canvas.fill(mask, "#ffffff")
        canvas.write(mask, face, "center")
    if len(seats) == 1:
        left, right = "►◄" if seat == state.turn and not state.ending else "  "
        canvas.fill(rect.row(-1), styles.colors[seat])
        canvas.write(rect.row(-1), styles.badge(seat, f"{left}{styles.tag(seat)}{right}"), "center")
        return
    size = min(3, rect.width // 2)
    for row, pair in enumerate((seats[:2], seats[2:])):
        if pair:
            canvas.fill(rect.row(-1 - row), styles.colors[seat])
            canvas.write(rect.row(-1 - row), " ".join(styles.tag(other, size) for other in pair), "center")


def draw_aboard(canvas: Canvas, ship: Rect, state: State, styles: PlayerStyles, seats: Sequence[int]) -> None:
    """Draw the divers who are on deck."""
    is_small = ship.height == SMALL.height
    size = 3 if is_small else 5
    deck = ship.row(0).centered((size + 1) * len(seats) - 1, 1)
    for number, seat in enumerate(seats):
        x = deck.x + number * (size + 1)
        if is_small:
            canvas.write(Rect(x, ship.y - 1, size), styles.tag(seat))
        else:
            draw_divers(canvas, Rect(x, ship.y - 3, size, SMALL.height), state, styles, [seat])


def draw_route(canvas: Canvas, layout: Layout, route: Route) -> None:
    """Draw an arrow for each step between two spaces under water."""
    for one, other in pairwise(layout.spaces[space] for space in route if space != SHIP):
        if one.y == other.y:
            x, arrow = (other.x - 1, "→") if one.x < other.x else (one.x - 1, "←")
            if layout.size is SMALL and route[0] != SHIP and one == layout.spaces[route[0]] and arrow == "→":
                x += 1  # clear of the diver's name
            canvas.put(x, one.bottom - 1, f"[b {TEXT}]{arrow}")
        else:
            arrow = "↓" if one.y < other.y else "↑"
            canvas.put(one.x + one.width // 2, min(one, other).bottom, f"[b {TEXT}]{arrow}")
