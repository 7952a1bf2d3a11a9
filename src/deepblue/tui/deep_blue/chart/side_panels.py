"""The panels beside the chart: the market, the crews, and a close look at one place."""

from collections.abc import Sequence

from deepblue.core.english import titled
from deepblue.games.deep_blue.engine.pieces import HARBOR
from deepblue.games.deep_blue.engine.rush import in_reach, scenario_at
from deepblue.games.deep_blue.engine.sail import free_spots
from deepblue.games.deep_blue.engine.scoring import gem_value
from deepblue.games.deep_blue.engine.state import Boat
from deepblue.games.deep_blue.engine.view import View
from deepblue.tui.deep_blue import glyphs
from deepblue.tui.deep_blue.aliases import RenderInput
from deepblue.tui.deep_blue.glyphs import CITY, COLORS, GEM, WRECK, vp
from deepblue.tui.kit.canvas import Canvas, Rect
from deepblue.tui.kit.palette import BAR, DARK, SAND

MARKET_ROWS = 9


def draw_market(canvas: Canvas, rect: Rect, view: View, keys: str = "") -> list[Rect]:
    """Draw the cards for hire, with a key for each if given. Return the top row of each card."""
    canvas.write_ends(rect, "[b]Market", f"[quiet]deck {view.deck_size}")
    rows = [rect.row(1 + 2 * slot) for slot in range(len(view.market))]
    for slot, (row, name) in enumerate(zip(rows, view.market, strict=True)):
        card = view.components.cards[name]
        canvas.fill(row, glyphs.card_color(card))
        canvas.fill(row.row(1), BAR)
        key = f"[key]{keys[slot]}[/] " if keys else ""
        price = f"[b {DARK} on {SAND}]{'' if keys and rect.width < 17 else ' '}${view.rules.prices[slot]}"
        canvas.write_ends(row, f"{key}[b]{titled(name)}", price)
        added = f"[quiet]adds[/] {GEM[card.adds]}" if card.adds and rect.width >= 23 else ""
        canvas.write_ends(row.row(1), glyphs.face(card), added)
    return rows


def draw_crews(canvas: Canvas, rect: Rect, inputs: RenderInput) -> None:
    """Draw how many cards each player has in hand and resting."""
    canvas.write_ends(rect, "[b]Crews", "[quiet]hand rest")
    for seat, player in enumerate(inputs.view.players):
        pointer = f"[{inputs.styles.colors[seat]}]◄[/]" if seat == inputs.view.turn else " "
        name = f" {inputs.styles.name(seat)}" if rect.width >= 31 else ""
        tokens = f"+{player.tokens}¤" if player.tokens else ""
        sizes = f"{player.hand_size:>2}[gold]{tokens:<4}[/][quiet]{player.resting_size:>2}"
        canvas.write_ends(rect.row(seat + 1), f"{inputs.styles.tag(seat)}{pointer}{name}", sizes)


def spot_left(view: View, boat: Boat) -> str:
    """Return markup for the spot that a boat would give up by moving, if it holds one."""
    tile = view.tile(boat.place)
    if tile and boat.spot in tile.spots:
        return glyphs.spot(view.components, boat.spot, scenario_at(tile, view.scenario))
    return ""


def draw_close_up(canvas: Canvas, rect: Rect, inputs: RenderInput, place: str, with_spots: bool) -> None:
    """Describe a place: who could rush to it, and its free spots if `with_spots`, or else its divers."""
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
        canvas.paragraphs(
            rect, ["[b]Harbor" if place == HARBOR else f"[b]{place}[/] {kind}", f"[quiet]{about}"]
        )
        return
    scenario, ink = scenario_at(tile, view.scenario), DARK if tile.city else "text"
    canvas.fill(rect.row(0), CITY if tile.city else WRECK)
    canvas.write_ends(
        rect, f"[b][{ink}]{place} {titled(view.tiles[place])}", "[#c22d2d]⚑" if tile.city else ""
    )
    lines = [f"[quiet]leader gets[/] {vp(tile.bonus)}"]
    if with_spots:
        free = free_spots(tile, place, [player.boats for player in view.players])
        lines.append("[b]Free spots" if free else "[quiet]No free spot")
        for kind in free:
            worth = gem_value(view.components, scenario, kind, (kind,))
            sign = GEM.get(kind) or glyphs.spot(view.components, kind, scenario)
            lines.append(
                f"{sign} {kind} [quiet]=[/] {vp(worth)}" if kind in COLORS else f"{sign} blocks once"
            )
    players = list(enumerate(view.players))
    here = [seat for seat, player in players if any(boat.place == place for boat in player.boats)]
    near = [
        seat
        for seat, player in players
        if seat not in here and in_reach(view.components.chart, player.boats, place, scenario)
    ]
    if with_spots:
        near = [seat for seat in near if seat != view.turn]
    else:
        lines += ["", "[b]Diving", _tags(inputs, here), ""]
    canvas.paragraphs(rect.below(1), [*lines, "[b]Could rush in", _tags(inputs, near)])


def _tags(inputs: RenderInput, seats: Sequence[int]) -> str:
    return " ".join(map(inputs.styles.tag, seats)) or "[quiet]nobody"
