"""Choosing what the casual bot gives to its buddies."""

from collections.abc import Iterator

from deepblue.core.english import who
from deepblue.core.piles import Pile, distinct, holds, minus, plus
from deepblue.games.deep_sea_diving.bots.rescue import held_at, in_common
from deepblue.games.deep_sea_diving.engine.buddies import possible_gifts, together
from deepblue.games.deep_sea_diving.engine.danger import may_climb, ways_to_solve
from deepblue.games.deep_sea_diving.engine.moves import Give
from deepblue.games.deep_sea_diving.engine.pieces import LINE, SHIP, air_in, is_air
from deepblue.games.deep_sea_diving.engine.state import SHEET, State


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
    aboard = [seat for seat, diver in enumerate(state.divers) if diver.at == SHIP]
    return max(
        aboard,
        key=lambda seat: (state.divers[seat].tokens.count(LINE), len(state.divers[seat].tokens), -seat),
    )


def _needs(state: State, giver: int, taker: int) -> Iterator[tuple[Pile, str]]:
    mine, (at, theirs) = state.divers[giver].tokens, state.divers[taker]
    if at == SHIP:
        if taker == scout(state):
            yield (
                _outfit(state, mine, theirs),
                f"{who(taker)} can use that to hunt for treasure.",
            )
        return
    if taker == state.turn and (danger := state.danger(at)) and not ways_to_solve(danger, theirs):
        for way in ways_to_solve(danger, plus(theirs, mine)):
            yield minus(way, theirs), f"Then {who(taker)} can free you both."
        if LINE in mine and LINE not in theirs and may_climb(state, taker, danger):
            yield (LINE,), f"Then {who(taker)} can climb home. That frees you too."
    treasure = state.treasure(at)
    if (
        taker == state.turn
        and state.swam
        and treasure
        and holds(plus(theirs, minus(mine, [LINE])), treasure.needs)
    ):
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
