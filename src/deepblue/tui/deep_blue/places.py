"""One place on the chart. `deck` is its middle row; boats float on the row above, and the hull is below."""

from collections.abc import Sequence

from deepblue.core.english import titled
from deepblue.games.deep_blue.engine.pieces import CENTER, HARBOR, Tile
from deepblue.games.deep_blue.engine.rush import scenario_at
from deepblue.tui.deep_blue import glyphs
from deepblue.tui.deep_blue.glyphs import CITY, GEM, WRECK
from deepblue.tui.kit.canvas import Canvas, Rect
from deepblue.tui.kit.markup import width
from deepblue.tui.kit.palette import DARK, FOAM, GOLD, SAND, shoal
from deepblue.tui.scene import RenderInput

SHADOW, HOLD, CRYPT = "#06172e", "#3a2616", "#2e2450"


def draw_place(
    canvas: Canvas, deck: Rect, scale: int, inputs: RenderInput, place: str, label: str, bell: bool
) -> None:
    view = inputs.view
    moored = [
        (n, boat.spot) for n, crew in enumerate(view.players) for boat in crew.boats if boat.place == place
    ]
    center = [seat for seat, spot in moored if spot == CENTER]
    cargo = "Ω" if bell else GEM.get(view.scattered.get(place, ""), " ")
    if tile := view.tile(place):
        _tile(canvas, deck, scale, tile, bell)
        _spots(canvas, deck, scale, inputs, tile, [boat for boat in moored if boat[1] != CENTER])
        name = titled(view.tiles[place]) if scale == 2 else "City" if tile.city else ""
        light = tile.city or bell
        line = deck.row(1).inset(1)
        bonus = f"[b {DARK}]★{tile.bonus}" if light else f"[key]★{tile.bonus}"
        aboard = label or _aboard(inputs, center, line.width - 5) or name[: line.width - 2 - width(bonus)]
        canvas.between(line, f"[{DARK if light else '#fff3e0'}][b]{place}{cargo}[/]{aboard}", bonus)
    elif place in view.tiles:
        _hull(canvas, deck, scale, SHADOW, SHADOW)
        canvas.write(deck, "[#7f9cc0]" + ("unexplored" if scale else "?  ?  ?"), "center")
        canvas.write(deck.row(1), f"[b]{place}[/]{cargo.strip()}{label and ' '}{label}", "center")
    else:
        _open_water(canvas, deck, inputs, place, label)
        _raft(canvas, deck, scale, inputs, center)


def _hull(canvas: Canvas, deck: Rect, scale: int, inside: str, wood: str) -> None:
    canvas.put(deck.x, deck.y - 1, f"[{wood}]▄▄")
    canvas.put(deck.right - 2 - scale, deck.y - 1, f"[{wood}]{'▄' * (1 + scale)}█")
    canvas.fill(deck, inside)
    canvas.put(deck.x, deck.y + 1, f"[{wood}]▜[on {wood}]{' ' * (deck.width - 2)}[/]▛")
    if scale == 2:
        keel = "▀" * (deck.width // 2 - 2)
        canvas.put(deck.x + 2, deck.y + 2, f"[{wood}]{keel}")
        canvas.put(deck.right - 2 - len(keel), deck.y + 2, f"[{wood}]{keel}")


def _tile(canvas: Canvas, deck: Rect, scale: int, tile: Tile, bell: bool) -> None:
    if not tile.city:
        _hull(canvas, deck, scale, HOLD, GOLD if bell else WRECK)
        for y in range(1, 1 + scale):
            canvas.put(deck.x + 3 + scale, deck.y - y, f"[{WRECK}]▐")
        return
    stone, eaves = GOLD if bell else CITY, "▄" * (deck.width // 2 - 2)
    canvas.put(deck.x, deck.y - 1, f"[{stone}]{eaves}[#c22d2d on {stone}]  ⚑  [/]{eaves}")
    if scale:
        canvas.write(deck.row(-3), f"[{stone}]▄▄▄", "center")
    canvas.fill(deck, CRYPT)
    canvas.fill(deck.row(1), stone)


def _spots(
    canvas: Canvas, deck: Rect, scale: int, inputs: RenderInput, tile: Tile, boats: list[tuple[int, str]]
) -> None:
    scenario, pitch = scenario_at(tile, inputs.view.scenario), (deck.width - 3) // 2 - bool(scale)
    for number, kind in enumerate(tile.spots):
        slot = deck.columns(bool(scale) + number * pitch, 3)
        label = glyphs.spot(inputs.view.components, kind, scenario)
        canvas.write(slot, label, "right" if number == 0 and width(label) == 2 else "center")
        if holder := next((boat for boat in boats if boat[1] == kind), None):
            boats.remove(holder)
            _boat(canvas, slot.x, deck.y - 1, scale, inputs.styles.tag(holder[0]))


def _boat(canvas: Canvas, x: int, y: int, scale: int, tag: str) -> None:
    canvas.put(x, y, tag)
    if scale:
        canvas.put(x + 1, y - 1, "◣")


def _aboard(inputs: RenderInput, seats: Sequence[int], room: int) -> str:
    """The boats in the center of a tile, as long as their names fit."""
    for size in (3, 2):
        if len(seats) * size <= room:
            return "".join(inputs.styles.tag(seat, size) for seat in seats)
    return f"[b {DARK} on {FOAM}] {len(seats)}◣[/]"


def _open_water(canvas: Canvas, deck: Rect, inputs: RenderInput, place: str, label: str) -> None:
    chart = inputs.view.components.chart
    if place == HARBOR:
        canvas.put(deck.x, deck.y - 1, f"[{SAND}]{'▄' * deck.width}")
        canvas.fill(deck.row(0, 2), SAND)
        canvas.write(deck, f"[b #4a3814]{'0 ' + label if label else '⌂ Harbor'}", "center")
        return
    if place not in chart.buoys or _has_diagonal(inputs, place):  # a diagonal needs a corner to end at
        canvas.recolor(deck, lambda cell: (" ", FOAM, shoal(cell[2]), False))
    if place in chart.buoys:
        canvas.put(deck.x + deck.width // 2 - 1, deck.y, f"[b][#ff8a6b]([/]{place}[#ff8a6b])[/][/]{label}")
    else:
        canvas.write(deck, f"[b]{place}[/] {label or f'[{FOAM}]empty'}", "center")


def _has_diagonal(inputs: RenderInput, place: str) -> bool:
    chart = inputs.view.components.chart
    at = {name: (x, y) for y, row in enumerate(chart.grid) for x, name in enumerate(row)}
    return any(
        at[other][0] != at[place][0] and at[other][1] != at[place][1] for other in chart.neighbors[place]
    )


def _raft(canvas: Canvas, deck: Rect, scale: int, inputs: RenderInput, seats: Sequence[int]) -> None:
    """Up to ten boats in open water: above the place's name, and then below it."""
    abreast = (deck.width + 1) // 4
    size, pitch = (3, 4) if len(seats) <= 2 * abreast else (2, 2 + (deck.width >= 14))
    per_row = abreast if size == 3 else 5
    for y, row in ((deck.y - 1, seats[:per_row]), (deck.y + 1, seats[per_row:])):
        left = deck.x + (deck.width - pitch * len(row) + pitch - size) // 2
        for number, seat in enumerate(row):
            _boat(canvas, left + number * pitch, y, scale * (y < deck.y), inputs.styles.tag(seat, size))
