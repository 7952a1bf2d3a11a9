"""The panels around the chart: each player's plate and last turn, the market, the bag, and a close-up."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from deepblue.adviser.outlook import company_at
from deepblue.core.english import counted, listed, titled, upper_first, who, with_article
from deepblue.engine import events as e
from deepblue.engine.market import price_of
from deepblue.engine.pieces import CENTER
from deepblue.engine.rush import scenario_at
from deepblue.engine.sail import free_spots
from deepblue.engine.scoring import gem_value
from deepblue.engine.state import Boat
from deepblue.engine.view import View
from deepblue.engine.words import place_name, spot_name
from deepblue.screens import glyphs
from deepblue.screens.card_faces import EMBLEM_BESIDE_SIZE, PORTRAIT_SIZE, CardDisplay, about_card, draw_card
from deepblue.screens.glyphs import CITY, COLORS, GEM, HEADING, WRECK, cards_brought, first_that_fits
from deepblue.screens.place_words import describe_gems
from deepblue.screens.scene import RenderInput
from deepblue.terminal.canvas import Canvas, Rect
from deepblue.terminal.markup import DARK, wrapped
from deepblue.terminal.page import Page

PLATE = "#22364b"
RANKS = ("♛ 1st", "2nd", "3rd", "4th", "5th")

MARKET_KEYS = "abcd"
SLOTS = len(MARKET_KEYS)
LEAST_CARD_ROWS = 3
LAST_MOVE_WIDTH = 17  # the least that a last move needs beside a whole name


class BoatMove(NamedTuple):
    """One boat's part in a Sail."""

    boat: int
    start: str
    end: str


class LastMove(NamedTuple):
    """A player's latest turn."""

    wordings: Sequence[str]  # to follow the player's name, from the fullest to the shortest
    voyages: Sequence[BoatMove] = ()
    cities: Sequence[str] = ()  # the sites where it found a Sunken City
    moves_since: int = 0  # how many moves have been made since its first


def last_moves(inputs: RenderInput) -> dict[int, LastMove]:
    """Return the latest turn of each seat that has had one, the most recent first."""
    found: dict[int, LastMove] = {}
    events: list[object] = []
    for moves_since, (before, step_events) in enumerate(inputs.past() if inputs.past else ()):
        events[:0] = step_events
        if move := _turn_of(before, events):
            found.setdefault(before.turn, move._replace(moves_since=moves_since))
            events = []
            if len(found) == len(before.players):
                break
    return found


def _turn_of(before: View, events: Sequence[object]) -> LastMove | None:
    """Sum up the turn that these events make, or return None if the first does not begin a turn."""
    match events[0]:
        case e.Hired(_, payment, card) if payment:
            price = price_of(before.rules, before.market, card)
            return LastMove([f"hired the {titled(card)} for ${price}", *_hiring_words(card)])
        case e.Refreshed():
            if taken := next((event.card for event in events if isinstance(event, e.Hired)), None):
                return LastMove([f"refreshed the market and took the {titled(taken)}", *_hiring_words(taken)])
            return LastMove(["refreshed the market", "refreshed"])
        case e.Rested(_, drawn):
            return LastMove([f"rested: {counted(drawn, 'card')} back", "rested"] if drawn else ["rested"])
        case e.Sailed(seat, _, to):
            boats = before.players[seat].boats
            voyages = [BoatMove(n, boats[n].place, end) for n, end in enumerate(to) if end]
            return _sailing(before, voyages, events)
        case e.DiveBegan(dive):
            return LastMove(_diving_words(dive.site, dive.leader, events))
    return None


def _hiring_words(card: str) -> list[str]:
    return [f"hired {titled(card)}", f"got {titled(card)}", "hired a card"]


