"""What cards are worth: in hand, as a payment, and for the rest of the game."""

from functools import cache

from deepblue.core.piles import Pile, minus, plus
from deepblue.games.deep_blue.bots.expert.forecast import guards, take
from deepblue.games.deep_blue.bots.expert.weights import Weights
from deepblue.games.deep_blue.engine.pay import worth
from deepblue.games.deep_blue.engine.pieces import CITIES_TO_END, EITHER, ORDINARY, TOKEN, Currency
from deepblue.games.deep_blue.engine.view import View

USUAL_LEADER = (EITHER,)
ENOUGH = 4  # dollars or propellers: one turn seldom has a use for more


def usual_dive(view: View, hand: Pile, bag: Pile) -> float:
    """A hand's VP in a dive, as often led as followed."""
    leaders = (USUAL_LEADER, guards(view.box, hand, USUAL_LEADER))
    return sum([sum(take(view.box, ORDINARY, bag, leader, hand, ())) for leader in leaders]) / 2


class Crew:
    def __init__(self, view: View, seat: int, weights: Weights, dives_near: float) -> None:
        self.view, self.weights, self.tokens = view, weights, view.crews[seat].tokens
        self.hand, self.resting, _ = view.secrets[seat]
        cities = CITIES_TO_END - len(view.cities)
        self.dives_left = len(view.tiles) * cities / (cities + 1)
        self.urgency = weights.ready + weights.alert * dives_near
        self.in_hand, self.payment = cache(self._in_hand), cache(self._payment)

    def _in_hand(self, hand: Pile) -> float:
        return (
            self.urgency * usual_dive(self.view, hand, self.view.bag)
            + self.weights.cash * self.dives_left * bool(self.view.market) * self._funds(hand, "cash")
            + self.weights.propeller * self._funds(hand, "propellers")
        )

    def rest(self) -> float:
        share = min(1, self.view.rules.rest / len(self.resting))
        return share * (self.in_hand(plus(self.hand, self.resting)) - self.in_hand(self.hand))

    def per_dive(self, card: str) -> float:
        """The VP that a new card adds to a dive, once more gems have come in from the supply."""
        view, crew = self.view, plus(self.hand, self.resting)
        bag = plus(view.bag, view.supply[::2]) if view.deck_size and not view.cities else view.bag
        return usual_dive(view, plus(crew, [card]), bag) - usual_dive(view, crew, bag)

    def hire(self, card: str) -> float:
        weights, face, crew = self.weights, self.view.box.cards[card], plus(self.hand, self.resting)
        each_dive = (
            (weights.defender if face.defends else weights.scorer) * self.per_dive(card)
            + weights.income * ENOUGH * face.cash / (1 + worth(self.view.box, crew, "cash"))
            + weights.mobility * ENOUGH * face.propellers / (1 + worth(self.view.box, crew, "propellers"))
        )
        crowding: float = min(1, self.view.rules.rest / (len(crew) + 1)) ** weights.crowding
        at_once = self.in_hand(plus(self.hand, [card])) - self.in_hand(self.hand)
        return at_once + each_dive * self.dives_left * crowding

    def _payment(self, price: int, currency: Currency) -> tuple[float, Pile]:
        """The way to pay that will be missed least, and by how much."""
        best: dict[int, tuple[float, Pile]] = {0: (0.0, ())}  # by the sum paid
        for item in (*self.hand, *[TOKEN] * self.tokens):
            gives, missed = worth(self.view.box, (item,), currency), self._missed((item,))
            for paid, (so_far, items) in list(best.items()):
                if gives and paid < price:
                    way, total = (so_far + missed, (*items, item)), min(price, paid + gives)
                    best[total] = min(way, best.get(total, way))
        return self._missed(best[price][1]), best[price][1]

    def _missed(self, payment: Pile) -> float:
        cards = self.in_hand(self.hand) - self.in_hand(minus(self.hand, payment))
        return cards + self.weights.token * payment.count(TOKEN)

    def _funds(self, hand: Pile, currency: Currency) -> float:
        """Each dollar or propeller is worth less than the one before."""
        return ENOUGH * (1 - (1 - 1 / ENOUGH) ** worth(self.view.box, hand, currency))
