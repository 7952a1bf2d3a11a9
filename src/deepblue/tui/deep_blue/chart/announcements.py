"""What the chart announces: a game's opening, a change of turn, and the finding of a Sunken City."""

from collections.abc import Sequence

from deepblue.core.english import ordinal, titled, who
from deepblue.games.deep_blue.engine.collect import cities_found
from deepblue.games.deep_blue.words.describe import describe_goal
from deepblue.games.deep_blue.words.descriptions import describe_scenario
from deepblue.tui.deep_blue.aliases import RenderInput
from deepblue.tui.deep_blue.chart.layout import ChartLayout
from deepblue.tui.deep_blue.chart.place_words import captains_log
from deepblue.tui.kit.canvas import Canvas, Rect
from deepblue.tui.kit.markup import wrapped
from deepblue.tui.kit.palette import BAR, DARK, GOLD, PANEL, SAND, blend
from deepblue.tui.kit.sprites import sprite

PICTURE_WIDTH, PICTURE_ROWS = 22, 6


def draw_opening(canvas: Canvas, sea: Rect, inputs: RenderInput) -> None:
    """Give the goal and the Captain's Log, in the corner of the sea that is farthest from the harbor."""
    texts = [describe_goal(inputs.view), f"[{SAND}]{captains_log(inputs.view)}"]
    columns = sea.width * 3 // 5
    margin = 1 if sea.height > 20 else 0
    box = Rect(sea.x + 2 * margin, sea.y + margin, columns - 2 * margin, 0)
    box = box._replace(height=1 + 2 * margin + sum(len(wrapped(text, box.width - 2)) for text in texts))
    _draw_box(canvas, box, "WELCOME ABOARD")
    canvas.paragraphs(box.below(1 + margin).inset(1), texts)


def draw_city_found(
    canvas: Canvas, sea: Rect, inputs: RenderInput, seat: int, site: str, clear: Rect
) -> None:
    """Announce a Sunken City, in the half of the sea that the place at `clear` is not in."""
    view = inputs.view
    box = sea.centered(min(sea.width - 2, 72), PICTURE_ROWS + 1)
    is_low = clear.y + clear.height // 2 > sea.y + sea.height // 2
    box = box._replace(y=sea.y + sea.height // 16 if is_low else sea.bottom - box.height - sea.height // 16)
    if box.y < clear.bottom and clear.y < box.bottom:  # a place in the very middle leaves room for one row
        _draw_box(canvas, sea.row(0), f"⚑  A SUNKEN CITY AT {site}!  ⚑")
        return
    _draw_box(canvas, box, "⚑  A SUNKEN CITY!  ⚑")
    sprite("chart", "city").draw(canvas, box.below(1).columns(0, PICTURE_WIDTH))
    texts: Sequence[str] = [
        inputs.styles.prose(
            f"{who(seat)} found the {titled(view.tiles[site])} at {site}, "
            f"the {ordinal(cities_found(view))} of {view.components.cities} Sunken Cities. "
            "It counts once it is dived."
        ),
        f"[{SAND}]{describe_scenario(view.scenario)}",
    ]
    room = box.below(1).columns(PICTURE_WIDTH + 1, box.width - PICTURE_WIDTH - 2)
    rows = sum(len(wrapped(text, room.width)) for text in texts)
    canvas.paragraphs(room.below(max(room.height - rows, 0) // 2), texts)


def draw_change_of_turn(canvas: Canvas, layout: ChartLayout, inputs: RenderInput) -> None:
    """Put the color of the player whose turn it is across the status line, and behind their hand."""
    color = inputs.styles.colors[inputs.view.turn]
    tint = blend(PANEL, color, 0.25)
    canvas.recolor(layout.status, lambda cell: (cell[0], DARK, color, cell[3]) if cell[2] == PANEL else cell)
    canvas.recolor(layout.hand, lambda cell: (cell[0], cell[1], tint, cell[3]) if cell[2] == PANEL else cell)


def _draw_box(canvas: Canvas, box: Rect, title: str) -> None:
    canvas.fill(box, BAR)
    canvas.fill(box.row(0), GOLD)
    canvas.write(box, f"[b {DARK}]{title}", "center")
