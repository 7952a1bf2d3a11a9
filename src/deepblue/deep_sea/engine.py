"""The rules: giving, swimming, facing a danger, whose move it is, and when the game ends."""

from collections import Counter

from deepblue.core.english import counted, listed, who, with_article
from deepblue.core.errors import IllegalMove
from deepblue.core.luck import Luck
from deepblue.core.piles import Pile, distinct, holds, minus, plus
from deepblue.deep_sea.state import (
    AIR,
    GENTLE,
    LINE,
    SHIP,
    Boarded,
    Collect,
    Danger,
    Diver,
    Ended,
    Ending,
    Event,
    Give,
    Line,
    Move,
    Pass,
    Solve,
    State,
    Swim,
    TurnedUp,
    air,
    air_in,
    is_air,
    landings,
)


def together(state: State) -> list[int]:
    """List the current diver, and then the buddies on the same space in seat order."""
    seats = [(state.turn + step) % len(state.divers) for step in range(len(state.divers))]
    return [seat for seat in seats if state.divers[seat].at == state.diver.at]


def possible_gifts(state: State) -> list[tuple[int, int]]:
    """List each giver and taker who could make a gift now."""
    here = [] if state.ending else together(state)
    return [
        (giver, taker) for giver in here for taker in here if giver != taker and state.divers[giver].tokens
    ]


def give(state: State, move: Give) -> State:
    """Hand tokens to a buddy, or raise `IllegalMove`. It does not end the turn."""
    giver, taker = state.divers[move.seat], state.divers[move.taker]
    if move.seat == move.taker or not move.tokens:
        raise IllegalMove("A gift is at least one token, for another diver.")
    if not giver.at == taker.at == state.diver.at:
        raise IllegalMove(f"Both divers must be on the same space as {who(state.turn)}, whose turn it is.")
    if lacking := minus(move.tokens, giver.tokens):
        more = "more " if lacking[0] in giver.tokens else ""
        raise IllegalMove(f"{who(move.seat)} has no {more}{lacking[0]}.")
    state = state.with_diver(move.seat, giver._replace(tokens=minus(giver.tokens, move.tokens)))
    state = state.with_diver(move.taker, taker._replace(tokens=plus(taker.tokens, move.tokens)))
    return state._replace(gifts=state.gifts | {(move.seat, move.taker)})


def space_name(space: int) -> str:
    """Return a space as a sentence names it."""
    return "the ship" if space == SHIP else str(space)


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


def ways_to_solve(danger: Danger, tokens: Pile) -> list[Pile]:
    """List the sets of these tokens that would solve a danger."""
    ways = []
    for solution in danger.solutions:
        if AIR not in solution and holds(tokens, solution):
            ways.append(solution)
        elif AIR in solution and holds(tokens, tools := minus(solution, [AIR])):
            ways += [plus(tools, [token]) for token in distinct(tokens) if is_air(token)]
    return ways


def needs_named(tokens: Pile) -> str:
    """Name things that are needed together, such as "a vest and air"."""
    return listed(
        token if token == AIR else with_article(token) if count == 1 else counted(count, token)
        for token, count in Counter(sorted(tokens, key=lambda token: token == AIR)).items()
    )


def solutions(danger: Danger) -> str:
    """Say what solves a danger, such as "a belt, or a vest and air"."""
    ways = [needs_named(way) for way in danger.solutions]
    return ", or ".join(ways) if any(way[1:] for way in danger.solutions) else listed(ways, "or")


def lines_to_borrow(state: State) -> list[int]:
    """List the starfish whose line a caught diver could borrow, if that variant is in play."""
    return [space for space in state.raised if LINE in state.left[space]] if state.borrowing else []


def may_climb(state: State, seat: int, danger: Danger) -> bool:
    """Return whether the rule set lets this caught diver use a line. The sheet makes it a last resort."""
    if state.rule_set == GENTLE or not ways_to_solve(danger, state.held):
        return True
    buddy_can_come = any(
        diver.air and not state.is_caught(buddy) for buddy, diver in enumerate(state.divers) if buddy != seat
    )
    waiting_ends_the_game = seat == state.turn and not state.swam and state.idle + 1 >= len(state.divers)
    return not buddy_can_come or waiting_ends_the_game


def escape_moves(state: State, danger: Danger) -> list[Move]:
    """List a caught diver's moves. Solving is compulsory, and a diver who cannot solve may always wait."""
    seat, tokens = state.turn, state.diver.tokens
    if ways := ways_to_solve(danger, tokens):
        return [Solve(seat, way) for way in distinct(ways)]
    if not may_climb(state, seat, danger):
        return [Pass(seat)]
    lines = [Line(seat)] if LINE in tokens else [Line(seat, space) for space in lines_to_borrow(state)]
    return [*lines, Pass(seat)]


def why_not(state: State, danger: Danger, move: Move) -> str:
    """Say why a caught diver cannot make this move."""
    diver, tokens = who(state.turn), state.diver.tokens
    can_solve = bool(ways_to_solve(danger, tokens))
    match move:
        case Solve(_, offered) if not holds(tokens, offered):
            return f"{diver} has no {minus(offered, tokens)[0]}."
        case Solve():
            return f"{danger.name} takes {solutions(danger)}."
        case Line() | Pass() if can_solve:
            return f"{diver} has what solves {danger.name}, and so must solve it."
        case Line(_, None) if LINE not in tokens:
            return f"{diver} has no line."
        case Line(_, int()) if not state.borrowing:
            return "Borrowing a line is a variant that this game does not use."
        case Line() if not may_climb(state, state.turn, danger):
            return f"A line is the last resort. The team has what solves {danger.name}, so wait for a buddy."
        case Line() if LINE in tokens:
            return f"{diver} has a line, and cannot borrow one."
        case Line(_, starfish):
            return f"No line lies on starfish {starfish}."
    return f"{diver} is caught by {danger.name}, and must face it first."


