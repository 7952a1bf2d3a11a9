"""One place on the chart. Boats float on the row above its `middle` row, and a wreck's hull is below."""

from collections.abc import Sequence

from deepblue.core.english import titled
from deepblue.games.deep_blue.engine.pieces import CENTER, HARBOR, Tile
from deepblue.games.deep_blue.engine.rush import scenario_at
from deepblue.tui.deep_blue import glyphs
from deepblue.tui.deep_blue.aliases import RenderInput
from deepblue.tui.deep_blue.glyphs import CITY, GEM, WRECK
from deepblue.tui.kit.canvas import Canvas, Rect
from deepblue.tui.kit.markup import width
from deepblue.tui.kit.palette import DARK, FOAM, GOLD, SAND, shallow_tint

SHADOW, HOLD, CRYPT = "#06172e", "#3a2616", "#2e2450"


def draw_place(
    canvas: Canvas, middle: Rect, scale: int, inputs: RenderInput, place: str, label: str, is_dive_site: bool
) -> None:
    """Draw a tile, a face-down tile or open water, with its boats and a `label` such as a cost."""
    view = inputs.view
    moored = [
        (n, boat.spot)
        for n, player in enumerate(view.players)
        for boat in player.boats
        if boat.place == place
    ]
    center = [seat for seat, spot in moored if spot == CENTER]
    cargo = "Ω" if is_dive_site else GEM.get(view.scattered.get(place, ""), " ")
    if tile := view.tile(place):
        _draw_tile(canvas, middle, scale, tile, is_dive_site)
        _draw_spots(canvas, middle, scale, inputs, tile, [boat for boat in moored if boat[1] != CENTER])
        name = titled(view.tiles[place]) if scale == 2 else "City" if tile.city else ""
        light = tile.city or is_dive_site
        line = middle.row(1).inset(1)
        bonus = f"[b {DARK}]★{tile.bonus}" if light else f"[key]★{tile.bonus}"
        aboard = label or _aboard(inputs, center, line.width - 5) or name[: line.width - 2 - width(bonus)]
        canvas.write_ends(line, f"[{DARK if light else '#fff3e0'}][b]{place}{cargo}[/]{aboard}", bonus)
    elif place in view.tiles:
        _draw_hull(canvas, middle, scale, SHADOW, SHADOW)
        canvas.write(middle, "[#7f9cc0]" + ("unexplored" if scale else "?  ?  ?"), "center")
        canvas.write(middle.row(1), f"[b]{place}[/]{cargo.strip()}{label and ' '}{label}", "center")
    else:
        _draw_open_water(canvas, middle, inputs, place, label)
        _draw_floating_boats(canvas, middle, scale, inputs, center)


