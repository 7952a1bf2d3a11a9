"""Whose move it is, which moves are legal, and playing one."""

from collections.abc import Sequence

from deepblue.core.english import who
from deepblue.core.errors import IllegalMove
from deepblue.core.luck import Luck
from deepblue.engine import collect, dive, market, rest, rush, sail, scoring
from deepblue.engine import moves as m
from deepblue.engine.actions import action_moves
from deepblue.engine.cards import Currency
from deepblue.engine.events import Event, MoveContext
from deepblue.engine.state import Dive, Phase, State

DUTIES = {
    Phase.ACTION: "hire, sail, rest or dive",
    Phase.TAKE: "take one of the new cards",
    Phase.ANCHOR: "anchor",
    Phase.RUSH: "rush or stay",
    Phase.DRAW: "draw or stop",
    Phase.HAZARD: "defend or surface",
}


def to_move(state: State) -> int | None:
    """Return the seat that the game is waiting for, or None once it is over."""
    if state.waiting:
        return state.waiting[0]
    return state.turn if state.phase in DUTIES else None


def out_of_turn_seats(state: State) -> Sequence[int]:
    """Return the followers who can score a card now, before the leader draws or stops."""
    current = state.dive
    if current is None or state.waiting or not current.drawn:
        return ()
    return [
        seat for seat in current.divers if seat != state.turn and scoring.score_moves(state, current, seat)
    ]


def legal(state: State, seat: int) -> Sequence[m.Move]:
    """List a seat's legal moves, each once and without its payment."""
    if current := state.dive:
        return _legal_in_a_dive(state, current, seat)
    if seat != state.turn:
        return []
    match state.phase:
        case Phase.ACTION:
            return action_moves(state)
        case Phase.ANCHOR:
            return sail.anchor_moves(state)
        case Phase.TAKE:
            return market.take_moves(state)
    return []


def _legal_in_a_dive(state: State, current: Dive, seat: int) -> list[m.Move]:
    if state.waiting:
        if seat != state.waiting[0]:
            return []
        if state.phase is Phase.RUSH:
            return rush.rush_moves(state.components.chart, current, seat, state.players[seat].boats)
        return dive.hazard_moves(state, current, seat)
    moves = scoring.score_moves(state, current, seat)
    if seat == current.leader and dive.can_draw(current, state.bag):
        moves.append(m.Draw(seat))
    if seat == current.leader and collect.can_stop(state, current):
        moves.append(m.Stop(seat))
    return moves


def price_of(state: State, move: m.PaidMove) -> tuple[int, Currency]:
    """Return what a move costs, and in which currency."""
    if isinstance(move, m.Sail):
        return sail.sail_cost(state.components.chart, state.players[move.seat].boats, move.to), "propellers"
    if isinstance(move, m.Hire):
        return market.price_of(state.rules, state.market, move.card), "cash"
    return state.rules.refresh, "cash"


def play(state: State, move: m.Move, luck: Luck) -> tuple[State, list[Event]]:
    """Return the next state and what happened, or raise `IllegalMove` with the reason."""
    if (seat := to_move(state)) is None:
        raise IllegalMove("The game is over.")
    context, after = MoveContext(luck), None
    if move.seat == seat or isinstance(move, m.Score):
        after = _in_a_dive(state, state.dive, move, context) if state.dive else _at_sea(state, move, context)
    if after is None:
        raise IllegalMove(f"Not now: it is for {who(seat)} to {DUTIES[state.phase]}.")
    return after, context.events


def _at_sea(state: State, move: m.Move, context: MoveContext) -> State | None:
    """Apply the rule for a move, or return None if this is not the time for it."""
    match move:
        case m.Rest() if state.phase is Phase.ACTION:
            return rest.rest(state, move, context)
        case m.Sail() if state.phase is Phase.ACTION:
            return sail.sail(state, move, context)
        case m.Hire() if state.phase is Phase.ACTION:
            return market.hire(state, move, context)
        case m.Refresh() if state.phase is Phase.ACTION:
            return market.refresh(state, move, context)
        case m.Lead() if state.phase is Phase.ACTION:
            return rush.lead(state, move, context)
        case m.Take() if state.phase is Phase.TAKE:
            return market.take(state, move, context)
        case m.Anchor() if state.phase is Phase.ANCHOR:
            return sail.anchor(state, move, context)
    return None


def _in_a_dive(state: State, current: Dive, move: m.Move, context: MoveContext) -> State | None:
    match move:
        case m.Draw() if state.phase is Phase.DRAW:
            return dive.draw(state, current, move, context)
        case m.Stop() if state.phase is Phase.DRAW:
            return collect.stop(state, current, move, context)
        case m.Score() if state.phase is Phase.DRAW:
            return scoring.score(state, current, move, context)
        case m.Rush() if state.phase is Phase.RUSH:
            return rush.rush(state, current, move, context)
        case m.Stay() if state.phase is Phase.RUSH:
            return rush.stay(state, current, move, context)
        case m.Defend() if state.phase is Phase.HAZARD:
            return dive.defend(state, current, move, context)
        case m.Surface() if state.phase is Phase.HAZARD:
            return dive.surface(state, current, move, context)
    return None
