"""From a record's header lines to the opening position, and back."""

from collections.abc import Collection, Sequence

from deepblue.core.english import seat_of, who
from deepblue.core.errors import SetupError
from deepblue.core.fields import Field, blame, by_key
from deepblue.core.luck import Luck, pick
from deepblue.core.rules import Opening
from deepblue.games.deep_blue import position
from deepblue.games.deep_blue.engine import setup
from deepblue.games.deep_blue.engine.pieces import Components
from deepblue.games.deep_blue.engine.state import Edition

HEADERS = ("rules", "scenario", "first", "tiles", "market", *position.HEADERS)


def start(box: Components, seats: int, seed: int, fields: Sequence[Field]) -> Opening:
    given = by_key(field for field in fields if field.key not in position.HEADERS)
    edition = Edition(
        _option(given.get("rules"), box.rule_sets, "standard"),
        _scenario(box, seed, given.get("scenario")),
    )
    first = setup.first_player(seats, seed)
    if field := given.get("first"):
        with blame(field.line):
            first = seat_of(" ".join(field.words), seats, SetupError)

    field = given.get("tiles")
    with blame(field.line if field else 0):
        tiles = setup.starting_tiles(box, Luck(seed, field.words if field else None))
    lines = tuple(field for field in fields if field.key in position.HEADERS)
    state = position.arrange(setup.lay_out(box, edition, seats, first, tiles), lines)

    field = given.get("market")
    with blame(field.line if field else 0):
        state = setup.open_market(state, Luck(seed, field.words if field else None))
    return Opening(
        state,
        (Field("rules", (edition.rules,)), Field("scenario", (edition.scenario,))),
        (Field("first", (who(first),)), Field("tiles", tiles), Field("market", state.market)),
        tuple(map(position.standard_form, lines)),
    )


def _option(field: Field | None, choices: Collection[str], default: str) -> str:
    if field:
        return field.choice(choices)
    return default if default in choices else next(iter(choices))


def _scenario(box: Components, seed: int, field: Field | None) -> str:
    chosen = _option(field, (*box.scenarios, "random"), "troubled-waters")
    return pick(sorted(box.scenarios), seed, "scenario") if chosen == "random" else chosen
