"""The built-in buddies. The casual one rescues first, seeks treasure while it safely can, and goes home."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from heapq import heappop, heappush
from math import inf
from random import Random
from typing import Any

from deepblue.core.bots import random_bot
from deepblue.core.english import listed, one_of, who
from deepblue.core.errors import SetupError
from deepblue.core.piles import Pile, distinct, holds, minus, plus
from deepblue.core.routes import distances
from deepblue.core.rules import Advice, Bot, Grade, Tally
from deepblue.deep_sea.engine import legal, may_climb, possible_gifts, together, ways_to_solve
from deepblue.deep_sea.outlook import lost_by_passing
from deepblue.deep_sea.state import (
    LINE,
    SHEET,
    SHIP,
    Collect,
    Danger,
    Ended,
    Event,
    Give,
    Line,
    Move,
    Pass,
    Solve,
    State,
    Swim,
    air_in,
    is_air,
    landings,
)

SWIM, SOLVE, STUCK = 0.2, 0.6, 6.0  # the trouble of a turn, of spending tools, and of being caught

EASY = 2.5  # so little trouble that the way home can be swum without a line
RESERVE = 4  # steps of air kept back, for detours around dangers


LEVELS = {
    "random": "It moves at random, and never gives.",
    "casual": "It plans its air, shares and rescues.",
}
COUNTED = {Swim: "swims", Solve: "dangers_solved", Line: "lines_climbed", Give: "gifts", Collect: "treasures"}


def can_help(state: State, seat: int, buddy: int) -> bool:
    """Return whether a buddy needs air or a rescue, and this diver should go."""
    mine, (at, theirs) = state.divers[seat].tokens, state.divers[buddy]
    if (danger := state.danger(at)) is None:
        return buddy != seat and state.is_short_of_air(buddy)
    if buddy == seat or ways_to_solve(danger, theirs):
        return False
    if may_climb(state, buddy, danger):
        return LINE not in theirs and (LINE in mine or bool(ways_to_solve(danger, plus(mine, theirs))))
    return bool(share_of_rescue(state, seat, danger, at))


def share_of_rescue(state: State, seat: int, danger: Danger, space: int) -> Pile:
    """Return what a diver should bring to a danger: all that is missing there, or part if nobody has all."""
    there = held_at(state, space)
    missing = [minus(way, there) for way in ways_to_solve(danger, state.held)]
    mine = state.divers[seat].tokens
    if whole := [tokens for tokens in missing if holds(mine, tokens)]:
        return min(whole, key=len)
    free = [diver.tokens for n, diver in enumerate(state.divers) if diver.air and not state.is_caught(n)]
    if any(holds(held, tokens) for held in free for tokens in missing):
        return ()
    return in_common(min(missing, key=len), mine)


def in_common(wanted: Pile, held: Pile) -> Pile:
    """Return those of the wanted tokens that are held."""
    return minus(wanted, minus(wanted, held))


def held_at(state: State, space: int) -> Pile:
    """Return all that the divers on a space hold between them."""
    return plus((), [token for diver in state.divers if diver.at == space for token in diver.tokens])


def gift(state: State, seat: int) -> tuple[Give, str] | None:
    """Return a useful gift that this seat can make now, and its reason, or None.

    It gives to each buddy once a turn, so that two bots never hand tokens back and forth. A rescue is the
    exception, since those gifts all go one way.
    """
    if state.rule_set == SHEET and (rescue := _rescue_gift(state, seat)):
        return rescue
    for giver, taker in possible_gifts(state):
        if giver == seat and (giver, taker) not in state.gifts:
            for tokens, reason in _needs(state, giver, taker):
                if tokens:
                    return Give(giver, taker, tokens), reason
    return None


def _rescue_gift(state: State, seat: int) -> tuple[Give, str] | None:
    """Return this diver's part of a solution that those caught together hold between them, or None."""
    here, (at, theirs) = together(state), state.diver
    if seat not in here[1:] or not (danger := state.danger(at)):
        return None
    ways = ways_to_solve(danger, held_at(state, at))
    missing = min((minus(way, theirs) for way in ways), key=len, default=())
    if tokens := in_common(missing, state.divers[seat].tokens):
        return Give(seat, state.turn, tokens), f"{who(state.turn)} needs it for {danger.name}."
    return None


def scout(state: State) -> int:
    """Return the diver aboard to equip: the one with the most lines, and then the most tokens.

    Lines come first because a treasure takes one, and getting home may take another.
    """
    aboard = {seat: diver.tokens for seat, diver in enumerate(state.divers) if diver.at == SHIP}
    return max(aboard, key=lambda seat: (aboard[seat].count(LINE), len(aboard[seat])))


def _needs(state: State, giver: int, taker: int) -> Iterator[tuple[Pile, str]]:
    mine, (at, theirs) = state.divers[giver].tokens, state.divers[taker]
    if at == SHIP:
        if taker == scout(state):
            yield _outfit(state, mine, theirs), f"{who(taker)} can use that to hunt for treasure."
        return
    if taker == state.turn and (danger := state.danger(at)) and not ways_to_solve(danger, theirs):
        for way in ways_to_solve(danger, plus(theirs, mine)):
            yield minus(way, theirs), f"Then {who(taker)} can free you both."
        if LINE in mine and LINE not in theirs and may_climb(state, taker, danger):
            yield (LINE,), f"Then {who(taker)} can climb home. That frees you too."
    treasure = state.treasure(at) if taker == state.turn and state.swam else None
    if treasure and holds(plus(theirs, minus(mine, [LINE])), treasure.needs):
        yield minus(treasure.needs, theirs), f"Then {who(taker)} can raise the {treasure.name}."
    yield _air_to_spare(state, giver, taker), f"{who(taker)} needs more air to get home."


