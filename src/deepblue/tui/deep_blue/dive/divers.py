"""The divers, a row each. The rows are public: they list what the table could work out, never a hand."""

from collections.abc import Sequence

from deepblue.core.english import titled
from deepblue.games.deep_blue.engine.events import Payout
from deepblue.games.deep_blue.engine.scoring import payout
from deepblue.games.deep_blue.engine.state import Dive, Phase, spots_held
from deepblue.games.deep_blue.engine.view import View
from deepblue.tui.deep_blue import glyphs
from deepblue.tui.deep_blue.aliases import RenderInput
from deepblue.tui.deep_blue.glyphs import GEM, vp
from deepblue.tui.deep_blue.summaries import known_defenses, known_scorers
from deepblue.tui.kit.canvas import Canvas, Rect
from deepblue.tui.kit.markup import Column, width
from deepblue.tui.kit.palette import ROW

MARGIN = 2  # room for the pointer
DIVERS = (Column(15), Column(7), Column(6, "right"), Column(5, "right"), Column(10), Column())
HEADINGS = (Column(15), Column(6), Column(7, "right"), *DIVERS[3:])  # "At risk" is wider than its numbers
SCORERS_START = 50  # where the last column of DIVERS begins
CARDS_WIDTH = 26
PAYOUTS = (Column(4), Column(31), Column(CARDS_WIDTH), Column(5, "right"), Column(6, "right"))


def in_dive(dive: Dive, seats: int) -> list[int]:
    """List the seats that joined a dive, clockwise from the leader."""
    return sorted(dive.divers + dive.surfaced, key=lambda seat: (seat - dive.leader) % seats)


def draw_divers(canvas: Canvas, rect: Rect, inputs: RenderInput, dive: Dive) -> None:
    """Draw each diver's status, spots, VP and known cards."""
    view = inputs.view
    seats = in_dive(dive, len(view.players))
    unsure = inputs.memory and any(view.known_cards(seat)[1] for seat in dive.divers)
    heads = ["Diver", "Spot", "At risk", "Safe", " In hand", "(? = may be resting)" if unsure else ""]
    canvas.table_row(
        rect.columns(MARGIN),
        HEADINGS,
        [f"[quiet]{head}" for head in heads[: 6 if inputs.memory or view.secrets else 4]],
    )
    for number, seat in enumerate(seats, 1):
        row, boats = rect.row(number), view.players[seat].boats
        pay = payout(view.components, dive, seat, boats)
        if view.phase is Phase.HAZARD and seat == view.waiting[0]:
            canvas.fill(row, ROW)
            canvas.put(row.x, row.y, "[key]►")
        spots = " ".join(
            glyphs.spot(view.components, kind, dive.scenario) for kind in spots_held(boats, dive.site)
        )
        cells = [f"{inputs.styles.tag(seat)} {_status(view, dive, seat)}", spots or "[faint]-"]
        cells += [
            f"[b]★{pay.from_gems}" if seat in dive.divers else "[faint]-",
            vp(pay.safe),
        ]
        if seat in dive.divers and (inputs.memory or seat in view.secrets):
            cells += [
                f" {known_defenses(view, seat)}",
                known_scorers(view, dive, seat, rect.width - SCORERS_START - 1),
            ]
        canvas.table_row(row.columns(MARGIN), DIVERS, cells)


def _status(view: View, dive: Dive, seat: int) -> str:
    if seat in dive.surfaced:
        return "[alarm]surfaced"
    if view.phase is not Phase.HAZARD:
        return "[b]leads" if seat == dive.leader else "[quiet]follows"
    if seat not in view.waiting:
        return "[good]✓ defended"
    return "[key]choosing" if seat == view.waiting[0] else "[quiet]waiting"


def draw_payouts(
    canvas: Canvas, rect: Rect, inputs: RenderInput, dive: Dive, payouts: Sequence[Payout]
) -> None:
    """Draw what each diver earned, and from what."""
    canvas.table_row(
        rect.columns(MARGIN), PAYOUTS, [f"[quiet]{head}" for head in ("", "Gems", "Cards", "Bonus", "Total")]
    )
    for number, pay in enumerate(payouts, 1):
        gems = " + ".join(
            f"{haul.number}{GEM[haul.gem]}×{haul.each}" for haul in pay.gem_payouts if haul.each
        )
        gems = f"{gems} = [b]{pay.from_gems}" if gems else "[faint]-"
        cards = " + ".join(f"{titled(card)} [b]{points}[/]" for card, points in pay.cards)
        if width(cards) > CARDS_WIDTH:
            cards = f"{' + '.join(str(points) for _, points in pay.cards)} = [b]{pay.from_cards}"
        if width(cards) > CARDS_WIDTH:
            cards = f"{len(pay.cards)} cards = [b]{pay.from_cards}"
        cells = [
            inputs.styles.tag(pay.seat),
            "[alarm]lost by surfacing" if pay.seat in dive.surfaced else gems,
            cards or "[faint]-",
            f"[b]{pay.bonus}" if pay.bonus else "[faint]-",
            f"[key]★{pay.total}",
        ]
        canvas.table_row(rect.row(number).columns(MARGIN), PAYOUTS, cells)
