"""What gems and scoring cards are worth."""

from functools import lru_cache

from deepblue.core.english import titled, who
from deepblue.core.errors import IllegalMove
from deepblue.core.piles import Pile, distinct
from deepblue.games.deep_blue.engine.context import MoveContext
from deepblue.games.deep_blue.engine.events import GemPayout, Payout, Scored
from deepblue.games.deep_blue.engine.moves import Move, Score
from deepblue.games.deep_blue.engine.pay import play_cards, require_in_hand
from deepblue.games.deep_blue.engine.pieces import ANY, SAME, TREASURES, Card, Components, Scenario
from deepblue.games.deep_blue.engine.state import Boats, Dive, State, spots_held


def gem_value(components: Components, scenario: Scenario, gem: str, spots: tuple[str, ...] = ()) -> int:
    """Return the VP of one gem to a diver who holds these spots."""
    plain = scenario.gem_vp.get(gem, components.gem_vp.get(gem, 0))
    return (max(plain, components.spot_vp.get(gem, 0)) if gem in spots else plain) * scenario.gem_factor


def card_value(card: Card, scenario: Scenario) -> int:
    """Return the VP of a scoring card under a scenario."""
    return card.vp + scenario.card_bonus


def progress(card: Card, gems: tuple[str, ...]) -> int:
    """Count the gems on the board that go toward a scoring card's need."""
    if card.needs == ANY:
        return len(gems)
    if card.needs == SAME:
        return max(map(gems.count, gems), default=0)
    return gems.count(card.needs)


def is_met(card: Card, gems: tuple[str, ...]) -> bool:
    """Return whether this is a scoring card whose need these gems meet."""
    return card.needs is not None and progress(card, gems) >= card.count


def need(card: Card) -> str:
    """Return a scoring card's need in words, such as "2 gold gems"."""
    gems = "gem" if card.count == 1 else "gems"
    kind = {ANY: f"{gems} of any colors", SAME: f"{gems} of one color"}
    return f"{card.count} {kind.get(card.needs or '', f'{card.needs} {gems}')}"


def score_moves(state: State, dive: Dive, seat: int) -> list[Move]:
    """List the scoring cards that a seat can play now."""
    if not dive.drawn or seat not in dive.divers:
        return []
    cards = _scoring_cards(state.components, state.players[seat].hand)
    return [Score(seat, name) for name, card in cards if progress(card, dive.gems) >= card.count]


@lru_cache(maxsize=4096)
def _scoring_cards(components: Components, hand: Pile) -> list[tuple[str, Card]]:
    return [(name, components.cards[name]) for name in distinct(hand) if components.cards[name].needs]


def score(state: State, dive: Dive, move: Score, context: MoveContext) -> State:
    """Play a scoring card. Its VP are paid when the dive ends, even to a diver who surfaces."""
    card, name = state.components.cards[move.card], titled(move.card)
    if move.seat not in dive.divers:
        where = "has surfaced" if move.seat in dive.surfaced else "is not in this dive"
        raise IllegalMove(f"{who(move.seat)} {where}, and cannot play cards.")
    if card.needs is None:
        raise IllegalMove(f"The {name} is not a scoring card.")
    if not dive.drawn:
        raise IllegalMove("No card can be played before the first draw.")
    if not is_met(card, dive.gems):
        raise IllegalMove(f"The {name} needs {need(card)}, and the board has {progress(card, dive.gems)}.")
    require_in_hand(state, move.seat, (move.card,))
    context.emit(Scored(move.seat, move.card, card_value(card, dive.scenario)))
    state = state.with_player(move.seat, play_cards(state.players[move.seat], (move.card,)))
    return state._replace(dive=dive._replace(scored=(*dive.scored, (move.seat, move.card))))


def payout(components: Components, dive: Dive, seat: int, boats: Boats) -> Payout:
    """Return what a seat gets if the dive stops now. Only gems are lost by surfacing."""
    spots = spots_held(boats, dive.site)
    found = [gem for gem in TREASURES if gem in dive.gems] if seat in dive.divers else []
    gem_payouts = [
        GemPayout(gem, dive.gems.count(gem), gem_value(components, dive.scenario, gem, spots))
        for gem in found
    ]
    cards = [
        (card, card_value(components.cards[card], dive.scenario)) for by, card in dive.scored if by == seat
    ]
    return Payout(
        seat,
        tuple(gem_payouts),
        tuple(cards),
        components.tiles[dive.tile].bonus if seat == dive.leader else 0,
    )
