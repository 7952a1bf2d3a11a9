"""The setting of a dive: where its parts go, and the hoard of gems between the clouds of the two hazards."""

from collections.abc import Sequence
from functools import lru_cache
from math import sin, sqrt
from typing import NamedTuple

from deepblue.adviser.outlook import striking_danger
from deepblue.core.english import counted
from deepblue.engine.dive import warnings_left
from deepblue.engine.gems import DANGERS, HAZARDS, TREASURES
from deepblue.engine.state import Dive
from deepblue.screens.glyphs import GEM, first_that_fits
from deepblue.terminal.canvas import Canvas, Rect
from deepblue.terminal.markup import SEA, Align, blend, shallow_tint, width
from deepblue.terminal.page import Page
from deepblue.terminal.sprites import Sprite, sprite

LARGE_WIDTH, LARGE_HEIGHT = 110, 36
HUGE_HEIGHT, HUGE_LANE = 48, 44  # with this much room, a diver is drawn at twice the size
SMALL_SEABED, LARGE_SEABED = 7, 10  # rows; the lanes get half of any more, for their cards
MOST_EXTRA_ROWS = 3

SHEET, SKY = "dive-seabed", "#0f1d33"
CLOUDS = {
    "calm": ("#1c3a6b", "#122a55"),
    "warned": ("#6b5896", "#4a3f78"),
    "striking": ("#c22a30", "#861820"),
}
TITLES = {"black": "SEA CREATURES", "blue": "LOW OXYGEN"}
CRIES = {"black": "ATTACK!", "blue": "NO AIR!"}
GEM_SIZES = (("large", 2), ("large", 1), ("small", 1), ("tiny", 1))  # a picture's name, and its scale


class DiveLayout(NamedTuple):
    """The parts of the page, from the top down."""

    is_large: bool
    waterline: int  # the row that the boats float on
    goals: Rect | None  # the row that says what each diver needs to win, if there is one
    lanes: Rect
    lane_width: int
    seabed: Rect
    tally: Rect
    bag: Rect
    buttons: Rect
    footer: Rect  # for the odds and explanations. It is the bag's row if there is none to spare


