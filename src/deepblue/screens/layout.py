"""Where the chart's panels, places and signposts go. A window takes the largest of three scales that fits."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from deepblue.engine.pieces import Chart
from deepblue.screens.glyphs import first_that_fits, letter_of
from deepblue.terminal.canvas import Canvas, Rect
from deepblue.terminal.markup import DARK, FOAM, width


class ChartSizes(NamedTuple):
    """The sizes of the chart page's parts, in cells."""

    window: tuple[int, int]  # the least that it needs
    place_width: int
    pitch: tuple[int, int]  # from one place to the next
    above: int  # a place's rows above its middle row
    below: int
    plate_rows: int
    side_width: int
    hand_rows: int


SMALL = ChartSizes((80, 24), 11, (13, 4), above=1, below=1, plate_rows=2, side_width=16, hand_rows=4)
MEDIUM = ChartSizes((120, 36), 15, (19, 6), above=2, below=2, plate_rows=2, side_width=28, hand_rows=8)
LARGE = ChartSizes((180, 50), 21, (27, 8), above=2, below=3, plate_rows=3, side_width=46, hand_rows=13)
SCALES = (LARGE, MEDIUM, SMALL)
MOST_SIDE_GROWTH = 12  # columns that a wide window adds to the side panel, before the sea takes the rest


class ChartLayout(NamedTuple):
    """The room for each panel of the chart page."""

    scale: ChartSizes
    plates: Rect
    sea: Rect
    side: Rect
    status: Rect  # whose turn it is, and the Sunken Cities
    hand: Rect
    explanation: Rect

    @property
    def tray(self) -> Rect:
        """The rows of the hand and of the explaining line, for scenes that show neither."""
        return self.hand.row(0, self.hand.height + 1).inset(1)


def lay_out(area: Rect) -> ChartLayout:
    """Share a page, less its key bar, among the panels."""
    scale = next(
        (s for s in (LARGE, MEDIUM) if area.width >= s.window[0] and area.height >= s.window[1]), SMALL
    )
    spare_rows = area.height - scale.window[1]
    hand_rows = max(
        s.hand_rows for s in (scale, MEDIUM, LARGE) if s.hand_rows <= scale.hand_rows + spare_rows
    )
    side_width = scale.side_width + min(area.width - scale.window[0], MOST_SIDE_GROWTH)
    hand = area.row(-2 - hand_rows, hand_rows)
    middle = area.row(scale.plate_rows, hand.y - scale.plate_rows)
    left = middle.columns(0, area.width - side_width - 1)
    return ChartLayout(
        scale,
        plates=area.row(0, scale.plate_rows),
        sea=left.row(0, left.height - 1),
        side=middle.columns(left.width + 1),
        status=left.row(-1),
        hand=hand,
        explanation=area.row(-2).inset(1),
    )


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
