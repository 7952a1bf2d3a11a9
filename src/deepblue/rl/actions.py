"""A fixed list of actions, and how a few of them make up one move."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from deepblue.core.piles import Pile, distinct
from deepblue.games.deep_blue import notation
from deepblue.games.deep_blue.engine import moves as m
from deepblue.games.deep_blue.engine import turn
from deepblue.games.deep_blue.engine.pay import worth
from deepblue.games.deep_blue.engine.pieces import CENTER, TOKEN, Components
from deepblue.games.deep_blue.engine.state import State

DECLINE, PAY_AS_USUAL = "decline", "pay-default"  # no card's action can have these names
STAYS = "stay"


def every_action(components: Components) -> tuple[str, ...]:
    """List the actions of a set by name. Most are moves in record notation."""
    cards, chart = components.cards, components.chart
    spots, for_hire = notation.spot_kinds(components), distinct(components.deck)
    return (
        *("rest", "refresh", "stay", "rush 1", "rush 2", "rush 1 2", "draw", "stop", "surface", DECLINE),
        *(f"{verb} {card}" for verb in ("hire", "take") for card in for_hire),
        *(f"sail {boat}>{place}" for boat in (1, 2) for place in (STAYS, *chart.places)),
        *(f"anchor {spot}" for spot in (*spots, CENTER)),
        *(f"dive {site}" for site in chart.starting_sites + chart.advanced_sites),
        *(f"defend spot {spot}" for spot in spots if spot not in components.spot_vp),
        *(f"defend {name}" for name, card in cards.items() if card.defense),
        *(f"score {name}" for name, card in cards.items() if card.scoring),
        *(PAY_AS_USUAL, f"pay {TOKEN}"),
        *(f"pay {name}" for name, card in cards.items() if card.total_given),
    )


@lru_cache(maxsize=16384)
def actions_of(move: m.Move) -> tuple[str, ...]:
    """Return the actions that choose a move, without its payment. A sailing takes one for each boat."""
    if isinstance(move, m.Sail):
        return tuple(f"sail {boat}>{place or STAYS}" for boat, place in enumerate(move.to, 1))
    return (notation.write(move),)


class Draft:
    """A seat's next move, as far as it has been chosen: first the move, and then its payment.

    The engine says what is legal and what it costs. Nothing here depends on another seat's secrets.
    """

    def __init__(self, state: State, seat: int) -> None:
        self._state, self._seat = state, seat
        self._moves: Sequence[m.Move] = turn.legal(state, seat)  # those that fit the actions so far
        self._paying_for: m.PaidMove | None = None
        self._paid: Pile = ()
        self.chosen: list[str] = []
        self.options = {actions_of(move)[0] for move in self._moves}
        if self.options and seat != turn.to_move(state):
            self.options.add(DECLINE)

    def choose(self, action: str) -> m.Move | None:
        """Take one of the options, other than declining, and return the move if that completes it."""
        step = len(self.chosen)
        self.chosen.append(action)
        if self._paying_for:
            return self._paying_for if action == PAY_AS_USUAL else self._pay(self._paying_for, action)
        move, *_ = self._moves = [move for move in self._moves if actions_of(move)[step] == action]
        if actions_of(move)[step + 1 :]:
            self.options = {actions_of(move)[step + 1] for move in self._moves}
            return None
        if not isinstance(move, m.PaidMove) or len(means := self._means(move)) < 2:
            return move
        self._paying_for, self.options = move, {PAY_AS_USUAL, *means}
        return None

    def _pay(self, move: m.PaidMove, action: str) -> m.Move | None:
        self._paid += (action.removeprefix("pay "),)
        price, currency = turn.price_of(self._state, move)
        if worth(self._state.components, self._paid, currency) >= price:
            return replace(move, payment=self._paid)
        self.options = self._means(move)
        return None

    def _means(self, move: m.PaidMove) -> set[str]:
        """Return the actions that would pay more toward a move."""
        player, (_, currency) = self._state.players[self._seat], turn.price_of(self._state, move)
        held = player.hand + (TOKEN,) * player.tokens
        return {
            f"pay {item}"
            for item in held
            if held.count(item) > self._paid.count(item) and worth(self._state.components, (item,), currency)
        }


def actions_for(state: State, move: m.Move) -> list[str]:
    """List the actions that make a legal move. Any part of its payment beyond the price is left out."""
    paying = [PAY_AS_USUAL]
    if isinstance(move, m.PaidMove) and move.payment:
        _, currency = turn.price_of(state, move)
        least_first = sorted(move.payment, key=lambda item: worth(state.components, (item,), currency))
        paying = [f"pay {item}" for item in least_first]
    draft = Draft(state, move.seat)
    for action in (*actions_of(move), *paying):
        if draft.choose(action):
            break
    return draft.chosen