def _draw_hull(canvas: Canvas, middle: Rect, scale: int, inside: str, wood: str) -> None:
    canvas.put(middle.x, middle.y - 1, f"[{wood}]▄▄")
    canvas.put(middle.right - 2 - scale, middle.y - 1, f"[{wood}]{'▄' * (1 + scale)}█")
    canvas.fill(middle, inside)
    canvas.put(middle.x, middle.y + 1, f"[{wood}]▜[on {wood}]{' ' * (middle.width - 2)}[/]▛")
    if scale == 2:
        keel = "▀" * (middle.width // 2 - 2)
        canvas.put(middle.x + 2, middle.y + 2, f"[{wood}]{keel}")
        canvas.put(middle.right - 2 - len(keel), middle.y + 2, f"[{wood}]{keel}")


def _draw_tile(canvas: Canvas, middle: Rect, scale: int, tile: Tile, is_dive_site: bool) -> None:
    if not tile.city:
        _draw_hull(canvas, middle, scale, HOLD, GOLD if is_dive_site else WRECK)
        for y in range(1, 1 + scale):
            canvas.put(middle.x + 3 + scale, middle.y - y, f"[{WRECK}]▐")
        return
    stone, eaves = GOLD if is_dive_site else CITY, "▄" * (middle.width // 2 - 2)
    canvas.put(middle.x, middle.y - 1, f"[{stone}]{eaves}[#c22d2d on {stone}]  ⚑  [/]{eaves}")
    if scale:
        canvas.write(middle.row(-3), f"[{stone}]▄▄▄", "center")
    canvas.fill(middle, CRYPT)
    canvas.fill(middle.row(1), stone)


def _draw_spots(
    canvas: Canvas, middle: Rect, scale: int, inputs: RenderInput, tile: Tile, boats: list[tuple[int, str]]
) -> None:
    margin = 1 if scale else 0
    scenario, pitch = scenario_at(tile, inputs.view.scenario), (middle.width - 3) // 2 - margin
    for number, kind in enumerate(tile.spots):
        slot = middle.columns(margin + number * pitch, 3)
        label = glyphs.spot(inputs.view.components, kind, scenario)
        canvas.write(slot, label, "right" if number == 0 and width(label) == 2 else "center")
        if holder := next((boat for boat in boats if boat[1] == kind), None):
            boats.remove(holder)
            _draw_boat(canvas, slot.x, middle.y - 1, scale, inputs.styles.tag(holder[0]))


def _draw_boat(canvas: Canvas, x: int, y: int, scale: int, tag: str) -> None:
    canvas.put(x, y, tag)
    if scale:
        canvas.put(x + 1, y - 1, "◣")


def _aboard(inputs: RenderInput, seats: Sequence[int], room: int) -> str:
    """Return the boats in the center of a tile: their names if those fit, or else their number."""
    for size in (3, 2):
        if len(seats) * size <= room:
            return "".join(inputs.styles.tag(seat, size) for seat in seats)
    return f"[b {DARK} on {FOAM}] {len(seats)}◣[/]"


def _draw_open_water(canvas: Canvas, middle: Rect, inputs: RenderInput, place: str, label: str) -> None:
    chart = inputs.view.components.chart
    if place == HARBOR:
        canvas.put(middle.x, middle.y - 1, f"[{SAND}]{'▄' * middle.width}")
        canvas.fill(middle.row(0, 2), SAND)
        canvas.write(middle, f"[b #4a3814]{'0 ' + label if label else '⌂ Harbor'}", "center")
        return
    if place not in chart.buoys or _has_diagonal(inputs, place):  # a diagonal needs a corner to end at
        canvas.recolor(middle, lambda cell: (" ", FOAM, shallow_tint(cell[2]), False))
    if place in chart.buoys:
        canvas.put(
            middle.x + middle.width // 2 - 1, middle.y, f"[b][#ff8a6b]([/]{place}[#ff8a6b])[/][/]{label}"
        )
    else:
        canvas.write(middle, f"[b]{place}[/] {label or f'[{FOAM}]empty'}", "center")


def _has_diagonal(inputs: RenderInput, place: str) -> bool:
    chart = inputs.view.components.chart
    at = {name: (x, y) for y, row in enumerate(chart.grid) for x, name in enumerate(row)}
    return any(
        at[other][0] != at[place][0] and at[other][1] != at[place][1] for other in chart.neighbors[place]
    )


def _draw_floating_boats(
    canvas: Canvas, middle: Rect, scale: int, inputs: RenderInput, seats: Sequence[int]
) -> None:
    """Draw up to ten boats in open water: above the place's name, and then below it."""
    abreast = (middle.width + 1) // 4
    size, pitch = (3, 4) if len(seats) <= 2 * abreast else (2, 3 if middle.width >= 14 else 2)
    per_row = abreast if size == 3 else 5
    for y, row in ((middle.y - 1, seats[:per_row]), (middle.y + 1, seats[per_row:])):
        left = middle.x + (middle.width - pitch * len(row) + pitch - size) // 2
        for number, seat in enumerate(row):
            _draw_boat(
                canvas, left + number * pitch, y, scale if y < middle.y else 0, inputs.styles.tag(seat, size)
            )
