"""Under water: drawing gems, and facing the hazards that come with them."""

from deepblue.core.english import titled, who
from deepblue.core.errors import IllegalMove
from deepblue.core.piles import Pile, distinct, minus, replaced
from deepblue.engine.events import Defended, GemDrawn, MoveContext, Surfaced
from deepblue.engine.gems import DANGERS, EITHER
from deepblue.engine.moves import Defend, Draw, Move, Surface
from deepblue.engine.pay import play_cards, require_in_hand
from deepblue.engine.pieces import Components, Scenario
from deepblue.engine.scoring import payout
from deepblue.engine.state import Boat, Boats, Dive, Phase, State, spots_held


def is_hazard(gem: str, board: tuple[str, ...], scenario: Scenario) -> bool:
    """Return whether `gem` is a hazard on this board, because its color's warnings are used up."""
    if gem not in DANGERS:
        return False
    return scenario.warnings(gem) <= board.count(gem)


def can_draw(dive: Dive, bag: Pile) -> bool:
    """Return whether the leader is still down and the bag has a gem."""
    return bool(bag) and dive.leader in dive.divers


def draw_size(dive: Dive, bag: Pile) -> int:
    """Return how many gems the next draw takes."""
    return min(dive.scenario.gems_per_draw, len(bag))


def warnings_left(dive: Dive, danger: str) -> int:
    """Return how many more gems of this danger are harmless. It is negative once one has struck."""
    return dive.scenario.warnings(danger) - dive.gems.count(danger)


def draw(state: State, dive: Dive, move: Draw, context: MoveContext) -> State:
    """Draw the next gem, or as many as the scenario says, and put any hazard to the divers."""
    if not can_draw(dive, state.bag):
        cause = f"{who(dive.leader)} has surfaced" if state.bag else "The bag is empty"
        raise IllegalMove(f"{cause}, so there is no further draw: the dive must stop.")
    bag, gems, hazards = state.bag, dive.gems, dive.hazards
    drawn = dive.drawn + draw_size(dive, bag)
    for number in range(dive.drawn, drawn):
        gem = context.luck.draw("gem in the bag", bag, f"gem/{state.dives}/{number}")
        if hazard := is_hazard(gem, gems, dive.scenario):
            hazards += (gem,)
        bag, gems = minus(bag, [gem]), (*gems, gem)
        context.emit(GemDrawn(move.seat, gem, gems.count(gem), hazard))
    return _ask_about_hazard(state._replace(bag=bag), dive._replace(gems=gems, drawn=drawn, hazards=hazards))


def defending_cards(components: Components, cards: Pile, danger: str) -> Pile:
    """Return those of the cards that defend against this danger."""
    return tuple(
        [card for card in cards if (defense := components.cards[card].defense) and defense.covers(danger)]
    )


def defending_spots(boats: Boats, site: str, danger: str) -> tuple[str, ...]:
    """Return the spots of these boats at the site that defend against this danger."""
    return tuple([spot for spot in spots_held(boats, site) if spot in (danger, EITHER)])


def hazard_moves(state: State, dive: Dive, seat: int) -> list[Move]:
    """List a diver's answers to the current hazard: each defense, and surfacing."""
    player, danger = state.players[seat], dive.hazards[0]
    cards = [Defend(seat, card) for card in distinct(defending_cards(state.components, player.hand, danger))]
    spots = [Defend(seat, spot, True) for spot in distinct(defending_spots(player.boats, dive.site, danger))]
    return [*cards, *spots, Surface(seat)]


def defend(state: State, dive: Dive, move: Defend, context: MoveContext) -> State:
    """Spend a card or a spot to stay down through the current hazard."""
    player, danger = state.players[move.seat], dive.hazards[0]
    if move.by_spot:
        if move.means not in (danger, EITHER):
            raise IllegalMove(f"A {move.means} spot is no defense against a {danger} gem.")
        if move.means not in spots_held(player.boats, dive.site):
            raise IllegalMove(f"{who(move.seat)} has no boat on the {move.means} spot here.")
        number = player.boats.index(Boat(dive.site, move.means))
        player = player.with_boats(replaced(player.boats, number, Boat(dive.site)))
    else:
        if not defending_cards(state.components, (move.means,), danger):
            raise IllegalMove(f"The {titled(move.means)} is no defense against a {danger} gem.")
        require_in_hand(state, move.seat, (move.means,))
        player = play_cards(player, (move.means,))
    context.emit(Defended(move.seat, danger, move.means, move.by_spot))
    return _next_diver(state.with_player(move.seat, player), dive)


def surface(state: State, dive: Dive, move: Surface, context: MoveContext) -> State:
    """Take a diver out of the dive, which loses them all that is at risk."""
    seat, player = move.seat, state.players[move.seat]
    pay = payout(state.components, dive, seat, player.boats)
    context.emit(Surfaced(seat, dive.hazards[0], pay.from_gems, pay.bonus_at_risk))
    state = state.with_player(seat, player.with_boats(off_spots(player.boats, dive.site)))
    divers = tuple([diver for diver in dive.divers if diver != seat])
    surfaced, surfaced_at = (*dive.surfaced, seat), (*dive.surfaced_at, len(dive.gems))
    return _next_diver(state, dive._replace(divers=divers, surfaced=surfaced, surfaced_at=surfaced_at))


def off_spots(boats: Boats, site: str) -> Boats:
    """Return the boats with those at this site moved to its center."""
    return tuple([Boat(site) if boat.place == site else boat for boat in boats])


def _next_diver(state: State, dive: Dive) -> State:
    """Put the hazard to the next diver, or go on once all have answered."""
    if waiting := state.waiting[1:]:
        return state.with_dive(dive, Phase.HAZARD, waiting)
    return _ask_about_hazard(state, dive._replace(hazards=dive.hazards[1:] if dive.divers else ()))


def _ask_about_hazard(state: State, dive: Dive) -> State:
    """Put the next hazard to every diver still down, or go back to drawing if there is none."""
    if dive.hazards:
        return state.with_dive(dive, Phase.HAZARD, dive.divers)
    return state.with_dive(dive, Phase.DRAW)
