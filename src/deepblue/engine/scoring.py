"""What gems and scoring cards are worth."""

from deepblue.core.english import titled, who
from deepblue.core.errors import IllegalMove
from deepblue.core.piles import distinct
from deepblue.engine.cards import Card
from deepblue.engine.events import GemPayout, MoveContext, Payout, Scored
from deepblue.engine.gems import TREASURES
from deepblue.engine.moves import Move, Score
from deepblue.engine.pay import play_cards, require_in_hand
from deepblue.engine.pieces import Components, Scenario
from deepblue.engine.state import Boats, Dive, State, spots_held


def gem_value(components: Components, scenario: Scenario, gem: str, spots: tuple[str, ...] = ()) -> int:
    """Return the VP of one gem to a diver who holds these spots."""
    plain = scenario.gem_vp.get(gem, components.gem_vp.get(gem, 0))
    return (max(plain, components.spot_vp.get(gem, 0)) if gem in spots else plain) * scenario.gem_factor


def card_value(card: Card, scenario: Scenario, gems: tuple[str, ...] = ()) -> int:
    """Return the VP of a scoring card with these gems on the board, or the least that it scores."""
    assert card.scoring
    return card.scoring.vp_at(max(0, card.scoring.need.surplus(gems))) + scenario.card_bonus


def is_met(card: Card, gems: tuple[str, ...]) -> bool:
    """Return whether this is a scoring card whose need these gems meet."""
    return card.scoring is not None and card.scoring.is_met(gems)


def score_moves(state: State, dive: Dive, seat: int) -> list[Move]:
    """List the scoring cards that a seat can play now."""
    if not dive.drawn or seat not in dive.divers:
        return []
    cards = state.components.cards
    return [
        Score(seat, name) for name in distinct(state.players[seat].hand) if is_met(cards[name], dive.gems)
    ]


def score(state: State, dive: Dive, move: Score, context: MoveContext) -> State:
    """Play a scoring card. Its VP are paid when the dive ends, even to a diver who surfaces."""
    card, name = state.components.cards[move.card], titled(move.card)
    if move.seat not in dive.divers:
        where = "has surfaced" if move.seat in dive.surfaced else "is not in this dive"
        raise IllegalMove(f"{who(move.seat)} {where}, and cannot play cards.")
    if card.scoring is None:
        raise IllegalMove(f"The {name} is not a scoring card.")
    if not dive.drawn:
        raise IllegalMove("No card can be played before the first draw.")
    if not is_met(card, dive.gems):
        need = card.scoring.need
        found = f"{need.progress(dive.gems)}{' of them' if len(need.parts()) > 1 else ''}"
        raise IllegalMove(f"The {name} needs {need.words()}, and the board has {found}.")
    require_in_hand(state, move.seat, (move.card,))
    context.emit(Scored(move.seat, move.card, card_value(card, dive.scenario, dive.gems)))
    state = state.with_player(move.seat, play_cards(state.players[move.seat], (move.card,)))
    return state._replace(dive=dive._replace(scored=(*dive.scored, (move.seat, move.card))))


def payout(components: Components, dive: Dive, seat: int, boats: Boats) -> Payout:
    """Return what a seat gets if the dive stops now."""
    spots = spots_held(boats, dive.site)
    found = [gem for gem in TREASURES if gem in dive.gems] if seat in dive.divers else []
    gem_payouts = [
        GemPayout(gem, dive.gems.count(gem), gem_value(components, dive.scenario, gem, spots))
        for gem in found
    ]
    cards = [
        (card, card_value(components.cards[card], dive.scenario, dive.gems_seen_by(seat)))
        for by, card in dive.scored
        if by == seat
    ]
    has_bonus = seat == dive.leader and (dive.bonus_on_bust or seat in dive.divers)
    bonus = components.tiles[dive.tile].bonus if has_bonus else 0
    return Payout(seat, tuple(gem_payouts), tuple(cards), bonus, 0 if dive.bonus_on_bust else bonus)
