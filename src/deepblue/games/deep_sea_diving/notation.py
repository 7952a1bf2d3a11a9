"""Reading and writing moves in the record's notation, such as `swim 4 to 17`."""

from collections.abc import Iterable, Sequence

from deepblue.core.english import one_of, quoted, seat_of, who
from deepblue.core.errors import MalformedMove
from deepblue.core.piles import Pile, distinct
from deepblue.games.deep_sea_diving.engine import moves as m
from deepblue.games.deep_sea_diving.engine.pieces import SHIP, Components, is_air
from deepblue.games.deep_sea_diving.engine.state import State

FORMS = {
    "swim": "swim NUMBER to SPACE",
    "solve": "solve with TOKEN...",
    "collect": "collect",
    "give": "give SEAT TOKEN...",
    "line": "line, or line from STARFISH",
    "pass": "pass",
}
# The moves that are a verb alone.
_BARE: dict[str, type[m.Move]] = {"line": m.Line, "collect": m.Collect, "pass": m.Pass}
_BARE_VERBS = {kind: verb for verb, kind in _BARE.items()}


def parse(state: State, seat: int, words: Sequence[str]) -> m.Move:
    """Return the move that these words name, or raise `MalformedMove`. It may still be illegal."""
    components, verb = state.components, one_of("move", words[0], FORMS)
    match list(words):
        case ["swim", number, "to", to] if number in tuple("123456789"):
            return m.Swim(seat, int(number), space(components, to))
        case ["solve", "with", *offered] if offered:
            return m.Solve(seat, tokens(components, offered))
        case ["give", taker, *gift] if gift:
            return m.Give(seat, seat_of(taker, len(state.divers)), tokens(components, gift))
        case ["line", "from", starfish]:
            return m.Line(seat, space(components, starfish))
        case [_] if verb in _BARE:
            return _BARE[verb](seat)
    raise MalformedMove(f"Write this move as: {FORMS[verb]}.")


def space_word(space: int) -> str:
    """Return a space as the notation writes it."""
    return "ship" if space == SHIP else str(space)


def space(components: Components, word: str) -> int:
    """Return the space that a word names, or raise `MalformedMove`."""
    spaces = {space_word(space): space for space in components.board.steps}
    if word.isdigit() and word not in spaces:
        raise MalformedMove(f"There is no space {quoted(word)} on the board.")
    return spaces[one_of("space", word, spaces)]


def tokens(components: Components, words: Iterable[str]) -> Pile:
    """Return the tokens that these words name, or raise `MalformedMove`."""
    return tuple(
        sorted(one_of("token", word, distinct(components.equipment + components.air)) for word in words)
    )


def write(move: m.Move, events: Sequence[m.Event] = ()) -> str:
    """Return a move in notation."""
    match move:
        case m.Swim(_, number, to):
            return f"swim {number} to {space_word(to)}"
        case m.Solve(_, offered):
            return " ".join(["solve with", *sorted(offered, key=is_air)])
        case m.Give(_, taker, gift):
            return " ".join(["give", who(taker), *sorted(gift, key=is_air)])
        case m.Line(_, int(starfish)):
            return f"line from {starfish}"
    return _BARE_VERBS[type(move)]
