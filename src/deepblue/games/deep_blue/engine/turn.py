"""Whose move it is, which moves are legal, and playing one."""

from collections.abc import Callable
from typing import Any

from deepblue.core.english import who
from deepblue.core.errors import IllegalMove
from deepblue.core.luck import Luck
from deepblue.games.deep_blue.engine import collect, dive, market, rest, rush, sail, scoring
from deepblue.games.deep_blue.engine import moves as m
from deepblue.games.deep_blue.engine.events import Event
from deepblue.games.deep_blue.engine.moment import Moment
from deepblue.games.deep_blue.engine.state import Dive, Phase, State

# Each kind of move: when it can be made, and its rule. The rules of a dive are also handed the dive.
RULES: dict[type[m.Move], tuple[Phase, Callable[..., Any]]] = {
    m.Hire: (Phase.ACTION, market.hire),
    m.Refresh: (Phase.ACTION, market.refresh),
    m.Sail: (Phase.ACTION, sail.sail),
    m.Rest: (Phase.ACTION, rest.rest),
    m.Lead: (Phase.ACTION, rush.lead),
    m.Take: (Phase.TAKE, market.take),
    m.Anchor: (Phase.ANCHOR, sail.anchor),
    m.Rush: (Phase.RUSH, rush.rush),
    m.Stay: (Phase.RUSH, rush.stay),
    m.Draw: (Phase.DRAW, dive.draw),
    m.Score: (Phase.DRAW, scoring.score),
    m.Stop: (Phase.DRAW, collect.stop),
    m.Defend: (Phase.HAZARD, dive.defend),
    m.Surface: (Phase.HAZARD, dive.surface),
}

DUTIES = {
    Phase.ACTION: "hire, sail, rest or dive",
    Phase.TAKE: "take one of the new cards",
    Phase.ANCHOR: "anchor",
    Phase.RUSH: "rush or stay",
    Phase.DRAW: "draw or stop",
    Phase.HAZARD: "defend or surface",
}


def asked(state: State) -> int | None:
    """The seat that the game is waiting for, until it is over."""
    if state.waiting:
        return state.waiting[0]
    return state.turn if state.phase in DUTIES else None


def bystanders(state: State) -> tuple[int, ...]:
    """Followers with a card to score may play it whenever the leader is about to draw or stop."""
    if (under := state.dive) and not state.waiting:
        return tuple(
            [seat for seat in under.divers if seat != state.turn and scoring.scores(state, under, seat)]
        )
    return ()


def legal(state: State, seat: int) -> list[m.Move]:
    """Each move once, without its payment."""
    if under := state.dive:
        return _legal_in_a_dive(state, under, seat)
    if seat != state.turn or state.phase is Phase.OVER:
        return []
    if state.phase is Phase.ACTION:
        return [*market.recruits(state), *sail.sailings(state), *rest.rests(seat), *rush.leads(state)]
    return market.takes(state) if state.phase is Phase.TAKE else sail.anchorages(state)


def _legal_in_a_dive(state: State, under: Dive, seat: int) -> list[m.Move]:
    if state.waiting:
        if seat != state.waiting[0]:
            return []
        if state.phase is Phase.RUSH:
            return rush.rushes(state.box.chart, under, seat, state.players[seat].boats)
        return dive.answers(state, under, seat)
    moves = scoring.scores(state, under, seat)
    if seat == under.leader and dive.can_draw(under, state.bag):
        moves.append(m.Draw(seat))
    if seat == under.leader and collect.can_stop(state, under):
        moves.append(m.Stop(seat))
    return moves


def play(state: State, move: m.Move, luck: Luck) -> tuple[State, list[Event]]:
    phase, rule = RULES[type(move)]
    if (seat := asked(state)) is None:
        raise IllegalMove("The game is over.")
    if phase is not state.phase or (move.seat != seat and not isinstance(move, m.Score)):
        raise IllegalMove(f"Not now: it is for {who(seat)} to {DUTIES[state.phase]}.")
    now = Moment(luck)
    return rule(state, state.dive, move, now) if state.dive else rule(state, move, now), now.events
