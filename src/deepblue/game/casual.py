"""Rules of thumb: hire what looks good, take good spots, join cheap dives, and stop when it feels risky."""

from collections.abc import Sequence
from random import Random

from deepblue.adviser.stakes import leader_stakes
from deepblue.engine import moves as m
from deepblue.engine.cards import Card
from deepblue.engine.gems import EITHER
from deepblue.engine.pieces import CENTER
from deepblue.engine.sail import free_spots, sail_cost
from deepblue.engine.scoring import payout
from deepblue.engine.state import Dive
from deepblue.engine.view import View

SPOTS = {"gold": 5, "silver": 5, "red": 4, EITHER: 4, CENTER: 0}  # any other is a 3
NERVE = 2.0  # draws on while it expects to lose less than this, about one good gem


def choose(view: View, seat: int, legal: Sequence[m.Move], rng: Random) -> m.Move | None:
    """A little noise keeps it from playing the same game every time."""
    return max(legal, key=lambda move: appeal(view, move) + rng.random(), default=None)


def appeal(view: View, move: m.Move) -> float:
    """Return how good a move looks at a glance. In a dive, 5 is one VP."""
    hand, resting, _ = view.secrets[move.seat]
    match move:
        case m.Score():
            return 100
        case m.Hire(_, card) | m.Take(_, card):
            return (
                _card(view.components.cards[card]) - 0.3 * view.market.index(card) - 0.2 * len(hand + resting)
            )
        case m.Sail():
            return _sail(view, move)
        case m.Anchor(_, spot):
            return 2 * SPOTS.get(spot, 3)
        case m.Rest():
            return 1.5 * min(len(resting), view.rules.rest) - 1
        case m.Lead(_, site):
            on_spot = any(
                boat.place == site and boat.spot != CENTER for boat in view.players[move.seat].boats
            )
            return 5 + 2 * on_spot - 0.8 * len(resting)
        case m.Rush(_, numbers):
            return _rush(view, move.seat, numbers)
        case m.Defend(_, _, by_spot):
            return 10 + 2 * by_spot
        case m.Draw() if view.dive:
            return _draw(view, view.dive)
        case m.Refresh():
            return -5
    return 0


def _card(card: Card) -> float:
    return 5 + (2 if card.defense else 0.25 * card.least_vp + 0.3 * card.total_given)


def _sail(view: View, move: m.Sail) -> float:
    boats, gain = view.players[move.seat].boats, 0.0
    for boat, place in zip(boats, move.to, strict=True):
        if place:
            held = SPOTS.get(boat.spot, 3) + 2 if boat.place in view.tiles else _prospect(view, boat.place)
            gain += _prospect(view, place) - held
    stuck = all(boat.place not in view.tiles for boat in boats) and gain > 0
    return gain + 2 * stuck - 0.3 * sail_cost(view.components.chart, boats, move.to)


def _prospect(view: View, place: str) -> float:
    if tile := view.tile(place):
        free = free_spots(tile, place, [crew.boats for crew in view.players])
        return max((SPOTS.get(spot, 3) for spot in free), default=1)
    if place in view.tiles:
        return 5
    return 1 - min(view.components.chart.distance[place][site] for site in view.tiles)


def _rush(view: View, seat: int, numbers: tuple[int, ...]) -> float:
    """One boat is enough, and better one that holds no spot."""
    if view.dive and seat in view.dive.divers:
        return -5
    return 8 - sum(3 + 0.8 * SPOTS.get(view.players[seat].boats[number].spot, 3) for number in numbers)


def _draw(view: View, dive: Dive) -> float:
    at_risk = payout(view.components, dive, dive.leader, view.players[dive.leader].boats).at_risk
    return 5 * (NERVE - float(leader_stakes(view, dive).danger()) * at_risk)
