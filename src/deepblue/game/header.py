"""Setting a game up from the header lines of its record, which may arrange a starting position."""

from collections.abc import Callable, Collection, Sequence

from deepblue.core.english import one_of, seat_of, titled, who
from deepblue.core.errors import SetupError
from deepblue.core.luck import Luck, pick
from deepblue.core.piles import Pile, minus, plus
from deepblue.core.rules import HeaderField, Opening, by_key, errors_at_line, whole_number
from deepblue.engine import setup
from deepblue.engine.gems import GEMS
from deepblue.engine.pieces import CENTER, FACE_DOWN, Components
from deepblue.engine.sail import free_spots
from deepblue.engine.state import UNSEEN, Boat, Memory, RulesInPlay, State
from deepblue.game.notation import place

Words = Sequence[str]


def arrange(state: State, fields: Sequence[HeaderField]) -> State:
    """Return the state as the position lines set it, or raise an error at the line that is wrong."""
    by_key(
        f._replace(key=f"{f.key}: {f.words[0]}") if f.key in _REPEATABLE and f.words else f for f in fields
    )
    for key, (form, apply) in _LINES.items():
        for field in fields:
            if field.key == key:
                with errors_at_line(field.line):
                    if "..." not in form and len(field.words) != len(form.split()):
                        raise SetupError(f"Write this line as '{key}: {form}'.")
                    state = apply(state, field.words)
    return state


def standard_form(field: HeaderField) -> HeaderField:
    """Return a position line as a record writes it, with seats and places in capitals."""

    def capitals(word: str) -> str:
        head, slash, spot = word.partition("/")
        return (head.upper() if len(head) == 1 else head) + slash + spot

    words = tuple(map(capitals, field.words))
    if field.key == "seen":
        words = tuple(map(str.upper, words))
    return HeaderField(field.key, (words[0].upper(), *words[1:]) if field.key in _REPEATABLE else words)


def _seat(state: State, words: Words) -> int:
    return seat_of(words[0] if words else "", len(state.players), SetupError)


def _site(state: State, word: str) -> str:
    if (site := place(state.components, word)) not in state.tiles:
        raise SetupError(f"There is no tile at {site}.")
    return site


def _take(pile: Pile, name: str, lack: str) -> Pile:
    if name not in pile:
        raise SetupError(lack)
    return minus(pile, [name])


def _face_up(state: State, words: Words) -> State:
    site, tile = _site(state, words[0]), one_of("advanced tile", words[1], state.components.advanced_tiles)
    if state.tiles[site] != FACE_DOWN or tile in state.tiles.values():
        raise SetupError(f"Site {site} or the {titled(tile)} is face up already.")
    return state._replace(tiles={**state.tiles, site: tile}, turned_up=(*state.turned_up, (site, tile)))


def _cleared(state: State, words: Words) -> State:
    for word in words:
        where, _, held = word.partition("/")
        if (site := _site(state, where)) in dict(state.turned_up):
            raise SetupError(f"Site {site} cannot be both face up and cleared.")
        if held:
            state = _face_up(state, (where, held))
            state = state._replace(cities=state.cities + (held,) * state.components.tiles[held].city)
        state = state._replace(tiles={other: tile for other, tile in state.tiles.items() if other != site})
    if len(state.cities) >= state.rules.cities:
        raise SetupError("With so many cities cleared, the game would be over.")
    return state


def _cities(state: State, words: Words) -> State:
    done = whole_number("number of cities done", words[0], state.rules.cities - 1 - len(state.cities))
    cities = [tile for tile in _unseen(state) if state.components.tiles[tile].city]
    if done > min(len(cities), len(_cleared_advanced(state))):
        raise SetupError("Each city done takes a city that is not face up, and a cleared advanced site.")
    return state._replace(cities=(*state.cities, *cities[:done]))


def _unseen(state: State) -> Pile:
    return minus(state.components.advanced_tiles, [tile for _, tile in state.turned_up])


