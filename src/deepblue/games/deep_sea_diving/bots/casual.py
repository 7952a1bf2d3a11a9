"""The casual bot. It rescues first, seeks treasure while it has air and a line, and then goes home."""

from collections.abc import Sequence
from random import Random

from deepblue.core.english import listed, who
from deepblue.core.piles import holds, minus
from deepblue.core.routes import distances
from deepblue.games.deep_sea_diving.bots.gifts import gift, scout
from deepblue.games.deep_sea_diving.bots.rescue import can_help
from deepblue.games.deep_sea_diving.bots.route import STUCK, trouble_to
from deepblue.games.deep_sea_diving.engine.moves import Collect, Line, Move, Pass, Solve, Swim
from deepblue.games.deep_sea_diving.engine.pieces import LINE, SHIP, air_in
from deepblue.games.deep_sea_diving.engine.state import SHEET, State
from deepblue.games.deep_sea_diving.outlook import lost_by_passing

EASY = 2.5  # so little trouble that the way home can be swum without a line
RESERVE = 4  # steps of air kept back, for detours around dangers


def choose(state: State, seat: int, legal: Sequence[Move], rng: Random) -> Move | None:
    """Return the bot's move. Out of turn that is a gift, or None."""
    suggestion = hint(state, seat, legal) if legal else gift(state, seat)
    return suggestion and suggestion[0]


def hint(state: State, seat: int, legal: Sequence[Move]) -> tuple[Move, str]:
    """Return the bot's move and its reason."""
    if offer := gift(state, seat):
        return offer
    if solves := [move for move in legal if isinstance(move, Solve)]:
        return min(solves, key=_cost), "That sets you free."
    if lines := [move for move in legal if isinstance(move, Line)]:
        return lines[0], "It takes you home. It also makes this space safe."
    if Collect(seat) in legal:
        if _may_collect(state):
            return Collect(seat), "You have what it takes."
        return Pass(seat), "Keep your last line. The way home is not safe."
    if swims := [move for move in legal if isinstance(move, Swim)]:
        goals, reason = _goals(state, seat)
        if goals != [SHIP] or state.diver.at != SHIP or Pass(seat) not in legal:
            return _best_swim(state, swims, goals), reason
        if state.rule_set == SHEET and (lost := lost_by_passing(state)):
            spaces = [state.divers[buddy].at for buddy in lost]
            return _best_swim(state, swims, spaces), f"If you stay, {listed(map(who, lost))} cannot get home."
        return Pass(seat), "Another dive is too risky."
    return legal[0], _why_wait(state)


def _why_wait(state: State) -> str:
    helpers = [seat for seat in range(len(state.divers)) if can_help(state, seat, state.turn)]
    if helpers and state.is_caught(state.turn):
        return f"{listed(map(who, helpers), 'or')} can come and help you."
    return "There is nothing else to do."


def _cost(move: Solve) -> float:
    return len(move.tokens) + 5 * move.tokens.count(LINE) + 0.1 * sum(air_in(move.tokens))


def _may_collect(state: State) -> bool:
    at, tokens = state.diver
    treasure = state.treasure(at)
    after = minus(tokens, treasure.needs if treasure else ())
    return LINE in after or LINE not in tokens or trouble_to(state, [SHIP], after)[at] < EASY


def _goals(state: State, seat: int) -> tuple[list[int], str]:
    """Return the spaces to head for, and why."""
    at, tokens = diver = state.divers[seat]
    away = distances(state.components.board.steps, at, avoiding=SHIP)

    def in_range(space: int, reserve: int) -> bool:
        return 0 < away.get(space, 0) <= diver.air - state.components.board.to_finish[space] - reserve

    if stuck := [
        s for s in range(len(state.divers)) if can_help(state, seat, s) and in_range(state.divers[s].at, 0)
    ]:
        return [
            state.divers[buddy].at for buddy in stuck
        ], f"That is the way to help {listed(map(who, stuck))}."
    ready = LINE in tokens and (at != SHIP or seat == scout(state))
    starfish = [
        s
        for s in state.components.board.starfish
        if ready and _promising(state, s, seat) and in_range(s, RESERVE)
    ]
    if starfish and (
        not state.score
        or trouble_to(state, starfish, tokens)[at if at != SHIP else state.components.board.start] < STUCK
    ):
        return starfish, "That is the safest way to a treasure. You have air to get home."
    if at == SHIP:
        return [SHIP], "Everyone must dive once. That is the safest way to start."
    return [SHIP], "That is the safest way home."


def _promising(state: State, starfish: int, seat: int) -> bool:
    tools = minus(state.divers[seat].tokens, [LINE])
    if treasure := state.treasure(starfish):
        return holds(tools, treasure.needs)
    unseen = minus(tuple(state.components.treasures), dict(state.treasures).values())
    wanted = 0.5 * len(unseen) if state.score else 1  # the first treasure is worth a long shot
    return (
        state.is_face_down(starfish)
        and sum(holds(tools, state.components.treasures[c].needs) for c in unseen) >= wanted
    )


def _best_swim(state: State, swims: Sequence[Swim], goals: Sequence[int]) -> Swim:
    trouble, diver = trouble_to(state, goals, state.diver.tokens), state.diver

    def rank(swim: Swim) -> tuple[float, float, int]:
        missing = state.components.board.to_finish[swim.to] - (diver.air - swim.number)
        return max(missing, 0), trouble[swim.to], swim.number

    return min(swims, key=rank)
