"""Setting a game up from the header lines of its record."""

from collections.abc import Collection, Sequence

from deepblue.core.english import seat_of, who
from deepblue.core.errors import SetupError
from deepblue.core.fields import HeaderField, by_key, errors_at_line
from deepblue.core.luck import Luck, pick
from deepblue.core.rules import Opening
from deepblue.games.deep_blue import starting_position
from deepblue.games.deep_blue.engine import setup
from deepblue.games.deep_blue.engine.pieces import Components
from deepblue.games.deep_blue.engine.state import RulesInPlay, State

HEADERS = ("rules", "scenario", "first", "tiles", "market", *starting_position.HEADERS)


def start(components: Components, seats: int, seed: int, fields: Sequence[HeaderField]) -> Opening[State]:
    """Return the opening position, with header lines that spell out all that was left to the seed."""
    given = by_key(field for field in fields if field.key not in starting_position.HEADERS)
    in_play = RulesInPlay(
        _option(given.get("rules"), components.rule_sets, "standard"),
        _scenario(components, seed, given.get("scenario")),
    )
    first = setup.first_player(seats, seed)
    if field := given.get("first"):
        with errors_at_line(field.line):
            first = seat_of(" ".join(field.words), seats, SetupError)

    field = given.get("tiles")
    with errors_at_line(field.line if field else 0):
        tiles = setup.starting_tiles(components, Luck(seed, field.words if field else None))
    lines = tuple(field for field in fields if field.key in starting_position.HEADERS)
    state = starting_position.arrange(setup.initial_state(components, in_play, seats, first, tiles), lines)

    field = given.get("market")
    with errors_at_line(field.line if field else 0):
        state = setup.open_market(state, Luck(seed, field.words if field else None))
    return Opening(
        state,
        (HeaderField("rules", (in_play.rules,)), HeaderField("scenario", (in_play.scenario,))),
        (
            HeaderField("first", (who(first),)),
            HeaderField("tiles", tiles),
            HeaderField("market", state.market),
        ),
        tuple(map(starting_position.standard_form, lines)),
    )


def _option(field: HeaderField | None, choices: Collection[str], default: str) -> str:
    if field:
        return field.choice(choices)
    return default if default in choices else next(iter(choices))


def _scenario(components: Components, seed: int, field: HeaderField | None) -> str:
    chosen = _option(field, (*components.scenarios, "random"), "troubled-waters")
    return pick(sorted(components.scenarios), seed, "scenario") if chosen == "random" else chosen