def _cleared_advanced(state: State) -> list[str]:
    """List the cleared advanced sites for which no line says what they held."""
    known = {*state.tiles, *dict(state.turned_up)}
    return [site for site in state.components.chart.advanced_sites if site not in known]


def _fill_cleared_sites(state: State, lines: list[int]) -> State:
    """Decide what the cleared advanced sites held: the cities done, then wrecks in alphabetical order."""
    unseen, tiles = _unseen(state), state.components.tiles
    gone = [city for city in state.cities if city in unseen] + [
        tile for tile in unseen if not tiles[tile].city
    ]
    sites = _cleared_advanced(state)
    if len(sites) > len(gone):
        with errors_at_line(lines[0]):
            raise SetupError("So many cleared sites must include a city: count it in 'cities:'.")
    return state._replace(turned_up=(*state.turned_up, *zip(sites, gone, strict=False)))


def _added(state: State, words: Words) -> State:
    for gem in words:
        supply = _take(state.supply, one_of("gem", gem, GEMS), f"The supply has too few {gem} gems.")
        state = state._replace(supply=supply, bag=plus(state.bag, [gem]))
    return state


def _scattered(state: State, words: Words) -> State:
    site, gem = _site(state, words[0]), one_of("gem", words[1], GEMS)
    bag = _take(state.bag, gem, f"The bag has too few {gem} gems.")
    return state._replace(bag=bag, scattered={**state.scattered, site: gem})


def _deal(state: State, seat: int, cards: Words, others: Pile) -> State:
    """Take a seat's hired cards out of the deck, and refuse a second copy of a starting card."""
    starting = minus(state.components.starting_crew, others)
    for card in cards:
        if one_of("card", card, state.components.cards) in state.components.starting_crew:
            starting = _take(starting, card, f"{who(seat)} has only one {titled(card)}.")
        else:
            state = state._replace(deck=_take(state.deck, card, f"The deck has no further {titled(card)}."))
    return state


def _with_cards(state: State, seat: int, hand: Pile, resting: Pile) -> State:
    """Give a seat these cards. Nobody saw them hired, so the others know only how many there are."""
    memory = Memory((UNSEEN,) * len(hand + resting), (UNSEEN,) * len(hand))
    return state.with_player(seat, state.players[seat]._replace(hand=hand, resting=resting, memory=memory))


def _resting(state: State, words: Words) -> State:
    seat, cards = _seat(state, words), tuple(sorted(words[1:]))
    return _with_cards(
        _deal(state, seat, cards, ()), seat, minus(state.components.starting_crew, cards), cards
    )


def _hand(state: State, words: Words) -> State:
    seat, cards = _seat(state, words), tuple(sorted(words[1:]))
    resting = state.players[seat].resting
    return _with_cards(_deal(state, seat, cards, resting), seat, cards, resting)


def _discarded(state: State, words: Words) -> State:
    for card in words:
        deck = _take(
            state.deck,
            one_of("card", card, state.components.cards),
            f"The deck has no further {titled(card)}.",
        )
        state = state._replace(deck=deck, discarded=plus(state.discarded, [card]))
    return state


def _seen(state: State, words: Words) -> State:
    for word in words:
        player = state.players[seat := _seat(state, [word])]
        memory = Memory(plus(player.hand, player.resting), player.hand)
        state = state.with_player(seat, player._replace(memory=memory))
    return state


def _known(state: State, words: Words) -> State:
    """Let the table know a seat's crew, and which cards are surely or `maybe` in hand."""
    player = state.players[seat := _seat(state, words)]
    sure, _, maybe = (tuple(sorted(part.split())) for part in f" {' '.join(words[1:])} ".partition(" maybe "))
    crew = plus(player.hand, player.resting)
    if minus(sure, player.hand) or minus(player.hand, sure + maybe) or minus(sure + maybe, crew):
        raise SetupError(f"These cards do not fit {who(seat)}'s hand and rest pile.")
    return state.with_player(seat, player._replace(memory=Memory(crew, sure, maybe)))