def _sailing(before: View, voyages: Sequence[BoatMove], events: Sequence[object]) -> LastMove:
    ends = [place_name(end) for end in dict.fromkeys(voyage.end for voyage in voyages)]
    sailed = f"sailed to {listed(ends)}"
    turned_up = [event for event in events if isinstance(event, e.TileTurnedUp)]
    cities = [site for site, tile in turned_up if before.components.tiles[tile].city]
    boats = [event.boat for event in events if isinstance(event, e.Anchored)]
    spots = [boat.spot for boat in boats if boat.spot != CENTER]
    wordings = [sailed, f"went to {', '.join(ends)}", "sailed"]
    if cities:
        wordings = [f"{sailed} and found a Sunken City", f"found a city at {cities[0]}", "found a city"]
    elif spots:
        wordings.insert(0, f"{sailed}, taking {spot_name(*spots)}")
    return LastMove(wordings, voyages, cities=cities)


def _diving_words(site: str, leader: int, events: Sequence[object]) -> list[str]:
    ended = next((event for event in events if isinstance(event, e.DiveEnded)), None)
    if ended is None:
        return [f"is diving at {site}", f"dives at {site}"]
    takings = listed(f"{who(payout.seat)} got {payout.total} VP" for payout in ended.payouts)
    own = sum(payout.total for payout in ended.payouts if payout.seat == leader)
    wordings = [f"dived at {site} for {own} VP", f"dived at {site}"]
    return [f"dived at {site}: {takings}", *wordings] if len(ended.payouts) > 1 else wordings


