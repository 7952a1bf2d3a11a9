"""Under water: scoring, defending, and whether to draw again."""

from collections.abc import Sequence

from deepblue.core.english import titled
from deepblue.games.deep_blue.bots.expert.forecast import next_draw
from deepblue.games.deep_blue.bots.expert.waters import likely_hand
from deepblue.games.deep_blue.bots.expert.weights import Weights
from deepblue.games.deep_blue.engine import moves as m
from deepblue.games.deep_blue.engine.pieces import EITHER
from deepblue.games.deep_blue.engine.scoring import card_value, is_met, payout
from deepblue.games.deep_blue.engine.state import Dive, spots_held
from deepblue.games.deep_blue.engine.view import View
from deepblue.games.deep_blue.odds import Bet, odds, size

BUDGET = 5000  # positions that the exact odds may value for one decision


def answer(view: View, dive: Dive, seat: int, legal: Sequence[m.Move]) -> tuple[m.Move, str]:
    """An `either` spot is kept for last, since the next hazard may be of the other color."""
    defenses = [move for move in legal if isinstance(move, m.Defend)]
    if not defenses:
        return m.Surface(seat), f"You have no defense against a {dive.hazards[0]} gem."
    vp = payout(view.box, dive, seat, view.crews[seat].boats).from_gems
    can_score = any(is_met(view.box.cards[card], dive.gems) for card in view.secrets[seat].hand)
    if not (vp or can_score or dive.leader in dive.divers):
        return m.Surface(seat), "The dive is over and you have nothing to lose, so save your defense."
    best = min(defenses, key=lambda move: (move.means == EITHER, not move.by_spot))
    return best, f"Defending keeps you in the dive, with {vp} VP of gems at stake."


def go_on(view: View, dive: Dive, seat: int, legal: Sequence[m.Move], weights: Weights) -> tuple[m.Move, str]:
    if isinstance(move := legal[0], m.Score):
        vp = card_value(view.box.cards[move.card], dive.scenario)
        return move, f"The {titled(move.card)} scores {vp} VP, which are safe whatever follows."
    if len(legal) == 1:
        draws = isinstance(move, m.Draw)
        return move, "The leader must draw at least once." if draws else "There can be no further draw."
    bet = Bet.of(view, dive)
    gain, danger = next_draw(bet), float(bet.danger())
    theirs = sum([next_draw(_bet(view, dive, rival)) for rival in dive.divers if rival != seat])
    price = weights.spite * theirs / (len(view.crews) - 1)
    # Looking further ahead can only favor drawing, so the exact odds are needed only to confirm a stop.
    if gain <= price and size(bet) <= BUDGET:
        exact = odds(bet)
        gain = float((exact.draw or 0) - exact.stop)
    risk = f"The risk is {danger:.0%}, and drawing on"
    if gain > price:
        why = f"gains {gain:.1f} VP or more" if gain > 0 else "should cost the others more than you"
        return m.Draw(seat), f"{risk} {why}."
    why = f"loses about {abs(gain):.1f} VP" if gain <= 0 else f"would give the others about {theirs:.1f} VP"
    return m.Stop(seat), f"{risk} {why}."


def _bet(view: View, dive: Dive, seat: int) -> Bet:
    spots = spots_held(view.crews[seat].boats, dive.site)
    return Bet(view.box, dive.scenario, view.bag, dive.gems, spots).holding(likely_hand(view, seat))
