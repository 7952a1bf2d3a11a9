"""Long routes. A line would seem to lead to the places on its way, so each end has a sign for the other."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from deepblue.games.deep_blue.engine.pieces import Chart
from deepblue.tui.deep_blue.chart.layout import ChartSizes
from deepblue.tui.deep_blue.glyphs import letter_of
from deepblue.tui.deep_blue.summaries import first_that_fits
from deepblue.tui.kit.canvas import Canvas, Rect
from deepblue.tui.kit.markup import width
from deepblue.tui.kit.palette import DARK, FOAM


@lru_cache(maxsize=8)
def cells_of(chart: Chart) -> Mapping[str, tuple[int, int]]:
    """Return each place's column and row in the grid."""
    return {place: (x, y) for y, row in enumerate(chart.grid) for x, place in enumerate(row) if place}


def has_line(chart: Chart, one: str, other: str) -> bool:
    """Return whether a route is drawn as a line: to a neighbor, or along a row or column of open sea."""
    (x1, y1), (x2, y2) = sorted((cells_of(chart)[one], cells_of(chart)[other]))
    if x1 != x2 and y1 != y2:
        return x2 - x1 == abs(y2 - y1) == 1
    return sum(x1 <= x <= x2 and y1 <= y <= y2 for x, y in cells_of(chart).values()) == 2


@lru_cache(maxsize=8)
def signposts(chart: Chart) -> Mapping[str, list[str]]:
    """Return the far ends of the routes that have no line, for each place that has any."""
    ends = {
        place: [other for other in near if not has_line(chart, place, other)]
        for place, near in chart.neighbors.items()
    }
    return {place: others for place, others in ends.items() if others}


def sign(ends: Iterable[str], room: int, color: str = FOAM) -> str:
    """Return markup for a sign that names these places, or as many as fit."""
    letters = [letter_of(place) for place in ends]
    wordings = [f"to {' '.join(letters)}", " ".join(letters), "".join(letters)]
    text = first_that_fits([*wordings, "".join(letters[: room - 1]) + "+"], room)
    return f"[b {DARK} on {color}]{text}[/]"


def draw_signpost(
    canvas: Canvas, chart: Chart, place: str, middle: Rect, scale: ChartSizes, lit: Mapping[str, str]
) -> None:
    """Hang a place's sign under it, clear of its other routes. In the last row, the sign stands on top.

    `lit` has the color of each far end whose route is lit up.
    """
    color = next(iter(lit.values()), FOAM)
    text = sign(sorted(signposts(chart)[place], key=lambda end: end not in lit), middle.width // 2 - 1, color)
    if cells_of(chart)[place][1] == len(chart.grid) - 1:
        x, y = middle.right - 1, middle.y - scale.above - 1
        canvas.put(x - width(text), y, f"{text}[{color}]╮")
    else:
        x, y = middle.x, middle.y + scale.below + 1
        canvas.put(x, y, f"[{color}]╰[/]{text}")
    for post in range(min(y, middle.y) + 1, max(y, middle.y)):
        canvas.put(x, post, f"[{color}]│")
