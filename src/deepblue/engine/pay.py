"""Paying with cards and tokens."""

from functools import lru_cache

from deepblue.core.english import counted, titled, who
from deepblue.core.errors import IllegalMove
from deepblue.core.piles import Pile, holds, minus, plus
from deepblue.engine.cards import Currency, amount
from deepblue.engine.pieces import TOKEN, Components
from deepblue.engine.state import Memory, Player, State


@lru_cache(maxsize=8192)
def worth(components: Components, payment: Pile, currency: Currency) -> int:
    """Return what these cards and tokens pay in one currency."""
    return sum([1 if item == TOKEN else components.cards[item].gives(currency) for item in payment])


@lru_cache(maxsize=16384)
def funds(components: Components, hand: Pile, tokens: int, currency: Currency) -> int:
    """Return the most that a player with this hand and these tokens can pay."""
    return worth(components, hand, currency) + tokens


def default_payment(
    components: Components, hand: Pile, tokens: int, price: int, currency: Currency, thrifty: bool = False
) -> Pile | None:
    """Return the payment made when a move names none, or None if the price is out of reach.

    It has the fewest VP in scoring cards, then the fewest tokens, the least overpaid and the fewest cards,
    and then comes first by name. That order is part of the record format. A `thrifty` payment, which the
    screens suggest, spares defenses before all else, and breaks ties by sparing cards with another use.
    """
    return _best_payment(
        components, _able_to_pay(components, hand, currency), tokens, price, currency, thrifty
    )


@lru_cache(maxsize=8192)
def _able_to_pay(components: Components, hand: Pile, currency: Currency) -> Pile:
    return tuple([name for name in hand if components.cards[name].gives(currency)])


@lru_cache(maxsize=8192)
def _best_payment(
    components: Components, hand: Pile, tokens: int, price: int, currency: Currency, thrifty: bool
) -> Pile | None:
    # Only the best way to reach each sum can be part of the best payment.
    best: dict[int, tuple[int, int, int, int, Pile]] = {0: (0, 0, 0, 0, ())}
    for name in hand:
        card = components.cards[name]
        gives, uses = card.gives(currency), card.total_given if thrifty else 0
        defends = 1 if thrifty and card.defense else 0
        for paid, (defenses, vp, used, size, cards) in list(best.items()):
            if paid < price:
                way = (defenses + defends, vp + card.least_vp, used + uses, size + 1, (*cards, name))
                best[paid + gives] = min(way, best.get(paid + gives, way))
    ways = [
        (defenses, vp, max(0, price - paid), max(0, paid - price), used, size, cards)
        for paid, (defenses, vp, used, size, cards) in best.items()
        if paid + tokens >= price
    ]
    if not ways:
        return None
    _, _, topped_up, *_, cards = min(ways)
    return cards + (TOKEN,) * topped_up


def pay(state: State, offer: Pile | None, price: int, currency: Currency) -> tuple[Player, Pile]:
    """Pay a price with `offer`, or by default, and return the player afterward and what they paid."""
    player = state.players[state.turn]
    if offer is not None:
        _check_offer(state, offer, price, currency)
    elif (offer := default_payment(state.components, player.hand, player.tokens, price, currency)) is None:
        has = amount(funds(state.components, player.hand, player.tokens, currency), currency)
        raise IllegalMove(f"That takes {amount(price, currency)}, and {who(state.turn)} has {has}.")
    tokens = offer.count(TOKEN)
    cards = tuple(sorted(minus(offer, [TOKEN] * tokens) if tokens else offer))
    return play_cards(player, cards, tokens), cards + (TOKEN,) * tokens


def _check_offer(state: State, offer: Pile, price: int, currency: Currency) -> None:
    player = state.players[state.turn]
    if offer.count(TOKEN) > player.tokens:
        raise IllegalMove(f"{who(state.turn)} has {counted(player.tokens, 'token')}.")
    cards = tuple(item for item in offer if item != TOKEN)
    require_in_hand(state, state.turn, cards)
    for card in cards:
        if not state.components.cards[card].gives(currency):
            raise IllegalMove(f"The {titled(card)} gives no {currency}.")
    if (paid := worth(state.components, offer, currency)) < price:
        raise IllegalMove(f"That takes {amount(price, currency)}, and this pays {amount(paid, currency)}.")


def require_in_hand(state: State, seat: int, cards: Pile) -> None:
    """Raise `IllegalMove` unless the seat holds all these cards."""
    hand = state.players[seat].hand
    if not holds(hand, cards):
        card = minus(cards, hand)[0]
        raise IllegalMove(f"{who(seat)} has no {'other ' if card in hand else ''}{titled(card)} in hand.")


def play_cards(player: Player, cards: Pile, tokens: int = 0) -> Player:
    """Return the player after laying these cards face up and spending these tokens."""
    hand, memory = _after_playing(player.hand, player.memory, cards)
    return player.with_cards(hand, plus(player.played, cards), player.resting, memory, player.tokens - tokens)


@lru_cache(maxsize=4096)
def _after_playing(hand: Pile, memory: Memory, cards: Pile) -> tuple[Pile, Memory]:
    hand = minus(hand, cards)
    return hand, memory.played(cards, len(hand))
