"""What a simulation counts in a game of Deep Blue, and what it makes of the counts."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from deepblue.core.rules import Tally
from deepblue.games.deep_blue.engine import events as e
from deepblue.games.deep_blue.engine.collect import ending
from deepblue.games.deep_blue.engine.state import State

ACTIONS = {e.Hired: "hire", e.Sailed: "sail", e.Rested: "rest", e.DiveBegan: "dive"}
DETAILED = {e.Hired, e.CardTurnedUp, e.Scored, e.Defended, e.DiveEnded}


def wins(state: State) -> Sequence[Fraction]:
    winners = ending(state).winners
    return [Fraction(seat in winners, len(winners)) for seat in range(len(state.players))]


def tally(opening: State, events: Sequence[e.Event]) -> Tally:
    counts: Tally = Counter(("offered", card) for card in opening.market)
    counts["players",] = len(opening.players)
    counts.update(
        {("turns", ACTIONS[kind]): n for kind, n in Counter(map(type, events)).items() if kind in ACTIONS}
    )
    for event in [event for event in events if type(event) in DETAILED]:
        if isinstance(event, e.Hired):
            counts["hired", event.card] += 1
        elif isinstance(event, e.CardTurnedUp):
            counts["offered", event.card] += 1
        elif isinstance(event, e.Scored):
            counts["earned", event.card] += event.vp
        elif isinstance(event, e.Defended) and not event.by_spot:
            counts["defended", event.means] += 1
        elif isinstance(event, e.DiveEnded):
            counts["divers",] += len(event.payouts)
            counts["busts",] += len(event.dive.surfaced)
            counts["leader busts",] += event.dive.leader in event.dive.surfaced
    return counts


def figures(counts: Tally, games: int) -> dict[str, Any]:
    turns, dives = sum(counts["turns", action] for action in ACTIONS.values()), counts["turns", "dive"]
    cards = sorted({key[1] for key in counts if key[0] in ("offered", "earned")})
    return {
        "turns_per_player": turns / counts["players",],
        "dives_per_game": dives / games,
        "divers_per_dive": counts["divers",] / dives,
        "busts_per_dive": counts["busts",] / dives,
        "leader_busts_per_dive": counts["leader busts",] / dives,
        "actions": [
            {"action": name, "share_of_turns": counts["turns", name] / turns} for name in ACTIONS.values()
        ],
        "cards": [
            {
                "card": card,
                "hired_per_game": counts["hired", card] / games,
                "share_hired": _ratio(counts["hired", card], counts["offered", card]),
                "vp_per_game": counts["earned", card] / games,
                "vp_per_hire": _ratio(counts["earned", card], counts["hired", card]),
                "defenses_per_hire": _ratio(counts["defended", card], counts["hired", card]),
            }
            for card in cards
        ],
    }


def _ratio(part: int, whole: int) -> float | None:
    return part / whole if whole else None
