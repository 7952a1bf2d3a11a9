"""The divers, a row each. The rows are public: they list what the table could work out, never a hand."""

from collections.abc import Sequence

from deepblue.core.english import titled
from deepblue.games.deep_blue.engine.events import Payout
from deepblue.games.deep_blue.engine.scoring import card_value, payout
from deepblue.games.deep_blue.engine.state import Dive, Phase, spots_held
from deepblue.games.deep_blue.engine.view import View
from deepblue.tui.deep_blue import glyphs
from deepblue.tui.deep_blue.glyphs import GEM, vp
from deepblue.tui.kit.canvas import Canvas, Columns, Rect
from deepblue.tui.kit.markup import width
from deepblue.tui.kit.palette import ROW
from deepblue.tui.scene import RenderInput

DIVERS: Columns = (
    (2, 16, "left"),
    (18, 7, "left"),
    (25, 7, "right"),
    (33, 5, "right"),
    (40, 9, "left"),
    (50, 0, "left"),
)
PAYOUTS: Columns = ((2, 4, "left"), (7, 31, "left"), (39, 26, "left"), (66, 5, "right"), (72, 6, "right"))


def in_dive(dive: Dive, seats: int) -> list[int]:
    return sorted(dive.divers + dive.surfaced, key=lambda seat: (seat - dive.leader) % seats)


def draw_divers(canvas: Canvas, rect: Rect, inputs: RenderInput, dive: Dive) -> None:
    view: View = inputs.view
    seats = in_dive(dive, len(view.players))
    unsure = inputs.memory and any(view.known_cards(seat)[1] for seat in dive.divers)
    heads = ["Diver", "Spot", "At risk", "Safe", "In hand", "(? = may be resting)" * unsure]
    canvas.columns(
        rect, DIVERS, [f"[quiet]{head}" for head in heads[: 6 if inputs.memory or view.secrets else 4]]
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
                known_defenses(view, seat),
                known_scorers(view, dive, seat, rect.width - DIVERS[-1][0] - 1),
            ]
        canvas.columns(row, DIVERS, cells)


def _status(view: View, dive: Dive, seat: int) -> str:
    if seat in dive.surfaced:
        return "[alarm]surfaced"
    if view.phase is not Phase.HAZARD:
        return "[b]leads" if seat == dive.leader else "[quiet]follows"
    if seat not in view.waiting:
        return "[good]✓ defended"
    return "[key]choosing" if seat == view.waiting[0] else "[quiet]waiting"


def _known(view: View, seat: int) -> list[tuple[str, str]]:
    sure, maybe = view.known_cards(seat)
    return [(card, "") for card in sure] + [(card, "?") for card in maybe]


def known_defenses(view: View, seat: int) -> str:
    dangers = [(view.components.cards[card].defends, doubt) for card, doubt in _known(view, seat)]
    signs = [GEM[danger] + doubt for danger, doubt in dangers if danger]
    return (" " if len(signs) <= 3 else "").join(signs) or "[faint]-[/]"


def known_scorers(view: View, dive: Dive, seat: int, room: int) -> str:
    """The most valuable come first."""
    cards = [
        (view.components.cards[name], doubt)
        for name, doubt in _known(view, seat)
        if view.components.cards[name].needs
    ]
    cards.sort(key=lambda known: -known[0].vp)
    needs = [
        glyphs.need(card, card_value(card, dive.scenario)).replace(" = ", "=") + doubt
        for card, doubt in cards
    ]
    for shown in range(len(needs), 0, -1):
        text = ", ".join(needs[:shown]) + (f" [quiet]+{len(needs) - shown}[/]" if needs[shown:] else "")
        if width(text) <= room:
            return text
    return "[faint]-[/]"


def draw_payouts(
    canvas: Canvas, rect: Rect, inputs: RenderInput, dive: Dive, payouts: Sequence[Payout]
) -> None:
    canvas.columns(rect, PAYOUTS, [f"[quiet]{head}" for head in ("", "Gems", "Cards", "Bonus", "Total")])
    for number, pay in enumerate(payouts, 1):
        gems = " + ".join(
            f"{haul.number}{GEM[haul.gem]}×{haul.each}" for haul in pay.gem_payouts if haul.each
        )
        gems = f"{gems} = [b]{pay.from_gems}" if gems else "[faint]-"
        cards = " + ".join(f"{titled(card)} [b]{points}[/]" for card, points in pay.cards)
        if width(cards) > PAYOUTS[2][1]:
            cards = f"{' + '.join(str(points) for _, points in pay.cards)} = [b]{pay.from_cards}"
        if width(cards) > PAYOUTS[2][1]:
            cards = f"{len(pay.cards)} cards = [b]{pay.from_cards}"
        cells = [
            inputs.styles.tag(pay.seat),
            "[alarm]lost by surfacing" if pay.seat in dive.surfaced else gems,
            cards or "[faint]-",
            f"[b]{pay.bonus}" if pay.bonus else "[faint]-",
            f"[key]★{pay.total}",
        ]
        canvas.columns(rect.row(number), PAYOUTS, cells)
