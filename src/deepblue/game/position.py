"""The header lines that describe a position at the start of a turn. `header.py` reads them."""

from collections.abc import Iterator, Sequence

from deepblue.core.english import who
from deepblue.core.piles import minus
from deepblue.core.rules import HeaderField
from deepblue.engine.state import UNSEEN, State
from deepblue.game.header import start

Line = tuple[str, ...]  # a key and its words


def header_fields(state: State, starting_tiles: Sequence[str]) -> tuple[HeaderField, ...]:
    """Return the header of a game that starts in this position, with only the lines that it needs."""
    dealt = _fields(
        ("rules", state.in_play.rules),
        ("scenario", state.in_play.scenario),
        ("first", who(state.turn)),
        ("tiles", *starting_tiles),
        ("market", *state.market),
    )
    # A market that has run short is the whole deck, so the cards that have left must be named to deal it.
    cards = _fields(*_cards(state))
    plain = start(state.components, len(state.players), 0, dealt + cards).state
    return dealt + _fields(*_chart(state, plain)) + cards + _fields(*_belongings(state, plain))


def _fields(*lines: Line) -> tuple[HeaderField, ...]:
    return tuple(HeaderField(key, tuple(word.lower() for word in words)) for key, *words in lines)


def _chart(state: State, plain: State) -> Iterator[Line]:
    held = dict(state.turned_up)
    yield from (("face-up", site, tile) for site, tile in held.items() if site in state.tiles)
    if cleared := sorted(plain.tiles.keys() - state.tiles.keys()):
        yield "cleared", *(f"{site}/{held[site]}" if site in held else site for site in cleared)
    if added := minus(plain.supply, state.supply):
        yield "added", *added
    yield from (("scattered", site, gem) for site, gem in state.scattered.items())


def _cards(state: State) -> Iterator[Line]:
    seen = []
    for seat, player in enumerate(state.players):
        if player.hand == player.memory.crew == state.components.starting_crew:
            continue
        yield "hand", who(seat), *player.hand
        if player.resting:
            yield "resting", who(seat), *player.resting
        if UNSEEN in player.memory.crew:
            continue
        if player.memory.maybe:
            yield "known", who(seat), *player.memory.sure, "maybe", *player.memory.maybe
        else:
            seen.append(who(seat))
    if seen:
        yield "seen", *seen
    if state.discarded:
        yield "discarded", *state.discarded


def _belongings(state: State, plain: State) -> Iterator[Line]:
    for seat, (player, usual) in enumerate(zip(state.players, plain.players, strict=True)):
        if player.tokens != usual.tokens:
            yield "tokens", who(seat), str(player.tokens)
        if player.chest:
            yield "chest", who(seat), str(player.chest)
        if player.boats != usual.boats:
            yield "boats", who(seat), *map(str, player.boats)
