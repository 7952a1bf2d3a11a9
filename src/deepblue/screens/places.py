"""One place on the chart. Boats float on the row above its `middle` row, and a wreck's hull is below."""

from collections import Counter
from collections.abc import Sequence

from deepblue.core.english import titled
from deepblue.engine.pieces import CENTER, HARBOR, Tile
from deepblue.engine.rush import scenario_at
from deepblue.screens import glyphs
from deepblue.screens.glyphs import CITY, COLORS, GEM, WRECK, first_that_fits
from deepblue.screens.layout import LARGE, SMALL, ChartSizes
from deepblue.screens.scene import RenderInput
from deepblue.terminal.canvas import Canvas, Rect
from deepblue.terminal.markup import DARK, FOAM, GOLD, NIGHT, SAND, shallow_tint, width

HOLD, CRYPT, FLAG, CREAM = "#3a2616", "#2e2450", "#c22d2d", "#fff3e0"
USUAL_SPOTS = 3  # a hull has room for these, and a fourth makes them all narrower


def extent(middle: Rect, scale: ChartSizes) -> Rect:
    """Return all the rows of the place whose middle row this is."""
    return middle.row(0, 1 + scale.above + scale.below)._replace(y=middle.y - scale.above)


def spot_slot(middle: Rect, tile: Tile, number: int) -> Rect:
    """Return the columns of a tile's spot, counted from 0, on its middle row."""
    if len(tile.spots) > USUAL_SPOTS:
        pitch = (middle.width + 1) // len(tile.spots)
        return middle.columns(number * pitch, 3 if pitch < 5 else pitch)
    pitch = (middle.width + 1) // USUAL_SPOTS
    return middle.columns(number * pitch, pitch if middle.width % 3 == 0 else pitch - 1)


def draw_place(
    canvas: Canvas, middle: Rect, scale: ChartSizes, inputs: RenderInput, place: str, label: str, lit: bool
) -> None:
    """Draw a tile, a face-down tile or open water, with its boats and a label such as what sailing costs."""
    view = inputs.view
    moored = [
        (n, boat.spot)
        for n, player in enumerate(view.players)
        for boat in player.boats
        if boat.place == place
    ]
    center = [seat for seat, spot in moored if spot == CENTER]
    letter = f"[b]{place}[/]{GEM.get(view.scattered.get(place, ''), '')}"
    if tile := view.tile(place):
        draw, color = (_draw_city, CITY) if tile.city else (_draw_wreck, WRECK)
        draw(canvas, middle, scale, GOLD if lit else color)
        _draw_spots(canvas, middle, scale, inputs, tile, [boat for boat in moored if boat[1] != CENTER])
        _draw_name(canvas, middle, scale, inputs, place, letter, center, label, lit)
    elif place in view.tiles:
        _draw_hull(canvas, middle, scale, NIGHT, NIGHT, max(scale.below - 1, 1))
        canvas.write(middle, "[#7f9cc0]" + ("?  ?  ?" if scale is SMALL else "unexplored"), "center")
        canvas.write(middle.row(1), f"{letter} {label}".strip(), "center")
    else:
        _draw_open_water(canvas, middle, scale, inputs, place, label)
        _draw_floating_boats(canvas, middle, scale, inputs, center)


def _draw_hull(canvas: Canvas, middle: Rect, scale: ChartSizes, inside: str, wood: str, depth: int) -> None:
    """Draw a bow, a stern, and a hull that narrows over the `depth` rows below the middle."""
    canvas.put(middle.x, middle.y - 1, f"[{wood}]▄▄")
    canvas.put(middle.right - 1 - scale.below, middle.y - 1, f"[{wood}]{'▄' * scale.below}█")
    hold_rows = 2 if scale is LARGE else 1
    canvas.fill(middle.row(0, hold_rows), inside)
    for step, y in enumerate(range(hold_rows, depth + 1)):
        plank = middle.row(y).inset(2 * step if scale is not SMALL else 0)
        canvas.put(plank.x, plank.y, f"[{wood}]▀[on {wood}]{' ' * (plank.width - 2)}[/]▀")


