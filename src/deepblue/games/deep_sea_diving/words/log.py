"""Events as sentences."""

from collections.abc import Sequence

from deepblue.core.english import counted, listed, who, with_article
from deepblue.core.piles import Pile
from deepblue.core.rules import Seats
from deepblue.games.deep_sea_diving.engine import moves as m
from deepblue.games.deep_sea_diving.engine.buddies import together
from deepblue.games.deep_sea_diving.engine.pieces import SHIP, is_air
from deepblue.games.deep_sea_diving.engine.state import SHEET, State


def tokens_named(tokens: Pile) -> str:
    """Return tokens in words, such as "a knife, line x2 and a 3-step air"."""
    names = {
        token: f"{token[-1]}-step air" if is_air(token) else token for token in sorted(tokens, key=is_air)
    }
    return listed(
        with_article(name) if tokens.count(t) == 1 else f"{name} x{tokens.count(t)}"
        for t, name in names.items()
    )


def introduce(opening: State) -> str:
    """Say what the goal is, and who goes first."""
    variant = " A diver in trouble may borrow a line from a starfish." if opening.borrowing else ""
    lines = " A line is the last resort, so help each other." if opening.rule_set == SHEET else ""
    goal = "Raise treasure together, and bring every diver home."
    return f"{goal}{lines}{variant} {who(opening.turn)} goes first."


def narrate(state: State, events: Sequence[m.Event], viewers: Seats) -> str:
    """Tell the move that was made in `state`, with the numbers of its spaces."""
    return " ".join(filter(None, (_sentence(state, event, numbered=True) for event in events)))


def recap(state: State, events: Sequence[m.Event], viewers: Seats) -> str:
    """Tell a move without the numbers of its spaces, which the board does not show."""
    return " ".join(filter(None, (_sentence(state, event, numbered=False) for event in events)))


def sight_of(state: State, space: int) -> str:
    """Name a space by what a player sees on it."""
    if space == SHIP:
        return "the ship"
    if card := state.danger(space) or state.treasure(space):
        return card.name if card.name.startswith("The ") else f"the {card.name}"
    if state.is_face_down(space):
        return "a starfish" if space in state.components.board.starfish else "a surprise"
    return "safe water"


def _sentence(state: State, event: m.Event, numbered: bool) -> str:
    at = state.diver.at
    danger, treasure = state.danger(at), state.treasure(at)
    match event:
        case m.Swim(seat, _, to) if to == SHIP:
            return f"{who(seat)} swam to the ship."
        case m.Swim(seat, number, to) if numbered:
            met = state.danger(to)
            return f"{who(seat)} swam {counted(number, 'step')} to space {to}" + (
                f": {met.name}!" if met else "."
            )
        case m.Swim(seat, number, to):
            return f"{who(seat)} swam {counted(number, 'step')} to {sight_of(state, to)}."
        case m.TurnedUp(space, card) if card in state.components.dangers:
            spots = state.components.board.spots
            covered = listed(str(other) for other in sorted(spots) if spots[other] == spots[space])
            return f"Danger: {state.components.dangers[card].name}{f', on {covered}' if numbered else ''}!"
        case m.TurnedUp(_, card):
            found = state.components.treasures[card]
            return f"Treasure: {found.name}, worth {found.value}!"
        case m.Solve(seat, tokens) if danger:
            means = tokens_named(tokens)
            return f"{who(seat)} got past {danger.name} with {means}. {_freed(state, numbered)}"
        case m.Line(seat, None):
            return f"{who(seat)} climbed a line to the ship. {_freed(state, numbered)}"
        case m.Line(seat, starfish):
            line = f"the line from {starfish if numbered else 'a starfish'}"
            return f"{who(seat)} climbed {line}, whose treasure sank back. {_freed(state, numbered)}"
        case m.Collect(seat) if treasure:
            return f"{who(seat)} sent the {treasure.name} up to the ship: {treasure.value} points!"
        case m.Give(seat, taker, tokens):
            return f"{who(seat)} gave {who(taker)} {tokens_named(tokens)}."
        case m.Pass(seat):
            return f"{who(seat)} {_passing(state, numbered)}."
        case m.Boarded(seat, air) if air:
            return f"{who(seat)} took {counted(len(air), 'spare air token')}."
        case m.Ended():
            return outcome(event)
    return ""


def _freed(state: State, numbered: bool) -> str:
    buddies = together(state)[1:]
    safe = f"Space {state.diver.at} is safe now" if numbered else "It is safe there now"
    return safe + (f", which frees {listed(map(who, buddies))}." if buddies else ".")


def _passing(state: State, numbered: bool) -> str:
    at = state.diver.at
    place = f" at {at}" if numbered else ""
    if state.danger(at):
        return f"is caught{place}, and waits for a buddy"
    if state.swam:
        return "left the treasure for later"
    return "stayed aboard" if at == SHIP else f"cannot swim, and waits{place} for air"


def outcome(end: m.Ended) -> str:
    """Say how the expedition ended."""
    if not end.lost:
        return f"Everyone is home, with {f'treasure worth {end.score}!' if end.score else 'no treasure.'}"
    cause = "Nothing that is left can free" if end.no_way_out else "No help can reach"
    return f"{cause} {listed(map(who, end.lost))}. The expedition is lost."
