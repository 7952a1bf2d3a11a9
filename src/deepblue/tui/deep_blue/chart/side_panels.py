"""The panels beside the chart: the last moves, the market, the bag, and a close look at one place."""

from collections.abc import Mapping, Sequence

from deepblue.core.english import titled, upper_first, who
from deepblue.games.deep_blue.engine.gems import DANGERS, TREASURES
from deepblue.games.deep_blue.engine.pieces import HARBOR
from deepblue.games.deep_blue.engine.rush import scenario_at
from deepblue.games.deep_blue.engine.sail import free_spots
from deepblue.games.deep_blue.engine.scoring import gem_value
from deepblue.games.deep_blue.engine.state import Boat
from deepblue.games.deep_blue.engine.view import View
from deepblue.games.deep_blue.outlook import company_at
from deepblue.tui.deep_blue import glyphs
from deepblue.tui.deep_blue.aliases import RenderInput
from deepblue.tui.deep_blue.chart.card_faces import EMBLEM_BESIDE_SIZE, PORTRAIT_SIZE, CardDisplay, draw_card
from deepblue.tui.deep_blue.chart.card_words import about_card
from deepblue.tui.deep_blue.chart.last_moves import LastMove
from deepblue.tui.deep_blue.chart.place_words import describe_gems
from deepblue.tui.deep_blue.glyphs import CITY, COLORS, GEM, WRECK, gem_counts
from deepblue.tui.deep_blue.known_cards import cards_brought
from deepblue.tui.deep_blue.summaries import first_that_fits
from deepblue.tui.kit.canvas import Canvas, Rect
from deepblue.tui.kit.markup import wrapped
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import DARK

MARKET_KEYS = "abcd"
SLOTS = len(MARKET_KEYS)
LEAST_CARD_ROWS = 3
LAST_MOVE_WIDTH = 17  # the least that a last move needs beside a whole name
HEADING = "[b][quiet]"


