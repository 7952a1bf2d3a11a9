"""What is at stake for a diver, in numbers. Where the odds panel has a figure, it is the same one."""

from fractions import Fraction
from functools import lru_cache

from deepblue.games.deep_blue.bots.expert.evaluator import IN_A_DIVE
from deepblue.games.deep_blue.bots.expert.usual import after, settled
from deepblue.games.deep_blue.dives.payoffs import OWN_VP, lead_of
from deepblue.games.deep_blue.dives.solver import solve
from deepblue.games.deep_blue.dives.stakes import Stakes, leader_stakes, stakes_of
from deepblue.games.deep_blue.dives.tree import Limit, Payoff
from deepblue.games.deep_blue.engine.moves import Move
from deepblue.games.deep_blue.engine.scoring import payout
from deepblue.games.deep_blue.engine.state import Dive, State
from deepblue.games.deep_blue.engine.view import view
from deepblue.games.deep_blue.odds import can_count


def dive_of(state: State) -> Dive:
    assert state.dive
    return state.dive


def pay_now(state: State) -> list[int]:
    """Return what each seat gets if the dive stops as it stands."""
    seats = enumerate(state.players)
    return [payout(state.components, dive_of(state), seat, player.boats).total for seat, player in seats]


def at_risk(state: State, seat: int) -> int:
    """Return the VP that a diver would lose by surfacing."""
    paid = payout(state.components, dive_of(state), seat, state.players[seat].boats)
    return paid.total - paid.safe


def danger(state: State, seat: int) -> Fraction:
    """Return the chance that the next draw forces a seat up, once any hazard has had its usual answers."""
    state = settled(state) if state.waiting else state
    dive = dive_of(state)
    return stakes_of(state, dive).danger(seat) if seat in dive.divers and state.bag else Fraction(0)


def drawing_on(state: State) -> float:
    """Return the leader's average VP from drawing on."""
    dive = dive_of(state)
    stakes = leader_stakes(view(state, [dive.leader]), dive)
    return average_vp(stakes, None if can_count(stakes) else IN_A_DIVE)


@lru_cache(maxsize=1024)
def average_vp(stakes: Stakes, limit: Limit | None = IN_A_DIVE) -> float:
    """Return what a leader's stakes are worth with one more draw and then the best play for VP."""
    endings = solve(stakes, OWN_VP, limit).endings
    return endings.mean(endings.vp)[0]


def gains_from_drawing_on(state: State) -> list[float]:
    """Return what each seat gains on average over a stop, if the leader draws on as `drawing_on` supposes."""
    state = settled(state)
    dive = dive_of(state)
    stakes = stakes_of(state, dive)._replace(must_draw=True)
    endings = solve(stakes, Payoff(lambda vp: vp[dive.leader]), IN_A_DIVE).endings
    return [then - now for now, then in zip(pay_now(state), endings.mean(endings.vp), strict=True)]


def pay_after(state: State, move: Move) -> float:
    """Return the mover's average VP from the whole dive, after an answer to a hazard."""
    state = settled(after(state, move))
    dive = dive_of(state)
    if move.seat not in dive.divers:
        return pay_now(state)[move.seat]
    if move.seat == dive.leader:
        return max(pay_now(state)[move.seat], drawing_on(state))
    stakes = stakes_of(state, dive)._replace(must_draw=False)
    endings = solve(stakes, lead_of(dive.leader), IN_A_DIVE).endings
    return endings.mean(endings.vp)[move.seat]