def leave(state: State, tokens: Pile) -> State:
    """Move tokens from the current diver to the space that the diver is on."""
    at, held = state.diver
    state = state.with_diver(state.turn, state.diver._replace(tokens=minus(held, tokens)))
    return state._replace(left={**state.left, at: plus(state.left.get(at, ()), tokens)})


def line(state: State, move: Line, luck: Luck, events: list[Event]) -> State:
    """Climb a line to the ship, which also makes the space safe."""
    if move.starfish is not None:  # its treasure sinks back, to be paid for again
        state = state.with_diver(move.seat, state.diver._replace(tokens=plus(state.diver.tokens, [LINE])))
        state = state._replace(
            left={**state.left, move.starfish: minus(state.left[move.starfish], [LINE])},
            raised=tuple(space for space in state.raised if space != move.starfish),
        )
    return board_the_ship(leave(state, (LINE,))._replace(safe=(*state.safe, state.diver.at)), luck, events)


def to_move(state: State) -> int | None:
    """Return the seat whose turn it is, or None once the game is over."""
    return None if state.ending else state.turn


def out_of_turn_seats(state: State) -> list[int]:
    """List the buddies on the current diver's space, who may give out of turn."""
    return [] if state.ending else together(state)[1:]


def legal(state: State, seat: int) -> list[Move]:
    """List a seat's legal moves, without the gifts, of which there are far too many."""
    if seat != to_move(state):
        return []
    at, tokens = state.diver
    if threat := state.danger(at):
        return escape_moves(state, threat)
    if state.swam and (treasure := state.treasure(at)):
        return [Collect(seat), Pass(seat)] if holds(tokens, treasure.needs) else [Pass(seat)]
    board = state.components.board
    moves: list[Move] = [Swim(seat, n, to) for n in distinct(air_in(tokens)) for to in landings(board, at, n)]
    may_stay_aboard = at == SHIP and state.turns >= len(state.divers)
    return [*moves, Pass(seat)] if may_stay_aboard or not moves else moves


def play(state: State, move: Move, luck: Luck) -> tuple[State, list[Event]]:
    """Return the next state and what happened, or raise `IllegalMove` with the reason."""
    if state.ending:
        raise IllegalMove("The game is over.")
    if reason := _why_not(state, move):
        raise IllegalMove(reason)
    events: list[Event] = [move]
    state = _apply(state, move, luck, events)
    if end := _ending(state):
        state = state._replace(ending=end)
        events.append(Ended(state.score, *end))
    return state, events


def _apply(state: State, move: Move, luck: Luck, events: list[Event]) -> State:
    match move:
        case Swim():
            return swim(state, move, luck, events)
        case Solve():
            return leave(state, move.tokens)._replace(safe=(*state.safe, state.diver.at)).next_turn()
        case Line():
            return line(state, move, luck, events)
        case Give():
            return give(state, move)
        case Collect() if treasure := state.treasure(state.diver.at):
            return leave(state, treasure.needs)._replace(raised=(*state.raised, state.diver.at)).next_turn()
    return state.next_turn(idle=not state.swam)


def _why_not(state: State, move: Move) -> str | None:
    """Say why a move is illegal, or return None. Swims and gifts have their own finer checks."""
    diver, (at, tokens) = who(state.turn), state.diver
    if isinstance(move, Give) or move in legal(state, move.seat):
        return None
    if move.seat != state.turn:
        return f"It is {diver}'s turn."
    if threat := state.danger(at):
        return why_not(state, threat, move)
    if state.swam and (treasure := state.treasure(at)):
        if isinstance(move, Collect):
            return (
                f"To raise the {treasure.name}, {diver} still needs: {listed(minus(treasure.needs, tokens))}."
            )
        return f"{diver} has just landed on a treasure: collect it, or pass."
    match move:
        case Swim():
            return None
        case Collect():
            return "A treasure can be collected only right after landing on it."
        case Pass():
            return "Everyone dives in the first round." if at == SHIP else "A diver who has air must swim."
        case Line():
            return f"{diver} is not caught in a danger, and a line cannot lift anyone else."
    return f"{diver} is not caught in a danger."


def _ending(state: State) -> Ending | None:
    """Return how the game ends in this state, or None if it goes on."""
    seats = range(len(state.divers))
    if doomed := tuple(seat for seat in seats if _has_no_way_out(state, seat)):
        return Ending(doomed, no_way_out=True)
    if state.idle >= len(seats):  # a standstill
        return Ending(tuple(seat for seat in seats if state.divers[seat].at != SHIP))
    return None


def _has_no_way_out(state: State, seat: int) -> bool:
    if (threat := state.danger(state.divers[seat].at)) is None:
        return False
    pool = plus(state.spare, state.held)
    return not (ways_to_solve(threat, pool) or LINE in pool or lines_to_borrow(state))