def market_slots(room: Rect) -> list[Rect]:
    """Return a place for each market card, from the top of `room`, as large as they can be."""
    half, tall = room.width // 2, PORTRAIT_SIZE[1]
    if half > PORTRAIT_SIZE[0] and room.height >= 2 * tall:
        return [room.row(n // 2 * tall, tall).columns(n % 2 * half, half - 1) for n in range(SLOTS)]
    rows = EMBLEM_BESIDE_SIZE[1] if room.height >= SLOTS * EMBLEM_BESIDE_SIZE[1] else LEAST_CARD_ROWS
    pitch = rows + 1 if room.height >= SLOTS * (rows + 1) else rows
    return [room.row(n * pitch, rows) for n in range(SLOTS)]


def market_displays(view: View, with_keys: bool = False) -> list[CardDisplay]:
    """List the cards for hire with their prices."""
    return [
        CardDisplay(name, key=key if with_keys else "", price=f"${price}")
        for name, key, price in zip(view.market, MARKET_KEYS, view.rules.prices, strict=False)
    ]


def about_market_card(view: View, display: CardDisplay) -> str:
    return about_card(view.components, display.name, f", {display.price}")


def draw_market(page: Page, room: Rect, view: View, displays: Sequence[CardDisplay]) -> list[Rect]:
    """Draw the cards for hire, under a heading if there is room. Return the place of every slot."""
    if room.height > SLOTS * LEAST_CARD_ROWS:
        deck = first_that_fits([f"{view.deck_size} in the deck", f"deck {view.deck_size}"], room.width - 10)
        page.write_ends(room, f"{HEADING}FOR HIRE", f"[quiet]{deck}")
        room = room.below(1)
    rects = market_slots(room)
    for rect, display in zip(rects, displays, strict=False):
        draw_card(page, rect, view.components, display)
        page.explain(rect, about_market_card(view, display))
        page.mark("market", rect)
        page.mark(f"market:{display.name}", rect)
    return rects


def draw_last_moves(page: Page, room: Rect, inputs: RenderInput, moves: Mapping[int, LastMove]) -> None:
    """List the most recent of the players' last moves, in the order in which they were made."""
    page.mark("last-moves", room)
    if room.height > len(inputs.view.players):
        page.write(room, f"{HEADING}LAST MOVES")
        room = room.below(1)
    if not moves and room.height and not inputs.caption:
        page.write(room, "[faint]No moves yet")
    size = inputs.styles.tag_size(room.width - LAST_MOVE_WIDTH)
    for number, seat in enumerate(reversed(list(moves)[: room.height])):
        row, wordings = room.row(number), [inputs.styles.prose(text) for text in moves[seat].wordings]
        page.write(row, f"{inputs.styles.tag(seat, size)} {first_that_fits(wordings, row.width - size - 1)}")
        page.explain(row, inputs.styles.prose(upper_first(f"{who(seat)} {moves[seat].wordings[0]}.")))


def draw_bag(page: Page, room: Rect, view: View) -> None:
    """Draw what the bag holds, in as much detail as `room` allows."""
    treasures, dangers = (tuple(gem for gem in view.bag if gem in kinds) for kinds in (TREASURES, DANGERS))
    if room.height < 1:
        return
    if room.height < 4 or room.width < 40:
        lines = [f"{len(view.bag)} gems, {len(dangers)} are dangers", f"{len(view.bag)} gems"]
        page.write(room.row(-1), f"{HEADING}BAG[/][/] {first_that_fits(lines, room.width - 4)}")
        room = room.row(-1)
    else:
        counts = [gem_counts(gems, named=True) for gems in (treasures, dangers)]
        page.paragraphs(room, [f"{HEADING}IN THE BAG", *counts])
    page.explain(room, describe_gems(view)[0])
    page.mark("bag", room)


def spot_left(view: View, boat: Boat) -> str:
    """Return markup for the spot that a boat would give up by moving, if it holds one."""
    tile = view.tile(boat.place)
    if tile and boat.spot in tile.spots:
        return glyphs.spot(view.components, boat.spot, scenario_at(tile, view.scenario))
    return ""


def draw_close_up(canvas: Canvas, rect: Rect, inputs: RenderInput, place: str, with_spots: bool) -> None:
    """Describe a place: its free spots if `with_spots`, and who would or could share a dive there."""
    view = inputs.view
    if (tile := view.tile(place)) is None:
        kind = (
            "unexplored"
            if place in view.tiles
            else "buoy"
            if place in view.components.chart.buoys
            else "empty"
        )
        about = "Ending here turns the tile up." if place in view.tiles else "Nothing to dive for here."
        company = _company(inputs, place, rect.below(3)) if place in view.tiles else []
        canvas.paragraphs(
            rect, ["[b]Harbor" if place == HARBOR else f"[b]{place}[/] {kind}", f"[quiet]{about}", *company]
        )
        return
    scenario, ink = scenario_at(tile, view.scenario), DARK if tile.city else "text"
    canvas.fill(rect.row(0), CITY if tile.city else WRECK)
    canvas.write_ends(
        rect, f"[b][{ink}]{place} {titled(view.tiles[place])}", "[#c22d2d]⚑" if tile.city else ""
    )
    lines = [f"[quiet]leader[/] [key]+{tile.bonus} VP"]
    if with_spots:
        free = free_spots(tile, place, [player.boats for player in view.players])
        lines.append("[b]Free spots" if free else "[quiet]No free spot")
        for kind in free:
            worth = gem_value(view.components, scenario, kind, (kind,))
            sign = GEM.get(kind) or glyphs.spot(view.components, kind, scenario)
            lines.append(f"{sign} {kind} [key]{worth} VP" if kind in COLORS else f"{sign} blocks once")
    if not with_spots:
        lines.append("")
    canvas.paragraphs(rect.below(1), [*lines, *_company(inputs, place, rect.below(1 + len(lines)))])


def _company(inputs: RenderInput, place: str, room: Rect) -> list[str]:
    """Return markup for the others who would or could be in a dive, with their cards if there is room."""
    here, near = company_at(inputs.view, place)
    groups = {"Diving too": here, "Could rush in": near} if here else {"Could rush in": near}
    rows_each = (room.height - len(groups) - (not near)) // max(len(here + near), 1)
    lines = []
    for heading, seats in groups.items():
        tags = [inputs.styles.tag(seat) for seat in seats]
        lines.append(f"[b]{heading}")
        if not seats or rows_each < 1:
            lines.append(" ".join(tags) or "[quiet]nobody")
            continue
        for seat, tag in zip(seats, tags, strict=True):
            wordings = [f"{tag} {cards}" for cards in cards_brought(inputs, seat)[1:]]
            fitting = (text for text in wordings if len(wrapped(text, room.width)) <= rows_each)
            lines.append(next(fitting, wordings[-1]))
    return lines
