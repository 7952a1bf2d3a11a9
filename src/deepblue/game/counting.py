"""What a simulation counts in a game of Deep Blue and in each seat's play, and the figures from that."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import compress
from typing import Any

from deepblue.core.english import who
from deepblue.core.rules import Tally
from deepblue.core.shares import SHARE, interval, ratio
from deepblue.engine import events as e
from deepblue.engine.collect import ending
from deepblue.engine.state import State

# Each figure, and the two counts of which it is the ratio.
HABITS = {
    "share_of_leads_bust": ("busts", "leads"),
    "gems_per_lead": ("gems", "leads"),
    "share_of_leads_at_cities": ("cities", "leads"),
    "share_of_leads_alone": ("leads alone", "leads"),
    "share_of_rushes_taken": ("rushes", "calls"),
    "share_of_tiles_poached": ("tiles poached", "tiles"),
    "hires_per_game": ("hires", "games"),
}

ACTIONS = {e.Hired: "hire", e.Sailed: "sail", e.Rested: "rest", e.DiveBegan: "dive"}
DETAILED = {*ACTIONS, e.CardTurnedUp, e.Rushed, e.Defended, e.Surfaced, e.DiveEnded, e.GameEnded}
SOURCES = ("gems", "cards", "bonuses")


def count_habits(opening: State, events: Iterable[e.Event]) -> Tally:
    """Count what each seat did in one game."""
    counts: Tally = Counter(("habit", seat, "games") for seat in range(len(opening.players)))
    moored: tuple[int, ...] = ()  # the seats that were on the tile when the latest dive was called
    arrived: dict[tuple[int, str | None], int] = {}  # when each seat last sailed to each place
    for time, event in enumerate(events, 1):
        if type(event) is e.Sailed:
            arrived[event.seat, event.to[0]] = arrived[event.seat, event.to[1]] = time
        elif type(event) is e.Hired:
            counts["habit", event.seat, "hires"] += 1
        elif type(event) is e.DiveBegan:
            moored = event.dive.divers
            times = [arrived.get((seat, event.dive.site), 0) for seat in moored]
            for seat, arrival in zip(moored, times, strict=True):
                counts["habit", seat, "tiles poached"] += arrival > min(times)
                counts["habit", seat, "tiles"] += 1
        elif type(event) is e.Rushed and event.seat not in moored:
            counts["habit", event.seat, "calls"] += 1
            counts["habit", event.seat, "rushes"] += bool(event.boats)
        elif type(event) is e.DiveEnded:
            dive, seat = event.dive, event.dive.leader
            counts["habit", seat, "leads"] += 1
            counts["habit", seat, "gems"] += dive.drawn
            counts["habit", seat, "busts"] += seat in dive.surfaced
            counts["habit", seat, "leads alone"] += len(event.payouts) == 1
            counts["habit", seat, "cities"] += opening.components.tiles[dive.tile].city
    return counts


def habits(counts: Tally, seats: int) -> list[dict[str, Any]]:
    """Return a row of figures for each seat."""
    return [
        {"seat": who(seat)}
        | {
            name: ratio(counts["habit", seat, part], counts["habit", seat, whole])
            for name, (part, whole) in HABITS.items()
        }
        for seat in range(seats)
    ]


def wins(state: State) -> Sequence[Fraction]:
    winners = ending(state).winners
    return [Fraction(seat in winners, len(winners)) for seat in range(len(state.players))]


def tally(opening: State, events: Sequence[e.Event]) -> Tally:
    counts: Tally = Counter(("offered", card) for card in opening.market)
    counts["players",] = len(opening.players)
    distinct = list(map(type, events))
    counts.update({("turns", ACTIONS[kind]): n for kind, n in Counter(distinct).items() if kind in ACTIONS})
    turns_before_a_dive = sum(kind in ACTIONS for kind in distinct[: distinct.index(e.DiveBegan)])
    counts["first dive",] = turns_before_a_dive // len(opening.players) + 1
    owners: set[tuple[int, str]] = set()
    detailed = list(compress(events, map(DETAILED.__contains__, distinct)))
    for event in detailed:
        if type(event) is e.Hired:
            counts["hired", event.card] += 1
            owners.add((event.seat, event.card))
        elif type(event) is e.CardTurnedUp:
            counts["offered", event.card] += 1
        elif type(event) is e.Defended and not event.by_spot:
            counts["defended", event.means] += 1
        elif type(event) is e.Surfaced:
            counts["lost",] += event.lost + event.lost_bonus
        elif type(event) is e.DiveEnded:
            counts["vp", "gems"] += sum(payout.from_gems for payout in event.payouts)
            for card, vp in (scored for payout in event.payouts for scored in payout.cards):
                counts["earned", card] += vp
                counts["vp", "cards"] += vp
            counts["vp", "bonuses"] += sum(payout.bonus for payout in event.payouts)
            counts["divers",] += len(event.payouts)
            counts["busts",] += len(event.dive.surfaced)
            counts["leader busts",] += event.dive.leader in event.dive.surfaced
        elif type(event) is e.GameEnded:
            for seat, card in owners:
                counts["owners", card] += 1
                if seat in event.winners:
                    counts["owner wins", card] += SHARE // len(event.winners)
    counts.update(count_habits(opening, detailed))
    return counts


def figures(counts: Tally, games: int) -> dict[str, Any]:
    turns, dives = sum(counts["turns", action] for action in ACTIONS.values()), counts["turns", "dive"]
    cards = sorted({key[1] for key in counts if key[0] in ("offered", "earned")})
    vp = sum(counts["vp", source] for source in SOURCES)
    return {
        "turns_per_game": turns / games,
        "turns_per_player": turns / counts["players",],
        "round_of_first_dive": counts["first dive",] / games,
        "dives_per_game": dives / games,
        "divers_per_dive": counts["divers",] / dives,
        "busts_per_dive": counts["busts",] / dives,
        "leader_busts_per_dive": counts["leader busts",] / dives,
        **{f"share_of_vp_from_{source}": ratio(counts["vp", source], vp) for source in SOURCES},
        "vp_per_game": vp / games,
        "vp_lost_to_busts_per_game": counts["lost",] / games,
        "habits": habits(counts, counts["players",] // games),
        "actions": [
            {"action": name, "share_of_turns": counts["turns", name] / turns} for name in ACTIONS.values()
        ],
        "cards": [
            {
                "card": card,
                "hired_per_game": counts["hired", card] / games,
                "share_hired": ratio(counts["hired", card], counts["offered", card]),
                "vp_per_game": counts["earned", card] / games,
                "vp_per_hire": ratio(counts["earned", card], counts["hired", card]),
                "defenses_per_hire": ratio(counts["defended", card], counts["hired", card]),
                **_owners(counts, card),
            }
            for card in cards
        ],
    }


def _owners(counts: Tally, card: str) -> dict[str, Any]:
    """How often a seat that hired this card won. A seat counts once a game, however many it hired."""
    owners = counts["owners", card]
    share = ratio(counts["owner wins", card], owners * SHARE)
    return {
        "share_won_by_owner": share,
        "interval": None if share is None else interval(share, owners),
        "owners": owners,
    }
