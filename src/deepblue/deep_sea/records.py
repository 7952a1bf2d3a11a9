"""The game in a record: its moves, such as `swim 4 to 17`, its header lines, and a position as plain data."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from deepblue.core.english import one_of, quoted, seat_of, who
from deepblue.core.errors import MalformedMove, SetupError
from deepblue.core.luck import shuffled
from deepblue.core.piles import Pile, distinct, minus
from deepblue.core.rules import NULL, HeaderField, LazyTable, Opening, Seats, Shape, by_key, errors_at_line
from deepblue.deep_sea import state as m
from deepblue.deep_sea.state import AIR, GENTLE, RESCUE, SHEET, SHIP, Components, Diver, State, air_in, is_air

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

BORROW = "borrow-a-line"
HEADERS: tuple[str, ...] = ("rules", "variant", "air", "holds", "at", "face-up")


def parse(state: State, seat: int, words: Sequence[str]) -> m.Move:
    """Return the move that these words name, or raise `MalformedMove`. It may still be illegal."""
    components, verb = state.components, one_of("move", words[0], FORMS)
    match list(words):
        case ["swim", number, "to", to] if number in tuple("123456789"):
            return m.Swim(seat, int(number), read_space(components, to))
        case ["solve", "with", *offered] if offered:
            return m.Solve(seat, read_tokens(components, offered))
        case ["give", taker, *gift] if gift:
            return m.Give(seat, seat_of(taker, len(state.divers)), read_tokens(components, gift))
        case ["line", "from", starfish]:
            return m.Line(seat, read_space(components, starfish))
        case [_] if verb in _BARE:
            return _BARE[verb](seat)
    raise MalformedMove(f"Write this move as: {FORMS[verb]}.")


def space_word(space: int) -> str:
    """Return a space as the notation writes it."""
    return "ship" if space == SHIP else str(space)


def read_space(components: Components, word: str) -> int:
    """Return the space that a word names, or raise `MalformedMove`."""
    spaces = {space_word(space): space for space in components.board.steps}
    if word.isdigit() and word not in spaces:
        raise MalformedMove(f"There is no space {quoted(word)} on the board.")
    return spaces[one_of("space", word, spaces)]


def read_tokens(components: Components, words: Iterable[str]) -> Pile:
    """Return the tokens that these words name, or raise `MalformedMove`."""
    known = distinct(components.equipment + components.air)
    return tuple(sorted(one_of("token", word, known) for word in words))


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


def start(components: Components, seats: int, seed: int, fields: Sequence[HeaderField]) -> Opening:
    """Return the opening position, with header lines that spell out the air that was dealt."""
    once = by_key(
        f if f.key in ("rules", "variant") else f._replace(key=" ".join((f"{f.key}:", *f.words[:1])))
        for f in fields
    )
    is_default = "rules" not in once or once["rules"].words == (RESCUE,)  # setup offers it by that name
    rule_set = SHEET if is_default else once["rules"].choice((SHEET, GENTLE))
    borrowing = "variant" in once and once["variant"].choice(("none", BORROW)) == BORROW
    air, equipment = _written_tokens(components, seats, fields)
    # Whatever no line hands out is dealt: equipment one token at a time from P1, and air by the seed.
    tools = minus(components.equipment, [token for held in equipment.values() for token in held])
    spare = shuffled(minus(components.air, [token for held in air.values() for token in held]), seed, "air")
    takers, divers = [seat for seat in range(seats) if seat not in equipment], []
    for seat in range(seats):
        if seat not in air:
            air[seat], spare = tuple(sorted(spare[: components.air_each])), spare[components.air_each :]
        dealt = equipment[seat] if seat in equipment else tools[takers.index(seat) :: len(takers)]
        divers.append(Diver(SHIP, tuple(sorted(air[seat] + dealt))))
    state = State(components, borrowing, tuple(divers), tuple(sorted(spare)), left={}, rule_set=rule_set)
    position = [field for field in fields if field.key in ("holds", "face-up", "at")]
    for field in sorted(position, key=lambda field: field.key == "at"):
        with errors_at_line(field.line):
            state = _place(state, field)
    rules = (HeaderField("rules", (rule_set,)),)
    variant = (HeaderField("variant", (BORROW,)),) if borrowing else ()
    deal = tuple(HeaderField("air", (who(seat), *map(str, air_in(air[seat])))) for seat in takers)
    placed = tuple(HeaderField(f.key, (f.words[0].upper(), *f.words[1:])) for f in position)
    return Opening(state, rules + variant, deal, placed)


def _written_tokens(
    components: Components, seats: int, fields: Sequence[HeaderField]
) -> tuple[dict[int, Pile], dict[int, Pile]]:
    """Return the air and the equipment that header lines give to seats."""
    air: dict[int, Pile] = {}
    equipment: dict[int, Pile] = {}
    unclaimed = components.air + components.equipment
    for field in (field for field in fields if field.key in ("air", "holds")):
        with errors_at_line(field.line):
            seat, words = seat_of(" ".join(field.words[:1]), seats, SetupError), field.words[1:]
            if seat in air:
                raise SetupError(f"{who(seat)} has both an 'air:' and a 'holds:' line.")
            if field.key == "air" and len(words) != components.air_each:
                raise SetupError(
                    f"Each diver starts with {components.air_each} air tokens, not {len(words)}."
                )
            held = read_tokens(components, [AIR + word for word in words] if field.key == "air" else words)
            if lacking := minus(held, unclaimed):
                raise SetupError(f"The set has too few {lacking[0]} tokens for this.")
        unclaimed, air[seat] = minus(unclaimed, held), tuple(filter(is_air, held))
        if field.key == "holds":
            equipment[seat] = minus(held, air[seat])
    return air, equipment


def _place(state: State, field: HeaderField) -> State:
    components, board = state.components, state.components.board
    match field.key, field.words:
        case "holds", _:
            return state
        case "at", (seat, where):
            number, space = seat_of(seat, len(state.divers), SetupError), read_space(components, where)
            if state.is_face_down(space):
                raise SetupError(f"A diver at {space} would have turned its card up: add a 'face-up:' line.")
            return state.with_diver(number, state.divers[number]._replace(at=space))
        case "face-up", (where, card):
            if not state.is_face_down(space := read_space(components, where)):
                raise SetupError(f"There is no face-down card at {where}.")
            if spot := board.spots.get(space):
                unseen = minus(components.danger_cards, dict(state.dangers).values())
                return state._replace(dangers=(*state.dangers, (spot, one_of("danger card", card, unseen))))
            unseen = minus(tuple(components.treasures), dict(state.treasures).values())
            return state._replace(
                treasures=(*state.treasures, (space, one_of("treasure card", card, unseen)))
            )
    raise SetupError(
        f"Write this line as '{field.key}: {'SEAT SPACE' if field.key == 'at' else 'SPACE CARD'}'."
    )


class _Table(NamedTuple):
    state: State
    names: Sequence[str]


_KEYS: dict[str, Callable[[_Table], Any]] = {
    "over": lambda table: table.state.ending is not None,
    "result": lambda table: table.state.ending and ("lost" if table.state.ending.lost else "home"),
    "score": lambda table: table.state.score,
    "players": lambda table: [
        {"name": name, "at": space_word(diver.at), "tokens": list(diver.tokens)}
        for name, diver in zip(table.names, table.state.divers, strict=True)
    ],
}
_FULL_KEYS: dict[str, Callable[[_Table], Any]] = _KEYS | {
    "turn": lambda table: who(table.state.turn),
    "rules": lambda table: table.state.rule_set,
    "variant": lambda table: BORROW if table.state.borrowing else None,
    "face_up": lambda table: _face_up(table.state),
    "face_down": lambda table: _spaces(filter(table.state.is_face_down, table.state.components.board.steps)),
    "safe": lambda table: _spaces(table.state.safe),
    "raised": lambda table: _spaces(table.state.raised),
    "left": lambda table: {
        space_word(at): list(pile) for at, pile in sorted(table.state.left.items()) if pile
    },
    "spare": lambda table: list(table.state.spare),
    "spent": lambda table: list(table.state.spent),
}


def as_json(state: State, names: Sequence[str], viewers: Seats, full: bool = False) -> dict[str, Any]:
    """Return the position, which is the same for every seat."""
    return LazyTable(_FULL_KEYS if full else _KEYS, _Table(state, names)).as_dict()


def position(state: State, names: Sequence[str]) -> LazyTable:
    return LazyTable(_FULL_KEYS, _Table(state, names))


def shape(components: Components, seats: int) -> dict[str, Shape]:
    space = tuple(_spaces(components.board.steps))
    tokens: Shape = [tuple(dict.fromkeys((*components.air, *components.equipment)))]
    seat, card = tuple(map(who, range(seats))), (*components.dangers, *components.treasures)
    small_words = ("to", "with", "from", "->", *"123456789")
    return {
        "last_move": [(*seat, *FORMS, *small_words, *space, *card, *components.air, *components.equipment)],
        "over": bool,
        "result": ("home", "lost", NULL),
        "score": int,
        "players": [{"name": str, "at": space, "tokens": tokens}],
        "turn": seat,
        "rules": (SHEET, GENTLE),
        "variant": (BORROW, NULL),
        "face_up": dict.fromkeys(space, card),
        **{key: [space] for key in ("face_down", "safe", "raised")},
        "left": dict.fromkeys(space, tokens),
        "spare": tokens,
        "spent": tokens,
    }


def _face_up(state: State) -> dict[str, str]:
    dangers = dict(state.dangers)
    cards = {space: dangers[spot] for space, spot in state.components.board.spots.items() if spot in dangers}
    cards.update(state.treasures)
    return {space_word(space): card for space, card in sorted(cards.items())}


def _spaces(spaces: Iterable[int]) -> list[str]:
    return list(map(space_word, sorted(spaces)))
