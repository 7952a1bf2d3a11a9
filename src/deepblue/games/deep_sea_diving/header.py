"""Setting a game up from the header lines of its record."""

from collections.abc import Sequence

from deepblue.core.english import one_of, seat_of, who
from deepblue.core.errors import SetupError
from deepblue.core.fields import HeaderField, by_key, errors_at_line
from deepblue.core.luck import shuffled
from deepblue.core.piles import Pile, minus
from deepblue.core.rules import Opening
from deepblue.games.deep_sea_diving import notation
from deepblue.games.deep_sea_diving.engine.pieces import AIR, SHIP, Components, air_in, is_air
from deepblue.games.deep_sea_diving.engine.state import GENTLE, SHEET, Diver, State

BORROW = "borrow-a-line"
HEADERS: tuple[str, ...] = ("rules", "variant", "air", "holds", "at", "face-up")


def start(components: Components, seats: int, seed: int, fields: Sequence[HeaderField]) -> Opening[State]:
    """Return the opening position, with header lines that spell out the air that was dealt."""
    once = by_key(
        f if f.key in ("rules", "variant") else f._replace(key=" ".join((f"{f.key}:", *f.words[:1])))
        for f in fields
    )
    rule_set = once["rules"].choice((SHEET, GENTLE)) if "rules" in once else SHEET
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
    return Opening(
        state,
        rules + variant,
        tuple(
            HeaderField("air", (who(s), *map(str, air_in(air[s]))))
            for s in range(seats)
            if s not in equipment
        ),
        tuple(HeaderField(f.key, (f.words[0].upper(), *f.words[1:])) for f in position),
    )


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
            held = notation.tokens(
                components, [AIR + word for word in words] if field.key == "air" else words
            )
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
            number, space = seat_of(seat, len(state.divers), SetupError), notation.space(components, where)
            if state.is_face_down(space):
                raise SetupError(f"A diver at {space} would have turned its card up: add a 'face-up:' line.")
            return state.with_diver(number, state.divers[number]._replace(at=space))
        case "face-up", (where, card):
            if not state.is_face_down(space := notation.space(components, where)):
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