def lay_out(body: Rect, divers: int, needs_footer: bool, has_goals: bool) -> DiveLayout:
    """Share out the page. The seabed gets whatever height is left."""
    is_large = body.width >= LARGE_WIDTH and body.height + 2 >= LARGE_HEIGHT
    is_huge = body.height + 2 >= HUGE_HEIGHT and body.width // divers >= HUGE_LANE
    lane_width, lane_height = (HUGE_LANE, 20) if is_huge else (32, 15) if is_large else (21, 10)
    has_footer = needs_footer or body.height > 24
    bottom = body.bottom - 1 if has_footer else body.bottom
    button_rows = 4 if is_large else 3
    buttons = Rect(0, bottom - button_rows, body.width, button_rows)
    bag, tally = (Rect(0, buttons.y - up, body.width) for up in (1, 2))
    top = 1 if has_goals and not is_large else 0  # a large lane has a free row of sky
    spare = tally.y - body.y - top - lane_height - (LARGE_SEABED if is_large else SMALL_SEABED)
    lanes = body.row(top, lane_height + min(max(spare // 2, 0), MOST_EXTRA_ROWS))
    return DiveLayout(
        is_large=is_large,
        waterline=lanes.y + (4 if is_large else 1),
        goals=body.row(0) if has_goals else None,
        lanes=lanes,
        lane_width=min(lane_width, body.width // divers),
        seabed=Rect(0, lanes.bottom, body.width, tally.y - lanes.bottom),
        tally=tally,
        bag=bag,
        buttons=buttons,
        footer=body.row(-1) if has_footer else bag,
    )


def place(canvas: Canvas, picture: Sprite, x: int, y: int, scale: int = 1) -> Rect:
    """Draw a sprite with its top left corner at `x`, `y`, and return the cells that it covers."""
    picture.put(canvas, x, y, scale)
    return Rect(x, y, *picture.size(scale))


def shade(color: str, share: float = 0.25) -> str:
    return blend(color, "#000000", share)


def fill_rounded(canvas: Canvas, rect: Rect, color: str) -> None:
    """Fill a rectangle, but for a pixel at each corner."""
    canvas.fill(rect.inset(1), color)
    canvas.fill(rect.inset(0, 1), color)
    for x in (rect.x, rect.right - 1):
        canvas.put(x, rect.y, f"[{color}]▄")
        canvas.put(x, rect.bottom - 1, f"[{color}]▀")


@lru_cache(maxsize=64)
def suited(name: str, color: str) -> Sprite:
    """Return a picture from the divers' sheet in a player's color."""
    suit = {"h": blend(color, "#ffffff", 0.55), "a": color, "l": shade(color), "K": shade(color, 0.55)}
    return sprite("dive-divers", name).recolored(**suit)


@lru_cache(maxsize=256)
def big_number(text: str, color: str, is_raised: bool = False) -> Sprite:
    """Return digits and signs three rows high. The spare half row is on top, unless `is_raised`."""
    signs = [sprite("dive-digits", sign).picture.split() for sign in text]
    rows = [".".join(row) for row in zip(*signs, strict=True)]
    return Sprite(" ".join(rows if is_raised else ["." * len(rows[0]), *rows]), {"x": color})


def collage(parts: Sequence[tuple[Sprite, int, int]], columns: int, rows: int) -> Sprite:
    """Join sprites of one sheet into a picture of so many cells. Each comes with its corner, in pixels."""
    pixels = [["."] * columns for _ in range(2 * rows)]
    for part, left, top in parts:
        for y, line in enumerate(part.picture.split(), top):
            pixels[y][left : left + len(line)] = line
    return Sprite(" ".join(map("".join, pixels)), parts[0][0].colors)


class Threat(NamedTuple):
    """How near one of the two hazards is."""

    gem: str
    drawn: int
    warnings_left: int
    is_striking: bool

    @property
    def state(self) -> str:
        return "striking" if self.is_striking else "calm" if self.warnings_left > 0 else "warned"


def threats(dive: Dive) -> tuple[Threat, ...]:
    """Return both threats. The hazard that forced the leader up stays on show until the dive ends."""
    striking = striking_danger(dive)
    return tuple(
        Threat(gem, dive.gems.count(gem), warnings_left(dive, gem), gem == striking) for gem in DANGERS
    )


def draw_sea(page: Page, layout: DiveLayout, dive: Dive, new_gems: int) -> None:
    """Draw the sky, the water and the seabed, and mark the last `new_gems` as new."""
    bed, both = layout.seabed, threats(dive)
    page.paste(_backdrop(bed, layout.waterline, layout.is_large, both), 0, 0)
    treasure = tuple(gem for gem in dive.gems if gem in TREASURES)
    middle = bed.inset(bed.width // 4)
    if treasure:
        new = sum(gem in TREASURES for gem in dive.gems[len(dive.gems) - new_gems :])
        _draw_hoard(page, middle.below(1), treasure, new)
    page.explain(middle, f"Drawn so far: {' '.join(GEM[gem] for gem in dive.gems) or 'nothing'}")
    page.mark("hoard", middle)
    for threat, side in zip(both, (bed.columns(0, middle.x), bed.columns(middle.right)), strict=True):
        page.explain(side, _explanation(threat))
        page.mark(f"hazard:{threat.gem}", side)


def draw_falling(page: Page, layout: DiveLayout, gems: int, fallen: float) -> None:
    """Draw the gems of a draw on their way down. They all look alike until they land."""
    unknown = sprite(SHEET, "unknown-large" if layout.is_large else "unknown-small")
    columns, rows = unknown.size()
    top = layout.waterline + round(fallen * (layout.seabed.y + 2 - layout.waterline))
    left = (page.area.width - gems * columns) // 2 + round(2 * sin(7 * fallen))
    for x in range(left, left + gems * columns, columns):
        page.write(place(page, unknown, x, top).row(rows // 2), "[key]?", "center")


def _explanation(threat: Threat) -> str:
    start = f"A {threat.gem} gem means {HAZARDS[threat.gem]}."
    if threat.warnings_left > 0:
        return f"{start} {counted(threat.warnings_left, 'harmless warning')} will come first."
    return f"{start} At each one now, all must defend or surface."


@lru_cache(maxsize=6)
def _backdrop(bed: Rect, waterline: int, is_large: bool, both: tuple[Threat, ...]) -> Canvas:
    """Return all that is behind the divers and the hoard. It is cached, so draw only on a copy."""
    canvas = Canvas(bed.width, bed.bottom)
    canvas.fill(canvas.area.row(0, waterline + 1), SKY)
    depth = bed.bottom - waterline
    for down in range(1, depth):
        canvas.fill(row := canvas.area.row(waterline + down), water := SEA[-1 - down * len(SEA) // depth])
        if is_large and row.y >= bed.y:
            beam = bed.width // 12 + (row.y - bed.y) * bed.width // (10 * bed.height)
            canvas.fill(row.inset(bed.width // 2 - beam), shallow_tint(water))
    waves = "".join("█" if x % 15 in range(1, 7) else "▄" for x in range(bed.width))
    canvas.put(0, waterline, f"[{SEA[-1]}]{waves}")
    for threat in both:
        _draw_threat(canvas, bed, threat, is_large)
    return canvas


def _draw_threat(canvas: Canvas, bed: Rect, threat: Threat, is_large: bool) -> None:
    """Draw a hazard in its cloud: black on the left, and blue on the right. Each gem brings it nearer."""
    on_left = threat.gem == "black"
    steps = max(threat.drawn, 0 if threat.state == "calm" else 1)
    reach = round(bed.width * (0.19, 0.26, 0.31, 0.34)[min(steps, 3)])
    _draw_cloud(canvas, bed, reach, on_left, CLOUDS[threat.state])
    picture = sprite(SHEET, f"{threat.gem}-{threat.state}-{'large' if is_large else 'small'}")
    scale = 2 if bed.height >= 18 and bed.width >= 170 else 1
    columns, rows = picture.size(scale)
    x = 2 if on_left else bed.right - columns - 2 - 2 * min(steps, 2)
    at = place(canvas, picture, x, bed.y + max(0, bed.height - rows - 2) // 2, scale)
    if not on_left and threat.state != "calm":
        for row, (left, bubble) in enumerate(((6, "O"), (4, "o"), (2, "."))):
            canvas.put(at.x - left, at.y + 1 + row, f"[#d2e2ff]{bubble}")
    _label_threat(canvas, bed.row(-2, 2).inset(2 if is_large else 1), threat, is_large)


def _draw_cloud(canvas: Canvas, bed: Rect, reach: int, on_left: bool, colors: tuple[str, str]) -> None:
    def span(pixel_row: int) -> int:
        bulge = sqrt(min(1.0, (pixel_row + 1) / (1.1 * bed.height)))
        return round(reach * bulge + 1.2 * sin(pixel_row * 0.9))

    for number in range(bed.height):
        row, color = bed.row(number), blend(*colors, number / bed.height)
        upper, lower = span(2 * number), span(2 * number + 1)
        narrow, wide = sorted((upper, lower))
        canvas.fill(row.columns(0, narrow) if on_left else row.columns(bed.width - narrow), color)
        edge = ("▀" if upper > lower else "▄") * (wide - narrow)
        canvas.put(narrow if on_left else bed.width - wide, row.y, f"[{color}]{edge}")


def _label_threat(canvas: Canvas, rows: Rect, threat: Threat, is_large: bool) -> None:
    align: Align = "left" if threat.gem == "black" else "right"
    if threat.is_striking:
        state = f"[b #8c1420 on #ffffff] {CRIES[threat.gem]} [/]"
    elif threat.warnings_left > 0:
        state = f"[quiet]{counted(threat.warnings_left, 'warning')} left[/]"
    else:
        state = "next one hits" if threat.drawn else "first one hits"
    canvas.write(rows, f"[b]{TITLES[threat.gem]}", align)
    if is_large and threat.drawn <= 3:
        canvas.write(rows.row(1), state, align)
        for number in range(threat.drawn):
            inward = 16 + 6 * number
            x = inward if align == "left" else canvas.area.width - inward - 5
            gem = place(canvas, sprite(SHEET, f"{threat.gem}-small"), x, rows.y - 1)
            canvas.write(gem.row(1), GEM[threat.gem], "center")
    else:
        gems = first_that_fits(
            [" ".join([GEM[threat.gem]] * threat.drawn), f"{threat.drawn} {GEM[threat.gem]}"], 7
        )
        parts = [gems, state] if align == "left" else [state, gems]
        canvas.write(rows.row(1), " ".join(parts).strip(), align)


def _draw_hoard(canvas: Canvas, room: Rect, gems: tuple[str, ...], new: int) -> None:
    heap, scale, last = _heap(gems, room.width, room.height)
    place(canvas, heap, room.x, room.bottom - heap.size(scale)[1], scale)
    if new:
        label = "[chosen]new[/]"
        canvas.put(room.x + last.x + (last.width - width(label)) // 2, room.bottom + last.y, label)


@lru_cache(maxsize=8)
def _heap(gems: tuple[str, ...], columns: int, rows: int) -> tuple[Sprite, int, Rect]:
    """Pile up the gems at the largest size that holds them all.

    Return the picture, its scale, and the middle row of the last gem, counted from the bottom left.
    """
    for size, scale in GEM_SIZES:
        side = sprite(SHEET, f"silver-{size}").size()[0]
        slots = _slots(columns // scale, 2 * (rows // scale), side)
        if len(slots) >= max(len(gems), 5):
            break
    parts = [(sprite(SHEET, f"{gem}-{size}"), x, y) for gem, (x, y) in zip(gems, slots, strict=False)]
    _, x, y = parts[-1]
    last = Rect(x * scale, (y + side // 2) * scale // 2 - rows // scale * scale, side * scale)
    return collage(parts, columns // scale, rows // scale), scale, last


def _slots(across: int, down: int, side: int) -> list[tuple[int, int]]:
    """List the corners, in pixels, of a pyramid's gems, in an order in which each rests on earlier ones."""
    pitch = side // 2 + 1  # half the distance between two neighbors
    reach = (across - side) // 2 // pitch
    places = [(step, tier) for tier in range(down // side) for step in range(tier - reach, reach - tier + 1)]
    places = [(step, tier) for step, tier in places if (step + tier) % 2 == 0]
    places.sort(key=lambda at: (abs(at[0] - 0.5) + at[1], at[1]))
    return [((across - side) // 2 + step * pitch, down - (tier + 1) * side) for step, tier in places]
