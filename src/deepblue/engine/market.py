"""Recruiting: hire a card, or refresh the row and take one free."""

from collections.abc import Sequence

from deepblue.core.english import titled
from deepblue.core.errors import IllegalMove
from deepblue.core.piles import Pile, distinct, minus, plus
from deepblue.engine.events import CardTurnedUp, Hired, MoveContext, Refreshed
from deepblue.engine.moves import Hire, Move, Refresh, Take
from deepblue.engine.pay import pay
from deepblue.engine.pieces import RuleSet
from deepblue.engine.state import Phase, Player, State


def take_moves(state: State) -> list[Move]:
    """List the cards that can be taken free after a refresh."""
    return [Take(state.turn, card) for card in distinct(state.market)]


def hire(state: State, move: Hire, context: MoveContext) -> State:
    """Pay for a card in the market, take it into the hand, and end the turn."""
    price = price_of(state.rules, state.market, move.card)
    player, payment = pay(state, move.payment, price, "cash")
    return _add_to_crew(state, player, move.card, payment, context)


def refresh(state: State, move: Refresh, context: MoveContext) -> State:
    """Pay to replace the whole market. The player then takes one of the new cards."""
    if not state.deck:
        raise IllegalMove("The deck is empty, so the market cannot be refreshed.")
    player, payment = pay(state, move.payment, state.rules.refresh, "cash")
    context.emit(Refreshed(move.seat, payment, state.market))
    state, discarded = state.with_player(move.seat, player), plus(state.discarded, state.market)
    return fill(state._replace(market=(), discarded=discarded, phase=Phase.TAKE), context)


def take(state: State, move: Take, context: MoveContext) -> State:
    """Take a card free after a refresh, and end the turn."""
    slot_of(state.market, move.card)  # refuses a card that is not in the market
    return _add_to_crew(state, state.players[move.seat], move.card, (), context)


def fill(state: State, context: MoveContext) -> State:
    """Turn up cards until the row is full. Each may move a gem from the supply to the bag, for good."""
    while state.deck and len(state.market) < len(state.rules.prices):
        card = context.top_card(state)
        state = state._replace(market=(*state.market, card), deck=minus(state.deck, [card]))
        gem = state.components.cards[card].added_gem
        added = gem if gem in state.supply else None
        if added:
            state = state._replace(supply=minus(state.supply, [added]), bag=plus(state.bag, [added]))
        context.emit(CardTurnedUp(card, added))
    return state


def price_of(rules: RuleSet, market: Sequence[str], card: str) -> int:
    return rules.prices[slot_of(market, card)]


def slot_of(market: Sequence[str], card: str) -> int:
    """Return a card's place in the market. Of two copies, it is the cheaper one's."""
    if card not in market:
        raise IllegalMove(f"There is no {titled(card)} in the market.")
    return market.index(card)


def _add_to_crew(state: State, player: Player, card: str, payment: Pile, context: MoveContext) -> State:
    """Move a card from the market to the player's hand, refill the market, and end the turn."""
    context.emit(Hired(state.turn, payment, card))
    player = player.with_cards(
        plus(player.hand, [card]), player.played, player.resting, player.memory.hired(card), player.tokens
    )
    state = state.with_player(state.turn, player)._replace(market=minus(state.market, [card]))
    return fill(state, context).next_turn()
