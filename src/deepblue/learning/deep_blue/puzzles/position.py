"""A moment of a game as a short record of its own, and as the adviser sees it with every hand open."""

from collections.abc import Iterator
from typing import cast

from deepblue.core.english import who
from deepblue.core.piles import minus, plus
from deepblue.games.deep_blue.engine.events import Event
from deepblue.games.deep_blue.engine.memory import Memory
from deepblue.games.deep_blue.engine.moves import Move
from deepblue.games.deep_blue.engine.pieces import Components
from deepblue.games.deep_blue.engine.state import Phase, State
from deepblue.games.deep_blue.engine.view import View, view
from deepblue.records.history import History
from deepblue.records.reader import read

Game = History[Components, State, View, Move, Event]
NAMES = ("Ada", "Ben", "Cy", "Di", "Eve")


def game_of(record: str) -> Game:
    return cast(Game, read(record).whole())


def open_view(state: State) -> View:
    """Return a view in which every hand is common knowledge, so that the adviser need guess none."""
    players = [
        player._replace(memory=Memory(plus(player.hand, player.resting + player.played), player.hand))
        for player in state.players
    ]
    return view(state._replace(players=tuple(players)), range(len(players)))


def short_record(game: Game, seat: int) -> str:
    """Return a record that starts at the current turn, with `seat` as P1.

    A starting position has no discards, so those cards are back in the deck.
    """
    start = max(n for n in range(len(game.steps) + 1) if game.state_at(n).phase is Phase.ACTION)
    state = game.state_at(start)
    labels = [who((other - seat) % len(game.seats)) for other in game.seats]
    header = "\n".join([*_table_lines(game, state, labels[state.turn]), *_player_lines(state, labels), ""])
    plain = game_of(header).state
    if added := minus(plain.supply, state.supply):
        header += f"added: {' '.join(added)}\n"
    moves = [f"{labels[step.move.seat]} {game.line(step).partition(' ')[2]}\n" for step in game.steps[start:]]
    return f"{header}\n{''.join(moves)}"


def _table_lines(game: Game, state: State, first: str) -> Iterator[str]:
    yield from ("deepblue record 1", f"components: {state.components.id}")
    yield from (f"scenario: {state.in_play.scenario}", "seed: 1")
    yield from (f"player: {name}" for name in NAMES[: len(state.players)])
    yield f"first: {first}"
    yield from (f"tiles: {' '.join(field.words)}" for field in game.opening.dealt if field.key == "tiles")
    yield f"market: {' '.join(state.market)}"
    yield from (f"face-up: {site} {tile}" for site, tile in state.turned_up if site in state.tiles)
    if cleared := sorted(game.opening.state.tiles.keys() - state.tiles.keys()):
        yield from (f"cleared: {' '.join(cleared)}", f"cities: {len(state.cities)}")
    yield from (f"scattered: {site} {gem}" for site, gem in state.scattered.items())


def _player_lines(state: State, labels: list[str]) -> Iterator[str]:
    for label, player in sorted(zip(labels, state.players, strict=True)):
        yield " ".join(["hand:", label, *player.hand])
        if player.resting:
            yield " ".join(["resting:", label, *player.resting])
        yield from (f"tokens: {label} {player.tokens}", f"chest: {label} {player.chest}")
        yield " ".join(["boats:", label, *map(str, player.boats)])
