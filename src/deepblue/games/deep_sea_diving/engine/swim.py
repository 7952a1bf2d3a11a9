"""Swimming, and climbing back aboard."""

from deepblue.core.english import listed, who
from deepblue.core.errors import IllegalMove
from deepblue.core.luck import Luck
from deepblue.core.piles import distinct, minus, plus
from deepblue.games.deep_sea_diving.engine.moves import Boarded, Event, Move, Swim, TurnedUp
from deepblue.games.deep_sea_diving.engine.pieces import SHIP, air, air_in, landings
from deepblue.games.deep_sea_diving.engine.state import Diver, State


def space_name(space: int) -> str:
    """Return a space as a sentence names it."""
    return "the ship" if space == SHIP else str(space)


def swim_moves(state: State) -> list[Move]:
    """List every swim that the current diver's air allows."""
    board, (at, tokens) = state.components.board, state.diver
    return [Swim(state.turn, n, to) for n in distinct(air_in(tokens)) for to in landings(board, at, n)]


def why_no_swim(state: State, number: int) -> str | None:
    """Say why the current diver cannot swim this number of steps, or return None if they can."""
    at, tokens = state.diver
    if air(number) not in tokens:
        return f"{who(state.turn)} has no air token with a {number} on it."
    if not landings(state.components.board, at, number):
        return f"No swim of exactly {number} is possible from here."
    return None


def swim(state: State, move: Swim, luck: Luck, events: list[Event]) -> State:
    """Spend an air token to swim, and turn up any card there. A danger or treasure keeps the turn going."""
    (at, tokens), token = state.diver, air(move.number)
    if reason := why_no_swim(state, move.number):
        raise IllegalMove(reason)
    if move.to not in (ends := landings(state.components.board, at, move.number)):
        places = listed(map(space_name, ends), "or")
        raise IllegalMove(f"A swim of exactly {move.number} from {space_name(at)} reaches {places}.")
    state = state.with_diver(move.seat, Diver(move.to, minus(tokens, [token])))
    state = state._replace(spent=plus(state.spent, [token]), swam=True)
    if move.to == SHIP:
        return board_the_ship(state, luck, events)
    if state.is_face_down(move.to):
        state = _turn_up(state, move.to, luck, events)
    return state if state.danger(move.to) or state.treasure(move.to) else state.next_turn()


def _turn_up(state: State, space: int, luck: Luck, events: list[Event]) -> State:
    components, board = state.components, state.components.board
    if spot := board.spots.get(space):
        spots = sorted(set(board.spots.values()))
        card = luck.uncover(
            "face-down danger card", components.danger_cards, "dangers", spots, spot, state.dangers
        )
        state = state._replace(dangers=(*state.dangers, (spot, card)))
    else:
        cards = tuple(sorted(components.treasures))
        card = luck.uncover(
            "face-down treasure card", cards, "treasures", board.starfish, space, state.treasures
        )
        state = state._replace(treasures=(*state.treasures, (space, card)))
    events.append(TurnedUp(space, card))
    return state


def board_the_ship(state: State, luck: Luck, events: list[Event]) -> State:
    """Put the current diver aboard, refill their air from the spare tokens, and end the turn."""
    tokens = state.diver.tokens
    wanted = max(0, state.components.air_each - len(air_in(tokens)))
    drawn = luck.deal("spare air token", state.spare, wanted, f"spare/{len(state.spare)}")
    events.append(Boarded(state.turn, drawn))
    state = state.with_diver(state.turn, Diver(SHIP, plus(tokens, drawn)))
    return state._replace(spare=minus(state.spare, drawn)).next_turn()