def _outfit(state: State, mine: Pile, theirs: Pile) -> Pile:
    """Return the tools, lines and air to give the scout. A diver yet to dive keeps a line and all air."""
    must_dive = state.turns < len(state.divers)
    spare = minus(mine, [LINE]) if must_dive else mine
    tools = [
        token for token in distinct(spare) if not is_air(token) and token not in theirs and token != LINE
    ]
    lines = [LINE] * min(spare.count(LINE), 3 - theirs.count(LINE))
    room = 0 if must_dive else state.components.air_each - len(air_in(theirs))
    return plus((), [*tools, *lines, *sorted(filter(is_air, mine), reverse=True)[: max(room, 0)]])


def _air_to_spare(state: State, giver: int, taker: int) -> Pile:
    far = state.components.board.to_finish[state.divers[taker].at]
    missing, spare = far - state.divers[taker].air, state.divers[giver].air - far
    given: Pile = ()
    for token in filter(is_air, state.divers[giver].tokens):
        if sum(air_in(given)) < missing and sum(air_in((*given, token))) <= spare:
            given += (token,)
    return given


def chance_to_pass(state: State, space: int, tokens: Pile) -> float:
    """Return the chance that these tokens get a diver past a space. One line is kept for going home."""
    tools = minus(tokens, [LINE])
    if danger := state.danger(space):
        return float(bool(ways_to_solve(danger, tools)))
    if not (state.is_face_down(space) and space in state.components.board.spots):
        return 1.0
    unseen = minus(state.components.danger_cards, dict(state.dangers).values())
    return sum(bool(ways_to_solve(state.components.dangers[card], tools)) for card in unseen) / len(unseen)


def trouble_to(state: State, goals: Collection[int], tokens: Pile) -> dict[int, float]:
    """Return, for each space, the cost of landing there and swimming on to a goal the easiest way."""
    board, numbers = state.components.board, distinct(air_in(tokens))
    sources: dict[int, list[int]] = {space: [] for space in board.steps}
    for space in board.steps.keys() - {SHIP}:
        for end in {end for number in numbers for end in landings(board, space, number)}:
            sources[end].append(space)
    unknown = next((space for space in board.spots if state.is_face_down(space)), SHIP)
    blind = chance_to_pass(state, unknown, tokens)

    def landing(space: int) -> float:
        if space in board.spots and state.is_face_down(space):
            return SWIM + SOLVE + STUCK * (1 - blind)
        if state.danger(space):
            return SWIM + (SOLVE + STUCK * (1 - chance_to_pass(state, space, tokens)))
        return SWIM

    found, frontier = dict.fromkeys(board.steps, inf), sorted((0.0, goal) for goal in goals)
    while frontier:
        trouble, space = heappop(frontier)
        if found[space] == inf:
            found[space] = trouble
            for source in sources[space]:
                if found[source] == inf:
                    heappush(frontier, (trouble + landing(source), source))
    return found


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
    board = state.components.board
    away = distances(board.steps, at, avoiding=SHIP)

    def in_range(space: int, reserve: int) -> bool:
        return 0 < away.get(space, 0) <= diver.air - board.to_finish[space] - reserve

    stuck = {n: at for n, (at, _) in enumerate(state.divers) if can_help(state, seat, n) and in_range(at, 0)}
    if stuck:
        return [*stuck.values()], f"That is the way to help {listed(map(who, stuck))}."
    ready = LINE in tokens and (at != SHIP or seat == scout(state))
    starfish = [s for s in board.starfish if ready and _promising(state, s, seat) and in_range(s, RESERVE)]
    start = board.start if at == SHIP else at
    if starfish and (not state.score or trouble_to(state, starfish, tokens)[start] < STUCK):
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


def bot(level: str) -> Bot:
    """Return the player of a level, or raise `SetupError`."""
    return _at_random if one_of("bot", level, LEVELS, SetupError) == "random" else choose


def _at_random(state: State, seat: int, legal: Sequence[Move], rng: Random) -> Move | None:
    """Return a move at random, but climb a line rather than wait while nobody is swimming."""
    lines = [move for move in legal if isinstance(move, Line)]
    must_climb = lines and not any(map(state.is_swimming, range(len(state.divers))))
    return random_bot(state, seat, lines if must_climb else legal, rng)


def win_chances(state: State) -> Sequence[float]:
    """Return an equal share for each diver, since the team wins or loses together."""
    return [1 / len(state.divers)] * len(state.divers)


def advice(state: State, seat: int, most: int | None = None) -> Sequence[Advice]:
    """Return the casual bot's move alone, since it does not rank the others."""
    if not (moves := legal(state, seat)):
        return []
    move, why = hint(state, seat, moves)
    return [Advice(move, None, Grade.BEST, why)]


def wins(state: State) -> Sequence[Fraction]:
    """Return each diver's share of one win if the team is home with treasure, and otherwise zeros."""
    return [Fraction(state.score > 0, len(state.divers))] * len(state.divers)


def tally(opening: State, events: Sequence[Event]) -> Tally:
    """Count the moves of each kind in one game, and how it ended."""
    counts: Tally = Counter((COUNTED[type(event)],) for event in events if type(event) in COUNTED)
    if isinstance(end := events[-1], Ended):
        counts["lost" if end.lost else "treasure" if end.score else "empty",] += 1
    return counts


def figures(counts: Tally, games: int) -> dict[str, Any]:
    """Turn the tallies of many games into shares and averages."""
    tried = games + counts["failed",]  # a game that a bot fails is the team's loss
    return {
        "share_home": (games - counts["lost",]) / tried,
        "share_home_with_treasure": counts["treasure",] / tried,
        **{f"{name}_per_game": counts[name,] / games for name in COUNTED.values()},
    }
