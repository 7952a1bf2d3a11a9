"""The chart: the sea, the routes and places of the set's own grid, and the wakes of the boats."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from deepblue.engine.pieces import Chart
from deepblue.screens.layout import SCALES, ChartSizes, cells_of, has_line
from deepblue.screens.places import extent
from deepblue.terminal.canvas import Canvas, Point, Rect
from deepblue.terminal.markup import DARK, FAINT, FOAM, faded
from deepblue.terminal.sprites import sea_backdrop

Places = Mapping[str, Rect]  # the middle row of each place
HEAVY = str.maketrans("─│", "━┃")
ARROWS = ("↖↑↗", "← →", "↙↓↘")  # by the way that a leg runs down, and then across


def size_of(chart: Chart, scale: ChartSizes) -> Rect:
    """Return the room that the whole map takes."""
    (across, down), columns = scale.pitch, max(map(len, chart.grid))
    height = (len(chart.grid) - 1) * down + scale.above + 1 + scale.below
    return Rect(0, 0, (columns - 1) * across + scale.place_width, height)


def scale_for(chart: Chart, room: Rect, largest: ChartSizes) -> ChartSizes | None:
    """Return the largest scale, up to `largest`, at which the whole map fits, or None if it must scroll."""
    for scale in SCALES[SCALES.index(largest) :]:
        size = size_of(chart, scale)
        if size.width <= room.width and size.height <= room.height:
            return scale
    return None


@lru_cache(maxsize=8)
def plot(chart: Chart, corner: Point, scale: ChartSizes) -> Places:
    """Return where each place goes, with the map's top left cell at `corner`."""
    (left, top), (across, down) = corner, scale.pitch
    return {
        place: Rect(left + x * across, top + y * down + scale.above, scale.place_width)
        for place, (x, y) in cells_of(chart).items()
    }


def route(one: Rect, other: Rect) -> Iterator[tuple[int, int, str]]:
    """Yield the cells of a route. Straight ones run middle to middle, and diagonals corner to corner."""
    top, low = sorted((one, other), key=lambda rect: (rect.y, rect.x))
    middle = top.width // 2
    if top.y == low.y:
        yield from ((x, top.y, "─") for x in range(top.x + middle, low.x + middle))
    elif top.x == low.x:
        yield from ((top.x + middle, y, "│") for y in range(top.y, low.y))
    else:
        start, step, line = (top.right - 1, 1, "╲") if low.x > top.x else (top.x, -1, "╱")
        yield from ((start + step * n, y, line) for n, y in enumerate(range(top.y + 1, low.y)))


@lru_cache(maxsize=4)
def water(chart: Chart, width: int, height: int, corner: Point, scale: ChartSizes) -> Canvas:
    """Return the sea with its routes, which never change."""
    canvas, places = Canvas(width, height), plot(chart, corner, scale)
    canvas.paste(sea_backdrop(width, height), 0, 0)
    for rect in places.values():
        canvas.recolor(
            extent(rect, scale).inset(-1), lambda cell: (" ", *cell[1:])
        )  # no waves against a hull
    lines: dict[Point, str] = {}
    for one, other in chart.routes:
        for x, y, line in route(places[one], places[other]) if has_line(chart, one, other) else ():
            # In open sea, one route passes over the other, so that they do not seem to join.
            lines[x, y] = "╳" if {lines.get((x, y)), line} == {"╱", "╲"} else line
    for (x, y), line in lines.items():
        canvas.put(x, y, f"[{FOAM}]{line}")
    return canvas


def _lines_along(chart: Chart, places: Places, way: Sequence[str]) -> list[tuple[Rect, Rect]]:
    """List the ends of those routes of a way that are drawn as lines."""
    return [(places[one], places[other]) for one, other in pairwise(way) if has_line(chart, one, other)]


def draw_course(canvas: Canvas, chart: Chart, places: Places, way: Sequence[str]) -> None:
    """Light up the routes along a way."""
    for start, end in _lines_along(chart, places, way):
        for x, y, line in route(start, end):
            canvas.put(x, y, f"[key]{line.translate(HEAVY)}")


def draw_wake(canvas: Canvas, chart: Chart, places: Places, way: Sequence[str], color: str) -> None:
    """Dot the routes along a way in a player's color, with an arrow on each."""
    for start, end in _lines_along(chart, places, way):
        cells = list(route(start, end))
        for x, y, _ in cells:
            canvas.put(x, y, f"[{color}]•")
        arrow = ARROWS[1 + _sign(end.y - start.y)][1 + _sign(end.x - start.x)]
        x, y, _ = cells[len(cells) // 2]
        canvas.put(x, y, f"[b {DARK} on {color}]{arrow}")


def _sign(number: int) -> int:
    return max(-1, min(number, 1))


def point_along(stops: Sequence[Rect], share: float) -> tuple[int, int]:
    """Return the cell that is `share` of the way along a line through the middles of these places."""
    leg, part = divmod(share * (len(stops) - 1), 1)
    start, end = stops[int(leg)], stops[min(int(leg) + 1, len(stops) - 1)]
    return int(start.x + (end.x - start.x) * part) + start.width // 2, int(start.y + (end.y - start.y) * part)


def fade(canvas: Canvas, rect: Rect, sea: Canvas, room: Rect) -> None:
    """Blend a place into the water under it."""
    for y in range(rect.y, rect.bottom):
        row, under_row = canvas.rows[y], sea.rows[y - room.y]
        for x in range(rect.x, rect.right):
            letter, color, back, _ = cell = row[x]
            if cell != (under := under_row[x - room.x]) and letter not in "━┃":
                color = FAINT if letter.isalnum() else faded(color, under[2])
                row[x] = letter, color, faded(back, under[2]), False


def course(chart: Chart, start: str, end: str) -> list[str]:
    """List the places on a shortest way, with both ends."""
    way = [start]
    while way[-1] != end:
        way.append(min(chart.neighbors[way[-1]], key=chart.distance[end].__getitem__))
    return way