def draw_plates(page: Page, room: Rect, inputs: RenderInput, moves: Mapping[int, LastMove]) -> None:
    """Draw the plates side by side, with that of the player whose turn it is in their color."""
    seats = len(inputs.view.players)
    page.mark("plates", room)
    edges = [(room.width + 1) * n // seats for n in range(seats + 1)]
    plates = [room.columns(left, right - left - 1) for left, right in pairwise(edges)]
    for seat, plate in enumerate(plates):
        page.fill(plate, PLATE)
        _draw_name(page, plate.row(0), inputs, seat)
        _draw_counts(page, plate.row(1).inset(1 if plate.width > 24 else 0), inputs, seat)
        if plate.height > 2 and seat in moves:
            wordings = [inputs.styles.prose(upper_first(text)) for text in moves[seat].wordings]
            line = plate.row(2).inset(1)
            page.write(line, f"[{inputs.styles.colors[seat]}]{first_that_fits(wordings, line.width)}")
        page.explain(plate, about_player(inputs, seat, moves))
    color = inputs.styles.colors[inputs.view.turn]
    page.recolor(plates[inputs.view.turn], lambda cell: (cell[0], DARK, color, cell[3]))


def _level(inputs: RenderInput, seat: int) -> str | None:
    """Return the level of a seat's bot, unless the seat's name says it, as a captain's does."""
    level = inputs.levels[seat] if inputs.levels else None
    return None if level and level.title() in inputs.styles.name(seat) else level


def _draw_name(page: Page, row: Rect, inputs: RenderInput, seat: int) -> None:
    """Draw the name, the score and the bot's level, with the rank and the whole name if there is room."""
    styles, level = inputs.styles, _level(inputs, seat)
    pointer = "►" if seat == inputs.view.turn else " "
    names = [styles.banner(who(seat)), f" {styles.tag(seat)}"]  # the pointer covers the first cell of either
    scores = [""]
    if inputs.open_scores:
        chests = [player.paid_out for player in inputs.view.players]
        rank = sum(chest > chests[seat] for chest in chests)
        ink = "quiet" if rank else "key"
        points = f" [{'b' if rank else 'key'}]{chests[seat]} VP[/]"
        scores = [f"{points} [{ink}]{RANKS[rank]}[/]", points] if any(chests) else [points]
    levels = [f" [quiet]{level} bot[/]", f" [quiet]{level}[/]"] if level else [""]
    lines = [name + score + bot for name in names for score in scores for bot in levels]
    page.write(row, first_that_fits([*lines, names[-1] + scores[-1]], row.width))
    page.put(row.x, row.y, styles.badge(seat, pointer))


def _draw_counts(page: Page, row: Rect, inputs: RenderInput, seat: int) -> None:
    player = inputs.view.players[seat]
    hand, resting = f"[text]{player.hand_size}[/]", f"[text]{player.resting_size}[/]"
    full = f"{hand} in hand, {resting} resting"
    lines = [full, f"{hand} in hand {resting} resting", f"{hand} in hand"]
    if player.tokens:
        lines.insert(0, f"{full}, {counted(player.tokens, 'token')}")
    page.write(row, f"[quiet]{first_that_fits(lines, row.width)}")


def about_player(inputs: RenderInput, seat: int, moves: Mapping[int, LastMove]) -> str:
    """Return markup for the explaining line about a player."""
    player, level = inputs.view.players[seat], _level(inputs, seat)
    bot = f", {with_article(level)} bot" if level else ""
    cards = f"{player.hand_size} in hand, {player.resting_size} resting, {counted(player.tokens, 'token')}"
    last = f" {upper_first(moves[seat].wordings[0])}." if seat in moves else ""
    return inputs.styles.prose(f"{who(seat)}{bot}: {cards}.{last}")


def about_cards(inputs: RenderInput, seat: int) -> str:
    """Return markup for all that a player is known to bring to a dive."""
    cards = cards_brought(inputs, seat)[0]
    unsure = " A ? marks a card that may be resting." if "?" in cards else ""
    return f"{inputs.styles.name(seat)} in a dive: {cards}.{unsure}"


def about_company(inputs: RenderInput, place: str) -> list[str]:
    """Return markup for each rival who would or could share a dive at a place, with their known cards."""
    here, near = company_at(inputs.view, place) if place in inputs.view.tiles else ([], [])
    return [
        f"{inputs.styles.name(seat)} {verb}: {cards_brought(inputs, seat)[1]}."
        for verb, seats in (("dives too", here), ("could rush in", near))
        for seat in seats
    ]


def market_slots(room: Rect) -> list[Rect]:
    """Return a place for each market card, from the top of `room`, as large as they can be."""
    half, tall = room.width // 2, PORTRAIT_SIZE[1]
    if half > PORTRAIT_SIZE[0] and room.height >= 2 * tall:
        return [room.row(n // 2 * tall, tall).columns(n % 2 * half, half - 1) for n in range(SLOTS)]
    rows = EMBLEM_BESIDE_SIZE[1] if room.height >= SLOTS * EMBLEM_BESIDE_SIZE[1] else LEAST_CARD_ROWS
    pitch = rows + 1 if room.height >= SLOTS * (rows + 1) else rows
    return [room.row(n * pitch, rows) for n in range(SLOTS)]


def market_displays(view: View, with_keys: bool) -> list[CardDisplay]:
    """List the cards for hire with their prices."""
    return [
        CardDisplay(name, key=key if with_keys else "", price=f"${price}")
        for name, key, price in zip(view.market, MARKET_KEYS, view.rules.prices, strict=False)
    ]


def about_market_card(view: View, display: CardDisplay) -> str:
    return about_card(view.components, display.name, f", {display.price}")


def draw_market(page: Page, room: Rect, view: View, with_keys: bool) -> list[Rect]:
    """Draw the cards for hire, under a heading if there is room. Return the place of every slot."""
    if room.height > SLOTS * LEAST_CARD_ROWS:
        deck = first_that_fits([f"{view.deck_size} in the deck", f"{view.deck_size} left"], room.width - 10)
        page.write_ends(room, f"{HEADING}FOR HIRE", f"[quiet]{deck}")
        room = room.below(1)
    rects = market_slots(room)
    for rect, display in zip(rects, market_displays(view, with_keys), strict=False):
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
    """Write what the bag holds on the last row of `room`, if it has one."""
    if room.height < 1:
        return
    room, count = room.row(-1), f"{len(view.bag)} gems"
    lines = [glyphs.gem_counts(view.bag), count]
    page.write(room, f"{HEADING}BAG[/][/] {first_that_fits(lines, room.width - 4)}")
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
        if place in view.tiles:
            lines = [f"[b]{place}[/] unexplored", "[quiet]Ending here turns the tile up."]
            lines += _company(inputs, place, rect.below(3))
        else:
            lines = [f"[b]{upper_first(place_name(place))}", "[quiet]Nothing to dive for here."]
        canvas.paragraphs(rect, lines)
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
            sign = GEM.get(kind) or glyphs.defense_signs(kind)
            lines.append(f"{sign} {kind} [key]{worth} VP" if kind in COLORS else f"{sign} blocks once")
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