def _draw_wreck(canvas: Canvas, middle: Rect, scale: ChartSizes, wood: str) -> None:
    _draw_hull(canvas, middle, scale, HOLD, wood, scale.below)
    if scale is not SMALL:
        for y in (1, 2):
            canvas.put(middle.x + middle.width // 3, middle.y - y, f"[{wood}]▌")


def _draw_city(canvas: Canvas, middle: Rect, scale: ChartSizes, stone: str) -> None:
    eaves = "▄" * (middle.width // 2 - 2)
    canvas.put(middle.x, middle.y - 1, f"[{stone}]{eaves}[{FLAG} on {stone}]  ⚑  [/]{eaves}")
    if scale is not SMALL:
        canvas.write(middle._replace(y=middle.y - 2), f"[{stone}]▄▄▄", "center")
    canvas.fill(middle.row(0, 1 + scale.below), stone)
    canvas.fill(middle.row(0, 2 if scale is LARGE else 1), CRYPT)


def _draw_name(
    canvas: Canvas,
    middle: Rect,
    scale: ChartSizes,
    inputs: RenderInput,
    place: str,
    letter: str,
    center: Sequence[int],
    label: str,
    lit: bool,
) -> None:
    """Write on a tile's hull: its letter, its name and bonus as they fit, and the boats in its center."""
    name = inputs.view.tiles[place]
    tile = inputs.view.components.tiles[name]
    is_light = tile.city or lit
    ink, vp_ink = (f"[{DARK}]", f"[b {DARK}]") if is_light else (f"[{CREAM}]", "[key]")
    head = f"{letter}[{FLAG}]⚑[/]" if tile.city else letter
    bonus, bottom = f"{vp_ink}+{tile.bonus} VP[/]", middle.row(scale.below)
    if scale is SMALL:
        line = bottom.inset(1)
        aboard = label or _aboard(inputs, center, line.width - width(head) - 1)
        left = f"{head} {aboard}".strip()
        bonuses = [""] if label else [bonus, f"{vp_ink}+{tile.bonus}", ""]  # "sail 2 +3" reads as a sum
        canvas.write_ends(line, ink + left, first_that_fits(bonuses, line.width - width(left) - 1))
        return
    line = middle.row(scale.below - 1).inset(1)
    title = [f"{head} {titled(name)} {label}".strip(), f"{head} {label}".strip()]
    canvas.write(line, ink + first_that_fits(title, line.width), "center")
    room = bottom.width - 6
    aboard = _aboard(inputs, center, room)
    lead = aboard or ("leader" if scale is LARGE else "")
    wordings = [f"{lead} {bonus}".strip(), f"{aboard} {vp_ink}+{tile.bonus}", aboard]
    canvas.write(bottom, ink + first_that_fits(wordings, room), "center")


def _draw_spots(
    canvas: Canvas,
    middle: Rect,
    scale: ChartSizes,
    inputs: RenderInput,
    tile: Tile,
    boats: list[tuple[int, str]],
) -> None:
    scenario = scenario_at(tile, inputs.view.scenario)
    is_narrow = len(tile.spots) > USUAL_SPOTS
    is_tight = is_narrow and scale is SMALL
    labels = [glyphs.spot(inputs.view.components, kind, scenario) for kind in tile.spots]
    for number, (kind, label) in enumerate(zip(tile.spots, labels, strict=True)):
        slot = spot_slot(middle, tile, number)
        if is_tight:  # move left as far as it takes for the rest to stay on the hull
            canvas.put(min(slot.x, middle.right - width("".join(labels[number:]))), slot.y, label)
        else:
            canvas.write(slot, label, "right" if scale is SMALL and number == 0 else "center")
        if scale is LARGE and not is_narrow:
            canvas.write(slot.row(1), f"[{SAND}]{kind if kind in COLORS else 'blocks'}", "center")
        if holder := next((boat for boat in boats if boat[1] == kind), None):
            boats.remove(holder)
            if is_tight:
                canvas.put(slot.x, middle.y - 1, inputs.styles.tag(holder[0], 2))
            else:
                draw_boat(canvas, slot.x + (slot.width - 3) // 2, middle.y - 1, scale, inputs, holder[0])


def draw_boat(canvas: Canvas, x: int, y: int, scale: ChartSizes, inputs: RenderInput, seat: int) -> None:
    """Draw a boat as its owner's tag, with a sail and a prow at the larger scales."""
    canvas.put(x, y, inputs.styles.tag(seat))
    if scale is not SMALL:
        canvas.put(x + 1, y - 1, "◣")
    if scale is LARGE:
        for end in (x - 1, x + 3):
            canvas.put(end, y, f"[{inputs.styles.colors[seat]}]▀")


def _aboard(inputs: RenderInput, seats: Sequence[int], room: int) -> str:
    """Return the boats in the center of a tile: their names if those fit, or else their number."""
    names = [
        gap.join(inputs.styles.tag(seat, size) for seat in seats)
        for size, gap in ((3, " "), (2, " "), (2, ""))
    ]
    counts = [f"[b {DARK} on {FOAM}]{text}[/]" for text in (f"{len(seats)} boats", f"×{len(seats)}")]
    return first_that_fits(names + counts, room)


def _draw_open_water(
    canvas: Canvas, middle: Rect, scale: ChartSizes, inputs: RenderInput, place: str, label: str
) -> None:
    if place == HARBOR:
        if scale is not SMALL:  # where the shore would run the boats' names together
            canvas.put(middle.x, middle.y - 1, f"[{SAND}]{'▄' * middle.width}")
        canvas.fill(middle.row(0, max(scale.below, 2)), SAND)
        names = [f"0 Harbor {label}", f"0 ⌂ {label}"] if label else ["⌂ Harbor"]
        canvas.write(middle, f"[b {DARK}]{first_that_fits(names, middle.width)}", "center")
        return
    canvas.recolor(middle, lambda cell: (" ", FOAM, shallow_tint(cell[2]), False))
    if place in inputs.view.components.chart.buoys:
        canvas.write(middle, f"[b][#ff8a6b]([/]{place}[#ff8a6b])[/][/] {label}".strip(), "center")
    else:
        canvas.write(middle, f"[b]{place}[/] {label or f'[{FOAM}]empty'}", "center")


def _draw_floating_boats(
    canvas: Canvas, middle: Rect, scale: ChartSizes, inputs: RenderInput, seats: Sequence[int]
) -> None:
    """Draw the boats in open water, above and below its name. In a crowd, a player's two share a tag."""
    pitch = 6 if scale is LARGE else 4
    fleets = [(seat, 1) for seat in seats]
    if len(seats) > 2 * ((middle.width + 1) // pitch):
        fleets, pitch = list(Counter(seats).items()), 6
    abreast = (middle.width + 1) // pitch
    for number, y in enumerate((middle.y - 1, middle.y + 1, middle.y - 2)):
        row = fleets[number * abreast : (number + 1) * abreast]
        is_crowd = len(fleets) < len(seats)
        left = middle.x + (middle.width - pitch * len(row) + pitch - (5 if is_crowd else 3)) // 2
        for at, (seat, count) in enumerate(row):
            x = left + at * pitch
            draw_boat(canvas, x, y, SMALL if number or is_crowd else scale, inputs, seat)
            if count > 1:
                canvas.put(x + 3, y, inputs.styles.badge(seat, f"×{count}"))