def _tokens(state: State, words: Words) -> State:
    seat, tokens = _seat(state, words), whole_number("number of tokens", words[1], 99)
    return state.with_player(seat, state.players[seat]._replace(tokens=tokens))


def _chest(state: State, words: Words) -> State:
    seat, chest = _seat(state, words), whole_number("chest", words[1], 99_999)
    return state.with_player(seat, state.players[seat]._replace(chest=chest))


def _boats(state: State, words: Words) -> State:
    seat = _seat(state, words)
    boats: tuple[Boat, ...] = ()
    for word in words[1:]:
        where, _, spot = word.partition("/")
        boat = Boat(place(state.components, where), spot or CENTER)
        if state.tiles.get(boat.place) == FACE_DOWN:
            raise SetupError(f"A boat at {boat.place} would have turned its tile up: add a 'face-up:' line.")
        if boat.spot != CENTER:
            tile = state.components.tiles[state.tiles[_site(state, where)]]
            free = free_spots(tile, boat.place, [boats, *[player.boats for player in state.players]])
            one_of(f"free spot at {boat.place}", spot, free, SetupError)
        boats += (boat,)
    return state.with_player(seat, state.players[seat]._replace(boats=boats))


# In the order in which they are applied, whatever the order of the lines.
_LINES: dict[str, tuple[str, Callable[[State, Words], State]]] = {
    "face-up": ("SITE TILE", _face_up),
    "cleared": ("SITE...", _cleared),
    "cities": ("NUMBER", _cities),
    "added": ("GEM...", _added),
    "scattered": ("SITE GEM", _scattered),
    "resting": ("SEAT CARD...", _resting),
    "hand": ("SEAT CARD...", _hand),
    "discarded": ("CARD...", _discarded),
    "seen": ("SEAT...", _seen),
    "known": ("SEAT CARD... maybe CARD...", _known),
    "tokens": ("SEAT NUMBER", _tokens),
    "chest": ("SEAT NUMBER", _chest),
    "boats": ("SEAT PLACE/SPOT PLACE/SPOT", _boats),
}
_REPEATABLE = tuple(key for key, (form, _) in _LINES.items() if form.startswith(("SEAT ", "SITE ")))
POSITION_HEADERS = tuple(_LINES)


HEADERS = ("rules", "scenario", "first", "tiles", "market", *POSITION_HEADERS)


def start(components: Components, seats: int, seed: int, fields: Sequence[HeaderField]) -> Opening:
    """Return the opening position, with header lines that spell out all that was left to the seed."""
    given = by_key(field for field in fields if field.key not in POSITION_HEADERS)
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
    lines = tuple(field for field in fields if field.key in POSITION_HEADERS)
    state = setup.initial_state(components, in_play, seats, first, tiles)
    state = arrange(state, [line for line in lines if line.key != "scattered"])
    state = _fill_cleared_sites(state, [line.line for line in lines if line.key == "cleared"])

    field = given.get("market")
    with errors_at_line(field.line if field else 0):
        state = setup.open_market(state, Luck(seed, field.words if field else None))
    state = arrange(state, [line for line in lines if line.key == "scattered"])  # the market may add its gem
    return Opening(
        state,
        (HeaderField("rules", (in_play.rules,)), HeaderField("scenario", (in_play.scenario,))),
        (
            HeaderField("first", (who(first),)),
            HeaderField("tiles", tiles),
            HeaderField("market", state.market),
        ),
        tuple(map(standard_form, lines)),
    )


def _option(field: HeaderField | None, choices: Collection[str], default: str) -> str:
    if field:
        return field.choice(choices)
    return default if default in choices else next(iter(choices))


def _scenario(components: Components, seed: int, field: HeaderField | None) -> str:
    chosen = _option(field, (*components.scenarios, "random"), "troubled-waters")
    return pick(sorted(components.scenarios), seed, "scenario") if chosen == "random" else chosen
