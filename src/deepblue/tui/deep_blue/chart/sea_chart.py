"""The chart: the sea, and the routes and places of the set's own grid."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from deepblue.games.deep_blue.engine.pieces import Chart
from deepblue.tui.deep_blue.aliases import RenderInput
from deepblue.tui.deep_blue.chart.places import draw_place
from deepblue.tui.kit.art import sea_backdrop
from deepblue.tui.kit.canvas import Canvas, Rect
from deepblue.tui.kit.palette import FAINT, FOAM, blend

Places = Mapping[str, Rect]  # the middle row of each place
HEAVY = str.maketrans("─│", "━┃")


@lru_cache(maxsize=8)
def plot(chart: Chart, room: Rect, scale: int) -> Places:
    """Return where each place goes in `room`."""
    width, gap, pitch = 11 + 2 * scale, 2 + scale, 4 + scale
    columns = max(map(len, chart.grid))
    box = room.centered(columns * (width + gap) - gap, len(chart.grid) * pitch - 1)
    return {
        place: Rect(
            box.x + x * (width + gap) + (room.width - box.width) % 2,
            box.y + y * pitch + (2 if scale else 1),
            width,
        )
        for y, row in enumerate(chart.grid)
        for x, place in enumerate(row)
        if place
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
def _water(chart: Chart, width: int, height: int, scale: int) -> Canvas:
    """Return the sea with its routes, which never change."""
    canvas, places = Canvas(width, height), plot(chart, Rect(0, 0, width, height), scale)
    canvas.paste(sea_backdrop(width, height), 0, 0)
    for rect in places.values():
        canvas.recolor(rect.inset(-1, -1), lambda cell: (" ", *cell[1:]))  # no waves against a hull
    for one, other in chart.routes:
        for x, y, line in route(places[one], places[other]):
            crossed = {canvas.rows[y][x][0], line} == {"╱", "╲"}
            canvas.put(x, y, f"[{FOAM}]{'╳' if crossed else line}")
    return canvas


def draw_chart(
    canvas: Canvas,
    room: Rect,
    scale: int,
    inputs: RenderInput,
    costs: Mapping[str, str] | None = None,
    courses: Sequence[Sequence[str]] = (),
    dive_site: str | None = None,
) -> Places:
    """Draw the sea, the routes and the places, and return where the places are.

    With `costs`, those places show theirs and the rest fade. `courses` and `dive_site` are lit up.
    """
    chart = inputs.view.components.chart
    water, places = _water(chart, room.width, room.height, scale), plot(chart, room, scale)
    canvas.paste(water, room.x, room.y)
    for one, other in (leg for course in courses for leg in pairwise(course)):
        for x, y, line in route(places[one], places[other]):
            canvas.put(x, y, f"[key]{line.translate(HEAVY)}")
    for place, rect in places.items():
        draw_place(canvas, rect, scale, inputs, place, (costs or {}).get(place, ""), place == dive_site)
        if costs is not None and place not in costs:
            _fade(canvas, rect.row(-3 if scale else -2, 3 + scale), water, room)
    return places


def _fade(canvas: Canvas, rect: Rect, water: Canvas, room: Rect) -> None:
    """Blend a place into the water under it."""
    for y in range(rect.y, rect.bottom):
        for x in range(rect.x, rect.right):
            letter, color, back, _ = cell = canvas.rows[y][x]
            if cell != (under := water.rows[y - room.y][x - room.x]) and letter not in "━┃":
                color = FAINT if letter.isalnum() else blend(color, under[2], 0.55)
                canvas.rows[y][x] = letter, color, blend(back, under[2], 0.7), False


def course(chart: Chart, start: str, end: str) -> list[str]:
    """List the places on a shortest way, with both ends."""
    way = [start]
    while way[-1] != end:
        way.append(min(chart.neighbors[way[-1]], key=chart.distance[end].__getitem__))
    return way
